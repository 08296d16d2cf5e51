#include "simcc/driver/one_pass.h"

#include "simcc/arithmetic.h"
#include "simcc/base/system.h"
#include "simcc/driver/command.h"
#include "simcc/driver/llvm_text.h"
#include "simcc/driver/narrow_pointers.h"
#include "simcc/object/inline_hooks.h"
#include "simcc/object/operator_hooks.h"
#include "simcc/object/processor.h"
#include "simcc/tokens/trim.h"

/* ThreadSanitizer's instrumentation calls a hook for each access, and the simulator is what defines
 * those hooks. The sanitizers' own runtimes are never linked. */
#define GCC_HOOKS "-fsanitize=thread --param=tsan-distinguish-volatile=1 "
#define CLANG_HOOKS                                                                                \
    "-fsanitize=thread -mllvm -tsan-distinguish-volatile -mllvm "                                  \
    "-tsan-instrument-read-before-write "
/* An optimised pass gives the results that -O0 gives, even where C++ promises none. And gcc must
 * not conclude that nothing writes a variable, because another pass may. */
#define OPTIMISED                                                                                  \
    "-w -pipe -fno-strict-aliasing -fwrapv -fno-finite-loops -ffp-contract=off "                   \
    "-fno-delete-null-pointer-checks -fno-optimize-sibling-calls "
#define GCC_OPTIMISED                                                                              \
    "--param=tsan-instrument-func-entry-exit=0 -fno-ipa-reference-addressable -fno-ipa-reference " \
    "-fno-ipa-icf -fno-section-anchors -fno-reorder-blocks-and-partition "
/* cuda/arithmetic stands in for these functions, so the compiler must not compute them itself. */
#define OWN_POWERS "-fno-builtin-pow -fno-builtin-powf -fno-builtin-log2 "
#define OWN_EXTREMES "-fno-builtin-fmin -fno-builtin-fminf -fno-builtin-fmax -fno-builtin-fmaxf "
#define OWN_ROUNDINGS                                                                              \
    "-fno-builtin-round -fno-builtin-rint -fno-builtin-nearbyint -fno-builtin-ceil "

struct flags {
    const char *both, *gcc, *clang;
};

/** The passes are joined by their symbols, so each needs a section of its own and the same name in
 *  every pass. Only as SYCL's host does clang number a lambda within its own function. Compiling
 *  preprocessed text, clang also warns of things that it lets pass inside a macro. */
static const struct flags every_pass = {
    "-fdata-sections -ffunction-sections",
    "-fno-gnu-unique -fno-semantic-interposition -Wno-attributes -Wno-tsan -Wno-psabi",
    "-Xclang -fsycl-is-host -Qunused-arguments -Wno-unknown-warning-option -Wno-gnu-line-marker "
    "-Wno-parentheses-equality -Wno-ignored-attributes -Wno-undefined-internal"};

static const struct {
    const char *name;
    struct flags flags;
} passes[PASS_COUNT] = {
    // The hooks cannot tell a float4 from four floats, so `alignment` is added. Without
    // trapping, gcc takes `0.0f / 0.0f` for a constant: it is a NaN that is written on purpose.
    [CHECKED_PASS] =
        {"checked",
         {"-fsanitize=alignment,shift-exponent,signed-integer-overflow "
          "-fsanitize=float-cast-overflow -fsanitize-coverage=trace-pc -ffp-contract=off",
          GCC_HOOKS "-fno-trapping-math -fsanitize=bounds-strict",
          CLANG_HOOKS OWN_EXTREMES OWN_ROUNDINGS
          "-fsanitize=array-bounds -fsanitize-coverage=no-prune "
          "-fstandalone-debug"}},
    // -fwhole-program drops what no kernel uses.
    [UNCHECKED_PASS] = {"unchecked",
                        {OPTIMISED OWN_POWERS "-fno-math-errno -fstack-clash-protection",
                         GCC_HOOKS GCC_OPTIMISED "-fwhole-program", OWN_EXTREMES}},
    [HOST_PASS] = {"host",
                   {OPTIMISED, GCC_HOOKS GCC_OPTIMISED "-fipa-ra",
                    CLANG_HOOKS "-mllvm -tsan-instrument-func-entry-exit=0"}},
};

