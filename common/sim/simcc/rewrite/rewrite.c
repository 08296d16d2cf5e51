/** @file
 *  Walks the program and hands each piece of CUDA syntax to its rewrite. */
#include "simcc/rewrite/rewrite.h"

#include "simcc/object/processor.h"
#include "simcc/rewrite/unsupported.h"
#include "simcc/tokens/expressions.h"
#include "simcc/tokens/syntax.h"

#define QUALIFIERS                                                                                 \
    "__global__ __device__ __host__ __shared__ __constant__ __managed__ __launch_bounds__ "        \
    "__noinline__"

/** gcc reports no access for a struct that a call takes or returns, as in `s[t] = make(t)`. Once
 *  the call is inlined, the copy is a plain assignment, which it does report. */
static const char inline_attribute[] = " __attribute__((always_inline)) ";

struct walk {
    struct source *source;
    struct rewriting how;
    int host_side;            /**< The token that simcc/launch.h offers for rewrite_kernel. */
    struct function function; /**< The last outermost one met. */
};

static const struct function no_function = {.body = NO_TOKEN};

static bool in_device_code(const struct walk *walk, int index)
{
    const int body = walk->function.body;
    return index > body && index < token(walk->source, body)->partner;
}

static bool can_inline(const struct walk *walk, int from, int body)
{
    const struct list *not_inlined = walk->how.not_inlined;
    bool allowed = walk->how.pass != HOST_PASS &&
                   inlines_in_library(walk->source, body, not_inlined) &&
                   find(walk->source, from, body, "noinline") == NO_TOKEN;
    for (int i = from; i <= body && allowed && not_inlined && not_inlined->count; i++)
        if (i == from ||
            !same_line(&token(walk->source, i)->place, &token(walk->source, i - 1)->place))
            allowed = !contains(not_inlined, describe_place(walk->source, i));
    return allowed;
}

static void inline_lambda(const struct walk *walk, int captures)
{
    struct source *source = walk->source;
    int parameters = skip(source, captures);
    while (is(source, parameters, "__device__ __host__"))
        parameters++;
    int after = skip(source, parameters);
    while (is(source, after, "mutable"))
        after++;
    if (is(source, parameters, "(") && is(source, after, "{ ->") &&
        can_inline(walk, captures, after))
        ww_append(&token(source, after)->before, "%s", inline_attribute);
}

static void visit_kernel(const struct walk *walk, int qualifier, int body)
{
    struct source *source = walk->source;
    if (walk->how.pass == HOST_PASS) {
        blank_between(source, body, token(source, body)->partner);
        // A finding about a launch names the line of the call.
        replace(source, qualifier, " __attribute__((noinline)) ");
    } else if (walk->how.pass == CHECKED_PASS &&
               is_outside_classes_and_functions(source, qualifier)) {
        replace(source, qualifier, " __attribute__((used)) "); // Only the host may launch it.
    }
    rewrite_kernel(source, qualifier, body, walk->host_side);
}

static void visit_function(struct walk *walk, int qualifier)
{
    struct source *source = walk->source;
    const int body = function_body(source, qualifier);
    if (body == NO_TOKEN)
        return;
    const int start = declaration_start(source, qualifier);
    const bool nested = in_device_code(walk, qualifier);
    const bool is_kernel = is(source, qualifier, "__global__");
    if (!nested)
        walk->function =
            (struct function){body, is_kernel, find(source, start, body, "__host__") != NO_TOKEN};
    const int captures = token(source, start - 1)->partner;
    if (is_kernel)
        visit_kernel(walk, qualifier, body);
    else if (!starts_lambda(source, captures) && can_inline(walk, start, body))
        replace(source, qualifier, inline_attribute);
    else if (starts_lambda(source, captures) && !nested)
        inline_lambda(walk, captures);
}

static void erase_qualifier(struct source *source, int index)
{
    // The C++ library writes __attribute__((__noinline__)), which is not CUDA's qualifier.
    if (is(source, index, "__noinline__") && is(source, index + 1, ") , ]"))
        return;
    const int after = skip_attribute(source, index);
    erase(source, index, after > index ? after : index + 1);
}

static void visit_qualifier(struct walk *walk, int index)
{
    struct source *source = walk->source;
    const bool nested = in_device_code(walk, index);
    erase_qualifier(source, index);
    if (is(source, index, "__shared__"))
        rewrite_shared(source, index, nested ? walk->function : no_function, walk->how);
    if (is(source, index, "__device__ __constant__ __managed__"))
        mark_variables(source, index, nested, walk->how.pass);
    if (is(source, index, "__global__"))
        visit_function(walk, index);
    if (!is(source, index, "__device__") || declares_variable(source, index))
        return;
    visit_function(walk, index);
    // object/join.c links such a function to the device code of other files.
    const int start = declaration_start(source, index);
    if (walk->how.relocatable && walk->how.pass != HOST_PASS && !is(source, start - 1, "]") &&
        !token(source, statement_end(source, index))->place.in_system_header)
        ww_append(&token(source, index)->after, " __attribute__((visibility(\"protected\"))) ");
}

