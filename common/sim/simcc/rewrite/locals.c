/** @file
 *  Announces the locals of device code that may be read before they are set, or be overrun:
 *
 *      float sum;    float sum; simcc_local record; simcc_enter_local(&record, "sum", &sum, ...);
 *
 *  Through a pointer, an overrun shows only if it lands where nothing else can be. So an array
 *  whose address is taken also gets a gap on each side:
 *
 *      int a[4];     int (*model)[4]; simcc_guarded<int (*)[4]> guarded; auto &a = guarded.array;
 *
 *  Wherever the tokens leave any doubt, the declaration stays as it is. */
#include "simcc/rewrite/rewrite.h"
#include "simcc/rewrite/subscripts.h"
#include "simcc/tokens/expressions.h"
#include "simcc/tokens/syntax.h"

struct declarator {
    int name;
    int value;     /**< The token after its array bounds. */
    int end;       /**< Its comma or semicolon. */
    int semicolon; /**< The end of the whole declaration. */
    int scope_end;
    bool is_array, has_value;
};

static int next_use(struct source *source, int name, int from, int to)
{
    for (int i = from; i < to; i++) {
        if (same_word(source, i, name) && !is(source, i - 1, ". -> ::"))
            return i;
    }
    return NO_TOKEN;
}

#define EACH_USE(use, source, local)                                                               \
    for (int(use) = (local)->semicolon;                                                            \
         ((use) = next_use(source, (local)->name, use, (local)->scope_end)) != NO_TOKEN; (use)++)

/** Whether this word starts `x = ...`, with no `x` on the right. */
static bool is_set_afresh(struct source *source, int use)
{
    return is(source, use + 1, "=") &&
           next_use(source, use, use + 1, statement_end(source, use)) == NO_TOKEN;
}

/** As in C's `int i; for (i = 0; ...)`, where there is nothing to check. */
static bool is_always_set_first(struct source *source, const struct declarator *local)
{
    const int use = next_use(source, local->name, local->semicolon, local->scope_end);
    if (use == NO_TOKEN)
        return true;
    const int start = is(source, use - 2, "for") ? use - 2 : use;
    return is_set_afresh(source, use) && is(source, start - 1, "; }") &&
           token(source, start)->parent == token(source, local->semicolon)->parent;
}

/** Whether a pointer into the array is made, and a reference to it would mean the same. */
static bool needs_gaps(struct source *source, const struct declarator *local)
{
    const int start = statement_start(source, local->name);
    if (!local->is_array || is(source, local->name + 2, "]") ||
        find(source, start, local->value, "const __attribute__ alignas") != NO_TOKEN ||
        next_use(source, local->name, local->value, local->semicolon) != NO_TOKEN ||
        (local->has_value && local->end != local->semicolon))
        return false;
    bool escapes = false;
    EACH_USE (i, source, local) {
        if (is(source, i - 2, "decltype __typeof__ typeof"))
            return false;
        escapes |=
            (!is(source, i + 1, "[") || is(source, i - 1, "&")) && !is_unevaluated(source, i);
    }
    return escapes;
}

/** Whether only an address tells if a bad index stays inside the variable. */
static bool has_inner_arrays(struct source *source, const struct declarator *local)
{
    if (local->is_array && skip(source, local->name + 1) < local->value)
        return true;
    EACH_USE (i, source, local) {
        const int dot = is(source, i + 1, "[") && local->is_array ? skip(source, i + 1) : i + 1;
        if (is(source, dot, ".") && is(source, dot + 2, "[ ."))
            return true;
    }
    return false;
}

static void add_gaps(struct source *source, const struct declarator *local)
{
    const int name = local->name;
    replace(source, name, formatted("(*simcc_model_%d)", name));
    const char *holder =
        formatted("::simcc_guarded<decltype(simcc_model_%d)> simcc_guarded_%d", name, name);
    char **after = &token(source, local->semicolon)->after;
    if (local->has_value) {
        const int first = local->value + is(source, local->value, "=");
        erase(source, local->value, first);
        ww_append(&token(source, first)->before, "; %s = {{}, ", holder);
        ww_append(&token(source, local->semicolon)->before, ", {}}");
    } else {
        ww_append(after, " %s;", holder);
    }
    ww_append(after, " auto &%.*s = simcc_guarded_%d.array;", SPELLING(source, name), name);
}

