/** @file
 *  Decodes x86-64, by the opcode maps in Intel's Software Developer's Manual. */
#include "platform/linux/decoders/primitives.h"

#if defined(__x86_64__)
#include <string.h>

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, NO_REGISTER = -1 };
enum { REX_B = 1, REX_X = 2, REX_R = 4, REX_W = 8 };

const struct sim_convention sim_convention = {
    RSP, RBP, RAX, {RDI, RSI, RDX, RCX, R8, R9}, SIM_FIRST_REAL + 14, 8};

struct reader {
    struct sim_decoding to;
    const unsigned char *at;
    unsigned rex, prefix;
    bool is_thread_local;
    /* From the ModRM byte: one operand is a register, and the other a register or memory. */
    int reg, other;
    bool in_memory;
    int64_t displacement;
};

static int64_t read_number(struct reader *reader, unsigned bytes)
{
    uint64_t bits = 0;
    memcpy(&bits, reader->at, bytes);
    reader->at += bytes;
    return (int64_t)(bits << (64 - 8 * bytes)) >> (64 - 8 * bytes);
}

static int64_t read_immediate(struct reader *reader)
{
    return read_number(reader, reader->to.bytes < 4 ? reader->to.bytes : 4);
}

/* ---- Operands ---- */

/** Memory is then at the register `other` plus the displacement. @p rest is how many bytes of
 *  the instruction follow the operands. */
static void read_operands(struct reader *reader, unsigned rest)
{
    const unsigned modrm = *reader->at++, mode = modrm >> 6;
    reader->reg = (int)(modrm >> 3 & 7) + (reader->rex & REX_R ? 8 : 0);
    reader->in_memory = mode != 3;
    int index = NO_REGISTER;
    unsigned base = modrm & 7, scale = 0;
    if (reader->in_memory && base == RSP) {
        const unsigned sib = *reader->at++;
        index = (int)(sib >> 3 & 7) + (reader->rex & REX_X ? 8 : 0);
        index = index == RSP ? NO_REGISTER : index;
        scale = sib >> 6;
        base = sib & 7;
    }
    reader->other = (int)base + (reader->rex & REX_B ? 8 : 0);
    if (!reader->in_memory)
        return;
    const bool has_no_base = mode == 0 && base == RBP;
    reader->displacement = mode || has_no_base ? read_number(reader, mode == 1 ? 1 : 4) : 0;
    if (mode == 0 && (modrm & 7) == RBP)
        reader->displacement += (int64_t)(reader->at + rest);
    if (reader->is_thread_local)
        reader->displacement += (int64_t)__builtin_thread_pointer();
    if (has_no_base) {
        reader->other = SIM_SPARE;
        sim_emit_address(&reader->to, SIM_DO_MOVE, SIM_SPARE, SIM_LITERAL, SIM_LITERAL, 0);
    }
    if (index == NO_REGISTER)
        return;
    sim_emit_address(&reader->to, SIM_DO_SHIFT_LEFT, SIM_SECOND_SPARE, index, SIM_LITERAL, scale);
    sim_emit_address(&reader->to, SIM_DO_ADD, SIM_SPARE, reader->other, SIM_SECOND_SPARE, 0);
    reader->other = SIM_SPARE;
}

/** The register that has the other operand's value. @p bank is 0 or SIM_FIRST_REAL. */
static int fetch(struct reader *reader, int bank)
{
    if (!reader->in_memory)
        return bank + reader->other;
    // That word points to itself.
    if (reader->other == SIM_SPARE && reader->displacement == (int64_t)__builtin_thread_pointer())
        return sim_emit_constant(&reader->to, SIM_SECOND_SPARE, reader->displacement);
    sim_emit_with(&reader->to, SIM_DO_LOAD, SIM_SECOND_SPARE, reader->other, SIM_LITERAL,
                  reader->displacement);
    return SIM_SECOND_SPARE;
}

static void put(struct reader *reader, int bank, int from)
{
    if (reader->in_memory)
        sim_emit_with(&reader->to, SIM_DO_STORE, 0, reader->other, from, reader->displacement);
    else if (from != bank + reader->other)
        sim_emit(&reader->to, SIM_DO_MOVE, bank + reader->other, from, from);
}

/* ---- Integers ---- */

