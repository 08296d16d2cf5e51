#include "simcc/rewrite/askers.h"

#include "simcc/base/kept.h"
#include "simcc/tokens/expressions.h"
#include "simcc/tokens/syntax.h"

bool is_users_device_function(const struct entity *entity)
{
    return entity->is_users && entity->body != NO_TOKEN && entity->space != SPACE_HOST;
}

/** Null if the program declares no such name. */
static bool *flag_of(const struct askers *askers, int word)
{
    const struct entity *first = first_namesake(&askers->outline, word);
    return first ? &askers->by_name[first - askers->outline.entities] : NULL;
}

bool names_asker(const struct askers *askers, int index)
{
    struct source *source = askers->outline.source;
    const struct token *word = token(source, index);
    if (word->kind == TOKEN_LITERAL) // Inline PTX.
        return memmem(word->text, (size_t)word->length, "activemask.", strlen("activemask."));
    const bool *flag = word->kind == TOKEN_WORD ? flag_of(askers, index) : NULL;
    return (flag && *flag) || is(source, index, "__activemask coalesced_threads printf");
}

bool may_ask(const struct askers *askers, int from, int to)
{
    for (int i = from; i < to; i++)
        if (askers->has_unnamed || names_asker(askers, i))
            return true;
    return false;
}

static bool block_may_ask(const struct askers *askers, int open)
{
    return may_ask(askers, open, token(askers->outline.source, open)->partner);
}

static bool is_defined_elsewhere(const struct outline *outline, const struct entity *function)
{
    if (!function->is_users || function->kind != ENTITY_FUNCTION || function->space == SPACE_HOST)
        return false;
    EACH_NAMESAKE (other, outline, function->name)
        if (other->body != NO_TOKEN)
            return false;
    return true;
}

/** Returns whether it found any. */
static bool add_callers(struct askers *askers, bool relocatable)
{
    bool found = false;
    for (size_t i = 0; i < askers->outline.count; i++) {
        const struct entity *function = &askers->outline.entities[i];
        if (!function->is_users || function->space == SPACE_KERNEL ||
            *flag_of(askers, function->name))
            continue;
        if (is_users_device_function(function)
                ? block_may_ask(askers, function->body)
                : relocatable && is_defined_elsewhere(&askers->outline, function))
            found = *flag_of(askers, function->name) = true;
    }
    return found;
}

/** Whether this token gives away something that asks, to be called by another name or by none. */
static bool hides_asker(const struct askers *askers, int index)
{
    struct source *source = askers->outline.source;
    if (starts_lambda(source, index)) {
        const struct entity *around = function_at(&askers->outline, index);
        const int body = function_body(source, index);
        return around && around->space != SPACE_HOST && body != NO_TOKEN &&
               block_may_ask(askers, body);
    }
    const bool *flag = is_word(source, index) ? flag_of(askers, index) : NULL;
    return flag && *flag &&
           (is(source, index, "operator") || call_arguments(source, index) == NO_TOKEN);
}

struct askers find_askers(struct source *source, bool relocatable)
{
    struct askers askers = {.outline = read_outline(source)};
    askers.by_name = new_kept(askers.outline.count + 1, sizeof *askers.by_name);
    while (add_callers(&askers, relocatable))
        continue;
    for (int i = 0; i < source->count && !askers.has_unnamed; i++)
        askers.has_unnamed = !token(source, i)->place.in_system_header && hides_asker(&askers, i);
    return askers;
}