static void announce(struct source *source, const struct declarator *local, bool is_guarded,
                     bool is_unset)
{
    const int name = local->name;
    char *type = is_guarded ? formatted("decltype(simcc_guarded_%d.array)", name)
                            : formatted("decltype(%.*s)", SPELLING(source, name));
    char **after = &token(source, local->semicolon)->after;
    ww_append(after,
              " static constexpr ::simcc_variable simcc_about_%d = ::simcc_describe<%s>(\"%.*s\");"
              " ::simcc_local simcc_local_%d __attribute__((cleanup(simcc_leave_local)));"
              " ::simcc_enter_local(&simcc_local_%d, &simcc_about_%d,"
              " (void *)__builtin_addressof(%.*s), 0u%s",
              name, type, SPELLING(source, name), name, name, name, SPELLING(source, name),
              is_guarded ? " | ::SIMCC_GUARDED" : "");
    if (is_unset)
        ww_append(after, " | ::simcc_unset<%s>::flag", type);
    ww_append(after, ");");
}

/** Setting a bit-field reads its neighbours. */
static bool may_have_bit_fields(const struct outline *outline, int statement)
{
    struct source *source = outline->source;
    if (is(source, statement, BUILT_IN_TYPES))
        return false;
    for (size_t i = 0; i < outline->count; i++) {
        const struct entity *entity = &outline->entities[i];
        if (entity->is_users && entity->kind == ENTITY_VARIABLE &&
            is(source, entity->name + 1, ":"))
            return true;
    }
    return false;
}

static void rewrite_declarator(const struct outline *outline, int statement,
                               struct declarator local)
{
    struct source *source = outline->source;
    int culprit;
    for (local.value = local.name + 1; is(source, local.value, "[");)
        local.value = skip(source, local.value);
    local.is_array = local.value > local.name + 1;
    local.has_value = local.value < local.end;
    if (!is(source, local.value, "= { , ;") || is(source, local.name - 1, "& && ::") ||
        constancy_of(outline, local.name + 1, local.value, &culprit) != CONSTANT)
        return;
    const bool is_unset =
        !local.has_value && next_use(source, local.name, local.end, local.semicolon) == NO_TOKEN &&
        !is_always_set_first(source, &local) && !may_have_bit_fields(outline, statement);
    const bool is_guarded = needs_gaps(source, &local);
    const bool is_constant = find(source, statement, local.name, "const") != NO_TOKEN;
    if (is_guarded)
        add_gaps(source, &local);
    if (is_guarded || is_unset || (!is_constant && has_inner_arrays(source, &local)))
        announce(source, &local, is_guarded, is_unset);
}

static void rewrite_statement(const struct outline *outline, int start)
{
    struct source *source = outline->source;
    const struct declaration whole = {start, statement_end(source, start)};
    const int first = declared_name(source, start, item_end(source, start, whole.end), false);
    if (first == NO_TOKEN || !is(source, whole.end, ";") ||
        find(source, start, first,
             "return else do case default goto delete throw sizeof new typedef using namespace "
             "static extern constexpr thread_local auto { asm __asm__ if for "
             "while switch try __shared__ __device__ __constant__ __managed__ __extension__") !=
            NO_TOKEN)
        return;
    // `a * b;` is no declaration if a is a variable.
    const int variable = local_declaration(outline, start);
    if (variable != NO_TOKEN && is(source, first - 1, "*") &&
        !is(source, variable - 1, "class typename using") &&
        !is_declared_with(source, variable, "typedef"))
        return;
    const int scope_end = token(source, token(source, start)->parent)->partner;
    for (int from = start, to; from < whole.end; from = to + 1) {
        to = item_end(source, from, whole.end);
        const struct declarator local = {.name = declared_name(source, from, to, from > start),
                                         .end = to,
                                         .semicolon = whole.end,
                                         .scope_end = scope_end};
        if (local.name != NO_TOKEN)
            rewrite_declarator(outline, start, local);
    }
}