/** The eight operations that share a pattern of opcodes. Those with a carry are taken without. */
static void calculate(struct reader *reader, unsigned which, int to, int b, int64_t constant)
{
    static const uint8_t codes[] = {SIM_DO_ADD, SIM_DO_OR,       SIM_DO_ADD, SIM_DO_SUBTRACT,
                                    SIM_DO_AND, SIM_DO_SUBTRACT, SIM_DO_XOR, SIM_DO_COMPARE};
    const int code = codes[which % 8];
    const bool compares = code == SIM_DO_COMPARE || code == SIM_DO_SUBTRACT;
    if (compares)
        sim_emit_with(&reader->to, SIM_DO_COMPARE, SIM_FLAGS, to, b, constant);
    if (code != SIM_DO_COMPARE)
        sim_emit_with(&reader->to, code, to, to, b, constant);
    if (!compares)
        sim_emit(&reader->to, SIM_DO_MOVE, SIM_FLAGS, to, to);
}

static void calculate_on_other(struct reader *reader, unsigned which, int b, int64_t constant)
{
    const int value = fetch(reader, 0);
    calculate(reader, which, value, b, constant);
    if (which % 8 != 7)
        put(reader, 0, value);
}

static void change_other(struct reader *reader, int code, int b, int64_t constant)
{
    const int value = fetch(reader, 0);
    sim_emit_with(&reader->to, code, value, value, b, constant);
    put(reader, 0, value);
}

static void decode_calculation(struct reader *reader, unsigned opcode)
{
    if (opcode & 4) {
        calculate(reader, opcode >> 3, RAX, SIM_LITERAL, read_immediate(reader));
        return;
    }
    read_operands(reader, 0);
    if (opcode & 2)
        calculate(reader, opcode >> 3, reader->reg, fetch(reader, 0), 0);
    else
        calculate_on_other(reader, opcode >> 3, reader->reg, 0);
}

static void decode_shift(struct reader *reader, unsigned opcode)
{
    read_operands(reader, opcode < 0xd0);
    const int code = reader->reg % 8 == 4 ? SIM_DO_SHIFT_LEFT : SIM_DO_SHIFT_RIGHT;
    reader->to.type = reader->reg % 8 == 7 ? SIM_SIGNED_NUMBER : SIM_UNSIGNED_NUMBER;
    change_other(reader, code, opcode >= 0xd2 ? RCX : SIM_LITERAL,
                 opcode < 0xd0 ? read_number(reader, 1) : 1);
}

/** test, not, neg, and multiplying or dividing rax. */
static void decode_unary(struct reader *reader)
{
    const unsigned which = *reader->at >> 3 & 7;
    struct sim_decoding *to = &reader->to;
    read_operands(reader, which ? 0 : to->bytes < 4 ? to->bytes : 4);
    if (which == 2 || which == 3) {
        change_other(reader, which == 2 ? SIM_DO_XOR : SIM_DO_MULTIPLY, SIM_LITERAL, -1);
        return;
    }
    const int value = fetch(reader, 0);
    to->type = which % 2 ? SIM_SIGNED_NUMBER : SIM_UNSIGNED_NUMBER;
    if (which < 2) {
        sim_emit_with(to, SIM_DO_AND, SIM_FLAGS, value, SIM_LITERAL, read_immediate(reader));
        return;
    }
    sim_emit(to, which < 6 ? SIM_DO_MULTIPLY_HIGH : SIM_DO_REMAINDER, SIM_SPARE, RAX, value);
    sim_emit(to, which < 6 ? SIM_DO_MULTIPLY : SIM_DO_DIVIDE, RAX, RAX, value);
    sim_emit(to, SIM_DO_MOVE, RDX, SIM_SPARE, SIM_SPARE);
}

static void push(struct reader *reader, int value)
{
    reader->to.bytes = sizeof(void *);
    sim_emit_with(&reader->to, SIM_DO_ADD, RSP, RSP, SIM_LITERAL, -8);
    sim_emit(&reader->to, SIM_DO_STORE, 0, RSP, value);
}

static void pop(struct reader *reader, int to)
{
    reader->to.bytes = sizeof(void *);
    sim_emit(&reader->to, SIM_DO_LOAD, to, RSP, SIM_LITERAL);
    sim_emit_with(&reader->to, SIM_DO_ADD, RSP, RSP, SIM_LITERAL, 8);
}

/** inc, dec, push, and going through a pointer. */
static void decode_indirect(struct reader *reader)
{
    read_operands(reader, 0);
    const int which = reader->reg % 8;
    if (which < 2)
        change_other(reader, SIM_DO_ADD, SIM_LITERAL, which ? -1 : 1);
    else if (which == 6)
        push(reader, fetch(reader, 0));
    else
        reader->to.out.way = which == 2 ? SIM_CALLS : SIM_UNKNOWN_WAY;
}

