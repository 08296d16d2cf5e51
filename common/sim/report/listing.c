#include "report/listing.h"
#include "base/files.h"
#include <ctype.h>
#include <regex.h>

struct ww_phrase sim_launch_heading(const char *subject, const char *detail)
{
    const int room = SIM_COLUMNS - (int)(strlen(subject) + strlen(" of : ") + strlen(detail));
    return ww_phrase("%s of %s: %s", subject, sim_shortened(sim_grid.launch->name, room).text,
                     detail);
}

struct ww_phrase sim_line_name(struct sim_line line)
{
    if (!line.file)
        return ww_phrase("an unknown line");
    const char *slash = strrchr(line.file, '/');
    return ww_phrase("%s:%d", slash ? slash + 1 : line.file, line.number);
}

/** Copies a line of @p code up to its comment, with one space for each run of spaces or control
 * codes. */
static struct ww_phrase tidied(const char *code)
{
    struct ww_phrase tidy = {{0}};
    size_t length = 0;
    bool quoted = false, gap = false;
    for (; *code && *code != '\n' && length + 2 < sizeof tidy.text; code++) {
        quoted ^= *code == '"';
        if (!quoted && strncmp(code, "//", 2) == 0)
            break;
        const bool blank = *code == ' ' || iscntrl((unsigned char)*code);
        if (!blank && gap && length)
            tidy.text[length++] = ' ';
        if (!blank)
            tidy.text[length++] = *code;
        gap = blank;
    }
    return tidy;
}

struct ww_phrase sim_line_text(struct sim_line line)
{
    char *text = line.file && line.number > 0 ? ww_read_text(line.file) : NULL;
    char *rest = text;
    for (int number = 1; number < line.number; number++)
        strsep(&rest, "\n");
    const struct ww_phrase code = tidied(rest ? rest : "");
    free(text);
    return code;
}

struct ww_phrase sim_line_listing(struct sim_line line, int columns)
{
    const struct ww_phrase code = sim_line_text(line);
    const char *gap = *code.text ? "  " : "";
    return sim_shortened(ww_phrase("%s%s%s", sim_line_name(line).text, gap, code.text).text,
                         columns);
}

struct ww_phrase sim_shortened(const char *text, int columns)
{
    static const char ellipsis[] = "...";
    int used = 0, kept_bytes = 0;
    for (int at = 0; text[at]; at++) {
        const bool continues_character = ((unsigned char)text[at] & 0xc0) == 0x80;
        if (!continues_character && used++ + (int)strlen(ellipsis) <= columns)
            kept_bytes = at;
    }
    return used <= columns ? ww_phrase("%s", text)
                           : ww_phrase("%.*s%s", kept_bytes, text, ellipsis);
}

struct ww_phrase sim_count_of(unsigned long long count, const char *thing)
{
    return ww_phrase("%llu %s%s", count, thing, count == 1 ? "" : "s");
}

/* ---- Whether a line is in a function that takes a cooperative group ---- */

enum { LONGEST_FUNCTION = 200 };

/** The code from the heading of the `__device__` function that holds @p line, or null. */
static char *function_up_to(struct sim_line line)
{
    char *code = ww_format("%s", "");
    for (int lines = 0; line.number > 0 && lines < LONGEST_FUNCTION; line.number--, lines++) {
        const struct ww_phrase text = sim_line_text(line);
        char *longer = ww_format("%s %s", text.text, code);
        free(code);
        code = longer;
        if (strstr(text.text, "__global__"))
            break;
        if (strstr(text.text, "__device__"))
            return code;
    }
    free(code);
    return NULL;
}

static struct ww_phrase group_parameter(struct sim_line line)
{
    // A parameter of a group's type, or of any type if the body asks it for its rank.
    static const struct {
        const char *pattern;
        int name;
    } forms[] = {
        {"^[^{]*(thread_group|thread_block|thread_block_tile *<[^{(]*>|coalesced_group)"
         "( +const)?[ &]+(\\w+) *[,)]",
         3},
        {"^[^{]*[ &](\\w+) *[,)][^{]*\\{.*\\b\\1\\.thread_rank\\(", 1},
    };
    struct ww_phrase name = {{0}};
    char *code = function_up_to(line);
    for (size_t i = 0; code && !*name.text && i < sizeof forms / sizeof *forms; i++) {
        regex_t pattern;
        regmatch_t parts[4];
        if (regcomp(&pattern, forms[i].pattern, REG_EXTENDED) != 0)
            continue;
        const regmatch_t *part = &parts[forms[i].name];
        if (regexec(&pattern, code, sizeof parts / sizeof *parts, parts, 0) == 0)
            name = ww_phrase("%.*s", (int)(part->rm_eo - part->rm_so), code + part->rm_so);
        regfree(&pattern);
    }
    free(code);
    return name;
}

struct ww_phrase sim_group_barrier(struct sim_line line)
{
    const struct ww_phrase name = group_parameter(line);
    if (!*name.text)
        return name;
    return strcmp(name.text, "group") == 0 ? ww_phrase("group.sync()")
                                           : ww_phrase("group.sync() (here %s.sync())", name.text);
}
