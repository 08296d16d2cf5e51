/** @file
 *  Decodes AArch64, by the encoding tables in the Arm Architecture Reference Manual. */
#include "platform/linux/decoders/primitives.h"

#if defined(__aarch64__)
#include <string.h>

enum { FRAME = 29, STACK = 31, ZERO = 31, WORD_BYTES = 4, PAGE_BYTES = 4096 };
enum { FIRST_OPERAND = 5, SECOND_OPERAND = 16, THIRD_OPERAND = 10 };

const struct sim_convention sim_convention = {.stack = STACK,
                                              .frame = FRAME,
                                              .arguments = {0, 1, 2, 3, 4, 5},
                                              .careful = SIM_FIRST_REAL + 30};

struct reader {
    struct sim_decoding to;
    const unsigned char *pc;
    uint32_t word;
};

static struct reader read_word(const unsigned char *pc)
{
    struct reader reader = {.pc = pc, .to.out.next = pc + WORD_BYTES};
    memcpy(&reader.word, pc, sizeof reader.word);
    reader.to.bytes = reader.word >> 31 ? 8 : 4;
    return reader;
}

/* ---- Fields and operands ---- */

static int bits(const struct reader *reader, int highest, int lowest)
{
    return (int)(reader->word >> lowest & ((2U << (highest - lowest)) - 1));
}

static bool bit(const struct reader *reader, int which)
{
    return reader->word >> which & 1;
}

static int64_t signed_bits(const struct reader *reader, int highest, int lowest)
{
    return (int32_t)(reader->word << (31 - highest)) >> (31 - highest + lowest);
}

/** Register 31 is the stack pointer here. */
static int base_at(const struct reader *reader, int lowest)
{
    return bits(reader, lowest + 4, lowest);
}

/** Register 31 reads as zero here, so the primitive must have no constant of its own. */
static int source_at(const struct reader *reader, int lowest)
{
    return base_at(reader, lowest) == ZERO ? SIM_LITERAL : base_at(reader, lowest);
}

static int destination(const struct reader *reader)
{
    return base_at(reader, 0) == ZERO ? SIM_SPARE : base_at(reader, 0);
}

static int real_at(const struct reader *reader, int lowest)
{
    return SIM_FIRST_REAL + base_at(reader, lowest);
}

static void move(struct reader *reader, int to, int from)
{
    sim_emit(&reader->to, SIM_DO_MOVE, to, from, from);
}

static int shifted(struct reader *reader, int code, int value, int distance)
{
    if (!distance || value == SIM_LITERAL)
        return value;
    sim_emit_with(&reader->to, code, SIM_SECOND_SPARE, value, SIM_LITERAL, distance);
    return SIM_SECOND_SPARE;
}

/* ---- Integers ---- */

static void add(struct reader *reader, int to, int a, int b, int64_t constant)
{
    const bool subtracts = bit(reader, 30), sets_flags = bit(reader, 29);
    if (sets_flags)
        sim_emit_with(&reader->to, SIM_DO_COMPARE, SIM_FLAGS, a, b,
                      subtracts ? constant : -constant);
    sim_emit_with(&reader->to, subtracts ? SIM_DO_SUBTRACT : SIM_DO_ADD,
                  sets_flags ? destination(reader) : to, a, b, constant);
}

static void combine(struct reader *reader, int a, int b, int64_t constant)
{
    static const uint8_t codes[] = {SIM_DO_AND, SIM_DO_OR, SIM_DO_XOR, SIM_DO_AND};
    const int which = bits(reader, 30, 29), to = destination(reader);
    if (a == SIM_LITERAL)
        sim_emit_with(&reader->to, SIM_DO_MOVE, to, b, b, constant);
    else if (codes[which] == SIM_DO_AND && (constant == UINT8_MAX || constant == UINT16_MAX))
        move(reader, to, a); // It only widens.
    else
        sim_emit_with(&reader->to, codes[which], to, a, b, constant);
    if (which == 3)
        move(reader, SIM_FLAGS, to);
}

