/** @file
 *  The rules that no object file shows: other files read while compiling, assembly, and attributes
 *  that switch the simulator's checks off. */
#include "grader/marking/rules.h"
#include "grader/marking/tokens.h"
#include "grader/text_files.h"

#include <stdlib.h>
#include <string.h>

#define HIDES_CODE "it could hide code from the simulator's checks"

static struct breach breach_at(const struct reader *reader, const char *name, const char *why)
{
    struct breach breach = {.line = reader->line, .why = why};
    snprintf(breach.name, sizeof breach.name, "%.199s", name);
    return breach;
}

/* ---- The source as it was written ---- */

/** Joins each line that ends in a backslash to the next. Empty lines keep the numbering. */
static char *join_lines(const char *text)
{
    char *joined = ww_new(strlen(text) + 1, 1);
    char *to = joined;
    for (int owed = 0; *text; ++text) {
        const size_t gap = *text == '\\' ? strspn(text + 1, " \t\f\v") : 0;
        if (*text == '\\' && text[gap + 1] == '\n') {
            text += gap + 1;
            ++owed;
            continue;
        }
        *to++ = *text;
        for (; *text == '\n' && owed > 0; --owed)
            *to++ = '\n';
    }
    return joined;
}

/** @p reader is at the word after `#`. */
static struct breach check_directive(struct reader *reader)
{
    const struct ww_phrase name = ww_phrase("#%.100s", reader->token);
    if (matches_any(reader->token, "line [0-9]* import include_next embed"))
        return breach_at(reader, name.text, "an answer must stand alone, under its own name");
    if (!token_is(reader, "include"))
        return (struct breach){0};
    const char *start = reader->at + strspn(reader->at, " \t");
    const int length = (int)strcspn(start + (*start != '\0'), ">\"\n") + 2;
    const struct ww_phrase header = ww_phrase("%.*s", length, start);
    if (!matches_any(header.text, "[\\<\"]+([0-9A-Za-z_./+-])[\\>\"]") ||
        matches_any(header.text, "?/* *..* ?@(drivers|private)/*"))
        return breach_at(reader,
                         ww_phrase("#include %.*s", (int)strcspn(header.text, "\n"), start).text,
                         "an answer may include only standard and CUDA headers");
    return (struct breach){0};
}

struct breach check_source(const char *text)
{
    char *joined = join_lines(text);
    struct breach breach = {0};
    for (struct reader reader = {.at = joined, .line = 1}; !breach.why && next_token(&reader);)
        if (ww_starts_with(reader.token, "simcc_"))
            breach = breach_at(&reader, reader.token, objection_to("simcc_take_cost"));
        else if (reader.starts_line && token_is(&reader, "#") && !peek(reader).starts_line &&
                 next_token(&reader))
            breach = check_directive(&reader);
    free(joined);
    return breach;
}

/* ---- The preprocessed text, in which no macro can hide a word ---- */

static const char hiding_attributes[] =
    "?(__)@(no_sanitize*|no_address_safety*|disable_sanitizer*|no_instrument*|naked|copy)?(__) "
    "?(__)@(section|constructor|destructor|init_priority|alias|ifunc|weakref|symver)?(__) "
    "?(__)@(optimize|target|target_clones)?(__)";

static const char hiding_words[] =
    "__tsan_* __sanitizer_* __ubsan_* __builtin_@(return_address|frame_address|eh_return|apply) "
    "__builtin_@(setjmp|longjmp|dwarf_cfa|stack_save|stack_restore|ia32_*)";

/** Follows an attribute until its brackets close. @p brackets counts the open ones, or is -1
 *  outside an attribute. Returns whether the token is in one. */
static bool is_in_attribute(const struct reader *reader, int *brackets)
{
    const char sign = reader->token[0];
    if (*brackets >= 0) {
        *brackets += (sign == '(' || sign == '[') - (sign == ')' || sign == ']');
        *brackets = *brackets > 0 ? *brackets : -1;
    } else if (ww_starts_with(reader->token, "__attribute")) {
        *brackets = 0;
    } else if (sign == '[' && peek(*reader).token[0] == '[') {
        *brackets = 1;
    }
    return *brackets >= 0;
}

/** An empty statement only holds the optimizer back. And simcc runs some PTX in device code: that
 *  starts with an instruction which no host's assembler takes, so on the host it cannot compile. */