/* ---- Going elsewhere ---- */

static void go(struct reader *reader, int way, unsigned distance_bytes)
{
    const int64_t distance = read_number(reader, distance_bytes);
    reader->to.out.way = way;
    reader->to.out.target = reader->at + distance;
}

/** A call into a shared library goes to a stub, which jumps through a table. */
static const unsigned char *behind_stub(const unsigned char *target)
{
    const unsigned char *jump = target + (memcmp(target, "\xf3\x0f\x1e\xfa", 4) == 0 ? 4 : 0);
    jump += *jump == 0xf2;
    if (jump[0] != 0xff || jump[1] != 0x25)
        return target;
    struct reader reader = {.at = jump + 2};
    const int64_t distance = read_number(&reader, 4);
    memcpy(&target, reader.at + distance, sizeof target);
    return target;
}

/* ---- The opcodes after 0F ---- */

static bool decode_move_of_reals(struct reader *reader, unsigned opcode)
{
    struct sim_decoding *to = &reader->to;
    const bool is_scalar = reader->prefix == 0xf2 || reader->prefix == 0xf3;
    const int real = SIM_FIRST_REAL + reader->reg;
    int bank = SIM_FIRST_REAL;
    bool stores = opcode == 0x11 || opcode == 0x13 || opcode == 0x29 || opcode == 0x7f;
    if (opcode == 0x6e || (opcode == 0x7e && !is_scalar)) {
        to->bytes = reader->rex & REX_W ? 8 : 4;
        bank = 0;
        stores = opcode == 0x7e;
    } else if (opcode == 0x12 || opcode == 0x13 || opcode == 0x7e || opcode == 0xd6) {
        to->bytes = 8;
        stores |= opcode == 0xd6;
    } else if (opcode == 0x28 || opcode == 0x29 || opcode == 0x6f || opcode == 0x7f) {
        to->bytes = 16;
    } else if (opcode == 0x10 || opcode == 0x11) {
        to->bytes = is_scalar ? to->bytes : 16;
    } else {
        return false;
    }
    if (stores)
        put(reader, bank, real);
    else
        sim_emit(to, SIM_DO_MOVE, real, fetch(reader, bank), SIM_LITERAL);
    return true;
}

static void decode_reals(struct reader *reader, unsigned opcode)
{
    static const uint8_t arithmetic[] = {SIM_DO_ADD,     SIM_DO_MULTIPLY, SIM_DO_RESIZE,
                                         SIM_DO_CONVERT, SIM_DO_SUBTRACT, SIM_DO_SELECT,
                                         SIM_DO_DIVIDE,  SIM_DO_SELECT};
    struct sim_decoding *to = &reader->to;
    const bool has_immediate =
        (opcode >= 0x70 && opcode <= 0x73) || opcode == 0xc2 || opcode == 0xc6;
    const bool is_double = reader->prefix == 0xf2 || reader->prefix == 0x66;
    to->type = is_double ? SIM_DOUBLE_NUMBER : SIM_FLOAT_NUMBER;
    to->bytes = is_double ? 8 : 4;
    read_operands(reader, has_immediate);
    reader->at += has_immediate;
    const int real = SIM_FIRST_REAL + reader->reg;
    if (decode_move_of_reals(reader, opcode) || (opcode >= 0x71 && opcode <= 0x73))
        return;
    const int value = fetch(reader, opcode == 0x2a ? 0 : SIM_FIRST_REAL);
    if (opcode == 0x2a || opcode == 0x2c || opcode == 0x2d)
        sim_emit(to, SIM_DO_CONVERT, opcode == 0x2a ? real : reader->reg, value, value);
    else if (opcode == 0x2e || opcode == 0x2f || opcode == 0xc2)
        sim_emit(to, SIM_DO_COMPARE, opcode == 0xc2 ? real : SIM_FLAGS, real, value);
    else if (opcode == 0x51 || opcode == 0x5a)
        sim_emit(to, opcode == 0x51 ? SIM_DO_ROOT : SIM_DO_RESIZE, real, value, value);
    else if (opcode >= 0x58 && opcode <= 0x5f)
        sim_emit(to, arithmetic[opcode - 0x58], real, real, value);
    else if ((opcode == 0x57 || opcode == 0xef) && value == real)
        sim_emit_constant(to, real, 0);
    else
        sim_emit(to, SIM_DO_JOIN, real, real, value);
}

