/** @file
 *  An `asm` statement becomes a block that copies each operand into a variable, does what the PTX
 *  says, and copies the outputs back:
 *
 *      asm("not.b32 %0, %1;" : "=r"(y) : "r"(x));
 *
 *      do { auto &&simcc_output_0 = (y); unsigned long long simcc_0 = 0;
 *           unsigned long long simcc_1 = (unsigned long long)(x);
 *           simcc_0 = ~simcc_1; simcc_ptx_output(simcc_output_0, simcc_0); } while (0);
 */
#include "simcc/rewrite/rewrite.h"

#include "simcc/rewrite/ptx.h"
#include "simcc/rewrite/unsupported.h"

static void append_string(char **text, const struct token *literal)
{
    const char *end = literal->text + literal->length - 1;
    const char *raw =
        literal->text[0] == 'R' ? memchr(literal->text, '(', (size_t)literal->length) : NULL;
    if (raw) {
        const int delimiter = (int)(raw - literal->text) - 1;
        const int length = (int)(end - raw) - 1 - delimiter;
        ww_append(text, "%.*s", length > 0 ? length : 0, raw + 1);
        return;
    }
    for (const char *at = literal->text + 1; at < end; at++) {
        const bool escaped = *at == '\\';
        at += escaped;
        ww_append(text, "%c", !escaped ? *at : *at == 'n' ? '\n' : ' ');
    }
}

static bool has_letter(struct source *source, int constraint, char letter)
{
    const struct token *literal = token(source, constraint);
    return memchr(literal->text, letter, (size_t)literal->length) != NULL;
}

static bool is_operand(struct source *source, int index)
{
    return token(source, index)->kind == TOKEN_LITERAL && is(source, index + 1, "(");
}

/** Turns `"r"(x)` into the declaration of the operand's variable. The expression stays in place,
 *  since other rewrites may edit it. What copies an output back is appended to @p ending. */
static void rewrite_operand(struct source *source, int constraint, int number, char **ending)
{
    const bool is_float = has_letter(source, constraint, 'f');
    const bool is_real = is_float || has_letter(source, constraint, 'd');
    const char *type = is_float ? "float" : is_real ? "double" : "unsigned long long";
    const char *bits = is_float ? "unsigned" : "unsigned long long";
    const char *variable =
        formatted("__attribute__((unused)) unsigned long long simcc_%d =", number);
    const char *reading = formatted("%s __builtin_bit_cast(%s, (%s)", variable, bits, type);
    char **before = &token(source, constraint)->before;
    char **after = &token(source, token(source, constraint + 1)->partner)->after;
    const bool written = has_letter(source, constraint, '=');
    if (!written && !has_letter(source, constraint, '+')) {
        ww_append(before, "%s", reading);
        ww_append(after, ");");
    } else {
        ww_append(before, "auto &&simcc_output_%d =", number);
        if (written)
            ww_append(after, "; %s 0;", variable);
        else
            ww_append(after, "; %s simcc_output_%d);", reading, number);
        ww_append(ending,
                  "::simcc_ptx_output(simcc_output_%d, __builtin_bit_cast(%s, (%s)simcc_%d));",
                  number, type, bits, number);
    }
}

static void replace_statement(struct source *source, int keyword, int open, const char *code)
{
    const int close = token(source, open)->partner;
    char *ending = ww_format("__attribute__((unused)) unsigned long long simcc_unused; %s", code);
    erase(source, keyword, open + 1);
    replace(source, keyword, "do{");
    for (int i = open + 1, number = 0; i < close; i = skip(source, i)) {
        if (is_operand(source, i))
            rewrite_operand(source, i, number++, &ending);
        if (!is(source, i, "("))
            erase(source, i, skip(source, i));
    }
    // However many lines the statement takes, a finding names its first.
    ww_append(&token(source, close)->before, "%s%s} while (0)", marker_for(source, keyword),
              ending);
    erase(source, close, close + 1);
    free(ending);
}

void rewrite_ptx(struct source *source, int keyword, struct function function)
{
    int open = keyword + 1;
    while (is(source, open, "volatile __volatile__ __volatile inline"))
        open++;
    if (!is(source, open, "("))
        return;
    struct ptx ptx = {.in_library = token(source, function.body)->place.in_system_header};
    char *text = ww_format("%s", "");
    int i = open + 1;
    for (; token(source, i)->kind == TOKEN_LITERAL; i++)
        append_string(&text, token(source, i));
    for (; i < token(source, open)->partner; i = skip(source, i))
        ptx.operand_count += is_operand(source, i);
    // What has no dot in it, in a function that the host may run, is the host's own assembly.
    const bool may_be_hosts = function.runs_on_host && !strchr(text, '.');
    translate_ptx(&ptx, text);
    if (ptx.mistake)
        refuse(source, keyword, ptx.mistake);
    else if (ptx.unknown && !may_be_hosts)
        replace_statement(
            source, keyword, open,
            refusal_at(source, keyword, formatted("'%s' in inline PTX", ptx.unknown)));
    else if (!may_be_hosts || (ptx.code && !ptx.unknown))
        replace_statement(source, keyword, open, ptx.code ? ptx.code : "");
    free(ptx.code);
    free(text);
}
