#include "grader/marking/build.h"
#include "base/files.h"
#include "grader/course/exercise_files.h"
#include "grader/marking/feedback.h"
#include "grader/marking/functions.h"
#include "grader/marking/migration.h"
#include "grader/marking/rules.h"
#include "grader/marking/tokens.h"
#include "grader/options.h"
#include "grader/printable.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/** Added to the cached names of a driver that nvcc would refuse. */
#define NOT_PORTABLE "nvcc-would-refuse"

/** exercise.cuh defines this. */
#define KNOWS_JUDGE "check_knows_judge"

/** Told the format, nm does not load every compiler's plugin to find it. */
#define LIST_NAMES "nm -P --target=elf64-little main.o"

enum { MOST_WORDS = 256 };

/** A command line that owns its words. */
struct command {
    const char *words[MOST_WORDS + 1];
    int count;
};

static void add_word(struct command *command, const char *word)
{
    if (command->count < MOST_WORDS)
        command->words[command->count++] = ww_format("%s", word);
}

/** @p words has spaces between them, and so must hold no path. */
static void add_words(struct command *command, const char *words)
{
    struct path copy = path_of("%s", words);
    for (char *rest = copy.text; rest;)
        add_word(command, strsep(&rest, " "));
}

static struct outcome run_tool(const struct sandbox *sandbox, struct command *command, bool strict)
{
    const char *const settings[] = {"SIMCC_OPTIMISE=0", strict ? "SIMCC_STRICT=1" : NULL, NULL};
    const struct outcome outcome = run_in_sandbox(
        sandbox,
        &(struct job){.kind = AS_COMPILER, .command = command->words, .settings = settings});
    for (int i = 0; i < command->count; ++i)
        free((char *)command->words[i]);
    return outcome;
}

static struct outcome run_words(const struct sandbox *sandbox, const char *words)
{
    struct command command = {0};
    add_words(&command, words);
    return run_tool(sandbox, &command, false);
}

static struct outcome run_simcc(const struct sandbox *sandbox, const char *flags, bool strict)
{
    struct command command = {0};
    add_word(&command, tool_path("bin/simcc").text);
    // Falling off the end of a function is undefined, so its mark would depend on the compiler.
    // C++17's special functions, which no kernel can call, are a third of the time to compile.
    add_words(&command, "-Xcompiler -Werror=return-type -D_GLIBCXX_BITS_SPECFUN_H -I drivers -I");
    // The quotes keep a comma in a folder's name from splitting the list.
    add_word(&command,
             path_of("\"%s\",\"%s\"", home_path("check").text, home_path("drivers").text).text);
    add_words(&command, flags);
    add_word(&command, "main.cu");
    return run_tool(sandbox, &command, strict);
}

/** Links main.o with the checks, and with the object file for their @p role. */
static struct command link_command(const char *role)
{
    struct command command = {0};
    add_word(&command, tool_path("bin/simcc").text);
    add_words(&command, "-o program main.o");
    add_word(&command, home_path(path_of("check/%s.o", role).text).text);
    add_word(&command, home_path("check/libcheck.a").text);
    return command;
}

enum purpose { AS_WRITTEN, MIGRATED_RUNNER, MIGRATED_JUDGE };

/** Writes main.cu: the driver, its private cases, and then @p text, unless that is null. */
static void lay_out(const struct sandbox *sandbox, const struct exercise *exercise,
                    const char *text, enum purpose purpose, bool public_only)
{
    const char *name = exercise->name;
    copy_drivers(exercise, sandbox->folder.text);
    char *includes = ww_format("#include \"drivers/%s.cuh\"\n", name);
    if (has_private_cases(exercise) && !public_only) {
        copy_file(material_path(exercise, "private", ".cuh").text,
                  sandbox_path(sandbox, path_of("private/%s.cuh", name).text).text);
        ww_append(&includes, "#include \"private/%s.cuh\"\n", name);
    }
    char *main = purpose == AS_WRITTEN
                     ? ww_format("%s", includes)
                     : migrate_driver(exercise, includes, purpose == MIGRATED_JUDGE);
    if (text) {
        const struct functions wanted = left_to_answer(exercise);
        char *copy = ww_format("%s", text);
        drop_c_linkage(copy, wanted);
        add_to_sandbox(sandbox, path_of("%s.cu", name).text, copy);
        ww_append(&main, "#include \"%s.cu\"\n", name);
        free(copy);
        free(wanted.items);
    }
    add_to_sandbox(sandbox, "main.cu", main);
    free(main);
    free(includes);
}

/* ---- The driver alone ---- */

/** Takes @p outcome, and returns what it printed. */
static char *require_built(const struct sandbox *sandbox, const struct exercise *exercise,
                           struct outcome outcome)
{
    if (is_interrupted())
        close_sandbox(sandbox);
    if (!succeeded(&outcome))
        give_up(STATUS_BAD_USAGE, "the driver %s cannot be built:\n%s",
                material_path(exercise, "drivers", ".cuh").text, printable(outcome.errors).text);
    free(outcome.errors);
    return outcome.printed;
}

