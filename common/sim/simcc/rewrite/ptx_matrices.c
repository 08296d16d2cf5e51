/** @file
 *  `mma`, `ldmatrix` and `stmatrix`. Each list of registers becomes an array for simcc/tensor.h. */
#include "simcc/rewrite/ptx.h"

#include <ctype.h>

static struct list registers_in(const struct instruction *instruction, int operand)
{
    return split(instruction->operands.items[operand], "{,}");
}

static void declare_array(struct ptx *ptx, const char *name, struct list registers, bool is_wide)
{
    const struct ptx_type *type = find_ptx_type(is_wide ? "u64" : "u32");
    ww_append(&ptx->code, "%s simcc_%s[] = {", type->cxx, name);
    EACH_ITEM (each, registers) {
        append_operand(ptx, each, type);
        ww_append(&ptx->code, ", ");
    }
    ww_append(&ptx->code, "};");
}

static void declare_results(struct ptx *ptx, struct list registers, bool is_wide)
{
    ww_append(&ptx->code, "unsigned %s simcc_d[%d];", is_wide ? "long long" : "", registers.count);
}

static void take_results(struct ptx *ptx, struct list registers)
{
    for (int i = 0; i < registers.count; i++) {
        append_assignment(ptx, registers.items[i], NULL);
        ww_append(&ptx->code, "simcc_d[%d]));", i);
    }
}

/* ---- Products ---- */

/** For each kind of input: its bits, the types of its sums, and its shapes. */
static const struct inputs {
    const char *types;
    int bits;
    const char *sums, *shapes;
} all_inputs[] = {
    {"f16", 16, "f16 f32", "m8n8k4 m16n8k8 m16n8k16"},
    {"bf16", 16, "f32", "m16n8k8 m16n8k16"},
    {"tf32", 32, "f32", "m16n8k4 m16n8k8"},
    {"e4m3 e5m2", 8, "f16 f32", "m16n8k32"},
    {"f64", 64, "f64", "m8n8k4 m16n8k4 m16n8k8 m16n8k16"},
    {"s8 u8", 8, "s32", "m8n8k16 m16n8k16 m16n8k32"},
    {"s4 u4", 4, "s32", "m8n8k32 m16n8k32 m16n8k64"},
    {"b1", 1, "s32", "m8n8k128 m16n8k128 m16n8k256"},
    {0},
};

struct product {
    const struct inputs *inputs;
    int m, k;
    struct list layouts;
};

static bool has_type(const struct instruction *instruction, int position, const char *types)
{
    const char *type = instruction->types.items[position];
    return is_listed(type, strlen(type), types);
}

static bool read_product(struct product *product, const struct instruction *instruction)
{
    const struct inputs *inputs = all_inputs;
    while (inputs->types && !has_type(instruction, 1, inputs->types))
        inputs++;
    if (!inputs->types || !has_type(instruction, 2, inputs->types) ||
        !has_type(instruction, 0, inputs->sums) || !has_type(instruction, 3, inputs->sums))
        return false;
    product->inputs = inputs;
    EACH_ITEM (word, instruction->words) {
        if (is_listed(word, strlen(word), inputs->shapes)) {
            product->m = (int)strtol(word + 1, NULL, 10);
            product->k = (int)strtol(strchr(word, 'k') + 1, NULL, 10);
        } else if (is_listed(word, strlen(word), "row col")) {
            add(&product->layouts, word);
        } else if (!is_listed(word, strlen(word), "mma sync satfinite and xor popc")) {
            return false;
        }
    }
    return product->m && product->layouts.count == 2;
}

static bool is_fourfold(const struct product *product)
{
    return product->k == 4 && product->inputs->bits == 16;
}

/** Operands and types are both in the order D, A, B, C. */
static int registers_needed(const struct product *product, const struct instruction *instruction,
                            int operand)
{
    const bool is_input = operand == 1 || operand == 2;
    const int elements = (operand == 2 ? 8 : product->m) * (is_input ? product->k : 8) / 32 *
                         (is_fourfold(product) ? 4 : 1);
    if (product->inputs->bits == 64)
        return elements;
    return elements *
           (is_input                                ? product->inputs->bits
            : has_type(instruction, operand, "f16") ? 16
                                                    : 32) /
           32;
}