/** One way to compile a pass. If it fails, a plainer one is tried. */
struct attempt {
    struct job job;
    bool with_clang, is_shortened, with_trails, with_locals, is_permissive;
    struct list not_inlined, operator_flags;
    char *messages;
};

const char *pass_path(enum pass pass, const char *extension)
{
    return scratch_path(ww_phrase("%s.%s", passes[pass].name, extension).text);
}

/** A thread that reads volatile memory may be waiting, so that one hook must stay. gcc cannot be
 *  asked for it alone, but it drops the calls to hooks that are declared to have no effect. */
static void declare_hooks_idle(char **text)
{
    static const char *const hooks[] = {"read", "write", "volatile_write"};
    static const char idle[] = "noexcept __attribute__((const));";
    for (size_t hook = 0; hook < sizeof hooks / sizeof *hooks; hook++) {
        for (int bytes = 1; bytes <= 16; bytes *= 2)
            ww_append(text, "extern \"C\" void __builtin___tsan_%s%d(void *) %s", hooks[hook],
                      bytes, idle);
        if (hook < 2)
            ww_append(text, "extern \"C\" void __builtin___tsan_%s_range(void *, long) %s",
                      hooks[hook], idle);
    }
}

static struct operator_hooks operator_hooks_of(const struct job *job)
{
    return (struct operator_hooks){.watches = job->pass == CHECKED_PASS,
                                   .takes_divide = job->pass != HOST_PASS &&
                                                   job->options->arithmetic & SIMCC_ROUGH_DIVISION};
}

static void add_prelude(struct attempt *attempt)
{
    const struct job *job = &attempt->job;
    char **prelude = &token(job->source, 0)->before;
    if (!attempt->with_clang)
        attempt->operator_flags = hook_operators(operator_hooks_of(job), prelude, job->source->text,
                                                 &job->options->compiler_flags);
    if (job->pass == UNCHECKED_PASS && !attempt->with_clang)
        declare_hooks_idle(prelude);
    else if (strcmp(job->optimization, "0") != 0 && !attempt->with_clang)
        inline_host_hooks(prelude, job->source->text, &job->options->compiler_flags);
}

/** Returns false, with a message, if the rewrite refuses the source. */
static bool write_rewritten(struct attempt *attempt)
{
    struct source *source = attempt->job.source;
    const enum pass pass = attempt->job.pass;
    const bool inlines = pass == CHECKED_PASS && !attempt->with_clang;
    add_prelude(attempt);
    rewrite(source, (struct rewriting){pass, attempt->job.options->relocatable,
                                       inlines ? &attempt->not_inlined : NULL});
    const bool is_refused = source->error;
    if (is_refused)
        ww_append(&attempt->messages, "%s\n", source->error);
    else if (attempt->with_locals)
        rewrite_locals(source, inlines ? &attempt->not_inlined : NULL);
    attempt->with_trails = attempt->with_trails && !is_refused &&
                           rewrite_trails(source, attempt->job.options->relocatable);
    if (attempt->is_shortened)
        save_without_their_headers(source, pass_path(pass, "ii"));
    else
        save_source(source, pass_path(pass, "ii"));
    undo_edits(source);
    return !is_refused;
}

