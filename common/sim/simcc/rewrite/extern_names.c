/** @file
 *  All `extern __shared__` arrays have one address. In a file that subscripts two of them, each
 *  subscript tells checks/memory/overlap.c which name it has used:
 *
 *      sums[t]        (*simcc_through("sums", sums + (t)))
 *
 *  A pointer that is made from one of them, and then only subscripted, counts as that name. */
#include "simcc/rewrite/rewrite.h"

#include "simcc/tokens/expressions.h"
#include "simcc/tokens/syntax.h"

static int array_behind(const struct outline *outline, int word);

static bool is_extern_array(struct source *source, int name)
{
    return is(source, name + 1, "[") && is(source, name + 2, "]") &&
           is_declared_with(source, name, "__shared__");
}

static bool is_only_subscripted(struct source *source, int name)
{
    const int scope = token(source, statement_start(source, name))->parent;
    for (int i = name + 1; i < token(source, scope)->partner; i++)
        if (same_word(source, i, name) && !is(source, i + 1, "[ +"))
            return false;
    return is(source, scope, "{");
}

/** For `float *p = (float *)array + n`, and `&array[n]` in its place. */
static int array_behind_pointer(const struct outline *outline, int name)
{
    struct source *source = outline->source;
    if (!is(source, name + 1, "=") || !is_only_subscripted(source, name))
        return NO_TOKEN;
    const int end = item_end(source, name, statement_end(source, name));
    if (find(source, name, end, "?") != NO_TOKEN)
        return NO_TOKEN;
    for (int i = name + 2; i < end; i++) {
        const bool is_address = is_word(source, i) && !same_word(source, i, name) &&
                                (!is(source, i + 1, "[") || is(source, i - 1, "&"));
        const int array = is_address ? array_behind(outline, i) : NO_TOKEN;
        if (array != NO_TOKEN)
            return array;
    }
    return NO_TOKEN;
}

/** Where the array that this word stands for is declared, or NO_TOKEN. */
static int array_behind(const struct outline *outline, int word)
{
    struct source *source = outline->source;
    const int local = local_declaration(outline, word);
    if (local == word || is(source, word - 1, ". -> ::"))
        return NO_TOKEN;
    if (local != NO_TOKEN && is_extern_array(source, local))
        return local;
    if (local != NO_TOKEN)
        return is(source, local - 1, "* __restrict__") ? array_behind_pointer(outline, local)
                                                       : NO_TOKEN;
    const struct entity *only = first_namesake(outline, word);
    return only && !only->namesake && is_extern_array(source, only->name) ? only->name : NO_TOKEN;
}

void announce_extern_names(const struct outline *outline)
{
    struct source *source = outline->source;
    struct use {
        int word, array;
    } *uses = NULL;
    size_t count = 0, capacity = 0;
    bool has_two = false;
    for (int word = 0; word < source->count; word++) {
        if (token(source, word)->place.in_system_header || !is_word(source, word) ||
            !is(source, word + 1, "[") || token(source, word)->replacement)
            continue;
        const struct entity *function = function_at(outline, word);
        const int array = function && function->space != SPACE_HOST && !function->is_constexpr
                              ? array_behind(outline, word)
                              : NO_TOKEN;
        if (array == NO_TOKEN || is(source, word + 2, "]") || is_unevaluated(source, word))
            continue;
        WW_PUSH(uses, count, capacity, (struct use){word, array});
        has_two |= !same_word(source, array, uses->array);
    }
    for (size_t i = 0; has_two && i < count; i++) {
        ww_append(&token(source, uses[i].word)->before, "(*::simcc_through(\"%.*s\", ",
                  SPELLING(source, uses[i].array));
        replace(source, uses[i].word + 1, " + (");
        replace(source, token(source, uses[i].word + 1)->partner, ")))");
    }
    free(uses);
}