/** `for (int i; i < n; i++) ...` becomes `{ int i; for (; i < n; i++) ... }`. */
static void rewrite_loop(const struct outline *outline, int keyword)
{
    struct source *source = outline->source;
    const int start = keyword + 2, semicolon = statement_end(source, start);
    const int end = skip_statement(source, keyword);
    if (!is(source, start, BUILT_IN_TYPES " size_t") || !is(source, semicolon, ";") ||
        declared_name(source, start, semicolon, false) != semicolon - 1 ||
        token(source, end - 1)->after)
        return;
    const struct declarator local = {.name = semicolon - 1, .semicolon = semicolon};
    replace(source, keyword, "{");
    erase(source, keyword + 1, start);
    announce(source, &local, false, true);
    ww_append(&token(source, semicolon)->after, " for (;");
    ww_append(&token(source, end - 1)->after, "}");
}

/** A struct that is passed by value is a local too. */
static void announce_parameters(struct source *source, const struct entity *function)
{
    const int close = token(source, function->name + 1)->partner;
    for (int from = function->name + 2, to; from < close; from = to + 1) {
        to = item_end(source, from, close);
        const struct declarator local = {.name = declared_name(source, from, to, false),
                                         .semicolon = function->body,
                                         .scope_end = token(source, function->body)->partner};
        if (local.name == to - 1 && find(source, from, to, "const * & && ...") == NO_TOKEN &&
            has_inner_arrays(source, &local))
            announce(source, &local, false, false);
    }
}

/** A block of statements in which no jump can pass over what is added. */
static bool is_plain_block(struct source *source, int open, int body)
{
    if (open != body && !is(source, open - 1, ") { } ; : else do const mutable noexcept"))
        return false;
    for (int i = open + 1; i < token(source, open)->partner; i = skip(source, i)) {
        if (is(source, i, "case default"))
            return false;
    }
    // A lambda that gives a constant must stay a constant expression.
    for (int i = open; i > body; i = token(source, i)->parent) {
        const int start = statement_start(source, i);
        if (is(source, start, "constexpr static_assert static struct class union"))
            return false;
    }
    return true;
}

/** Whether this `}` ends a statement. In `struct { ... } a;` it does not. */
static bool ends_block(struct source *source, int index)
{
    return is(source, index, "}") &&
           !is(source, statement_start(source, token(source, index)->partner),
               "struct class union enum typedef static const");
}

static void rewrite_function(const struct outline *outline, const struct entity *function)
{
    struct source *source = outline->source;
    const int end = token(source, function->body)->partner;
    if (function->is_constexpr || find(source, function->body, end, "goto") != NO_TOKEN)
        return;
    if (is(source, function->name + 1, "(") && !is(source, function->name, "operator __device__"))
        announce_parameters(source, function);
    for (int open = function->body; open < end; open++) {
        if (is(source, open, "for") && function_at(outline, open) == function)
            rewrite_loop(outline, open);
        if (!is(source, open, "{") || function_at(outline, open) != function ||
            !is_plain_block(source, open, function->body))
            continue;
        for (int i = open + 1; i < token(source, open)->partner; i = skip(source, i)) {
            if ((i == open + 1 || is(source, i - 1, ";") || ends_block(source, i - 1)) &&
                is_word(source, i))
                rewrite_statement(outline, i);
        }
    }
}

void rewrite_locals(struct source *source, const struct list *not_inlined)
{
    if (!source->balanced)
        return;
    struct outline outline = read_outline(source);
    char *subscripts = NULL;
    for (size_t i = 0; i < outline.count; i++) {
        const struct entity *entity = &outline.entities[i];
        if (!entity->is_users || entity->body == NO_TOKEN || entity->space == SPACE_HOST)
            continue;
        rewrite_function(&outline, entity);
        list_subscripts(&subscripts, &outline, entity);
        if (not_inlined && !entity->is_constexpr)
            write_out_struct_copies(&outline, entity, not_inlined);
    }
    announce_extern_names(&outline);
    if (subscripts)
        ww_append(&token(source, source->count - 1)->after,
                  " __attribute__((used, section(\"simcc_subscripts\"))) static const char"
                  " simcc_subscripts_of_file[] = \"%s\";",
                  subscripts);
    free(subscripts);
}