static bool decode_extended(struct reader *reader)
{
    struct sim_decoding *to = &reader->to;
    const unsigned opcode = *reader->at++, row = opcode & 0xf0;
    if (row == 0x80) {
        go(reader, SIM_BRANCHES, 4);
        return true;
    }
    if (opcode >= 0xc8 && opcode <= 0xcf) // bswap
        return true;
    if ((opcode >= 0x10 && opcode <= 0x17) || (opcode >= 0x28 && opcode <= 0x2f) ||
        (opcode >= 0x50 && opcode <= 0x7f) || opcode == 0xc2 || opcode == 0xc6 || opcode > 0xd0) {
        decode_reals(reader, opcode);
        return true;
    }
    if (opcode < 0x18 || row == 0x20 || row == 0x30 || (row == 0xa0 && opcode != 0xaf))
        return false;
    read_operands(reader, 0);
    if (row == 0x40) {
        sim_emit(to, SIM_DO_SELECT, reader->reg, reader->reg, fetch(reader, 0));
    } else if (row == 0x90) {
        to->bytes = 1;
        put(reader, 0, SIM_FLAGS);
    } else if (opcode == 0xaf) {
        sim_emit(to, SIM_DO_MULTIPLY, reader->reg, reader->reg, fetch(reader, 0));
    } else if ((opcode & 0xf6) == 0xb6) {
        to->bytes = opcode & 1 ? 2 : 1;
        sim_emit(to, SIM_DO_MOVE, reader->reg, fetch(reader, 0), SIM_LITERAL);
    } else if (opcode == 0xb8 || opcode == 0xbc || opcode == 0xbd) {
        sim_emit(to, SIM_DO_COUNT_BITS, reader->reg, fetch(reader, 0), SIM_LITERAL);
    }
    return row != 0xc0 && opcode != 0xba;
}

/* ---- The first opcode ---- */

/** Those that have a ModRM byte, but for the calculations. */
static bool decode_with_operands(struct reader *reader, unsigned opcode)
{
    struct sim_decoding *to = &reader->to;
    const unsigned immediate_bytes = to->bytes < 4 ? to->bytes : 4;
    switch (opcode) {
    case 0x63:
        to->bytes = 4;
        // fall through
    case 0x8a:
    case 0x8b:
        read_operands(reader, 0);
        sim_emit(to, SIM_DO_MOVE, reader->reg, fetch(reader, 0), SIM_LITERAL);
        return true;
    case 0x88:
    case 0x89:
        read_operands(reader, 0);
        put(reader, 0, reader->reg);
        return true;
    case 0x8d:
        read_operands(reader, 0);
        sim_emit_with(to, SIM_DO_ADD, reader->reg, reader->other, SIM_LITERAL,
                      reader->displacement);
        return true;
    case 0x69:
    case 0x6b: {
        read_operands(reader, opcode == 0x6b ? 1 : immediate_bytes);
        const int value = fetch(reader, 0);
        sim_emit_with(to, SIM_DO_MULTIPLY, reader->reg, value, SIM_LITERAL,
                      read_number(reader, opcode == 0x6b ? 1 : immediate_bytes));
        return true;
    }
    case 0x80:
    case 0x81:
    case 0x83:
        read_operands(reader, opcode == 0x83 ? 1 : immediate_bytes);
        calculate_on_other(reader, (unsigned)reader->reg, SIM_LITERAL,
                           read_number(reader, opcode == 0x83 ? 1 : immediate_bytes));
        return true;
    case 0x84:
    case 0x85:
        read_operands(reader, 0);
        sim_emit(to, SIM_DO_AND, SIM_FLAGS, reader->reg, fetch(reader, 0));
        return true;
    case 0xc6:
    case 0xc7:
        read_operands(reader, immediate_bytes);
        put(reader, 0, sim_emit_constant(to, SIM_SECOND_SPARE, read_immediate(reader)));
        return true;
    default:
        if (opcode < 0xd8 || opcode > 0xdf)
            return false;
        read_operands(reader, 0); // A long double.
        return true;
    }
}

