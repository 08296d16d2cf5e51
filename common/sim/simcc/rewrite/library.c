/** @file
 *  What the code of CUB, Thrust and libcu++ needs that a user's does not. */
#include "simcc/rewrite/rewrite.h"

#include "simcc/tokens/syntax.h"

/** `::a::b::` for the namespaces that this `{` and those round it open, or null if one of them
 *  opens something else. */
static const char *namespaces_of(struct source *source, int brace)
{
    if (brace == NO_TOKEN)
        return " ::";
    int keyword = brace - 1;
    while (!is(source, keyword, "namespace") &&
           (is_word(source, keyword) || is(source, keyword, "::")))
        keyword--;
    const char *outer = namespaces_of(source, token(source, brace)->parent);
    if (!outer || !is(source, keyword, "namespace"))
        return NULL;
    return formatted("%s%s%s", outer, tokens_text(source, keyword + 1, brace),
                     keyword + 1 < brace ? "::" : "");
}

static void qualify(struct source *source, int use)
{
    for (int i = use - 1; i > 0; i--) {
        if (!same_word(source, i, use) || !is(source, i - 1, "struct class"))
            continue;
        const char *path = namespaces_of(source, token(source, i)->parent);
        if (path) {
            ww_append(&token(source, use)->before, "%s", path);
            return;
        }
    }
}

/* CUB's classes reuse a template's name, as in `typedef WarpReduce<T> WarpReduce`, or a type's,
 * as in `Algorithm Algorithm()`. nvcc accepts that, but gcc does only once the first is named with
 * its namespace. */
static void qualify_reused_name(struct source *source, int index)
{
    const struct token *keyword = token(source, index);
    if (!keyword->place.in_system_header)
        return;
    if (is_word(source, index) && same_word(source, index, index + 1) &&
        is(source, index + 2, "(") && !is(source, index - 1, "::"))
        qualify(source, index);
    if (!strchr("tu", keyword->text[0]) || !is(source, index, "typedef using"))
        return;
    const int end = statement_end(source, index);
    const int name = is(source, index, "using") ? index + 1 : end - 1;
    for (int i = index + 2 - is(source, index, "typedef"); i < end; i++) {
        if (same_word(source, i, name) && is(source, i + 1, "<") &&
            !is(source, i - 1, ":: template"))
            qualify(source, i);
    }
}

/* gcc refuses a class whose name starts with `::`, as in `struct ::cuda::trait<T> : base {`. A
 * class can only be defined in a namespace that encloses it, so the rest of the name finds the
 * same. */
static void unqualify_class_name(struct source *source, int index)
{
    if (!is(source, index, "::") || !is(source, index - 1, "struct class union"))
        return;
    int end = index;
    while (is(source, end, "::") && is_word(source, end + 1))
        end = skip_template_arguments(source, end + 2);
    if (is(source, end, ": { final"))
        replace(source, index, " ");
}

/* Each of CUB's block collectives starts by asking for the thread's rank in a block of the shape
 * that it was given. BlockReduce may have fewer threads, if it is told how many items are valid. */
static void check_collective(struct source *source, int index)
{
    const struct place *place = &token(source, index)->place;
    if (!place->in_system_header || !is(source, index + 1, "(") ||
        !is(source, index, "RowMajorTid Sum Reduce") || !path_holds(place, "/cub/block/"))
        return;
    const int body = skip(source, index + 1);
    if (is(source, index, "RowMajorTid") && !is(source, body, "{")) {
        erase(source, postfix_expression_start(source, index), index);
        replace(source, index, "::simcc_collective_rank");
        ww_append(&token(source, index + 1)->after, "%d, ", path_holds(place, "/block_reduce"));
        return;
    }
    if (is(source, index, "RowMajorTid") || !is(source, body, "{") ||
        !path_holds(place, "/specializations/block_reduce"))
        return;
    const int size =
        find(source, token(source, index)->parent, index, "BLOCK_THREADS block_threads");
    if (size != NO_TOKEN && find(source, index, body, "num_valid") != NO_TOKEN)
        ww_append(&token(source, body)->after, "::simcc_check_reduction(%.*s, num_valid);",
                  SPELLING(source, size));
}

void rewrite_library(struct source *source, int index)
{
    // Inlined and not optimised, one collective takes tens of kilobytes of a thread's stack.
    if (index == source->count - 1 && strstr(source->text, "/cub/version.cuh\""))
        ww_append(&token(source, index)->after,
                  " extern \"C\" { __attribute__((weak)) char simcc_uses_cub; }");
    qualify_reused_name(source, index);
    unqualify_class_name(source, index);
    check_collective(source, index);
}

bool inlines_in_library(struct source *source, int body, bool usual)
{
    const struct place *place = &token(source, body)->place;
    if (!place->in_system_header)
        return usual;
    // Thrust's calls go dozens deep, and a copy of them at each use takes minutes to compile.
    if (path_holds(place, "/thrust/"))
        return false;
    // Each use of a collective needs code of its own, for a finding to name the right one's line.
    return usual || path_holds(place, "/cub/") || path_holds(place, "/cuda/std/");
}
