#include "build.h"

#include "rewrite.h"
#include "system.h"
#include "unsupported.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char cuda_macros[] =
    "-D__CUDACC__ -D__NVCC__ -D__SIMCC__ -D__CUDA_ARCH__=900 -D__CUDACC_VER_MAJOR__=13 "
    "-D__CUDACC_VER_MINOR__=0 -D__CUDACC_VER_BUILD__=0";

/** These come after the user's options, and so win. Only -O0 keeps every access that the source
 *  makes. Fortified library calls, which some systems turn on unasked, would go around the hooks.
 */
static const char device_flags[] =
    "-O0 -g -gdwarf-4 -fno-omit-frame-pointer -fno-lto -U_FORTIFY_SOURCE -fno-stack-protector "
    "-fcf-protection=none -fno-builtin-printf -fno-builtin-malloc -fno-builtin-free "
    "-fno-sized-deallocation";

/** ThreadSanitizer's instrumentation calls a hook for each access, and the simulator is what
 *  defines those hooks. Those hooks cannot tell a float4 from four floats, so the alignment check
 *  of UndefinedBehaviorSanitizer is added. The sanitizers' own runtimes are never linked. */
static const char instrumentation[] =
    "-fsanitize=thread,alignment -fsanitize-coverage=trace-pc -fdata-sections";
static const char gcc_flags[] = "--param=tsan-distinguish-volatile=1 -fno-gnu-unique "
                                "-fno-semantic-interposition -Wno-attributes -Wno-tsan -Wno-psabi";
/** Compiling preprocessed text, clang warns of things that it lets pass inside a macro. */
static const char clang_flags[] =
    "-mllvm -tsan-distinguish-volatile -mllvm -tsan-instrument-read-before-write "
    "-fsanitize-coverage=no-prune -fstandalone-debug -Qunused-arguments "
    "-Wno-unknown-warning-option -Wno-gnu-line-marker -Wno-parentheses-equality";

/** Library calls that mean something else in a kernel. The last four are `new` and `delete`. */
static const char redirections[] =
    "--redefine-sym=__ubsan_handle_type_mismatch_v1=simcc_alignment_failed "
    "--redefine-sym=memcpy=__tsan_memcpy --redefine-sym=memmove=__tsan_memmove "
    "--redefine-sym=memset=__tsan_memset --redefine-sym=printf=simcc_printf "
    "--redefine-sym=__assert_fail=simcc_assert_fail --redefine-sym=clock=simcc_libc_clock "
    "--redefine-sym=malloc=simcc_malloc --redefine-sym=free=simcc_libc_free "
    "--redefine-sym=_Znwm=simcc_new --redefine-sym=_Znam=simcc_new_array "
    "--redefine-sym=_ZdlPv=simcc_delete --redefine-sym=_ZdaPv=simcc_delete_array";

static void add_pair(struct list *command, const char *flag, const char *value)
{
    add(command, flag);
    add(command, value);
}

/** Adds @p text, and frees it. */
static void add_made(struct list *command, char *text)
{
    add(command, text);
    free(text);
}

/** Like make's CXX, a compiler may be several words, unless they are one file's path. */
static struct list start_command(const struct options *options)
{
    struct list command = {0};
    add_split(&command, options->compiler, access(options->compiler, X_OK) == 0 ? "" : " ");
    add_all(&command, &options->compiler_flags);
    return command;
}

static struct list compiler_command(const struct options *options, enum language language)
{
    struct list command = start_command(options);
    if (language != LANGUAGE_C)
        add_made(&command, format_text("-std=%s", options->standard));
    if (language == LANGUAGE_CUDA) {
        add_split(&command, device_flags, " ");
    } else {
        add(&command, "-g");
        add_made(&command, format_text("-O%s", options->optimization));
    }
    return command;
}

/** The start of any command that reads the user's own file. */
static struct list source_command(const struct build *build, const char *input,
                                  enum language language)
{
    struct list command = compiler_command(&build->options, language);
    add(&command, "-isystem");
    add_made(&command, format_text("%s/include", build->home));
    if (language == LANGUAGE_CUDA) {
        add_split(&command, cuda_macros, " ");
        add_pair(&command, "-include", "cuda_runtime.h");
    }
    add_all(&command, &build->options.preprocessor_flags);
    add_all(&command, &build->options.dependency_flags);
    add_pair(&command, "-x", language == LANGUAGE_C ? "c" : "c++");
    add(&command, input);
    return command;
}