static bool decode_opcode(struct reader *reader, unsigned opcode)
{
    struct sim_decoding *to = &reader->to;
    const int in_opcode = (int)(opcode & 7) + (reader->rex & REX_B ? 8 : 0);
    if (opcode == 0x0f)
        return decode_extended(reader);
    if (opcode < 0x40 && opcode % 8 < 6) {
        decode_calculation(reader, opcode);
    } else if (opcode >= 0x50 && opcode < 0x60) {
        (opcode < 0x58 ? push : pop)(reader, in_opcode);
    } else if (opcode == 0x68 || opcode == 0x6a) {
        push(reader, sim_emit_constant(to, SIM_SPARE, read_number(reader, opcode & 2 ? 1 : 4)));
    } else if (opcode >= 0x70 && opcode < 0x80) {
        go(reader, SIM_BRANCHES, 1);
    } else if (opcode == 0xa8 || opcode == 0xa9) {
        sim_emit_with(to, SIM_DO_AND, SIM_FLAGS, RAX, SIM_LITERAL, read_immediate(reader));
    } else if (opcode >= 0xb0 && opcode < 0xc0) {
        sim_emit_constant(to, in_opcode, read_number(reader, opcode < 0xb8 ? 1 : to->bytes));
    } else if (opcode == 0xc0 || opcode == 0xc1 || (opcode >= 0xd0 && opcode <= 0xd3)) {
        decode_shift(reader, opcode);
    } else if (opcode == 0xc3) {
        to->out.way = SIM_RETURNS;
    } else if (opcode == 0xe8) {
        go(reader, SIM_CALLS, 4);
        to->out.target = behind_stub(to->out.target);
    } else if (opcode == 0xe9 || opcode == 0xeb) {
        go(reader, SIM_JUMPS, opcode == 0xeb ? 1 : 4);
    } else if (opcode == 0xf6 || opcode == 0xf7) {
        decode_unary(reader);
    } else if (opcode == 0xfe || opcode == 0xff) {
        decode_indirect(reader);
    } else {
        // nop, widening rax, whole strings of bytes, and leave, whose work a return does here.
        return strchr("\x90\x98\x99\xa4\xa5\xaa\xab\xc9", (int)opcode) ||
               decode_with_operands(reader, opcode);
    }
    return true;
}

static bool is_of_bytes(unsigned opcode)
{
    return opcode % 2 == 0 &&
           (opcode < 0x40 || strchr("\x80\x84\x88\x8a\xa8\xc0\xc6\xd0\xd2\xf6\xfe", (int)opcode));
}

static const unsigned char *read_target(struct reader *reader)
{
    const int64_t distance = read_number(reader, 4);
    return reader->at + distance;
}

static bool takes(struct reader *reader, const char *bytes)
{
    const bool has_them = strncmp((const char *)reader->at, bytes, strlen(bytes)) == 0;
    reader->at += has_them ? strlen(bytes) : 0;
    return has_them;
}

/** In a library, `lea`, then a call to the loader by way of a stub, finds a thread-local variable.
 */
static bool decode_thread_local(struct reader *reader)
{
    void *find_thread_local(const void *index) __asm__("__tls_get_addr") __attribute__((weak));
    takes(reader, "\x66");
    if (!takes(reader, "\x48\x8d\x3d"))
        return false;
    const void *index = read_target(reader);
    takes(reader, "\x66\x66\x48");
    if (!takes(reader, "\xe8"))
        return false;
    struct reader stub = {.at = read_target(reader)};
    takes(&stub, "\xf3\x0f\x1e\xfa");
    takes(&stub, "\xf2");
    if (!takes(&stub, "\xff\x25") ||
        *(void *const *)read_target(&stub) != (void *)find_thread_local)
        return false;
    reader->to.bytes = 8;
    sim_emit_constant(&reader->to, RAX, (int64_t)find_thread_local(index));
    reader->to.out.next = reader->at;
    return true;
}

struct sim_machine_instruction sim_decode(const unsigned char *pc)
{
    struct reader reader = {.at = pc};
    if (decode_thread_local(&reader))
        return reader.to.out;
    reader.at = pc;
    for (; *reader.at && strchr("\x2e\x3e\x64\x66\x67\xf2\xf3", *reader.at); reader.at++) {
        reader.is_thread_local |= *reader.at == 0x64;
        if (*reader.at == 0x66 || *reader.at >= 0xf2)
            reader.prefix = *reader.at;
    }
    if ((*reader.at & 0xf0) == 0x40)
        reader.rex = *reader.at++;
    const unsigned opcode = *reader.at++;
    reader.to.bytes = is_of_bytes(opcode)     ? 1
                      : reader.rex & REX_W    ? 8
                      : reader.prefix == 0x66 ? 2
                                              : 4;
    if (!decode_opcode(&reader, opcode))
        reader.to.out.way = SIM_UNKNOWN_WAY;
    reader.to.out.next = reader.at;
    return reader.to.out;
}
#endif