static void link_judge(const struct sandbox *sandbox, const struct exercise *exercise,
                       const char *names)
{
    struct command command = link_command("in_judge");
    add_words(&command, "-Xlinker --strip-all");
    for (struct symbol symbol; next_symbol(&names, &symbol);) {
        // A mangled name that is not in one of the C++ library's namespaces.
        const bool from_answer = matches_any(symbol.name, "_Z?(L|N|NK)[1-9]*") &&
                                 !matches_any(symbol.name, "_ZN?(K)+([0-9])__*");
        if (is_undefined(symbol.type) &&
            (from_answer ||
             matches_any(symbol.name, "simcc_@(configure|start|end_launch) cudaMemcpy*"))) {
            add_words(&command, path_of("-Xlinker --wrap=%s,--defsym=__wrap_%s=check_stand_in",
                                        symbol.name, symbol.name)
                                    .text);
        }
    }
    free(require_built(sandbox, exercise, run_tool(sandbox, &command, false)));
}

/** A file that is whole as soon as it is there, though several workers may make it at once. */
static void put_in_cache(const struct sandbox *sandbox, const char *name, const char *path)
{
    size_t size;
    char *bytes = ww_read_file(sandbox_path(sandbox, name).text, &size);
    require(bytes && ww_replace_file(path, bytes, size), path_of("write %s", path).text);
    free(bytes);
}

/** Makes main.o, and returns its names. */
static char *compile_driver(const struct sandbox *sandbox, const struct exercise *exercise,
                            enum purpose purpose)
{
    lay_out(sandbox, exercise, NULL, purpose, false);
    // With -rdc, nvcc lets device code call what the file does not define.
    struct outcome compiled = run_simcc(sandbox, "-c -rdc=true", false);
    if (!succeeded(&compiled) && !take_doubt()) {
        // C++ wants some functions defined where they are used, such as one that takes a lambda.
        free_outcome(&compiled);
        char *starter = starter_text(exercise);
        lay_out(sandbox, exercise, starter, purpose, false);
        free(starter);
        compiled = run_simcc(sandbox, "-c -rdc=true", false);
    }
    const bool portable = !strstr(compiled.errors, "nvcc would refuse");
    free(require_built(sandbox, exercise, compiled));
    char *names = require_built(sandbox, exercise, run_words(sandbox, LIST_NAMES));
    if (!portable)
        ww_append(&names, NOT_PORTABLE " T\n");
    return names;
}

static void build_driver(const struct exercise *exercise, const char *names_path,
                         const char *judge_path)
{
    const struct sandbox sandbox = open_sandbox(NULL);
    char *names = compile_driver(&sandbox, exercise, AS_WRITTEN);
    if (!symbol_type(names, KNOWS_JUDGE)) {
        free(names);
        names = compile_driver(&sandbox, exercise, MIGRATED_JUDGE);
    }
    if (!symbol_type(names, "check_exercise"))
        give_up(STATUS_BAD_USAGE, "the driver %s does not define check_exercise()",
                material_path(exercise, "drivers", ".cuh").text);
    link_judge(&sandbox, exercise, names);
    put_in_cache(&sandbox, "program", judge_path);
    add_to_sandbox(&sandbox, "names", names);
    put_in_cache(&sandbox, "names", names_path);
    free(names);
    close_sandbox(&sandbox);
}

/** Null unless the cache holds the whole of the driver. A crash can leave a new file empty. */
static char *cached_names(const char *names_path, const char *judge_path)
{
    size_t size;
    char *names = ww_read_file(names_path, &size);
    struct stat judge;
    if (names && symbol_type(names, "check_exercise") && stat(judge_path, &judge) == 0 &&
        judge.st_size > 0)
        return names;
    free(names);
    return NULL;
}

struct driver prepare_driver(const struct exercise *exercise)
{
    const uint64_t fingerprint = build_fingerprint(exercise);
    const struct path names = cache_path(exercise, fingerprint, ".names");
    struct driver driver = {.judge = cache_path(exercise, fingerprint, ".judge")};
    if (!(driver.names = cached_names(names.text, driver.judge.text))) {
        build_driver(exercise, names.text, driver.judge.text);
        driver.names = cached_names(names.text, driver.judge.text);
    }
    require(driver.names, path_of("read %s", names.text).text);
    driver.is_migrated = !symbol_type(driver.names, KNOWS_JUDGE);
    driver.counts = symbol_type(driver.names, "check_take_cost") ||
                    symbol_type(driver.names, "check_take_span");
    driver.portable = !symbol_type(driver.names, NOT_PORTABLE);
    return driver;
}

/* ---- The driver with an answer. Each step returns a pass if the build can go on. ---- */

static struct mark mark_step(const struct answer *answer, struct outcome outcome)
{
    const struct mark mark = succeeded(&outcome) ? full_marks() : explain_build(answer, &outcome);
    free_outcome(&outcome);
    return mark;
}

static struct mark mark_breach(const struct answer *answer, struct breach breach)
{
    return breach.why ? explain_breach(answer, &breach) : full_marks();
}