/** Whether this `while` may belong to a `do`: there is one before it, in the same braces. */
static bool ends_do_statement(struct source *source, int keyword)
{
    for (int i = token(source, keyword)->parent + 1; i < keyword; i = skip(source, i))
        if (is(source, i, "do"))
            return true;
    return false;
}

/** gcc counts no steps in `for (;;) {}`, so the thread would never give way or be reported. */
static void fill_empty_loop(struct source *source, int keyword)
{
    const int body = skip(source, keyword + 1);
    const bool endless = body == keyword + 4
                             ? is(source, keyword + 2, "1 true")
                             : is(source, body - 3, ";") && is(source, body - 2, ";");
    const bool ends_a_do = is(source, keyword, "while") && ends_do_statement(source, keyword);
    if (endless && is(source, body, "{") && is(source, body + 1, "}"))
        ww_append(&token(source, body)->after, " simcc_idle(); ");
    else if (endless && is(source, body, ";") && !ends_a_do)
        ww_append(&token(source, body)->before, " simcc_idle()");
}

static void visit_device_token(const struct walk *walk, int index)
{
    struct source *source = walk->source;
    if (starts_lambda(source, index))
        inline_lambda(walk, index);
    if (is(source, index, "asm __asm __asm__"))
        rewrite_ptx(source, index, walk->function);
    if (is(source, index, "static"))
        mark_variables(source, index, true, walk->how.pass);
    if (is(source, index, "printf") && walk->how.pass != HOST_PASS)
        rewrite_printf(source, index);
    if (walk->function.runs_on_host)
        return;
    if (!walk->how.relocatable)
        refuse_launch_in_device_code(source, index);
    if (is(source, index, "for while") && is(source, index + 1, "("))
        fill_empty_loop(source, index);
}

static bool has_kernel_template(struct source *source)
{
    for (int i = 0; (i = find(source, i + 1, source->count, "__global__")) != NO_TOKEN;)
        if (find(source, statement_start(source, i), i, "template") != NO_TOKEN ||
            find(source, i, function_body(source, i), "auto") != NO_TOKEN ||
            !is_outside_classes_and_functions(source, i))
            return true;
    return false;
}

/** An optimiser would turn `std::pow(x, 2.0f)` into `x * x`, which a GPU's fast maths does not. */
static void call_own_power(struct source *source, int builtin)
{
    const int body = token(source, builtin)->parent;
    const int specifier = find(source, statement_start(source, body - 1), body, "constexpr");
    if (specifier != NO_TOKEN)
        erase(source, specifier, specifier + 1);
    replace(source, builtin, "::powf");
}

static void visit_unchecked_token(struct source *source, int index)
{
    if (is(source, index, "__builtin_powf"))
        call_own_power(source, index);
    if (token(source, index)->place.in_system_header)
        return;
    // Other threads write through such a pointer, whatever it promises of one thread's calls.
    if (is(source, index, "__restrict__ __restrict"))
        erase(source, index, index + 1);
    // With no way in, the host's code is dropped once it has named the kernel templates it uses.
    const int body = skip(source, index + 1);
    if (!is(source, index, "main") || token(source, index)->parent != NO_TOKEN ||
        !is(source, index - 1, "int") || !is(source, body, "{"))
        return;
    if (has_kernel_template(source))
        ww_append(&token(source, body)->after, "__builtin_trap();");
    else
        blank_between(source, body, token(source, body)->partner);
}

/** With a bracket missing there is no telling where anything ends. Dropping the CUDA syntax lets
 *  the compiler point at the real mistake. */
static void erase_cuda_syntax(struct source *source)
{
    for (int i = 0; i < source->count; i++) {
        if (is(source, i, QUALIFIERS))
            erase_qualifier(source, i);
        else if (starts_launch(source, i))
            erase(source, i, launch_arguments(source, i));
    }
}

void rewrite(struct source *source, struct rewriting how)
{
    if (!source->balanced) {
        erase_cuda_syntax(source);
        return;
    }
    struct walk walk = {source, how, find(source, 0, source->count, "simcc_host_side"),
                        no_function};
    for (int i = 0; i < source->count && !source->error; i++) {
        if (token(source, i)->text[0] == '_' && is(source, i, QUALIFIERS))
            visit_qualifier(&walk, i);
        else if (in_device_code(&walk, i))
            visit_device_token(&walk, i);
        else
            rewrite_dropped_result(source, i);
        if (starts_launch(source, i))
            rewrite_launch(source, i);
        rewrite_library(source, i);
        if (RUNS_ON_WEB)
            refuse_pointer_as_unit(source, i);
        if (how.pass == UNCHECKED_PASS)
            visit_unchecked_token(source, i);
    }
}
