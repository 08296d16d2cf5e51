/** @file
 *  PTX's types, registers, operands and modifiers. */
#include "simcc/rewrite/ptx.h"

#include <ctype.h>

#define LANE "(::simcc_thread_rank() % 32)"

static const struct ptx_type types[] = {
    {"pred", "bool"},
    {"b8", "unsigned char"},
    {"u8", "unsigned char"},
    {"s8", "signed char"},
    {"b16", "unsigned short"},
    {"u16", "unsigned short"},
    {"s16", "short"},
    {"b32", "unsigned"},
    {"u32", "unsigned"},
    {"s32", "int"},
    {"b64", "unsigned long long"},
    {"u64", "unsigned long long"},
    {"s64", "long long"},
    {"f32", "float"},
    {"f64", "double"},
};

static const struct translation special_registers[] = {
    {"laneid", LANE},
    {"warpid", "::simcc_thread_rank() / 32"},
    {"WARP_SZ", "32"},
    {"lanemask_eq", "1u << " LANE},
    {"lanemask_lt", "~(~0u << " LANE ")"},
    {"lanemask_le", "~(~1u << " LANE ")"},
    {"lanemask_ge", "~0u << " LANE},
    {"lanemask_gt", "~1u << " LANE},
    {"clock clock64", "::simcc_clock()"},
    {"globaltimer", "::simcc_global_timer()"},
    {"nsmid", "::simcc_card()->processors"},
    {"smid", "(::blockIdx.x + ::gridDim.x * ::blockIdx.y) % ::simcc_card()->processors"},
    {NULL, NULL},
};

/** Each has the members x, y and z. */
static const struct translation index_registers[] = {
    {"tid", "threadIdx"},  {"ntid", "blockDim"}, {"ctaid", "blockIdx"},
    {"nctaid", "gridDim"}, {NULL, NULL},
};

const char *translate_word(const struct translation *table, const char *word, size_t length)
{
    while (table->ptx && !is_listed(word, length, table->ptx))
        table++;
    return table->cxx;
}

const struct ptx_type *find_ptx_type(const char *name)
{
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (strcmp(types[i].name, name) == 0)
            return &types[i];
    }
    return NULL;
}

void note_unknown_ptx(struct ptx *ptx, const char *text)
{
    if (!ptx->unknown)
        ptx->unknown = formatted("%s", text);
}

bool append_register(struct ptx *ptx, const char *operand)
{
    char *end = NULL;
    const long number = operand[0] == '%' && isdigit((unsigned char)operand[1])
                            ? strtol(operand + 1, &end, 10)
                            : -1;
    if (end && !*end && number < ptx->operand_count)
        ww_append(&ptx->code, "simcc_%ld", number);
    else if (contains(&ptx->registers, operand))
        ww_append(&ptx->code, "simcc_register_%s", operand + strspn(operand, "%"));
    else
        return false;
    return true;
}

static bool append_special_register(struct ptx *ptx, const char *operand)
{
    const char *name = operand + strspn(operand, "%");
    const size_t length = strcspn(name, ".");
    const char *special = translate_word(special_registers, name, strlen(name));
    const char *index = translate_word(index_registers, name, length);
    if (special)
        ww_append(&ptx->code, "(unsigned long long)(%s)", special);
    else if (index && is_listed(name + length, strlen(name + length), ".x .y .z"))
        ww_append(&ptx->code, "::%s%s", index, name + length);
    else
        return false;
    return true;
}

void append_bits(struct ptx *ptx, const char *operand)
{
    if (operand[0] == '!') {
        ww_append(&ptx->code, "!");
        operand++;
    }
    // 0f and 0d start the bits of a float and a double, in hexadecimal.
    const bool is_float = operand[0] == '0' && operand[1] && strchr("fFdD", operand[1]);
    char *end;
    const unsigned long long number = strtoull(operand + 2 * is_float, &end, is_float ? 16 : 0);
    if (end > operand && !end[*end == 'U'])
        ww_append(&ptx->code, "%lluULL", number);
    else if (!append_register(ptx, operand) && !append_special_register(ptx, operand))
        note_unknown_ptx(ptx, operand);
}

static const char *float_bits(const struct ptx_type *type)
{
    if (!type || type->name[0] != 'f')
        return NULL;
    return strcmp(type->name, "f32") == 0 ? "unsigned" : "unsigned long long";
}

void append_operand(struct ptx *ptx, const char *operand, const struct ptx_type *type)
{
    char *end;
    const double real = strtod(operand, &end);
    if (float_bits(type) && end > operand && !*end && !isalpha((unsigned char)*operand)) {
        ww_append(&ptx->code, "((%s)%a)", type->cxx, real);
        return;
    }
    if (float_bits(type))
        ww_append(&ptx->code, "__builtin_bit_cast(%s, (%s)", type->cxx, float_bits(type));
    else
        ww_append(&ptx->code, "((%s)", type ? type->cxx : "unsigned long long");
    append_bits(ptx, operand);
    ww_append(&ptx->code, ")");
}

void append_address(struct ptx *ptx, const char *operand, bool shared)
{
    ww_append(&ptx->code, "((char *)%s(0", shared ? "::simcc_from_shared" : "");
    EACH_ITEM (term, split(operand + (operand[0] == '['), "+]")) {
        ww_append(&ptx->code, " + ");
        append_bits(ptx, term);
    }
    ww_append(&ptx->code, "))");
}

void append_assignment(struct ptx *ptx, const char *operand, const struct ptx_type *type)
{
    if (strcmp(operand, "_") == 0)
        ww_append(&ptx->code, "simcc_unused");
    else if (!append_register(ptx, operand))
        note_unknown_ptx(ptx, operand);
    if (float_bits(type))
        ww_append(&ptx->code, " = __builtin_bit_cast(%s, (%s)(", float_bits(type), type->cxx);
    else
        ww_append(&ptx->code, " = ((%s)(", type ? type->cxx : "unsigned long long");
}

bool is_named(const struct instruction *instruction, const char *name)
{
    struct ww_phrase words = ww_phrase("%s", name);
    int count = 0;
    for (char *rest = words.text; rest; count++)
        if (!contains(&instruction->words, strsep(&rest, ".")))
            return false;
    return count == instruction->words.count;
}

const char *scope_of(const struct instruction *instruction)
{
    return instruction->scope ? instruction->scope : "SIMCC_DEVICE_SCOPE";
}

const char *order_of(const struct instruction *instruction)
{
    return instruction->order ? instruction->order : "SIMCC_RELAXED";
}
