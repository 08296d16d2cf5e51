/** @file
 *  Variables that live on the device (simcc_variables.h).
 *
 *  A `__shared__` declaration becomes a type, a description, and a reference to the block's copy:
 *
 *      __shared__ int a[8];     typedef int simcc_type_1[8];
 *                               static const simcc_window<simcc_type_1> simcc_shared_1 = {"a"...};
 *                               simcc_type_1 &a = simcc_shared_1.get();
 *
 *  Where no reference will do, each use of the name becomes `simcc_shared_1.get()` instead. Other
 *  device variables stay as they are, and are announced to the simulator. */
#include "rewrite.h"

#include "syntax.h"

#include <stdlib.h>

#define SPACES "__device__ __constant__ __managed__ __shared__"

struct declaration {
    int start, end;
};

static struct declaration find_declaration(struct source *source, int qualifier)
{
    return (struct declaration){declaration_start(source, qualifier),
                                statement_end(source, qualifier)};
}

/** The first of @p spellings in the declaration itself, outside its brackets and initializers. */
static int find_specifier(struct source *source, struct declaration declaration,
                          const char *spellings)
{
    for (int i = declaration.start; i < declaration.end; i = skip(source, i)) {
        if (is(source, i, spellings))
            return i;
        if (is(source, i, "="))
            break;
    }
    return NO_TOKEN;
}

bool declares_variable(struct source *source, int qualifier)
{
    const struct declaration declaration = find_declaration(source, qualifier);
    const int name = declared_name(source, declaration.start, declaration.end, false);
    if (name == NO_TOKEN || is(source, name, "operator"))
        return false;
    if (is(source, name + 1, "("))
        return token(source, name + 2)->kind == TOKEN_LITERAL;
    // A function that returns a pointer to an array is the one case left with a `(` after its name.
    return is(source, skip_attribute(source, name + 1), "; , = [ { )");
}

/* ---- __device__, __constant__, __managed__ and static ---- */

static const char *space_of(struct source *source, struct declaration declaration)
{
    if (find_specifier(source, declaration, "__managed__") != NO_TOKEN)
        return "SIMCC_MANAGED";
    if (find_specifier(source, declaration, "__constant__") != NO_TOKEN)
        return "SIMCC_CONSTANT";
    return "SIMCC_GLOBAL";
}

/** Whether @p qualifier is the one that speaks for a definition with storage to announce. */
static bool needs_registering(struct source *source, struct declaration declaration, int qualifier)
{
    const int space = find_specifier(source, declaration, SPACES);
    if (space != NO_TOKEN && space != qualifier)
        return false;
    if (find_specifier(source, declaration, "extern") != NO_TOKEN)
        return find_specifier(source, declaration, "=") != NO_TOKEN;
    // A local constant is read-only, which any kernel may read.
    if (space == NO_TOKEN && find_specifier(source, declaration, "constexpr") != NO_TOKEN)
        return false;
    return find_specifier(source, declaration, "__shared__ template") == NO_TOKEN;
}

void register_variables(struct source *source, int qualifier, bool in_function)
{
    const struct declaration declaration = find_declaration(source, qualifier);
    if (!is(source, declaration.end, ";") || !needs_registering(source, declaration, qualifier))
        return;
    char **after = &token(source, declaration.end)->after;
    for (int from = declaration.start, to; from < declaration.end; from = to + 1) {
        to = item_end(source, from, declaration.end);
        const int name = declared_name(source, from, to, from > declaration.start);
        if (name == NO_TOKEN)
            continue;
        append(after,
               " static const ::simcc_variable simcc_variable_%d ="
               " ::simcc_describe<decltype(%.*s)>(\"%.*s\");",
               name, SPELLING(source, name), SPELLING(source, name));
        if (!in_function)
            append(after, " __attribute__((unused)) static const int simcc_registered_%d =", name);
        append(after, " ::simcc_register(&simcc_variable_%d, __builtin_addressof(%.*s), ::%s);",
               name, SPELLING(source, name), space_of(source, declaration));
    }
}

/* ---- __shared__ ---- */

/** The end of the scope in which a declaration of this word hides an outer one. */
static int scope_end(struct source *source, int word)
{
    const int list = token(source, word)->parent;
    if (list == NO_TOKEN)
        return source->count;
    const int body = is(source, list, "(") ? function_body(source, list) : NO_TOKEN;
    return token(source, body != NO_TOKEN ? body : list)->partner;
}

static void replace_uses(struct source *source, int name, int from, int to)
{
    char *use = format_text("simcc_shared_%d.get()", name);
    for (int i = from; i < to; i++) {
        if (!same_word(source, i, name) || is(source, i - 1, ". ->"))
            continue;
        if (!is_being_declared(source, i))
            replace(source, i, use);
        else if (token(source, i)->parent != token(source, name)->parent)
            i = scope_end(source, i);
    }
    free(use);
}

/** No jump may pass over a reference, and a lambda would have to capture it, perhaps by copy. */
static bool reference_will_do(struct source *source, int function, int end)
{
    if (function == NO_TOKEN || find(source, function, end, "goto") != NO_TOKEN)
        return false;
    const int scope = token(source, end)->parent;
    for (int i = end; i < token(source, scope)->partner; i++) {
        if (starts_lambda(source, i) ||
            (is(source, i, "case default") && token(source, i)->parent == scope))
            return false;
    }
    return true;
}

/** Drops what a typedef cannot hold. The simulator aligns every variable more than enough. */
static void turn_into_typedef(struct source *source, struct declaration declaration)
{
    append(&token(source, declaration.start)->before, "typedef ");
    for (int i = declaration.start; i < declaration.end; i = skip(source, i)) {
        erase(source, i, skip_attribute(source, i));
        if (is(source, i, "static extern"))
            erase(source, i, i + 1);
    }
}

static void define_window(struct source *source, int name, int end, int function)
{
    char *type = format_text("simcc_type_%d", name);
    replace(source, name, type);
    char **after = &token(source, end)->after;
    append(after,
           " __attribute__((unused)) static const ::simcc_window<%s> simcc_shared_%d ="
           " {::simcc_describe<%s>(\"%.*s\")};",
           type, name, type, SPELLING(source, name));
    if (reference_will_do(source, function, end))
        append(after, " %s &%.*s = simcc_shared_%d.get();", type, SPELLING(source, name), name);
    else
        replace_uses(source, name, end,
                     function == NO_TOKEN ? source->count : scope_end(source, end));
    free(type);
}

void rewrite_shared(struct source *source, int qualifier, int function)
{
    const struct declaration declaration = find_declaration(source, qualifier);
    if (find_specifier(source, declaration, "=") != NO_TOKEN) {
        refuse(source, qualifier,
               "a __shared__ variable cannot have an initial value: let a thread assign it, "
               "then call __syncthreads()");
        return;
    }
    turn_into_typedef(source, declaration);
    for (int from = declaration.start, to; from < declaration.end; from = to + 1) {
        to = item_end(source, from, declaration.end);
        const int name = declared_name(source, from, to, from > declaration.start);
        if (name == NO_TOKEN)
            refuse(source, qualifier, "a __shared__ variable needs a type and a name");
        else if (is(source, declaration.end, ";"))
            define_window(source, name, declaration.end, function);
    }
}
