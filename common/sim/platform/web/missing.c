/** @file
 *  Defines what include/missing.h declares. */
#include "base/fatal.h"
#include "base/text.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>

int sim_set_rounding(int mode)
{
    if (mode != FE_TONEAREST)
        ww_fatal_now("simcc", WW_CANNOT_RUN,
                     "a browser rounds only to the nearest, so __fadd_rz and its kin cannot run");
    return 0;
}

char *sim_basename(const char *path)
{
    const char *slash = strrchr(path, '/');
    return (char *)(slash ? slash + 1 : path);
}

ssize_t sendfile(int to, int from, off_t *offset, size_t most)
{
    (void)offset;
    static char buffer[1 << 16];
    const ssize_t length = read(from, buffer, most < sizeof buffer ? most : sizeof buffer);
    return length > 0 ? write(to, buffer, (size_t)length) : length;
}

/* ---- Sorting ---- */

static int (*compare_with_context)(const void *, const void *, void *);
static void *sorting_context;

static int compare_plainly(const void *one, const void *other)
{
    return compare_with_context(one, other, sorting_context);
}

void qsort_r(void *items, size_t count, size_t bytes,
             int (*compare)(const void *, const void *, void *), void *context)
{
    compare_with_context = compare;
    sorting_context = context;
    qsort(items, count, bytes, compare_plainly);
}

/* ---- Patterns. Each part of a pattern or a text is given by its two ends. ---- */

#undef fnmatch

/** The end of the character, set or group at @p at. */
static const char *end_of_item(const char *at)
{
    if (*at == '[') {
        for (at += at[1] == '!' ? 2 : 1;;) { // The first character may be a bracket.
            at = ww_starts_with(at, "[:") ? strchr(at, ']') + 1 : at + 1;
            if (*at == ']')
                return at + 1;
        }
    }
    if (!strchr("?@*+", *at) || at[1] != '(')
        return at + 1 + (*at == '\\');
    for (at += 2; *at != ')';)
        at = end_of_item(at);
    return at + 1;
}

static bool matches(const char *pattern, const char *pattern_end, const char *text,
                    const char *end);

static bool matches_a_choice(const char *group, const char *text, const char *end)
{
    const char *choice = group + 2;
    for (const char *at = choice;; at = end_of_item(at)) {
        if ((*at == '|' || *at == ')') && matches(choice, at, text, end))
            return true;
        if (*at == ')')
            return false;
        choice = *at == '|' ? at + 1 : choice;
    }
}

/** The pattern starts with a group, which has been matched before if it @p repeats. */
static bool matches_group(const char *group, const char *pattern_end, const char *text,
                          const char *end, bool repeats)
{
    const char *rest = end_of_item(group);
    if ((repeats || strchr("?*", *group)) && matches(rest, pattern_end, text, end))
        return true;
    for (const char *middle = text + repeats; middle <= end; middle++)
        if (matches_a_choice(group, text, middle) &&
            (strchr("*+", *group) ? matches_group(group, pattern_end, middle, end, true)
                                  : matches(rest, pattern_end, middle, end)))
            return true;
    return false;
}

static bool matches(const char *pattern, const char *pattern_end, const char *text, const char *end)
{
    if (pattern == pattern_end)
        return text == end;
    const char *rest = end_of_item(pattern);
    if (pattern[1] == '(' && strchr("?@*+", *pattern))
        return matches_group(pattern, pattern_end, text, end, false);
    if (*pattern == '*')
        return matches(rest, pattern_end, text, end) ||
               (text < end && matches(pattern, pattern_end, text + 1, end));
    if (text == end)
        return false;
    const bool fits = *pattern == '['
                          ? fnmatch(ww_phrase("%.*s", (int)(rest - pattern), pattern).text,
                                    (char[]){*text, '\0'}, 0) == 0
                          : *pattern == '?' || rest[-1] == *text;
    return fits && matches(rest, pattern_end, text + 1, end);
}

int sim_match_pattern(const char *pattern, const char *text, int flags)
{
    (void)flags;
    return matches(pattern, strchr(pattern, '\0'), text, strchr(text, '\0')) ? 0 : FNM_NOMATCH;
}
