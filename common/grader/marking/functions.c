#include "grader/marking/functions.h"
#include "grader/marking/tokens.h"
#include "grader/text_files.h"

#include <stdlib.h>
#include <string.h>

/** Words that take brackets, and name no function. */
static const char not_names[] = "__attribute* __launch_bounds__ __maxnreg__ __cluster_dims__ "
                                "__align__ alignas decltype ?(_S|s)tatic_assert";

/** One statement, as far as it has been read. */
struct statement {
    struct function function;
    bool opens_scope, is_variable, is_unusual;
};

static void note_word(struct statement *statement, const struct reader *reader)
{
    struct function *function = &statement->function;
    if (token_is(reader, "__device__"))
        function->qualifier = "__device__";
    if (token_is(reader, "__global__"))
        function->qualifier = "__global__";
    function->is_static |= token_is(reader, "static");
    statement->is_unusual |= matches_any(reader->token, "template extern");
    statement->is_variable |= token_is(reader, "=") && !*function->name;
    statement->opens_scope |= token_is(reader, "namespace");
}

/** Reads up to a `;`, to the end of a body, or to a brace that opens or closes a namespace. */
static struct statement read_statement(struct reader *reader)
{
    struct statement statement = {0};
    struct function *function = &statement.function;
    for (struct reader last = {0}; next_code_token(reader); last = *reader) {
        statement.opens_scope |= *last.token == '"' && token_is(reader, "{");
        if (strchr(";}", *reader->token) || (statement.opens_scope && token_is(reader, "{")))
            break;
        note_word(&statement, reader);
        if (token_is(reader, "(") && !*function->name && !statement.is_variable &&
            is_word_byte(*last.token) && !matches_any(last.token, not_names)) {
            memcpy(function->name, last.token, sizeof function->name);
            function->line = last.line;
        }
        const char *open = reader->start;
        if (strchr("([{", *reader->token))
            skip_brackets(reader);
        statement.is_unusual |= memchr(open, '=', reader->at - open) != NULL;
        if ((function->has_body = *open == '{' && *function->name))
            break;
    }
    return statement;
}

struct functions functions_in(const char *text)
{
    struct functions found = {0};
    size_t room = 0;
    int scopes = 0;
    for (struct reader reader = {.at = text, .line = 1}; *reader.at;) {
        struct statement statement = read_statement(&reader);
        statement.function.is_simple = scopes == 0 && !statement.is_unusual;
        if (*statement.function.name)
            WW_PUSH(found.items, found.count, room, statement.function);
        else
            scopes += token_is(&reader, "{") - token_is(&reader, "}");
    }
    return found;
}

static void add_text(const char *path, const char *name, void *all)
{
    (void)name;
    char *text = read_text(path);
    ww_append(all, "%s\n", text ? text : "");
    free(text);
}

char *driver_text(const struct exercise *exercise)
{
    char *all = ww_format("%s", "");
    visit_drivers(exercise, add_text, &all);
    if (has_private_cases(exercise))
        add_text(material_path(exercise, "private", ".cuh").text, NULL, &all);
    return all;
}

struct functions left_to_answer(const struct exercise *exercise)
{
    char *driver = driver_text(exercise);
    struct functions all = functions_in(driver), left = {0};
    free(driver);
    size_t room = 0;
    for (size_t i = 0; i < all.count; ++i) {
        struct function function = all.items[i];
        for (size_t other = 0; other < all.count; ++other)
            if (other != i && strcmp(all.items[other].name, function.name) == 0) {
                function.has_body |= all.items[other].has_body;
                function.is_simple = false;
            }
        if (!function.has_body)
            WW_PUSH(left.items, left.count, room, function);
    }
    free(all.items);
    return left;
}

static struct function lacks_qualifier(struct functions declared, const struct function *wanted)
{
    struct function lacking = {0};
    for (const struct function *each = declared.items; each != declared.items + declared.count;
         ++each) {
        if (strcmp(each->name, wanted->name) != 0)
            continue;
        if (each->qualifier)
            return (struct function){0};
        if (each->has_body) {
            lacking = *each;
            lacking.qualifier = wanted->qualifier;
        }
    }
    return lacking;
}

struct function find_unqualified(const char *answer, struct functions wanted)
{
    const struct functions declared = functions_in(answer);
    struct function lacking = {0};
    for (size_t i = 0; i < wanted.count && !lacking.qualifier; ++i)
        lacking = lacks_qualifier(declared, &wanted.items[i]);
    free(declared.items);
    return lacking;
}

static bool declares_any(const char *from, const char *to, struct functions wanted)
{
    char *part = ww_format("%.*s", (int)(to - from), from);
    const struct functions declared = functions_in(part);
    bool found = false;
    for (size_t i = 0; i < declared.count * wanted.count; ++i)
        found |=
            strcmp(declared.items[i / wanted.count].name, wanted.items[i % wanted.count].name) == 0;
    free(declared.items);
    free(part);
    return found;
}

static void blank(char *text, const struct reader *token)
{
    memset(text + (token->start - text), ' ', token->at - token->start);
}

void drop_c_linkage(char *answer, struct functions wanted)
{
    for (struct reader reader = {.at = answer}; next_code_token(&reader);) {
        const struct reader keyword = reader, language = peek(reader), brace = peek(language);
        if (!token_is(&keyword, "extern") || !ww_starts_with(language.start, "\"C\""))
            continue;
        const bool is_block = token_is(&brace, "{");
        reader = is_block ? brace : language;
        if (is_block)
            skip_brackets(&reader);
        else
            read_statement(&reader);
        if (!declares_any(is_block ? brace.at : language.at, reader.at, wanted))
            continue;
        blank(answer, &keyword);
        blank(answer, &language);
        if (is_block) {
            blank(answer, &brace);
            blank(answer, &reader);
        }
    }
}
