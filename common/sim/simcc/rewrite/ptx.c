/** @file
 *  PTX's syntax: statements and their modifiers. */
#include "simcc/rewrite/ptx.h"

#define BLANKS " \t\r\n"

static const struct translation orders[] = {
    {"relaxed", "SIMCC_RELAXED"},
    {"acquire", "SIMCC_ACQUIRE"},
    {"release", "SIMCC_RELEASE"},
    {"acq_rel sc", "SIMCC_ACQUIRE_RELEASE"},
    {NULL, NULL},
};

static const struct translation scopes[] = {
    {"cta", "SIMCC_BLOCK_SCOPE"},
    {"gpu gl", "SIMCC_DEVICE_SCOPE"},
    {"sys", "SIMCC_SYSTEM_SCOPE"},
    {NULL, NULL},
};

static void add_modifier(struct instruction *instruction, const char *word)
{
    const size_t length = strlen(word);
    if (is_listed(word, length, "f16 f16x2 bf16 bf16x2 tf32 e4m3 e4m3x2 e5m2 e5m2x2 s4 u4 b1")) {
        add(&instruction->types, word);
        instruction->has_small_type = true;
    } else if (is_listed(word, length, "ftz sat")) {
        instruction->limits = formatted("%s | ::simcc_ptx_%s", instruction->limits, word);
    } else if (find_ptx_type(word)) {
        add(&instruction->types, word);
        instruction->type = find_ptx_type(word);
        if (!instruction->first_type)
            instruction->first_type = instruction->type;
    } else if (translate_word(orders, word, length)) {
        instruction->order = translate_word(orders, word, length);
    } else if (translate_word(scopes, word, length)) {
        instruction->scope = translate_word(scopes, word, length);
    } else if (is_listed(word, length, "shared shared::cta")) {
        instruction->shared = true;
    } else if (is_listed(word, length, "cg cv volatile")) {
        instruction->bypasses_cache = true;
        instruction->is_volatile |= strcmp(word, "cg") != 0;
    } else if (!is_listed(word, length, "global weak ca cs lu nc wb wt L1 L2 rn aligned noftz") &&
               !ww_starts_with(word, "L1::") && !ww_starts_with(word, "L2::")) {
        add(&instruction->words, word); // The others change no result.
    }
}

/** Splits at the commas that are not inside braces, and drops the blanks. */
static struct list split_operands(const char *text)
{
    char *plain = new_kept(strlen(text) + 1, 1), *end = plain;
    for (bool in_braces = false; *text; text++) {
        in_braces = *text == '{' || (in_braces && *text != '}');
        if (*text == ',' && !in_braces)
            *end++ = ' ';
        else if (!strchr(BLANKS, *text))
            *end++ = *text;
    }
    return split(plain, " ");
}

static void declare_register(struct ptx *ptx, const char *name)
{
    add(&ptx->registers, name);
    ww_append(&ptx->code, "__attribute__((unused)) unsigned long long ");
    append_register(ptx, name);
    ww_append(&ptx->code, " = 0; ");
}

static void declare_registers(struct ptx *ptx, const char *text)
{
    enum { MOST_IN_SERIES = 256 };
    EACH_ITEM (name, split(text, BLANKS ",")) {
        // `t<3>` stands for t0, t1 and t2.
        const int stem = (int)strcspn(name, "<");
        const long count = name[stem] ? strtol(name + stem + 1, NULL, 10) : 0;
        if (count > MOST_IN_SERIES)
            note_unknown_ptx(ptx, name);
        for (int i = 0; i < count && count <= MOST_IN_SERIES; i++)
            declare_register(ptx, formatted("%.*s%d", stem, name, i));
        if (name[0] != '.' && !name[stem])
            declare_register(ptx, name);
    }
}

/** Ends the first word of @p text with a zero, and returns what follows it. */
static char *cut_word(char *text)
{
    char *rest = text + strcspn(text, BLANKS);
    if (*rest)
        *rest++ = '\0';
    return rest + strspn(rest, BLANKS);
}

static void translate_statement(struct ptx *ptx, char *text)
{
    if (ww_starts_with(text, ".reg")) {
        declare_registers(ptx, text);
        return;
    }
    char *rest = cut_word(text);
    if (text[0] == '@') {
        ww_append(&ptx->code, "if (");
        append_bits(ptx, text + 1);
        ww_append(&ptx->code, ") ");
        text = rest;
        rest = cut_word(text);
    }
    struct instruction instruction = {.operands = split_operands(rest), .limits = "0"};
    EACH_ITEM (word, split(text, "."))
        add_modifier(&instruction, word);
    ww_append(&ptx->code, "{ ");
    if (instruction.words.count == 0 ||
        !(append_instruction(ptx, &instruction) || append_float_instruction(ptx, &instruction) ||
          append_matrix_instruction(ptx, &instruction)))
        note_unknown_ptx(ptx, text);
    ww_append(&ptx->code, " } ");
}

static void blank_comments(char *text)
{
    for (char *at = text; (at = strchr(at, '/')); at++) {
        const char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (at[1] == '/')
            memset(at, ' ', strcspn(at, "\n"));
        else if (close)
            memset(at, ' ', (size_t)(close + 2 - at));
    }
}

void translate_ptx(struct ptx *ptx, char *text)
{
    blank_comments(text);
    int depth = 0;
    while (text && *(text += strspn(text, BLANKS ";")) && depth >= 0) {
        if (*text == '{' || *text == '}') {
            depth += *text == '{' ? 1 : -1;
            ww_append(&ptx->code, "%c ", *text++);
        } else {
            translate_statement(ptx, strsep(&text, ";"));
        }
    }
    if (depth != 0)
        note_unknown_ptx(ptx, "{ with its } in another asm statement");
}