/** A run of ones, rotated within a field that is repeated. */
static int64_t pattern(const struct reader *reader)
{
    const int ones = bits(reader, 15, 10);
    const int size = 1 << (31 - __builtin_clz((unsigned)(bit(reader, 22) << 6 | (~ones & 63) | 1)));
    uint64_t value = 0;
    for (int place = 0; place < 64; place++)
        value |= (uint64_t)((place + bits(reader, 21, 16)) % size <= ones % size) << place;
    return reader->to.bytes == 8 ? (int64_t)value : (int32_t)value;
}

static void decode_wide_move(struct reader *reader)
{
    const int distance = 16 * bits(reader, 22, 21), to = destination(reader);
    const int64_t value = (int64_t)((uint64_t)bits(reader, 20, 5) << distance);
    if (bits(reader, 30, 29) == 3) {
        sim_emit_with(&reader->to, SIM_DO_AND, to, to, SIM_LITERAL,
                      (int64_t) ~(0xffffULL << distance));
        sim_emit_with(&reader->to, SIM_DO_OR, to, to, SIM_LITERAL, value);
    } else {
        sim_emit_constant(&reader->to, to, bit(reader, 30) ? value : ~value);
    }
}

static void decode_bit_field(struct reader *reader)
{
    const int right = bits(reader, 21, 16), top = bits(reader, 15, 10), to = destination(reader);
    const int value = source_at(reader, FIRST_OPERAND);
    reader->to.type = bit(reader, 30) ? SIM_UNSIGNED_NUMBER : SIM_SIGNED_NUMBER;
    if (bits(reader, 30, 29) == 1)
        sim_emit(&reader->to, SIM_DO_JOIN, to, to, value);
    else if (top < right)
        move(reader, to, shifted(reader, SIM_DO_SHIFT_LEFT, value, 8 * reader->to.bytes - right));
    else
        move(reader, to, shifted(reader, SIM_DO_SHIFT_RIGHT, value, right));
}

/** What `adr` or `adrp` gives. */
static const unsigned char *nearby_address(const struct reader *reader)
{
    const int64_t distance = 4 * signed_bits(reader, 23, 5) + bits(reader, 30, 29);
    return bit(reader, 31) ? reader->pc - (uintptr_t)reader->pc % PAGE_BYTES + distance * PAGE_BYTES
                           : reader->pc + distance;
}

static void decode_with_constant(struct reader *reader)
{
    const int kind = bits(reader, 25, 23);
    if (kind < 2)
        sim_emit_constant(&reader->to, destination(reader), (int64_t)nearby_address(reader));
    else if (kind < 4)
        add(reader, base_at(reader, 0), base_at(reader, FIRST_OPERAND), SIM_LITERAL,
            (int64_t)bits(reader, 21, 10) << (bit(reader, 22) ? 12 : 0));
    else if (kind == 4)
        combine(reader, source_at(reader, FIRST_OPERAND), SIM_LITERAL, pattern(reader));
    else if (kind == 5)
        decode_wide_move(reader);
    else if (kind == 6)
        decode_bit_field(reader);
    else
        sim_emit(&reader->to, SIM_DO_SHIFT_RIGHT, destination(reader),
                 source_at(reader, FIRST_OPERAND), source_at(reader, SECOND_OPERAND));
}

static void decode_multiplication(struct reader *reader, int to, int a, int b)
{
    if (bit(reader, 22)) {
        sim_emit(&reader->to, SIM_DO_MULTIPLY_HIGH, to, a, b);
        return;
    }
    sim_emit(&reader->to, SIM_DO_MULTIPLY, SIM_SECOND_SPARE, a, b);
    sim_emit(&reader->to, bit(reader, 15) ? SIM_DO_SUBTRACT : SIM_DO_ADD, to,
             source_at(reader, THIRD_OPERAND), SIM_SECOND_SPARE);
}

