/** @file
 *  Pieces of C++ and of CUDA that nvcc refuses where they stand. */
#include "simcc/base/system.h"
#include "simcc/nvcc_rules/refusals.h"
#include "simcc/rewrite/rewrite.h"
#include "simcc/tokens/expressions.h"
#include "simcc/tokens/syntax.h"

static void refuse_warp_size(struct review *review, int at)
{
    add_refusal(review, at, "define your own: constexpr int WARP_SIZE = 32;",
                "warpSize is not a constant, but is read when the kernel runs");
}

static void need_constant(struct review *review, int from, int to, int array)
{
    struct source *source = review->source;
    int culprit;
    if (constancy_of(&review->outline, from, to, &culprit) != NOT_CONSTANT)
        return;
    if (is(source, culprit, "warpSize"))
        refuse_warp_size(review, from);
    else if (array != NO_TOKEN)
        add_refusal(review, from,
                    "give it the largest size that it can need, or make the size a template "
                    "parameter",
                    "the size of array %.*s must be a constant in device code, and %.*s is not one",
                    SPELLING(source, array), SPELLING(source, culprit));
}

static bool names_template(const struct review *review, int word)
{
    bool found = false;
    EACH_NAMESAKE (entity, &review->outline, word)
        found |= entity->is_template && !entity->is_member;
    return found && local_declaration(&review->outline, word) == NO_TOKEN;
}

static void review_constants(struct review *review, int word)
{
    struct source *source = review->source;
    if (is(source, word + 1, "[") && is_being_declared(source, word) &&
        is(source, token(source, word)->parent, "{") && !is(source, word - 1, "new")) {
        for (int open = word + 1; is(source, open, "["); open = skip(source, open))
            need_constant(review, open + 1, token(source, open)->partner, word);
    } else if (is(source, word, "constexpr static_assert") && !is(source, word - 1, "if")) {
        const int end = statement_end(source, word);
        const int start = is(source, word, "constexpr") ? find(source, word, end, "=") : word;
        if (start != NO_TOKEN)
            need_constant(review, start, end, NO_TOKEN);
    } else if (is(source, word, "case")) {
        need_constant(review, word + 1, find(source, word, source->count, ":"), NO_TOKEN);
    } else if (is(source, word + 1, "<") && names_template(review, word)) {
        need_constant(review, word + 1, skip_template_arguments(source, word + 1), NO_TOKEN);
    }
}

static void review_architecture(struct review *review, int word)
{
    static const struct {
        int first;
        const char *names;
    } features[] = {
        {60, "atomicAdd_block atomicAdd_system atomicCAS_block atomicCAS_system atomicExch_block "
             "atomicExch_system atomicMin_block atomicMax_block"},
        {61, "__dp4a __dp2a_lo __dp2a_hi"},
        {70, "__match_any_sync __match_all_sync __nanosleep labeled_partition binary_partition"},
        {80, "__reduce_add_sync __reduce_min_sync __reduce_max_sync __reduce_and_sync "
             "__reduce_or_sync __reduce_xor_sync"},
        {90, "this_cluster"},
    };
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
        if (is(review->source, word, features[i].names) && is(review->source, word + 1, "("))
            need_architecture(review, word, features[i].first,
                              ww_phrase("%.*s", SPELLING(review->source, word)).text);
    }
}

/** An instruction in `asm`, or the element type of a fragment. */
static void review_tensor_cores(struct review *review, int word)
{
    static const struct {
        int first;
        const char *instruction, *form;
    } features[] = {{90, "stmatrix", ""},          {89, "mma.sync", ".e4m3"},
                    {89, "mma.sync", ".e5m2"},     {80, "cp.async", ""},
                    {80, "mma.sync", ".bf16"},     {80, "mma.sync", ".tf32"},
                    {80, "mma.sync", ".f64"},      {80, "mma.sync", ".m16n8k16"},
                    {80, "mma.sync", ".m16n8k32"}, {75, "ldmatrix", ""}};
    struct source *source = review->source;
    const bool is_asm = is(source, word, "asm __asm__");
    if (!is_asm &&
        !(is(source, word, "fragment") && is(source, word + 2, "wmma nvcuda matrix_a matrix_b")))
        return;
    for (int at = word; at < source->count && !is(source, at, "; : >"); at++) {
        if (!is_asm && is(source, at, "__nv_bfloat16 nv_bfloat16 tf32 double"))
            need_architecture(review, word, 80,
                              formatted("a fragment of %.*s", SPELLING(source, at)));
        const char *text = formatted("%.*s", SPELLING(source, at));
        for (size_t i = 0; is_asm && i < sizeof features / sizeof *features; i++) {
            if (strstr(text, features[i].instruction) && strstr(text, features[i].form)) {
                need_architecture(review, word, features[i].first,
                                  formatted("%s%s", features[i].instruction, features[i].form));
                return;
            }
        }
    }
}

void need_architecture(struct review *review, int at, int first, const char *feature)
{
    const int given = review->options->lowest_architecture / 10;
    if (given >= first)
        return;
    // Built for a later GPU than the oldest, a file that tests `__CUDA_ARCH__` shows us other code.
    char *file = file_name(&token(review->source, at)->place);
    if (review->options->architecture / 10 < first || !may_hold(file, "__CUDA_ARCH__"))
        add_refusal(review, at, formatted("build with -arch=sm_%d or later", first),
                    "%s does not exist on sm_%d", feature, given);
}