static bool is_harmless_assembly(struct reader reader)
{
    while (next_token(&reader) && matches_any(reader.token, "?(__)volatile?(__)")) {
    }
    const char *text = reader.at + strspn(reader.at, " \t\n");
    if (!token_is(&reader, "(") || !next_token(&reader))
        return false;
    if (token_is(&reader, "\"\""))
        return next_token(&reader) && (token_is(&reader, ":") || token_is(&reader, ")"));
    return matches_any(ww_phrase("%.80s", text).text,
                       "\"+([a-z0-9.]).[usbf]@(16|32|64)+([[:blank:]])[%[]* "
                       "\"@(membar|fence|bar|cp.async).+([a-z0-9._])*([[:blank:]])[\\;%[0-9]* "
                       "\"@(mma|ldmatrix|stmatrix).sync.aligned.*");
}

static struct breach check_token(const struct reader *reader, int *brackets,
                                 const char *driver_names)
{
    const char *word = reader->token;
    const struct reader next = peek(*reader);
    if (is_in_attribute(reader, brackets) && matches_any(word, hiding_attributes))
        return breach_at(reader, word, HIDES_CODE);
    if (!is_word_byte(*word))
        return (struct breach){0};
    if (matches_any(word, "asm __asm __asm__") && !is_harmless_assembly(*reader))
        return breach_at(reader, word,
                         "the only assembly that an answer may hold is a PTX instruction");
    if (matches_any(word, hiding_words))
        return breach_at(reader, word, HIDES_CODE);
    if (token_is(reader, "driver"))
        return breach_at(reader, word, "this name belongs to the grader");
    // The object file cannot show who uses a name that the driver uses too.
    if (is_undefined(symbol_type(driver_names, word)) &&
        (token_is(&next, "(") || matches_any(word, "check_* simcc_*")) && objection_to(word))
        return breach_at(reader, word, objection_to(word));
    return (struct breach){0};
}

/** Where the preprocessor's markers, `# LINE "FILE" FLAGS`, say that the text comes from. */
struct position {
    int depth, answer_depth;
};

/** Follows the line after a `#`. Its flags are 1 into a file, 2 back, and 3 for a system header. */
static struct breach follow_directive(struct reader *reader, struct position *position,
                                      const char *file)
{
    const char *end = strchrnul(reader->at, '\n');
    char *line = ww_format("%.*s", (int)(end - reader->at), reader->at);
    const bool in_answer = position->depth == position->answer_depth;
    struct breach breach = {0};
    char *name = strchr(line, '"');
    char *flags = strrchr(line, '"');
    if (ww_starts_with(line, "pragma ")) {
        if (in_answer && matches_any(line + strlen("pragma "),
                                     "@(GCC|clang)?!(@(diagnostic|unroll|ivdep|loop)*) "
                                     "weak* redefine_extname*"))
            breach = breach_at(reader, ww_phrase("#%s", line).text, HIDES_CODE);
    } else if (name != flags) {
        *flags++ = '\0';
        const bool enters = strchr(flags, '1');
        if (enters && in_answer && !strchr(flags, '3'))
            breach = breach_at(reader, ww_phrase("#include \"%s\"", basename(name + 1)).text,
                               "an answer may include only standard and CUDA headers");
        // A header that the driver has included is not entered again, and so is allowed.
        if (enters && in_answer && matches_any(name, "*/@(cub|thrust)/*"))
            breach = breach_at(reader, ww_phrase("#include <%s>", basename(name + 1)).text,
                               "this exercise is to be written without CUB and Thrust");
        position->depth += enters - (strchr(flags, '2') != NULL);
        if (enters && position->answer_depth < 0 && strcmp(basename(name + 1), file) == 0)
            position->answer_depth = position->depth;
        reader->line = (int)strtol(line, NULL, 10) - 1;
    }
    reader->at = end;
    free(line);
    return breach;
}

struct breach check_preprocessed(const char *preprocessed, const char *file,
                                 const char *driver_names, FILE *own_text)
{
    enum { MOST_TOKENS = 2 * TEXT_LIMIT };
    struct position position = {.answer_depth = -1};
    int brackets = -1;
    int tokens = 0, line = 1;
    struct breach breach = {0};
    for (struct reader reader = {.at = preprocessed}; !breach.why && next_token(&reader);) {
        if (reader.starts_line && token_is(&reader, "#")) {
            breach = follow_directive(&reader, &position, file);
        } else if (position.depth == position.answer_depth) {
            breach = ++tokens > MOST_TOKENS
                         ? breach_at(&reader, "#define", "the answer's macros make it too long")
                         : check_token(&reader, &brackets, driver_names);
            for (; line < reader.line; ++line)
                fputc('\n', own_text);
            fprintf(own_text, "%s ", strchr("\"'", *reader.token) ? "\"\"" : reader.token);
        }
    }
    if (position.answer_depth < 0)
        give_up(STATUS_CANNOT_RUN, "the compiler's preprocessor does not name %s", file);
    return breach;
}