static struct mark read_preprocessed(const struct sandbox *sandbox, const struct answer *answer,
                                     const struct driver *driver, const char *flags)
{
    struct outcome outcome = run_simcc(sandbox, flags, false);
    if (!succeeded(&outcome))
        return mark_step(answer, outcome);
    struct ww_page own;
    const struct breach breach =
        check_preprocessed(outcome.printed, path_of("%s.cu", answer->exercise->name).text,
                           driver->names, ww_open_page(&own));
    char *text = ww_close_page(&own);
    const struct functions wanted = left_to_answer(answer->exercise);
    const struct function lacking = find_unqualified(text, wanted);
    free(wanted.items);
    free(text);
    free_outcome(&outcome);
    return !breach.why && lacking.qualifier ? explain_unqualified(answer, &lacking)
                                            : mark_breach(answer, breach);
}

/** Gives a C++ name as a person would write it, and finds the line that uses it. */
static void describe_name(const struct sandbox *sandbox, const struct answer *answer,
                          struct breach *breach)
{
    struct command command = {0};
    add_words(&command, "c++filt --no-params --");
    add_word(&command, breach->name);
    struct outcome plain = run_tool(sandbox, &command, false);
    const char *name = plain.printed;
    // glibc gives some functions the name of the standard that they follow.
    name += matches_any(name, "__isoc??_*") ? strlen("__isoc99_") : 0;
    if (succeeded(&plain))
        snprintf(breach->name, sizeof breach->name, "%.*s", (int)strcspn(name, "<\n"), name);
    free_outcome(&plain);
    const char *last = strrchr(breach->name, ':');
    breach->line = line_of_word(answer->text, last ? last + 1 : breach->name);
}

/** A global of the answer's with a C name, such as `index` or `write`, would take the place of the
 *  C library's in the checks. */
static struct mark hide_globals(const struct sandbox *sandbox, const struct answer *answer,
                                const char *names, const char *driver_names)
{
    char *hidden = NULL;
    for (struct symbol symbol; next_symbol(&names, &symbol);)
        if (strchr("BCDGRSTVWi", symbol.type) && !symbol_type(driver_names, symbol.name) &&
            !matches_any(symbol.name, "_Z* simcc_* DW.ref.* __clang_*"))
            ww_append(&hidden, "%s\n", symbol.name);
    if (!hidden)
        return full_marks();
    add_to_sandbox(sandbox, "hidden", hidden);
    free(hidden);
    return mark_step(answer, run_words(sandbox, "objcopy --localize-symbols=hidden main.o"));
}

static struct mark read_object(const struct sandbox *sandbox, const struct answer *answer,
                               const struct driver *driver)
{
    struct outcome listing = run_words(sandbox, LIST_NAMES);
    if (!succeeded(&listing))
        return mark_step(answer, listing);
    struct breach breach = check_names(listing.printed, driver->names);
    if (breach.why)
        describe_name(sandbox, answer, &breach);
    const struct mark mark = breach.why
                                 ? explain_breach(answer, &breach)
                                 : hide_globals(sandbox, answer, listing.printed, driver->names);
    free_outcome(&listing);
    return mark;
}

static struct mark link_runner(const struct sandbox *sandbox, const struct answer *answer)
{
    struct command command = link_command("on_simulator");
    add_words(&command, "-Xlinker --wrap=simcc_launch");
    return mark_step(answer, run_tool(sandbox, &command, false));
}

struct mark build_runner(const struct sandbox *sandbox, const struct answer *answer,
                         const struct driver *driver)
{
    lay_out(sandbox, answer->exercise, answer->text,
            driver->is_migrated ? MIGRATED_RUNNER : AS_WRITTEN, answer->is_public_only);
    struct mark mark = mark_breach(answer, check_source(answer->text));
    if (mark.passed)
        mark = read_preprocessed(sandbox, answer, driver, "-E");
    // Like nvcc, simcc reads a file a second time for the host.
    if (mark.passed && (strchr(answer->text, '#') || strstr(answer->text, "%:")))
        mark = read_preprocessed(sandbox, answer, driver, "-E -U__CUDA_ARCH__");
    if (mark.passed)
        mark = mark_step(answer, run_simcc(sandbox, "-c", driver->portable));
    if (mark.passed)
        mark = read_object(sandbox, answer, driver);
    return mark.passed ? link_runner(sandbox, answer) : mark;
}

struct mark build_for_gpu(const struct sandbox *sandbox, const struct answer *answer)
{
    lay_out(sandbox, answer->exercise, answer->text, AS_WRITTEN, false);
    // The command comes from make, as words for a shell. The path stays out of its reach.
    const struct path script = path_of("%s -I drivers -I \"$0\" -I \"$0/../drivers\" main.cu "
                                       "\"$0/on_gpu.o\" \"$0/libcheck.a\" -o program",
                                       options.nvcc);
    const struct path checks = home_path("check");
    const char *const command[] = {"sh", "-c", script.text, checks.text, NULL};
    return mark_step(
        answer, run_in_sandbox(sandbox, &(struct job){.kind = AS_GPU_TOOL, .command = command}));
}