static void decode_sum_or_bits(struct reader *reader, int a, int b)
{
    if (bit(reader, 24) && bit(reader, 21)) {
        add(reader, base_at(reader, 0), base_at(reader, FIRST_OPERAND),
            shifted(reader, SIM_DO_SHIFT_LEFT, b, bits(reader, 12, 10)), 0);
        return;
    }
    b = shifted(reader, bits(reader, 23, 22) ? SIM_DO_SHIFT_RIGHT : SIM_DO_SHIFT_LEFT, b,
                bits(reader, 15, 10));
    if (bit(reader, 24))
        add(reader, destination(reader), a, b, 0);
    else
        combine(reader, a, b, 0);
}

static void decode_with_registers(struct reader *reader)
{
    const int a = source_at(reader, FIRST_OPERAND), b = source_at(reader, SECOND_OPERAND);
    const int to = destination(reader), kind = bits(reader, 23, 22), which = bits(reader, 15, 10);
    if (!bit(reader, 28)) {
        decode_sum_or_bits(reader, a, b);
    } else if (bit(reader, 24)) {
        decode_multiplication(reader, to, a, b);
    } else if (kind == 0) {
        add(reader, to, a, b, 0);
    } else if (kind == 1) {
        sim_emit(&reader->to, SIM_DO_COMPARE, SIM_FLAGS, a, bit(reader, 11) ? SIM_LITERAL : b);
    } else if (kind == 2 && a == SIM_LITERAL && b == SIM_LITERAL) {
        move(reader, to, SIM_FLAGS);
    } else if (kind == 2) {
        sim_emit(&reader->to, SIM_DO_SELECT, to, a, b);
    } else if (bit(reader, 30)) {
        sim_emit(&reader->to, SIM_DO_COUNT_BITS, to, a, a);
    } else {
        reader->to.type = which == 3 || which == 10 ? SIM_SIGNED_NUMBER : SIM_UNSIGNED_NUMBER;
        sim_emit(&reader->to,
                 which < 8    ? SIM_DO_DIVIDE
                 : which == 8 ? SIM_DO_SHIFT_LEFT
                              : SIM_DO_SHIFT_RIGHT,
                 to, a, b);
    }
}

/* ---- Memory ---- */

/** Loads or stores the register whose field starts at bit @p lowest. */
static void transfer(struct reader *reader, bool loads, int lowest, int64_t offset)
{
    int value = bit(reader, 26) ? real_at(reader, lowest) : source_at(reader, lowest);
    if (value == SIM_LITERAL)
        value = sim_emit_constant(&reader->to, SIM_SECOND_SPARE, 0);
    sim_emit_with(&reader->to, loads ? SIM_DO_LOAD : SIM_DO_STORE, value, SIM_SPARE, value, offset);
}

/** Puts the address in SIM_SPARE. The low bit of @p mode moves the base register on. */
static void find_address(struct reader *reader, int mode, int64_t offset)
{
    const int base = base_at(reader, FIRST_OPERAND);
    sim_emit_address(&reader->to, SIM_DO_ADD, SIM_SPARE, base, SIM_LITERAL, mode == 1 ? 0 : offset);
    if (mode % 2)
        sim_emit_address(&reader->to, SIM_DO_ADD, base, base, SIM_LITERAL, offset);
}

static void decode_access(struct reader *reader)
{
    struct sim_decoding *to = &reader->to;
    const bool is_real = bit(reader, 26);
    const int size = bits(reader, 31, 30), kind = bits(reader, 29, 28);
    if (kind == 2) {
        to->bytes = (uint8_t)(4 << (is_real ? size : size / 2));
        find_address(reader, bits(reader, 24, 23), signed_bits(reader, 21, 15) * to->bytes);
        transfer(reader, bit(reader, 22), 0, 0);
        transfer(reader, bit(reader, 22), THIRD_OPERAND, to->bytes);
    }
    if (kind != 3)
        return;
    const int scale = is_real && bit(reader, 23) ? 4 : size;
    to->bytes = (uint8_t)(1 << scale);
    if (bit(reader, 24)) {
        find_address(reader, 0, (int64_t)bits(reader, 21, 10) << scale);
    } else if (bit(reader, 21)) {
        sim_emit_address(to, SIM_DO_SHIFT_LEFT, SIM_SPARE, base_at(reader, SECOND_OPERAND),
                         SIM_LITERAL, bit(reader, 12) ? scale : 0);
        sim_emit_address(to, SIM_DO_ADD, SIM_SPARE, base_at(reader, FIRST_OPERAND), SIM_SPARE, 0);
    } else {
        find_address(reader, bits(reader, 11, 10), signed_bits(reader, 20, 12));
    }
    transfer(reader, bit(reader, 22) || (bit(reader, 23) && !is_real), 0, 0);
}