/** Takes the extensions of the pass's files. */
static bool run_compiler(struct attempt *attempt, const char *input, const char *output)
{
    const struct job *job = &attempt->job;
    struct list command = compiler_command(job->options, LANGUAGE_CUDA);
    add(&command, formatted("-O%s", job->optimization));
    add(&command, strcmp(job->optimization, "0") == 0 ? "-g" : "-g1");
    const struct flags *sets[] = {&every_pass, &passes[job->pass].flags};
    for (int i = 0; i < 2; i++) {
        add_split(&command, sets[i]->both, " ");
        add_split(&command, attempt->with_clang ? sets[i]->clang : sets[i]->gcc, " ");
    }
    add_all(&command, &attempt->operator_flags);
    // Since version 15, clang takes an array at the end of a struct to have any length.
    if (job->pass == CHECKED_PASS && strstr(job->source->text, "simcc_compiled_by_clang_15"))
        add(&command, "-fstrict-flex-arrays=1");
    if (job->pass == CHECKED_PASS && RUNS_ON_WEB)
        add(&command, "-fsanitize=pointer-overflow"); // See checks/memory/wraps.h.
    if (job->pass != UNCHECKED_PASS)
        add_split(&command, flags_for_indirect_calls(attempt->with_clang, job->pass == HOST_PASS),
                  " ");
    if (attempt->is_permissive)
        add_pair(&command, "-fpermissive", "-w");
    if (strcmp(output, "ll") == 0)
        add_split(&command, "-S -emit-llvm -Xclang -disable-llvm-passes", " ");
    add_pair(&command, "-c", pass_path(job->pass, input));
    add_pair(&command, "-o", pass_path(job->pass, output));
    char *messages;
    const bool succeeded = run(&command, job->options->verbose, &messages);
    ww_append(&attempt->messages, "%s", messages);
    return succeeded;
}

static bool compile_rewritten(struct attempt *attempt)
{
    const enum pass pass = attempt->job.pass;
    if (!attempt->with_clang || pass == HOST_PASS)
        return run_compiler(attempt, "ii", "o");
    if (!run_compiler(attempt, "ii", "ll"))
        return false;
    edit_llvm_text(pass_path(pass, "ll"), pass == CHECKED_PASS, operator_hooks_of(&attempt->job));
    return run_compiler(attempt, "ll", "o");
}

/** gcc will not inline a function that calls itself, and says so at the function's heading:
 *  `FILE:LINE:COLUMN: error: inlining failed in call to 'always_inline' ...`.
 *  Adds each new FILE:LINE to @p not_inlined, and returns whether there was one. */
static bool note_inlining_failures(const char *messages, struct list *not_inlined)
{
    const int known = not_inlined->count;
    EACH_ITEM (place, split(messages, "\n")) {
        char *end = strstr(place, ": ");
        char *column = end ? memrchr(place, ':', (size_t)(end - place)) : NULL;
        if (!column || !strstr(end, "always_inline"))
            continue;
        *column = '\0';
        if (!contains(not_inlined, place))
            add(not_inlined, place);
    }
    return not_inlined->count > known;
}

/** Returns false if there is nothing left to try. */
static bool make_plainer(struct attempt *attempt)
{
    if (attempt->job.pass == CHECKED_PASS &&
        note_inlining_failures(attempt->messages, &attempt->not_inlined))
        return true;
    // A template that only the other side defines may be named here, in code that never runs.
    if (!attempt->is_permissive &&
        strstr(attempt->messages, "is used but never defined [-fpermissive]"))
        return attempt->is_permissive = true;
    bool *extra = attempt->is_shortened  ? &attempt->is_shortened
                  : attempt->with_trails ? &attempt->with_trails
                                         : &attempt->with_locals;
    const bool had_extra = *extra;
    *extra = false;
    return had_extra;
}

bool compile_pass(const void *job)
{
    struct attempt attempt = {.job = *(const struct job *)job};
    const char *text = attempt.job.source->text;
    attempt.with_clang = strstr(text, "simcc_compiled_by_clang"); // From simcc/qualifiers.h.
    attempt.is_shortened = can_drop_their_headers(text);
    attempt.with_trails = attempt.job.pass != HOST_PASS;
    attempt.with_locals = attempt.job.pass == CHECKED_PASS;
    bool succeeded = false;
    while (write_rewritten(&attempt) && !(succeeded = compile_rewritten(&attempt)) &&
           make_plainer(&attempt))
        attempt.messages[0] = '\0';
    if (RUNS_ON_WEB && succeeded && attempt.job.pass != UNCHECKED_PASS)
        succeeded = !refuse_narrow_pointers(attempt.job.options, pass_path(attempt.job.pass, "ii"),
                                            &attempt.messages);
    const char *path = pass_path(attempt.job.pass, "messages");
    FILE *file = create_file(path);
    fputs(attempt.messages, file);
    close_file(file, path);
    free(attempt.messages);
    return succeeded;
}
