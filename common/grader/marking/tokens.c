#include "grader/marking/tokens.h"
#include "grader/paths.h"

#include <ctype.h>
#include <string.h>

bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static void move_to(struct reader *reader, const char *end)
{
    for (; reader->at < end; ++reader->at)
        reader->line += *reader->at == '\n';
}

static const char *after(const char *text, const char *ending)
{
    const char *found = strstr(text, ending);
    return found ? found + strlen(ending) : strchr(text, '\0');
}

static const char *end_of_literal(const char *quote)
{
    const char *at = quote + 1;
    while (*at && *at != *quote && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == *quote);
}

static const char *end_of_token(const char *start)
{
    if (*start == '"' || *start == '\'')
        return end_of_literal(start);
    if (!is_word_byte(*start))
        return start + (ww_starts_with(start, "%:") || ww_starts_with(start, "<:") ? 2 : 1);
    const bool is_number = isdigit((unsigned char)*start);
    const char *end = start;
    while (is_word_byte(*end) || (is_number && *end == '\'' && is_word_byte(end[1])))
        ++end;
    if (*end == '"' &&
        matches_any(ww_phrase("%.*s", (int)(end - start), start).text, "?(u8|[uUL])R"))
        return after(end, ww_phrase(")%.*s\"", (int)strcspn(end + 1, "("), end + 1).text);
    return end;
}

bool next_token(struct reader *reader)
{
    reader->starts_line = !*reader->token;
    for (const char *at; *(at = reader->at);) {
        reader->starts_line |= *at == '\n';
        if (isspace((unsigned char)*at))
            move_to(reader, at + 1);
        else if (ww_starts_with(at, "/*"))
            move_to(reader, after(at + 2, "*/"));
        else if (ww_starts_with(at, "//"))
            move_to(reader, strchrnul(at, '\n'));
        else
            break;
    }
    const char *start = reader->start = reader->at;
    if (!*start)
        return false;
    move_to(reader, end_of_token(start));
    const int length = *start == '"' ? 2 : (int)(reader->at - start);
    snprintf(reader->token, sizeof reader->token, "%.*s", length,
             ww_starts_with(start, "%:")   ? "#"
             : ww_starts_with(start, "<:") ? "["
                                           : start);
    return true;
}

bool token_is(const struct reader *reader, const char *text)
{
    return strcmp(reader->token, text) == 0;
}

struct reader peek(struct reader reader)
{
    if (!next_token(&reader))
        reader.token[0] = '\0';
    return reader;
}

bool next_code_token(struct reader *reader)
{
    bool found = next_token(reader);
    while (found && reader->starts_line && token_is(reader, "#")) {
        const char *end = strchrnul(reader->at, '\n');
        while (*end && end[-1] == '\\')
            end = strchrnul(end + 1, '\n');
        move_to(reader, end);
        found = next_token(reader);
    }
    return found;
}

void skip_brackets(struct reader *reader)
{
    for (int open = 1; open > 0 && next_code_token(reader);)
        open += !!strchr("([{", *reader->token) - !!strchr(")]}", *reader->token);
}

int line_of_word(const char *text, const char *word)
{
    for (struct reader reader = {.at = text, .line = 1}; next_token(&reader);)
        if (token_is(&reader, word))
            return reader.line;
    return 0;
}

int count_words(const char *text, const char *patterns)
{
    int count = 0;
    for (struct reader reader = {.at = text}; next_token(&reader);)
        count += matches_any(reader.token, patterns);
    return count;
}
