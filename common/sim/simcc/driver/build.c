#include "simcc/driver/build.h"

#include "simcc/base/system.h"
#include "simcc/driver/libraries.h"
#include "simcc/driver/missing_names.h"
#include "simcc/driver/passes.h"
#include "simcc/driver/saved_text.h"
#include "simcc/driver/targets.h"
#include "simcc/rewrite/unsupported.h"

/** The start of any command that reads the user's own file. */
static struct list source_command(const struct options *options, const char *input,
                                  enum language language, bool for_device)
{
    refuse_wide_text(input);
    struct list command = compiler_command(options, language);
    add_pair(&command, "-isystem", formatted("%s/include", options->home));
    add_library_folders(&command, options);
    if (language == LANGUAGE_CUDA) {
        add_cuda_macros(&command, options, for_device);
        add_pair(&command, "-include", "cuda_runtime.h");
    } else {
        add_nvcc_macros(&command, options);
    }
    add_all(&command, &options->preprocessor_flags);
    add_pair(&command, "-x", language == LANGUAGE_C ? "c" : "c++");
    add(&command, input);
    return command;
}

/** Left alone, the compiler would name the dependency file and its rule after a scratch file. */
static void add_dependency_flags(struct list *command, const struct list *flags, const char *target)
{
    add_all(command, flags);
    if (!contains(flags, "-MD") && !contains(flags, "-MMD"))
        return;
    if (!contains(flags, "-MT"))
        add_pair(command, "-MQ", target);
    if (!contains(flags, "-MF")) {
        const char *dot = strrchr(basename(target), '.');
        const int stem = (int)(dot ? (size_t)(dot - target) : strlen(target));
        add_pair(command, "-MF", formatted("%.*s.d", stem, target));
    }
}

/** Returns false if it has added names to @p missing, which may be null. */
static bool run_on_source(const struct options *options, struct list *command, struct list *missing)
{
    char *messages;
    if (missing)
        declare_missing_names(command, missing);
    const bool succeeded = run(command, options->verbose, &messages);
    refuse_saved_text(messages);
    if (missing && note_missing_names(messages, missing))
        return false;
    if (succeeded || !explain_missing_header(messages))
        fputs(messages, stderr);
    if (!succeeded)
        exit(1);
    return true;
}

void preprocess_only(const struct options *options, const char *input, enum language language)
{
    // As with nvcc, this is the device's pass. `-U__CUDA_ARCH__` asks for the host's.
    const bool for_device = !contains(&options->preprocessor_flags, "__CUDA_ARCH__");
    struct list command = source_command(options, input, language, for_device);
    add_all(&command, &options->dependency_flags);
    if (options->output)
        add_pair(&command, "-o", options->output);
    run_on_source(options, &command, NULL);
}

/** Whether the host's pass may read the file otherwise. Saying yes only costs time. */
static bool may_test_side(const struct options *options, const char *preprocessed)
{
    static const char macro[] = "__CUDA_ARCH_";
    bool found = false;
    EACH_ITEM (flag, options->preprocessor_flags)
        found |= strstr(flag, macro) != NULL;
    EACH_ITEM (flag, options->compiler_flags)
        found |= strstr(flag, macro) != NULL;
    char *text = read_file(preprocessed, NULL);
    // Each file starts with the marker `# 1 "NAME"`.
    for (char *rest = text, *line; !found && (line = strsep(&rest, "\n"));) {
        char *quote = ww_starts_with(line, "# 1 \"") ? strrchr(line, '"') : NULL;
        if (!quote || strchr("/>", quote[-1]))
            continue;
        *quote = '\0';
        // libc++ tests it only to spell an attribute.
        found = !strstr(line, "/include/c++/") && may_hold(strchr(line, '"') + 1, macro);
    }
    free(text);
    return found;
}

static bool try_compiling(const struct options *options, const char *input, enum language language,
                          const char *object, const char *target, struct list *missing)
{
    struct list command = source_command(options, input, language, true);
    add_dependency_flags(&command, &options->dependency_flags, target);
    if (language != LANGUAGE_CUDA) {
        add(&command, "-c");
        add_pair(&command, "-o", object);
        return run_on_source(options, &command, missing);
    }
    char *for_device = scratch_path("for_device.ii"), *for_host = scratch_path("for_host.ii");
    add(&command, "-E");
    add_pair(&command, "-o", for_device);
    run_on_source(options, &command, missing);
    const bool reads_twice = may_test_side(options, for_device);
    if (reads_twice) {
        command = source_command(options, input, language, false);
        add_pair(&command, "-w", "-E");
        add_pair(&command, "-o", for_host);
        run_on_source(options, &command, missing);
    }
    return compile_passes(options, for_device, reads_twice ? for_host : for_device, object,
                          missing);
}

void compile(const struct options *options, const char *input, enum language language,
             const char *object, const char *target)
{
    const size_t kept = count_kept();
    struct list missing = {0};
    while (!try_compiling(options, input, language, object, target, &missing))
        continue;
    free_kept_since(kept);
}

/** A library uses its own simulator, whose threads never end, and has all of simcc.h. */
static const char library_flags[] =
    "-shared -Wl,-Bsymbolic,-z,nodelete,-z,now,--defsym=simcc_is_library=simcc_error_count "
    "-Wl,-u,simcc_error_count,-u,simcc_take_cost,-u,simcc_take_skipped,-u,simcc_set_html,"
    "-u,simcc_write_profile";

void link_program(const struct options *options, const struct list *objects, const char *program)
{
    struct list command = start_command(options);
    // As under nvcc, libraries may come in any order.
    add(&command, "-Wl,--start-group");
    add_all(&command, objects);
    add_all(&command, &options->linker_flags);
    add(&command, "-Wl,--end-group");
    add(&command, formatted("%s/libsimcc%s.a", options->home, options->shared ? "_pic" : ""));
    if (options->shared)
        add_split(&command, library_flags, " ");
    // -ccbin often names gcc, which leaves the C++ library out.
    add(&command, "-lstdc++");
    add_split(&command, SIMCC_LINK_FLAGS, " ");
    add_pair(&command, "-o", program);
    run_or_exit(options, &command);
}