static char *element_name(const struct instruction *instruction, int position)
{
    char *name = formatted("SIMCC_%s", instruction->types.items[position]);
    for (char *letter = name; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return name;
}

/** Returns whether it has all that ptxas asks for. */
static bool check_product(struct ptx *ptx, const struct product *product,
                          const struct instruction *instruction, bool is_across)
{
    for (int operand = 0; operand < 4; operand++) {
        const int needed = registers_needed(product, instruction, operand);
        if (registers_in(instruction, operand).count != needed)
            ptx->mistake = formatted("this mma needs %d register%s for %c, and is given %d", needed,
                                     needed == 1 ? "" : "s", "DABC"[operand],
                                     registers_in(instruction, operand).count);
    }
    if (is_across && !is_fourfold(product))
        ptx->mistake = "this shape of mma exists only as .row.col";
    return !ptx->mistake;
}

static bool append_product(struct ptx *ptx, const struct instruction *instruction)
{
    struct product product = {0};
    if (instruction->types.count != 4 || instruction->operands.count != 4 ||
        !read_product(&product, instruction))
        return false;
    const bool a_across = product.layouts.items[0][0] == 'c';
    const bool b_across = product.layouts.items[1][0] == 'r';
    if (!check_product(ptx, &product, instruction, a_across || b_across))
        return true;
    const bool is_wide = product.inputs->bits == 64;
    for (int operand = 1; operand < 4; operand++)
        declare_array(ptx, formatted("%c", "dabc"[operand]), registers_in(instruction, operand),
                      is_wide);
    declare_results(ptx, registers_in(instruction, 0), is_wide);
    ww_append(&ptx->code,
              "constexpr auto simcc_shape = ::simcc_product_of(%d, 8, %d, %s, %s, %s, %s, "
              "%d * SIMCC_SATURATES | %d * SIMCC_XORS | %d * SIMCC_A_ACROSS | %d * SIMCC_B_ACROSS);"
              "::simcc_multiply(simcc_d, simcc_a, simcc_b, simcc_c, simcc_shape);",
              product.m, product.k, element_name(instruction, 1), element_name(instruction, 2),
              element_name(instruction, 3), element_name(instruction, 0),
              contains(&instruction->words, "satfinite"), contains(&instruction->words, "xor"),
              a_across, b_across);
    take_results(ptx, registers_in(instruction, 0));
    return true;
}

/* ---- Rows ---- */

static bool append_rows(struct ptx *ptx, const struct instruction *instruction, bool loads)
{
    if (instruction->operands.count != 2)
        return false;
    const struct list registers = registers_in(instruction, !loads);
    const bool transposes = contains(&instruction->words, "trans");
    int count = 4;
    while (count &&
           !is_named(instruction, formatted("%s.sync.m8n8.x%d%s", instruction->words.items[0],
                                            count, transposes ? ".trans" : "")))
        count /= 2;
    if (!count)
        return false;
    if (count != registers.count)
        ptx->mistake = formatted("%s.x%d needs one register for each matrix, and is given %d",
                                 instruction->words.items[0], count, registers.count);
    if (loads)
        declare_results(ptx, registers, false);
    else
        declare_array(ptx, "d", registers, false);
    ww_append(&ptx->code, "::simcc_%s_rows(simcc_d, ", loads ? "load" : "store");
    append_address(ptx, instruction->operands.items[loads], instruction->shared);
    ww_append(&ptx->code, ", %d, %d);", count, transposes);
    if (loads)
        take_results(ptx, registers);
    return true;
}

bool append_matrix_instruction(struct ptx *ptx, const struct instruction *instruction)
{
    const char *name = instruction->words.items[0];
    if (is_listed(name, strlen(name), "ldmatrix stmatrix"))
        return append_rows(ptx, instruction, name[0] == 'l');
    return strcmp(name, "mma") == 0 && append_product(ptx, instruction);
}
