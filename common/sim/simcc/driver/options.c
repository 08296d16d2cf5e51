/** @file
 *  nvcc spells long options with one dash, and joins a value with `=`, a space or nothing, so its
 *  command line is beyond getopt. */
#include "simcc/driver/options.h"

#include "base/files.h"
#include "base/numbers.h"
#include "simcc/arithmetic.h"
#include "simcc/base/system.h"
#include "simcc/driver/build_systems.h"
#include "simcc/driver/libraries.h"
#include "simcc/driver/option_table.h"
#include "simcc/driver/targets.h"
#include "simcc/rewrite/unsupported.h"

#include <ctype.h>
#include <errno.h>

#define SPACES " \t\r\n"

/** Splits @p text at each of @p separators that is not in quotes or after a backslash. The
 *  backslashes go, and so do the quotes unless it @p keeps_quotes. */
static struct list split_quoted(const char *text, const char *separators, bool keeps_quotes)
{
    struct list parts = {0};
    char *part = new_kept(strlen(text) + 1, 1);
    for (const char *at = text; *(at += strspn(at, SPACES)); at += *at != '\0') {
        // Single quotes count only round a whole word, so that -DC='x' keeps them.
        const char quote = *at == '\'' && !keeps_quotes ? '\'' : '"';
        bool quoted = false;
        char *end = part;
        for (; *at && (quoted || !strchr(separators, *at)); at++) {
            quoted ^= *at == quote;
            if (*at == '\\' && at[1])
                *end++ = *++at;
            else if (*at != quote || keeps_quotes)
                *end++ = *at;
        }
        if (quoted)
            fail("a quotation mark is not closed in: %s", text);
        *end = '\0';
        if (*part)
            add(&parts, part);
    }
    return parts;
}

static bool is_choice(const struct rule *rule, const char *value)
{
    const struct list choices = split(rule->value, "|,");
    return contains(&choices, value);
}

static void check_value(const struct rule *rule, const char *name, const char *value)
{
    uint64_t number;
    if (is_choice(rule, "N")) {
        if (!ww_parse_whole(value, 0, INT32_MAX, &number) && !is_choice(rule, value))
            fail("%s takes a number, not '%s'", name, value);
    } else if (!isupper((unsigned char)*rule->value) && !is_choice(rule, value)) {
        fail("%s takes %.*s, not '%s'", name, (int)strcspn(rule->value, ","), rule->value, value);
    }
}

/** Adds each word of @p text, after @p name unless that is null. */
static void pass_words(struct list *list, const char *name, const char *text)
{
    EACH_ITEM (word, split_quoted(text, SPACES, false))
        add_pair(list, name ? name : word, name ? word : NULL);
}

/** The toolkit's own folder is left out, since its headers would hide the simulator's. For the
 *  same reason a folder of CUB and Thrust is searched after the simulator's. */
static void add_include_folder(struct options *options, const char *name, const char *folder)
{
    if (holds_libraries(folder))
        options->libraries = folder;
    else if (!exists(formatted("%s/crt/host_defines.h", folder)))
        add_pair(&options->preprocessor_flags, name, folder);
}

static void parse_words(struct options *options, char *const *words);

static void read_options_file(struct options *options, const char *path)
{
    static int depth;
    if (++depth > 8)
        fail("%s: options files name each other without end", path);
    char *text = keep(ww_read_text(path));
    if (!text)
        fail("cannot read the options file %s: %s", path, strerror(errno));
    parse_words(options, split_quoted(text, SPACES, false).items);
    depth--;
}

static void stop_after(struct options *options, enum last_step step)
{
    if (step > options->last_step)
        options->last_step = step;
}

static void apply(struct options *options, const struct rule *rule, const char *name,
                  const char *value)
{
    if (value)
        check_value(rule, name, value);
    void *member = (char *)options + rule->target;
    switch (rule->action) {
    case SET_TRUE:
        *(bool *)member = !value || strcmp(value, "false") != 0;
        break;
    case STORE:
        *(const char **)member = value;
        break;
    case COLLECT:
        add(member, value ? value : name + strlen("-W"));
        break;
    case PASS:
        add_pair(member, name, value);
        break;
    case PASS_JOINED:
        add(member, ww_phrase("%s=%s", name, value).text);
        break;
    case PASS_WORDS:
        pass_words(member, NULL, value);
        break;
    case STOP_AFTER:
        stop_after(options, (enum last_step)rule->target);
        break;
    case COMPILE_RELOCATABLE:
        stop_after(options, STEP_COMPILE);
        options->relocatable = true;
        break;
    case PREPROCESS_ONLY:
        stop_after(options, STEP_PREPROCESS);
        add(&options->preprocessor_flags, name);
        break;
    case DEFINE:
        add_pair(&options->preprocessor_flags, name, value);
        break;
    case INCLUDE_FOLDER:
        add_include_folder(options, name, value);
        break;
    case LIBRARY:
        if (!is_cuda_library(value))
            add_pair(&options->linker_flags, name, value);
        break;
    case FOR_LINKER:
        pass_words(&options->linker_flags, name, value);
        break;
    case NO_EXCEPTIONS:
        add(&options->compiler_flags, "-fno-exceptions");
        break;
    case OPTIONS_FILE:
        read_options_file(options, value);
        break;
    case HELP:
        print_help();
        exit(0);
    case VERSION:
        print_version(options->as_nvcc);
        exit(0);
    case HOME:
        puts(find_home());
        exit(0);
    case IGNORE:
    case REFUSE:
        break;
    }
}

