/** @file
 *  A CUDA call whose result the program drops hands it to the simulator instead:
 *
 *      cudaFree(p);               cudaFree(p), ::simcc_dropped{"cudaFree"};
 *      unread = cudaFree(p);      unread = ::simcc_ignore(cudaFree(p), "cudaFree");
 *
 *  Both do nothing to a result that is not a cudaError_t. And a printf in device code becomes
 *  simcc_typed_printf, which passes on the types of its arguments.
 */
#include "simcc/rewrite/rewrite.h"

#include "simcc/tokens/syntax.h"

/** The first mention of one of the runtime's calls declares it, in the simulator's own header. */
static bool is_runtime_call(struct source *source, int name)
{
    int first = 0;
    while (!same_word(source, first, name))
        first++;
    return token(source, first)->place.in_system_header && is(source, first - 1, "cudaError_t") &&
           !is(source, name, "cudaGetLastError cudaPeekAtLastError");
}

static bool starts_statement(struct source *source, int index)
{
    return is(source, token(source, index)->parent, "{") &&
           (is(source, index - 1, "; { } else do") ||
            (is(source, index - 1, ")") &&
             is(source, token(source, index - 1)->partner - 1, "if for while")));
}

/** Whether this local variable is only ever assigned to. */
static bool is_never_read(struct source *source, int variable)
{
    for (int scope = token(source, variable)->parent; is(source, scope, "{");
         scope = token(source, scope)->parent) {
        bool is_declared = false;
        for (int i = scope; i < token(source, scope)->partner; i++) {
            if (!same_word(source, i, variable))
                continue;
            const bool declares = is(source, i - 1, "cudaError_t cudaError auto");
            if (!declares && !(is(source, i + 1, "=") && starts_statement(source, i)))
                return false;
            is_declared |= declares && token(source, i)->parent == scope;
        }
        // A member, or a variable in a namespace, may be read elsewhere.
        if (is_declared)
            return !is_word(source, scope - 1);
    }
    return false;
}

void rewrite_dropped_result(struct source *source, int name)
{
    const struct token *word = token(source, name);
    if (word->text[0] != 'c' || word->place.in_system_header ||
        !ww_starts_with(word->text, "cuda") || !is(source, name + 1, "(") ||
        !is(source, skip(source, name + 1), ";"))
        return;
    const bool is_dropped =
        starts_statement(source, name) ||
        (is(source, name - 1, "=") && is_word(source, name - 2) && is_never_read(source, name - 2));
    if (!is_dropped || !is_runtime_call(source, name))
        return;
    char **after = &token(source, token(source, name + 1)->partner)->after;
    if (starts_statement(source, name)) {
        ww_append(after, ", ::simcc_dropped{\"%.*s\"}", SPELLING(source, name));
    } else {
        ww_append(&token(source, name)->before, "::simcc_ignore(");
        ww_append(after, ", \"%.*s\")", SPELLING(source, name));
    }
}

static bool declares_own_printf(struct source *source)
{
    for (int i = 0; (i = find(source, i + 1, source->count, "printf")) != NO_TOKEN;)
        if (!token(source, i)->place.in_system_header && !is(source, i - 1, "return else do") &&
            (is_word(source, i - 1) || is(source, i - 1, "* & >") || !is(source, i + 1, "(")))
            return true;
    return false;
}

void rewrite_printf(struct source *source, int name)
{
    int first = name;
    if (is(source, first - 1, "::"))
        first -= 1 + is(source, first - 2, "std");
    if (!is(source, name + 1, "(") || is(source, first - 1, ". -> ::") ||
        (is_word(source, first - 1) && !is(source, first - 1, "return else do")) ||
        declares_own_printf(source))
        return;
    erase(source, first, name);
    replace(source, name, " ::simcc_typed_printf");
}
