/** @file
 *  Conversions that round or limit, and arithmetic on small floats: calls of simcc/ptx_floats.h. */
#include "simcc/rewrite/ptx.h"

#define TYPES "u8 u16 u32 u64 s8 s16 s32 s64 f16 f16x2 bf16 bf16x2 e4m3x2 e5m2x2 tf32 f32 f64"
#define HALF_TYPES "f16 f16x2 bf16 bf16x2"
#define MODIFIERS "rz rm rp rni rzi rmi rpi rna relu satfinite NaN approx"

static bool is_among(const char *word, const char *words)
{
    return is_listed(word, strlen(word), words);
}

/** The set of them as C++, or null if one is unknown. */
static char *modifiers_of(const struct instruction *instruction)
{
    char *set = formatted("%s", instruction->limits);
    for (int i = 1; i < instruction->words.count; i++) {
        if (!is_among(instruction->words.items[i], MODIFIERS))
            return NULL;
        set = formatted("%s | ::simcc_ptx_%s", set, instruction->words.items[i]);
    }
    return set;
}

/** Starts an assignment of a call, as far as its operands. Zeros make up their @p count. */
static void begin_call(struct ptx *ptx, const struct instruction *instruction, const char *function,
                       int count)
{
    append_assignment(ptx, instruction->operands.items[0], NULL);
    ww_append(&ptx->code, "::simcc_ptx_%s(", function);
    for (int i = 1; i <= count; i++) {
        const char *operand =
            i < instruction->operands.count ? instruction->operands.items[i] : "0";
        append_operand(ptx, operand, count == 3 ? find_ptx_type("u32") : NULL);
        ww_append(&ptx->code, ", ");
    }
}

static bool append_conversion(struct ptx *ptx, const struct instruction *instruction)
{
    char *const *types = instruction->types.items;
    if (instruction->types.count != 2 || !is_among(types[0], TYPES) || !is_among(types[1], TYPES))
        return false;
    begin_call(ptx, instruction, "convert", 2);
    ww_append(&ptx->code, "::simcc_ptx_%s, ::simcc_ptx_%s, %s)));", types[0], types[1],
              modifiers_of(instruction));
    return true;
}

/** Each operand is widened in a register of its own, and floats are compared. */
static bool append_comparison(struct ptx *ptx, const struct instruction *instruction)
{
    struct instruction of_floats = *instruction;
    of_floats.types = split("f32", " ");
    of_floats.type = of_floats.first_type = find_ptx_type("f32");
    of_floats.has_small_type = false;
    of_floats.operands =
        split(formatted("%s simcc_1 simcc_2", instruction->operands.items[0]), " ");
    for (int i = 1; i < 3; i++) {
        add(&ptx->registers, of_floats.operands.items[i]);
        ww_append(&ptx->code, "auto simcc_register_simcc_%d = ::simcc_ptx_convert(", i);
        append_bits(ptx, instruction->operands.items[i]);
        ww_append(&ptx->code, ", 0, ::simcc_ptx_f32, ::simcc_ptx_%s, 0);",
                  instruction->types.items[0]);
    }
    return append_instruction(ptx, &of_floats);
}

/** As on a GPU, each half of a pair is atomic by itself. */
static bool append_atomic_sum(struct ptx *ptx, const struct instruction *instruction)
{
    const char *type = instruction->types.items[0];
    const bool returns = instruction->operands.count == 3;
    ww_append(&ptx->code, "simcc_unused = 0;");
    for (int half = 0; half <= (strchr(type, 'x') != NULL); half++) {
        ww_append(&ptx->code, "simcc_unused |= ::simcc_ordered_atomic(SIMCC_ATOMIC_ADD_%s, %d + ",
                  type[0] == 'b' ? "BFLOAT16" : "HALF", 2 * half);
        append_address(ptx, instruction->operands.items[returns], instruction->shared);
        ww_append(&ptx->code, ", 0xffff & ");
        append_bits(ptx, instruction->operands.items[1 + returns]);
        ww_append(&ptx->code, " >> %d, 0, SIMCC_BYTES, 2, %s, %s) << %d;", 16 * half,
                  scope_of(instruction), order_of(instruction), 16 * half);
    }
    if (returns) {
        append_assignment(ptx, instruction->operands.items[0], NULL);
        ww_append(&ptx->code, "simcc_unused));");
    }
    return true;
}

bool append_float_instruction(struct ptx *ptx, const struct instruction *instruction)
{
    const char *name = instruction->words.items[0];
    const int operands = instruction->operands.count;
    if (operands < 2 || !instruction->types.count)
        return false;
    if (strcmp(name, "cvt") == 0)
        return modifiers_of(instruction) && append_conversion(ptx, instruction);
    const char *type = instruction->types.items[0];
    if (instruction->types.count != 1 || !is_among(type, HALF_TYPES))
        return false;
    if (strcmp(name, "setp") == 0)
        return operands == 3 && !strchr(type, 'x') && append_comparison(ptx, instruction);
    if (is_named(instruction, "red.add") || is_named(instruction, "atom.add"))
        return operands <= 3 && append_atomic_sum(ptx, instruction);
    if (!modifiers_of(instruction) || !is_among(name, "add sub mul fma min max neg abs ex2 tanh"))
        return false;
    begin_call(ptx, instruction, "compute", 3);
    ww_append(&ptx->code, "::simcc_ptx_%s, ::simcc_ptx_%s, %s)));", name, type,
              modifiers_of(instruction));
    return true;
}