/** Whether this is one of the compiler's own options, which need no -Xcompiler before them. */
static bool is_compiler_option(const struct rule *rule, const char *option, const char *next)
{
    // nvcc's -Werror names one of its own kinds of warning; the compiler's stands alone.
    if (strcmp(option, "-Werror") == 0)
        return !next || next[0] == '-' || strchr(next, '.');
    if (ww_starts_with(option, "-Werror="))
        return !strchr(option, ',') && !is_choice(rule, option + strlen("-Werror="));
    return !rule && (option[1] == 'W' || option[1] == 'f');
}

/** Applies one option, and returns whether it used up the argument after it too. */
static bool parse_option(struct options *options, const char *option, const char *next)
{
    struct ww_phrase name;
    const int length = (int)strcspn(option, "=");
    const struct rule *rule = find_rule(option, (size_t)length, &name);
    const char *value = option[length] ? option + length + 1 : NULL;
    if (is_compiler_option(rule, option, next)) {
        add(ww_starts_with(option, "-Wl,") ? &options->linker_flags : &options->compiler_flags,
            option);
        return false;
    }
    if (!rule && is_listed(option, 2, "-I -D -U -l -L -O -t")) {
        rule = find_rule(option, 2, &name);
        value = option + 2;
    }
    if (!rule) {
        add(&options->unknown, option);
        return false;
    }
    if (rule->action == REFUSE)
        fail("%.*s is refused: %s", length, option, rule_help(rule));
    if (value && !rule->value)
        fail("%.*s takes no value", length, option);

    const bool holds_words = rule->action == PASS_WORDS || rule->action == FOR_LINKER;
    const bool uses_next = rule->value && !value;
    if (uses_next &&
        (!next || (next[0] == '-' && next[1] && !holds_words && rule->action != IGNORE)))
        fail("%s needs a value", option);
    value = uses_next ? next : value;
    if (!value || !strstr(rule->value, ",..."))
        apply(options, rule, name.text, value);
    else
        EACH_ITEM (each, split_quoted(value, ",", holds_words || rule->action == DEFINE))
            apply(options, rule, name.text, each);
    return uses_next;
}

static void parse_words(struct options *options, char *const *words)
{
    for (; words && *words; words++) {
        if (**words == '-')
            words += parse_option(options, words[0], words[1]);
        else
            add(&options->inputs, *words);
    }
}

static const char *variable_or(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

/** The compiler gives some of the warnings that nvcc has options for. */
static void settle_warnings(struct options *options)
{
    if (options->hides_warnings) {
        add(&options->compiler_flags, "-w");
        options->errors = (struct list){0};
    }
    add_all(&options->warnings, &options->errors);
    options->warnings_are_errors = contains(&options->errors, "all-warnings");
    if (options->warnings_are_errors)
        add(&options->compiler_flags, "-Werror");
    if (contains(&options->errors, "deprecated-declarations"))
        add(&options->compiler_flags, "-Werror=deprecated-declarations");
}

static bool is_on(const char *value, bool otherwise)
{
    return value ? strcmp(value, "true") == 0 : otherwise;
}

/** An option of its own wins over what --use_fast_math implies, in any order. */
static void settle_arithmetic(struct options *options)
{
    const bool fast = options->fast_math;
    options->arithmetic = (fast ? SIMCC_FAST_MATH : 0) |
                          (is_on(options->flushes_to_zero, fast) ? SIMCC_FLUSH_TO_ZERO : 0) |
                          (is_on(options->precise_division, !fast) ? 0 : SIMCC_ROUGH_DIVISION);
}

/** The compiler's own -O and -std count unless nvcc's are given. nvcc's -O0 is the same as none. */
static void settle_defaults(struct options *options)
{
    const char *optimization = "0", *standard = "gnu++17";
    EACH_ITEM (flag, options->compiler_flags) {
        if (ww_starts_with(flag, "-O"))
            optimization = flag + strlen("-O");
        if (ww_starts_with(flag, "-std=") && strstr(flag, "++"))
            standard = flag + strlen("-std=");
    }
    if (strcmp(options->optimization, "0") == 0)
        options->optimization = optimization;
    options->standard = options->standard ? options->standard : standard;
}

/** -odir also applies to the name that -MT gives a dependency rule. */
static void put_target_in_folder(struct options *options)
{
    char **flags = options->dependency_flags.items;
    for (int i = 1; options->output_folder && i < options->dependency_flags.count; i++) {
        if (strcmp(flags[i - 1], "-MT") == 0)
            flags[i] = formatted("%s/%s", options->output_folder, flags[i]);
    }
}

struct options parse_options(int count, char **arguments)
{
    struct options options = {
        .libraries = variable_or("SIMCC_CCCL", NULL),
        .compiler = variable_or("SIMCC_CXX", variable_or("NVCC_CCBIN", SIMCC_CXX)),
        .archiver = "ar",
        .optimization = "0",
    };
    struct list words = split(variable_or("NVCC_PREPEND_FLAGS", ""), SPACES);
    add_all(&words, &(struct list){arguments + 1, count - 1});
    add_split(&words, variable_or("NVCC_APPEND_FLAGS", ""), SPACES);
    parse_words(&options, words.items);

    if (options.unknown.count > 0 && !options.forwards_unknown)
        fail("unknown option '%s' (see simcc --help)", options.unknown.items[0]);
    add_all(&options.compiler_flags, &options.unknown);
    settle_defaults(&options);
    put_target_in_folder(&options);
    settle_warnings(&options);
    settle_arithmetic(&options);
    settle_targets(&options);
    if (options.shared)
        add(&options.compiler_flags, "-fPIC");
    if (options.inputs.count == 0)
        fail("no input files (see simcc --help)");
    if (options.output && works_file_by_file(&options) && options.inputs.count > 1)
        fail("-o names one file, but there are several to compile");
    return options;
}

bool works_file_by_file(const struct options *options)
{
    return options->last_step == STEP_COMPILE || options->last_step == STEP_PREPROCESS;
}
