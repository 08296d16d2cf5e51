#include "grader/marking/mutants.h"
#include "grader/marking/tokens.h"
#include "grader/paths.h"

#include <stdlib.h>
#include <string.h>

struct swap {
    const char *from, *to;
};

/** Of those that start alike, the longer comes first. One with no other form is stepped over. */
static const struct swap operators[] = {
    {"<<<", NULL}, {">>>", NULL}, {"->", NULL}, {"++", NULL}, {"--", NULL}, {"<<", ">>"},
    {">>", "<<"},  {"<=", "<"},   {">=", ">"},  {"==", "!="}, {"!=", "=="}, {"&&", "||"},
    {"||", "&&"},  {"+=", "="},   {"-=", "+="}, {"<", "<="},  {">", ">="},  {"+", "-"},
    {"-", "+"},    {"*", "+"},    {"/", "%"},   {"%", "/"},   {"^", "|"},   {"&", "|"}};
static const struct swap words[] = {{"min", "max"},
                                    {"max", "min"},
                                    {"fminf", "fmaxf"},
                                    {"fmaxf", "fminf"},
                                    {"blockDim", "gridDim"},
                                    {"gridDim", "blockDim"},
                                    {"blockIdx", "threadIdx"},
                                    {"__syncthreads", "__syncwarp"}};
static const struct swap members[] = {{"x", "y"}, {"y", "x"}, {"z", "y"}};
static const struct swap types[] = {
    {"int", "float"}, {"unsigned", "int"}, {"float", "int"}, {"double", "float"}};

static const char waits[] = "__sync@(threads|warp) sync __threadfence* __pipeline_wait_prior "
                            "cuda*Synchronize cudaStreamWaitEvent cudaMemset*";
static const char type_words[] = "int unsigned long short char float double half void bool const "
                                 "auto volatile size_t *_t [A-Z]*[a-z]*";

/** A solution, as far as it has been read. */
struct source {
    const char *text;
    struct reader now, last;
    struct reader statement; /**< The first token of the one that holds `now`. */
    struct mutants mutants;
};

static void add_mutant(struct source *source, const char *from, const char *to, const char *other)
{
    char *text = ww_format("%.*s%s%s", (int)(from - source->text), source->text, other, to);
    const char *line = text + (from - source->text);
    while (line > text && line[-1] != '\n')
        --line;
    line += strspn(line, " \t");
    struct mutants *all = &source->mutants;
    const struct mutant mutant = {text, ww_format("%.*s", (int)strcspn(line, "\n"), line),
                                  source->now.line};
    WW_PUSH(all->items, all->count, all->room, mutant);
}

static void swap_word(struct source *source, const struct swap *swaps, size_t count)
{
    for (size_t i = 0; i < count; ++i)
        if (token_is(&source->now, swaps[i].from))
            add_mutant(source, source->now.start, source->now.at, swaps[i].to);
}
#define SWAP_WORD(source, swaps) swap_word(source, swaps, sizeof(swaps) / sizeof *(swaps))

/** Only an operator with a value on its left changes, and so not the `*` of a pointer. */
static void change_operator(struct source *source)
{
    const char *start = source->now.start, *last = source->last.token;
    const bool is_binary =
        strchr(")]", *last) || (is_word_byte(*last) && !matches_any(last, type_words));
    for (size_t i = 0; i < sizeof operators / sizeof *operators; ++i) {
        if (!ww_starts_with(start, operators[i].from))
            continue;
        source->now.at = start + strlen(operators[i].from);
        if (is_binary && operators[i].to && !token_is(&source->last, "return"))
            add_mutant(source, start, source->now.at, operators[i].to);
        return;
    }
}

/** A larger array is never wrong. */
static void change_number(struct source *source)
{
    const struct reader *now = &source->now;
    if (!matches_any(now->token, "+([0-9])") || *now->at == '.' || now->start[-1] == '.')
        return;
    const long long number = strtoll(now->token, NULL, 10);
    if (number > 0)
        add_mutant(source, now->start, now->at, ww_phrase("%lld", number - 1).text);
    if (!token_is(&source->statement, "__shared__"))
        add_mutant(source, now->start, now->at, ww_phrase("%lld", number + 1).text);
}

/** `a[i][j]` becomes `a[j][i]`. */
static void swap_indices(struct source *source)
{
    struct reader first = source->now;
    skip_brackets(&first);
    struct reader second = peek(first);
    if (!token_is(&second, "[") || second.start != first.at)
        return;
    skip_brackets(&second);
    const char *start = source->now.start;
    char *swapped = ww_format("%.*s%.*s", (int)(second.at - first.at), first.at,
                              (int)(first.at - start), start);
    if (!ww_starts_with(start, swapped))
        add_mutant(source, start, second.at, swapped);
    free(swapped);
}

/** A test always holds, or a wait is dropped. */
static void change_brackets(struct source *source)
{
    struct reader end = source->now;
    skip_brackets(&end);
    if (token_is(&source->last, "if"))
        add_mutant(source, source->now.at, end.start, "true");
    if (matches_any(source->last.token, waits) && *end.at == ';')
        add_mutant(source, source->statement.start, end.at, "/* dropped */");
}

static void change_token(struct source *source)
{
    const struct reader *now = &source->now;
    const bool declares =
        now->start == source->statement.start || token_is(&source->last, "__shared__");
    SWAP_WORD(source, words);
    if (token_is(&source->last, "."))
        SWAP_WORD(source, members);
    if (declares && *peek(peek(*now)).token != '(')
        SWAP_WORD(source, types);
    if (token_is(now, "["))
        swap_indices(source);
    if (token_is(now, "("))
        change_brackets(source);
    change_number(source);
    change_operator(source);
}

struct mutants mutants_of(const char *solution)
{
    struct source source = {solution, .now = {.at = solution, .line = 1}, .last = {.token = ";"}};
    for (int open = 0; next_code_token(&source.now); source.last = source.now) {
        if (open == 0 && strchr(";{})", *source.last.token))
            source.statement = source.now;
        open += token_is(&source.now, "(") - token_is(&source.now, ")");
        change_token(&source);
    }
    return source.mutants;
}

void free_mutants(struct mutants mutants)
{
    for (size_t i = 0; i < mutants.count; ++i) {
        free(mutants.items[i].text);
        free(mutants.items[i].changed);
    }
    free(mutants.items);
}
