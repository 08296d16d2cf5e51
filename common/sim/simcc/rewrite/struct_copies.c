/** @file
 *  gcc reports no access for a struct that a call takes or returns by value. Most calls are
 *  inlined, which cures that. For the others the copy is written out:
 *
 *      a[i] = f(b[i]);        a[i] = simcc_copy(f(simcc_copy(b[i])));
 *
 *  Those are the calls of a function that is recursive, virtual or in another file, and calls
 *  through a pointer. */
#include "simcc/rewrite/rewrite.h"

#include "simcc/tokens/expressions.h"
#include "simcc/tokens/syntax.h"

#include <stdint.h>

static bool stays_a_call(struct source *source, const struct entity *function,
                         const struct list *not_inlined)
{
    const int end = function->body == NO_TOKEN ? function->end : function->body;
    for (int i = function->start; i <= end; i++)
        if (is(source, i, "virtual override noinline") ||
            (not_inlined->count && contains(not_inlined, describe_place(source, i))))
            return true;
    return false;
}

/** The `(` of the parameters of the pointer to a function that is declared at @p name, or of its
 *  type's. */
static int pointers_parameters(const struct outline *outline, int name)
{
    struct source *source = outline->source;
    const int close = token(source, token(source, name)->parent)->partner;
    if (is(source, token(source, name)->parent + 1, "*") && is(source, close + 1, "("))
        return close + 1;
    const int type = name - 1 - is(source, name - 1, "*");
    for (int i = type - 1; i > 0 && is_word(source, type); i--) {
        if (!same_word(source, i, type) || token(source, i)->place.in_system_header)
            continue;
        if (is(source, i - 1, "using") && is(source, statement_end(source, i) - 1, ")"))
            return token(source, statement_end(source, i) - 1)->partner;
        if (is(source, i - 1, "*") && is(source, i + 1, ")") && is(source, i + 2, "("))
            return i + 2;
    }
    return NO_TOKEN;
}

/** What all declarations of a callee agree on. */
struct callee {
    bool is_known, stays_a_call, returns_reference;
    uint64_t references; /**< A bit for each parameter that is not plainly passed by value. */
};

static void add_parameters(struct source *source, struct callee *callee, int open)
{
    const int close = token(source, open)->partner;
    int position = 0;
    for (int from = open + 1, to; from < close && position < 64; from = to + 1, position++) {
        to = item_end(source, from, close);
        if (find(source, from, to, "& && * [") != NO_TOKEN || is(source, from, BUILT_IN_TYPES))
            callee->references |= (find(source, from, to, "...") == NO_TOKEN ? 1ULL : ~0ULL)
                                  << position;
    }
    callee->is_known = true;
}

static struct callee callee_named(const struct outline *outline, int word,
                                  const struct list *not_inlined)
{
    struct source *source = outline->source;
    struct callee callee = {0};
    int pointer = is(source, word - 1, ". ->") ? NO_TOKEN : local_declaration(outline, word);
    bool has_body = false;
    for (const struct entity *each = pointer == NO_TOKEN ? first_namesake(outline, word) : NULL;
         each; each = each->namesake) {
        if (each->is_users && each->kind == ENTITY_VARIABLE)
            pointer = each->name;
        if (!each->is_users || each->kind != ENTITY_FUNCTION || !is(source, each->name + 1, "("))
            continue;
        add_parameters(source, &callee, each->name + 1);
        callee.stays_a_call |= stays_a_call(source, each, not_inlined);
        callee.returns_reference |= find(source, each->start, each->name, "& auto") != NO_TOKEN;
        has_body |= each->body != NO_TOKEN;
    }
    const int parameters =
        pointer == NO_TOKEN || pointer == word ? NO_TOKEN : pointers_parameters(outline, pointer);
    if (parameters != NO_TOKEN)
        add_parameters(source, &callee, parameters);
    callee.stays_a_call |= !has_body;
    return callee;
}

static void copy(struct source *source, int first, int last)
{
    if (token(source, first)->replacement)
        return;
    ww_append(&token(source, first)->before, " ::simcc_copy(");
    ww_append(&token(source, last)->after, ")");
}

/** Whether these tokens may name a struct in device memory. */
static bool may_be_in_memory(const struct outline *outline, int from, int to)
{
    struct source *source = outline->source;
    if (to > from + 1)
        return !is(source, to - 1, "}") &&
               (is(source, from, "*") || (postfix_expression_start(source, to - 1) == from &&
                                          !is(source, to - 1, ") >") && !is(source, to - 2, "::")));
    const int local = local_declaration(outline, from);
    if (local != NO_TOKEN)
        return is(source, local - 1, "&") || is_declared_with(source, local, "__shared__");
    const struct entity *variable = first_namesake(outline, from);
    return variable && variable->kind == ENTITY_VARIABLE && !variable->is_constexpr;
}

void write_out_struct_copies(const struct outline *outline, const struct entity *function,
                             const struct list *not_inlined)
{
    struct source *source = outline->source;
    for (int word = function->body; word < token(source, function->body)->partner; word++) {
        const int open =
            is(source, word + 1, "[") ? skip(source, word + 1) : call_arguments(source, word);
        if (!is_word(source, word) || !is(source, open, "(") || is_unevaluated(source, word) ||
            function_at(outline, word) != function || is_being_declared(source, word))
            continue;
        const struct callee callee = callee_named(outline, word, not_inlined);
        if (!callee.is_known || !callee.stays_a_call)
            continue;
        const int close = token(source, open)->partner;
        const int start = postfix_expression_start(source, close);
        if (start != NO_TOKEN && !callee.returns_reference && is(source, start - 1, "=") &&
            is(source, close + 1, ";") && !is_being_declared(source, start - 2))
            copy(source, start, close);
        int position = 0;
        for (int from = open + 1, to; from < close && position < 64; from = to + 1, position++) {
            to = item_end(source, from, close);
            if (!(callee.references >> position & 1) && may_be_in_memory(outline, from, to))
                copy(source, from, to - 1);
        }
    }
}