/** Left alone, the compiler would name the dependency file and its rule after a scratch file. */
static void name_dependencies(struct list *command, const struct list *flags, const char *target)
{
    if (!contains(flags, "-MD") && !contains(flags, "-MMD"))
        return;
    if (!contains(flags, "-MT"))
        add_pair(command, "-MQ", target);
    if (!contains(flags, "-MF")) {
        const char *dot = strrchr(basename(target), '.');
        const int stem = (int)(dot ? (size_t)(dot - target) : strlen(target));
        add(command, "-MF");
        add_made(command, format_text("%.*s.d", stem, target));
    }
}

static void run_or_exit(const struct build *build, struct list *command)
{
    if (!run(command, build->options.verbose, NULL))
        exit(1);
}

static void run_on_source(const struct build *build, struct list *command)
{
    char *messages;
    const bool succeeded = run(command, build->options.verbose, &messages);
    if (succeeded || !explain_missing_header(messages))
        fputs(messages, stderr);
    free(messages);
    if (!succeeded)
        exit(1);
}

void preprocess_only(const struct build *build, const char *input, enum language language)
{
    struct list command = source_command(build, input, language);
    if (build->options.output)
        add_pair(&command, "-o", build->options.output);
    run_on_source(build, &command);
}

static void write_rewritten(const char *text, size_t length, const struct list *not_inlined,
                            const char *path)
{
    struct source source = read_source(text, length);
    rewrite(&source, not_inlined);
    if (source.error) {
        fprintf(stderr, "%s\n", source.error);
        exit(1);
    }
    FILE *file = fopen(path, "wb");
    if (file)
        write_source(&source, file);
    if (!file || ferror(file) || fclose(file) != 0)
        fail("cannot write %s: %s", path, strerror(errno));
    free_source(&source);
}

/** gcc will not inline a function that calls itself, and says so at the function's heading:
 *  `FILE:LINE:COLUMN: error: inlining failed in call to 'always_inline' ...`.
 *  Adds each new FILE:LINE to @p not_inlined, and returns whether there was one. */
static bool note_inlining_failures(const char *messages, struct list *not_inlined)
{
    const int known = not_inlined->count;
    struct list lines = {0};
    add_split(&lines, messages, "\n");
    for (int i = 0; i < lines.count; i++) {
        char *place = lines.items[i];
        char *end = strstr(place, ": ");
        char *column = end ? memrchr(place, ':', (size_t)(end - place)) : NULL;
        if (!column || !strstr(end, "always_inline"))
            continue;
        *column = '\0';
        if (!contains(not_inlined, place))
            add(not_inlined, place);
    }
    free_list(&lines);
    return not_inlined->count > known;
}

static void compile_preprocessed(const struct build *build, const char *path, const char *object)
{
    size_t length;
    char *text = read_file(path, &length);
    // simcc_qualifiers.h leaves this word in the text.
    const bool is_clang = strstr(text, "simcc_compiled_by_clang") != NULL;
    struct list not_inlined = {0};
    char *messages = NULL;
    bool succeeded;
    do {
        free(messages);
        write_rewritten(text, length, &not_inlined, path);
        struct list command = compiler_command(&build->options, LANGUAGE_CUDA);
        add_split(&command, instrumentation, " ");
        add_split(&command, is_clang ? clang_flags : gcc_flags, " ");
        add_pair(&command, "-c", path);
        add_pair(&command, "-o", object);
        succeeded = run(&command, build->options.verbose, &messages);
    } while (!succeeded && note_inlining_failures(messages, &not_inlined));
    fputs(messages, stderr);
    free(messages);
    free(text);
    free_list(&not_inlined);
    if (!succeeded)
        exit(1);
}

void compile(const struct build *build, const char *input, enum language language,
             const char *object, const char *target)
{
    struct list command = source_command(build, input, language);
    name_dependencies(&command, &build->options.dependency_flags, target);
    if (language != LANGUAGE_CUDA) {
        add(&command, "-c");
        add_pair(&command, "-o", object);
        run_on_source(build, &command);
        return;
    }
    char *preprocessed = scratch_path("source.ii");
    char *compiled = scratch_path("source.o");
    add(&command, "-E");
    add_pair(&command, "-o", preprocessed);
    run_on_source(build, &command);
    compile_preprocessed(build, preprocessed, compiled);

    add_split(&command, SIMCC_OBJCOPY, " ");
    add_split(&command, redirections, " ");
    add_pair(&command, compiled, object);
    run_or_exit(build, &command);
    free(preprocessed);
    free(compiled);
}

void link_program(const struct build *build, const struct list *objects, const char *program)
{
    struct list command = start_command(&build->options);
    add_all(&command, objects);
    add_all(&command, &build->options.linker_flags);
    add_made(&command, format_text("%s/libsimcc.a", build->home));
    add_split(&command, SIMCC_LINK_FLAGS, " ");
    add_pair(&command, "-o", program);
    run_or_exit(build, &command);
}