/* ---- Floats ---- */

static bool matches(const struct reader *reader, uint32_t mask, uint32_t value)
{
    return (reader->word & mask) == value;
}

/** At -O0, vector instructions serve only to clear, move, convert and count. */
static void decode_vectors(struct reader *reader)
{
    const int to = real_at(reader, 0), a = real_at(reader, FIRST_OPERAND);
    if (matches(reader, 0x9ff80400, 0x0f000400)) // movi
        sim_emit_constant(&reader->to, to, 0);
    else if (matches(reader, 0xbfe0ec00, 0x0e002c00)) // smov, umov
        move(reader, destination(reader), a);
    else if (matches(reader, 0xbffffc00, 0x0e205800)) // cnt
        sim_emit(&reader->to, SIM_DO_COUNT_BITS, to, a, a);
    else if (matches(reader, 0xdf3f9c00, 0x5e219800)) // scvtf, fcvtzs and their like
        sim_emit(&reader->to, SIM_DO_CONVERT, to, a, a);
    else
        move(reader, to, a);
}

static void decode_conversion(struct reader *reader)
{
    const int which = bits(reader, 18, 16);
    const bool makes_real = which == 2 || which == 3 || which == 7;
    const int from = makes_real ? source_at(reader, FIRST_OPERAND) : real_at(reader, FIRST_OPERAND);
    sim_emit(&reader->to, which >= 6 ? SIM_DO_MOVE : SIM_DO_CONVERT,
             makes_real ? real_at(reader, 0) : destination(reader), from, from);
}

static void decode_reals(struct reader *reader)
{
    static const uint8_t unary[] = {SIM_DO_MOVE, SIM_DO_JOIN, SIM_DO_JOIN, SIM_DO_ROOT};
    static const uint8_t binary[] = {SIM_DO_MULTIPLY, SIM_DO_DIVIDE, SIM_DO_ADD, SIM_DO_SUBTRACT};
    struct sim_decoding *to = &reader->to;
    const int result = real_at(reader, 0);
    const int a = real_at(reader, FIRST_OPERAND), b = real_at(reader, SECOND_OPERAND);
    to->type = bit(reader, 22) ? SIM_DOUBLE_NUMBER : SIM_FLOAT_NUMBER;
    to->bytes = bit(reader, 22) ? 8 : 4;
    if (bit(reader, 24)) {
        sim_emit(to, SIM_DO_MULTIPLY, SIM_SPARE, a, b);
        sim_emit(to, SIM_DO_ADD, result, SIM_SPARE, real_at(reader, THIRD_OPERAND));
    } else if (bits(reader, 15, 10) == 0 || !bit(reader, 21)) {
        decode_conversion(reader);
    } else if (bits(reader, 14, 10) == 16) {
        const int which = bits(reader, 20, 15);
        sim_emit(to, which < 4 ? unary[which] : SIM_DO_RESIZE, result, a, a);
    } else if (bits(reader, 13, 10) == 8 || bits(reader, 11, 10) == 1) {
        sim_emit(to, SIM_DO_COMPARE, SIM_FLAGS, a, bit(reader, 3) ? SIM_LITERAL : b);
    } else if (bits(reader, 12, 10) == 4) {
        // The eight bits that it gives, with the fraction's four in their place.
        sim_emit_constant(to, result, (int64_t)bits(reader, 20, 13) << (bit(reader, 22) ? 48 : 19));
    } else {
        const int which = bits(reader, 14, 12);
        sim_emit(to, bit(reader, 10) || which >= 4 ? SIM_DO_SELECT : binary[which], result, a, b);
    }
}

/* ---- Going elsewhere ---- */