static void review_local_space(struct review *review, int word, bool on_device)
{
    struct source *source = review->source;
    if (!is(source, word, "__device__ __constant__ __managed__ __shared__"))
        return;
    const struct declaration declaration = find_declaration(source, word);
    if (has_specifier(source, declaration, "__shared__")) {
        if (!on_device)
            add_refusal(review, word, "move it into the kernel",
                        "a host function cannot have a __shared__ variable");
    } else if (!has_specifier(source, declaration, on_device ? "static extern" : "extern") &&
               !is(source, declaration.start - 1, "]") &&
               !is(source, declared_name(source, declaration.start, declaration.end, false) + 1,
                   "(")) {
        add_refusal(review, word, "move it outside every function",
                    "a local variable cannot be %.*s", SPELLING(source, word));
    }
}

static void review_static_local(struct review *review, int keyword)
{
    struct source *source = review->source;
    const struct declaration whole = find_declaration(source, keyword);
    if (!declares_variable(source, keyword))
        return;
    for (int from = whole.start, to; from < whole.end; from = to + 1) {
        to = item_end(source, from, whole.end);
        const int name = declared_name(source, from, to, from > whole.start);
        if (name != NO_TOKEN)
            review_first_value(review, whole.start, name, to);
    }
}

void review_device_syntax(struct review *review, int index)
{
    struct source *source = review->source;
    if (is(source, index, "try") || (is(source, index, "throw") && !is(source, index + 2, ")")))
        add_refusal(review, index, "return an error code, or stop the kernel with assert",
                    "device code has no exceptions");
    else if (is(source, index, "dynamic_cast typeid"))
        add_refusal(review, index, "call a virtual function, or keep a tag in the object",
                    "device code has no %.*s", SPELLING(source, index));
    else if (is(source, index, "thread_local"))
        add_refusal(review, index, "leave it out: each thread has its own local variables",
                    "device code has no thread_local");
    else if (is(source, index, "static"))
        review_static_local(review, index);
    review_constants(review, index);
    review_architecture(review, index);
    review_tensor_cores(review, index);
    review_local_space(review, index, true);
}

void review_host_syntax(struct review *review, int index)
{
    struct source *source = review->source;
    int culprit;
    review_local_space(review, index, false);
    if (!is(source, index, THREAD_INDICES " warpSize") || is(source, index - 1, ". -> ::") ||
        local_declaration(&review->outline, index) != NO_TOKEN || is_unevaluated(source, index))
        return;
    const struct entity *function = function_at(&review->outline, index);
    if (function->is_compiled &&
        constancy_of(&review->outline, index, index + 1, &culprit) == NOT_CONSTANT)
        add_refusal(review, index,
                    is(source, index, "warpSize")
                        ? "write 32, or ask cudaGetDeviceProperties"
                        : "if the function is meant for the GPU, write __device__ or __global__ "
                          "before it",
                    "host function %.*s uses %.*s, which exists only on the device",
                    SPELLING(source, function->name), SPELLING(source, index));
}

static void review_kernel(struct review *review, const struct entity *kernel)
{
    struct source *source = review->source;
    const struct declaration before = {kernel->start, kernel->name};
    if (kernel->is_member && !has_specifier(source, before, "static"))
        add_refusal(review, kernel->name, "move it out of the class, and pass it what it needs",
                    "kernel %.*s cannot be a member of a class", SPELLING(source, kernel->name));
    else if (is(source, kernel->name - 1, "* int float double unsigned long bool char"))
        add_refusal(review, kernel->name, "write its result through a pointer to device memory",
                    "kernel %.*s must return void", SPELLING(source, kernel->name));
    else if (is(source, skip(source, kernel->name + 1) - 2, "...") &&
             is(source, skip(source, kernel->name + 1) - 3, ", ("))
        add_refusal(review, kernel->name, "name each parameter, or use a template's parameter pack",
                    "kernel %.*s cannot take a variable number of arguments",
                    SPELLING(source, kernel->name));
}

/** A method that says `override` must run where the virtual method before it does. */
static void review_override(struct review *review, const struct entity *method)
{
    struct source *source = review->source;
    if (find(source, method->name, method->end, "override") == NO_TOKEN ||
        method->space == SPACE_ANY)
        return;
    const struct entity *base = NULL;
    EACH_NAMESAKE (other, &review->outline, method->name) {
        if (other->start >= method->start ||
            find(source, other->start, other->name, "virtual") == NO_TOKEN)
            continue;
        if (other->space == method->space || other->space == SPACE_ANY)
            return;
        base = other;
    }
    if (!base || is(source, method->name - 1, "~"))
        return;
    add_refusal(review, method->name, "give both the same __host__ and __device__",
                "%.*s does not run on the same side as the method that it overrides, at %s",
                SPELLING(source, method->name), describe_place(source, base->name));
}

void review_declaration(struct review *review, const struct entity *entity)
{
    struct source *source = review->source;
    const struct entity *outer = function_at(&review->outline, entity->start - 1);
    if (entity->kind == ENTITY_VARIABLE) {
        const int use = find(source, entity->name + 1, entity->end, "warpSize");
        int culprit;
        if (use != NO_TOKEN &&
            (!entity->is_member || entity->is_const || is(source, use - 1, "[")) &&
            constancy_of(&review->outline, use, use + 1, &culprit) == NOT_CONSTANT)
            refuse_warp_size(review, use);
        if (entity->space != SPACE_HOST && entity->space != SPACE_ANY)
            review_first_value(review, entity->start, entity->name, entity->end);
    } else if (entity->space == SPACE_KERNEL) {
        review_kernel(review, entity);
    } else if (entity->is_nested && is(source, entity->name, "__device__") && outer &&
               outer->space == SPACE_HOST && !review->options->extended_lambda) {
        add_refusal(review, entity->name, "build with --extended-lambda",
                    "a lambda in host code cannot be __device__ unless nvcc is asked to allow it");
    } else if (entity->is_member) {
        review_override(review, entity);
    }
}
