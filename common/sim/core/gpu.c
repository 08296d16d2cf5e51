/** @file
 *  Reads a card: one that is built in, or the user's file. */
#include "core/gpu.h"
#include "base/files.h"
#include "base/numbers.h"
#include "core/fatal.h"
#include "environment.h"
#include "platform/program.h"
#include <errno.h>
#include <math.h>
#include <strings.h>

#define BUILT_IN_CARDS(X) X(h100) X(h200) X(a100) X(t4) X(rtx4090)

#define EMBED(name) SIM_EMBED(sim_##name##_card, "common/sim/core/cards/" #name ".card");
BUILT_IN_CARDS(EMBED)

#define SIZE(key, least, most) {#key, offsetof(struct sim_gpu, key), least, most, true},
#define SPEED(key, least, most) {#key, offsetof(struct sim_gpu, key), least, most, false},

static const struct constant {
    const char *key;
    size_t offset;
    double least, most;
    bool is_whole;
} constants[] = {SIM_GPU_SIZES(SIZE) SIM_GPU_SPEEDS(SPEED)};

/* A file's keys are numbered: first the constants, then `name` and `like`. */
enum { CONSTANT_COUNT = sizeof constants / sizeof *constants, NAME = CONSTANT_COUNT, LIKE, KEYS };

struct reader {
    const char *path;
    int line;
    struct sim_gpu gpu, like;
    int line_of[KEYS]; /* 0 for a key that the file has not given. */
};

#define REFUSE(reader, format, ...)                                                                \
    ww_fatal_now("simcc", WW_BAD_USAGE, "%s:%d: " format, (reader)->path, (reader)->line,          \
                 __VA_ARGS__)

static struct sim_gpu read_card(const char *path, const char *text);

static const char *built_in_text(const char *name)
{
#define RETURN_IF_NAMED(card)                                                                      \
    if (strcasecmp(name, #card) == 0)                                                              \
        return sim_##card##_card;
    BUILT_IN_CARDS(RETURN_IF_NAMED)
    return NULL;
}

static double *value_in(struct sim_gpu *gpu, int key)
{
    return (double *)((char *)gpu + constants[key].offset);
}

static int key_named(const char *name)
{
    for (int key = 0; key < CONSTANT_COUNT; key++)
        if (strcasecmp(name, constants[key].key) == 0)
            return key;
    return strcasecmp(name, "name") == 0 ? NAME : strcasecmp(name, "like") == 0 ? LIKE : KEYS;
}

/** Cuts the spaces and quotes off both ends. */
static char *trimmed(char *text)
{
    static const char padding[] = " \t\"'";
    text += strspn(text, padding);
    for (char *end = text + strlen(text); end > text && strchr(padding, end[-1]);)
        *--end = '\0';
    return text;
}

static void read_number(struct reader *reader, int key, const char *text)
{
    const struct constant *constant = &constants[key];
    double *value = value_in(&reader->gpu, key);
    if (!ww_parse_real(text, value))
        REFUSE(reader, "%s must be a number such as 1500 or 2.5, with no unit or comma, not '%s'",
               constant->key, text);
    if (!(*value >= constant->least && *value <= constant->most) ||
        (constant->is_whole && *value != floor(*value)))
        REFUSE(reader, "%s must be %sfrom %.7g to %.7g, not '%s'", constant->key,
               constant->is_whole ? "a whole number " : "", constant->least, constant->most, text);
}

static void read_line(struct reader *reader, char *line)
{
    line[strcspn(line, "#")] = '\0';
    char *sign = strchr(line, '=');
    if (!sign && *trimmed(line))
        REFUSE(reader, "a card's line must look like 'sms = 132', not '%.60s'", trimmed(line));
    if (!sign)
        return;
    *sign = '\0';
    const char *name = trimmed(line), *value = trimmed(sign + 1);
    const int key = key_named(name);
    if (key == KEYS)
        REFUSE(reader, "a card has no key '%.60s'", name);
    if (reader->line_of[key])
        REFUSE(reader, "%s is already given on line %d", name, reader->line_of[key]);
    if (!*value)
        REFUSE(reader, "%s has no value", name);
    reader->line_of[key] = reader->line;
    if (key == NAME)
        snprintf(reader->gpu.name, sizeof reader->gpu.name, "%s", value);
    else if (key != LIKE)
        read_number(reader, key, value);
    else if (built_in_text(value))
        reader->like = read_card(value, built_in_text(value));
    else
        REFUSE(reader, "like must be h100, h200, a100, t4 or rtx4090, not '%s'", value);
}

static void fill_gaps(struct reader *reader)
{
    for (int key = 0; key < CONSTANT_COUNT; key++) {
        if (reader->line_of[key])
            continue;
        if (!reader->line_of[LIKE])
            REFUSE(reader,
                   "the card ends without %s. Give it, or add a line such as 'like = h100' to take "
                   "what is missing from that card",
                   constants[key].key);
        *value_in(&reader->gpu, key) = *value_in(&reader->like, key);
    }
    if (!reader->line_of[NAME])
        snprintf(reader->gpu.name, sizeof reader->gpu.name, "card in %s", reader->path);
}

/** Blames the later of the two lines. */
static void require_within(struct reader *reader, const char *part_name, const char *whole_name)
{
    const int part = key_named(part_name), whole = key_named(whole_name);
    const int *lines = reader->line_of;
    reader->line = lines[part] > lines[whole] ? lines[part] : lines[whole];
    if (*value_in(&reader->gpu, part) > *value_in(&reader->gpu, whole))
        REFUSE(reader, "%s is %g, which is more than %s, %g", part_name,
               *value_in(&reader->gpu, part), whole_name, *value_in(&reader->gpu, whole));
}

static struct sim_gpu read_card(const char *path, const char *text)
{
    struct reader reader = {.path = path};
    do {
        const size_t length = strcspn(text, "\n");
        char *line = ww_needed(strndup(text, length));
        reader.line++;
        read_line(&reader, line);
        free(line);
        text += length + (text[length] == '\n');
    } while (*text);
    fill_gaps(&reader);
    require_within(&reader, "shared_per_block_kib", "shared_per_sm_kib");
    require_within(&reader, "shared_per_sm_kib", "l1_kib");
    return reader.gpu;
}

static struct sim_gpu find_card(const char *name)
{
    const bool is_small = strcasecmp(name, "small") == 0;
    if (is_small || strcasecmp(name, "large") == 0) {
        struct sim_gpu gpu = find_card(is_small ? "t4" : "h100");
        gpu.kind = is_small ? SIM_SMALL_CARD : SIM_LARGE_CARD;
        return gpu;
    }
    if (built_in_text(name))
        return read_card(name, built_in_text(name));
    char *text = ww_read_text(name);
    if (!text)
        sim_refuse_variable("SIMCC_CARD", errno == EINVAL   ? "it is not an ordinary file"
                                          : errno == EILSEQ ? "it is not text"
                                                            : strerror(errno));
    const struct sim_gpu gpu = read_card(name, text);
    free(text);
    return gpu;
}

const struct sim_gpu *sim_gpu(void)
{
    static struct sim_gpu gpu;
    if (!gpu.sms)
        gpu = find_card(sim_variable_is_set("SIMCC_CARD") ? sim_variable("SIMCC_CARD") : "large");
    return &gpu;
}