/** A call into a shared library goes to a stub, which loads its address from a table. */
static const unsigned char *behind_stub(const unsigned char *target)
{
    const uint32_t landing_mark = 0xd503245f;
    const struct reader page = read_word(target + (read_word(target).word == landing_mark ? 4 : 0));
    if (!matches(&page, 0x9f00001f, 0x90000010)) // adrp x16
        return target;
    const struct reader load = read_word(page.to.out.next);
    if (matches(&load, 0xffc003ff, 0xf9400211)) // ldr x17, [x16, offset]
        memcpy(&target, nearby_address(&page) + sizeof target * (size_t)bits(&load, 21, 10),
               sizeof target);
    return target;
}

static void go(struct reader *reader, int way, int64_t words)
{
    reader->to.out.way = way;
    reader->to.out.target = reader->pc + WORD_BYTES * words;
}

static void decode_control(struct reader *reader)
{
    struct sim_decoding *to = &reader->to;
    if (bits(reader, 30, 26) == 5) {
        go(reader, bit(reader, 31) ? SIM_CALLS : SIM_JUMPS, signed_bits(reader, 25, 0));
        to->out.target = bit(reader, 31) ? behind_stub(to->out.target) : to->out.target;
    } else if (bits(reader, 31, 24) == 0x54) {
        go(reader, SIM_BRANCHES, signed_bits(reader, 23, 5));
    } else if (bits(reader, 30, 26) == 13) { // cbz, tbz and their opposites
        sim_emit(to, SIM_DO_COMPARE, SIM_FLAGS, source_at(reader, 0), SIM_LITERAL);
        go(reader, SIM_BRANCHES, signed_bits(reader, bit(reader, 25) ? 18 : 23, 5));
    } else if (matches(reader, 0xffffffe0, 0xd53bd040)) {
        sim_emit_constant(to, destination(reader), (int64_t)__builtin_thread_pointer());
    } else if (bits(reader, 31, 24) != 0xd5) {
        to->out.way = matches(reader, 0xfffffc1f, 0xd63f0000)   ? SIM_CALLS
                      : matches(reader, 0xfffff000, 0xd65f0000) ? SIM_RETURNS
                                                                : SIM_UNKNOWN_WAY;
    }
}

/** In a library, `adrp x0`, `ldr`, `add` and `blr` ask a descriptor for the offset of a
 * thread-local variable. */
static bool decode_thread_local(struct reader *reader)
{
    static const uint32_t masks[] = {0x9f00001f, 0xffc003e0, 0xffc003ff, 0xfffffc1f},
                          values[] = {0x90000000, 0xf9400000, 0x91000000, 0xd63f0000};
    struct reader words[4];
    for (size_t i = 0; i < 4; i++) {
        words[i] = read_word(reader->pc + i * WORD_BYTES);
        if (!matches(&words[i], masks[i], values[i]))
            return false;
    }
    const int64_t pages = signed_bits(reader, 23, 5) * 4 + bits(reader, 30, 29);
    const struct descriptor {
        int64_t (*find)(const struct descriptor *);
    } *descriptor = (const void *)(reader->pc - (uintptr_t)reader->pc % PAGE_BYTES +
                                   pages * PAGE_BYTES + bits(&words[2], 21, 10));
    sim_emit_constant(&reader->to, 0, descriptor->find(descriptor));
    reader->to.out.next = words[3].to.out.next;
    return true;
}

struct sim_machine_instruction sim_decode(const unsigned char *pc)
{
    struct reader reader = read_word(pc);
    if (decode_thread_local(&reader))
        return reader.to.out;
    if (bits(&reader, 28, 26) == 4)
        decode_with_constant(&reader);
    else if (bits(&reader, 28, 26) == 5)
        decode_control(&reader);
    else if (!bit(&reader, 27))
        reader.to.out.way = SIM_UNKNOWN_WAY;
    else if (!bit(&reader, 25))
        decode_access(&reader);
    else if (!bit(&reader, 26))
        decode_with_registers(&reader);
    else if (bit(&reader, 28) && !bit(&reader, 30))
        decode_reals(&reader);
    else
        decode_vectors(&reader);
    return reader.to.out;
}
#endif
