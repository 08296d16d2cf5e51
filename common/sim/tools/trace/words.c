#include "tools/trace/words.h"
#include "core/rounding.h"
#include <math.h>

/* ---- Values ---- */

static double real_in(const unsigned char *bytes, size_t size)
{
    union {
        float single;
        double twice;
    } number = {.twice = 0};
    memcpy(&number, bytes, size);
    return size == sizeof(float) ? number.single : number.twice;
}

static struct ww_phrase number_text(const unsigned char *bytes, size_t size, enum simcc_type type)
{
    unsigned long long raw = 0;
    memcpy(&raw, bytes, size);
    if (type == SIMCC_FLOAT) {
        const double real = real_in(bytes, size);
        const bool whole_digits = fabs(real) >= 1e4 && fabs(real) < 1e9;
        return ww_phrase(whole_digits ? "%.0f" : "%.4g", real);
    }
    if (type == SIMCC_UNSIGNED)
        return ww_phrase("%llu", raw);
    const unsigned long long sign = 1ULL << (8 * size - 1);
    return ww_phrase("%lld", (long long)((raw ^ sign) - sign));
}

/** An everyday float's bits make a huge integer, so they tell its type where nothing else does. */
static struct ww_phrase guessed_number(const unsigned char *bytes, size_t size)
{
    const double real = fabs(real_in(bytes, size));
    return number_text(bytes, size, real >= 1e-6 && real < 1e9 ? SIMCC_FLOAT : SIMCC_SIGNED);
}

static struct ww_phrase halves_text(const struct sim_value *value)
{
    const enum simcc_format format =
        value->type == SIMCC_HALVES ? SIMCC_HALF_FORMAT : SIMCC_BFLOAT16_FORMAT;
    struct ww_phrase text = {""};
    for (size_t at = 0; at < value->size && at < sizeof value->bytes; at += 2)
        text = ww_phrase("%s%s%.4g", text.text, at ? "," : "",
                         sim_widen_quietly(format, value->bytes[at] | value->bytes[at + 1] << 8));
    return text;
}

struct ww_phrase sim_value_text(const struct sim_value *value)
{
    enum { WORD = 4, LONGEST = 20 };
    if (value->type >= SIMCC_HALVES && value->size % 2 == 0)
        return sim_shortened(halves_text(value).text, LONGEST);
    if (value->size < WORD)
        return number_text(value->bytes, value->size,
                           value->type == SIMCC_SIGNED ? SIMCC_SIGNED : SIMCC_UNSIGNED);
    if (value->type != SIMCC_BYTES && value->size <= sizeof(double))
        return number_text(value->bytes, value->size, value->type);
    if (!value->is_struct && value->size == sizeof(double))
        return guessed_number(value->bytes, sizeof(double));
    struct ww_phrase words = guessed_number(value->bytes, WORD);
    for (size_t at = WORD; at < value->size && at < sizeof value->bytes; at += WORD)
        words = ww_phrase("%s,%s", words.text, guessed_number(value->bytes + at, WORD).text);
    if (value->size > sizeof value->bytes)
        words = ww_phrase("%s,...", words.text);
    return sim_shortened(words.text, LONGEST);
}

/* ---- Memory ---- */

/** The region of @p event, if a variable or one of the kernel's parameters gives it a name. */
static const struct sim_region *named_region(const struct sim_event *event)
{
    const struct sim_region *region = sim_region_at(event->address);
    return region && (region->variable || sim_parameter_for(region, event->address)) ? region
                                                                                     : NULL;
}

static struct ww_phrase variable_name(const struct sim_event *event)
{
    const struct sim_region *region = named_region(event);
    return region ? sim_region_name(region, event->address) : ww_phrase("global memory");
}

static struct ww_phrase element_name(const struct sim_event *event)
{
    const struct sim_region *region = named_region(event);
    return region ? sim_element_name(region, event->address) : variable_name(event);
}

struct ww_phrase sim_touched_name(const struct sim_event *event)
{
    const struct sim_region *region = sim_region_at(event->address);
    if (!region || named_region(event))
        return element_name(event);
    return ww_phrase("memory at %p[%zu]", (void *)region->start,
                     (size_t)(event->address - region->start) / event->value.size);
}

struct ww_phrase sim_index_text(const struct sim_event *event)
{
    const struct ww_phrase element = element_name(event);
    const char *index = strchr(element.text, '[');
    return ww_phrase("%s", index ? index : "");
}

static bool all_touch_one_element(const struct sim_step *step)
{
    for (unsigned thread = 0; thread < sim_grid.threads; thread++)
        if (step->fresh[thread] && step->fresh[thread]->address != step->row->events[0]->address)
            return false;
    return true;
}

static bool follows_thread_order(const struct sim_step *step)
{
    const struct sim_event *first = step->row->events[0];
    for (unsigned thread = 0; thread < sim_grid.threads; thread++) {
        const uintptr_t distance = ((uintptr_t)thread - first->thread) * first->value.size;
        if (step->fresh[thread] &&
            (uintptr_t)step->fresh[thread]->address != (uintptr_t)first->address + distance)
            return false;
    }
    return true;
}

bool sim_needs_indices(const struct sim_step *step)
{
    return *sim_index_text(step->row->events[0]).text && !all_touch_one_element(step) &&
           !follows_thread_order(step);
}

/** Whether @p event has a single index, and by how much that exceeds its thread's number. */
static bool index_lead(const struct sim_event *event, long long *lead)
{
    const struct ww_phrase index = sim_index_text(event);
    char *end;
    *lead = strtoll(index.text + (*index.text != 0), &end, 10) - event->thread;
    return strcmp(end, "]") == 0;
}

/** `total`, `sums[0]`, `values[t + 16]` or, where no such form fits, `values`. */
static struct ww_phrase elements_name(const struct sim_step *step)
{
    const struct sim_event *first = step->row->events[0];
    const struct sim_event *last = step->row->events[step->row->count - 1];
    if (all_touch_one_element(step))
        return element_name(first);
    const struct ww_phrase name = variable_name(first);
    long long lead, last_lead;
    if (!follows_thread_order(step) || !index_lead(first, &lead) || !index_lead(last, &last_lead) ||
        lead != last_lead)
        return name;
    return lead ? ww_phrase("%s[t %c %lld]", name.text, lead < 0 ? '-' : '+', llabs(lead))
                : ww_phrase("%s[t]", name.text);
}

/* ---- Steps ---- */

static const char *operation_name(enum simcc_warp_operation operation)
{
    if (operation <= SIMCC_SHUFFLE_XOR)
        return "a shuffle";
    if (operation <= SIMCC_UNIFORM)
        return "a vote";
    return operation <= SIMCC_MATCH_ALL ? "a match" : "a warp reduction";
}

struct ww_phrase sim_step_title(const struct sim_step *step)
{
    const struct sim_event *event = step->row->events[0];
    switch (event->kind) {
    case SIM_LOADED:
        return ww_phrase("loaded from %s", elements_name(step).text);
    case SIM_STORED:
        return ww_phrase("stored in %s", elements_name(step).text);
    case SIM_UPDATED:
        return ww_phrase("%s after an atomic", elements_name(step).text);
    case SIM_PASSED:
        return ww_phrase("passed to %s", operation_name(event->operation));
    default:
        return ww_phrase("result of %s", operation_name(event->operation));
    }
}

enum relation { SOURCE, SOURCE_LANE, DISTANCE, FLIPPED_BITS };

/** Whether all threads of @p row that read others have one @p relation to them, and its value. */
static bool all_share(const struct sim_row *row, enum relation relation, int *value)
{
    int readers = 0;
    for (size_t i = 0; i < row->count; i++) {
        const struct sim_event *event = row->events[i];
        if (!sim_reads_other_thread(event))
            continue;
        const int to = (int)(event->thread % sim_grid.threads);
        const int from = (int)(event->source->thread % sim_grid.threads);
        const int values[] = {from, from % SIM_WARP_SIZE, from - to, from ^ to};
        if (readers++ && values[relation] != *value)
            return false;
        *value = values[relation];
    }
    return readers > 0 && !row->stands_for_more;
}

static struct ww_phrase thread_at(int distance)
{
    return ww_phrase("t %c %d", distance < 0 ? '-' : '+', abs(distance));
}

static struct ww_phrase shuffle_title(const struct sim_row *row)
{
    const enum simcc_warp_operation operation = row->events[0]->operation;
    int value = 0;
    if (operation == SIMCC_SHUFFLE_XOR && all_share(row, FLIPPED_BITS, &value))
        return ww_phrase("shuffle xor %d", value);
    if (!all_share(row, DISTANCE, &value))
        return all_share(row, SOURCE_LANE, &value) ? ww_phrase("shuffle from lane %d", value)
                                                   : ww_phrase("shuffle");
    if (operation == SIMCC_SHUFFLE)
        return ww_phrase("shuffle from %s", thread_at(value).text);
    return ww_phrase("shuffle %s by %d", value < 0 ? "up" : "down", abs(value));
}

static struct ww_phrase read_title(const struct sim_row *row)
{
    const struct ww_phrase variable = variable_name(row->events[0]);
    int value = 0;
    if (all_share(row, DISTANCE, &value))
        return ww_phrase("read %s from %s", variable.text, thread_at(value).text);
    if (all_share(row, SOURCE, &value))
        return ww_phrase("read %s from thread %d", variable.text, value);
    return ww_phrase("read %s", variable.text);
}

struct ww_phrase sim_cause_title(const struct sim_row *row)
{
    switch (sim_kind_of(row)) {
    case SIM_SYNCED_BLOCK:
        return ww_phrase("block barrier");
    case SIM_SYNCED_WARP:
        return ww_phrase("warp or tile barrier");
    case SIM_RECEIVED:
        return shuffle_title(row);
    default:
        return read_title(row);
    }
}

struct ww_phrase sim_row_title(const struct sim_row *row)
{
    const struct sim_event *event = row->events[0];
    switch (event->kind) {
    case SIM_LOADED:
        return ww_phrase("load from %s", variable_name(event).text);
    case SIM_STORED:
        return ww_phrase("store in %s", variable_name(event).text);
    case SIM_UPDATED:
        return ww_phrase("atomic on %s", variable_name(event).text);
    case SIM_PASSED:
    case SIM_VOTED:
        return ww_phrase("%s", operation_name(event->operation));
    default:
        return sim_cause_title(row);
    }
}

struct sim_line sim_row_line(const struct sim_row *row)
{
    static const char wrapper[] = "return __shfl";
    struct sim_instruction *instruction = row->events[0]->instruction;
    const struct sim_line line = sim_line_of(instruction);
    if (strncmp(sim_line_text(line).text, wrapper, strlen(wrapper)) != 0)
        return line;
    // A function that only wraps a shuffle says less than the line that calls it.
    const struct sim_line caller = sim_line_at(&instruction->place, 1);
    return caller.file ? caller : line;
}

/* ---- The launch ---- */

struct ww_phrase sim_traced_block_text(void)
{
    const struct simcc_dim shape = sim_grid.launch->block;
    struct ww_phrase threads = sim_count_of(sim_grid.threads, "thread");
    if (shape.z > 1)
        threads = ww_phrase("%ux%ux%u threads by rank", shape.x, shape.y, shape.z);
    else if (shape.y > 1)
        threads = ww_phrase("%ux%u threads by rank", shape.x, shape.y);
    if (sim_grid.blocks == 1)
        return threads;
    return ww_phrase("%s, only block 0 of %llu", threads.text, (unsigned long long)sim_grid.blocks);
}

struct ww_phrase sim_trace_ending(const struct sim_trace *trace)
{
    if (trace->cut)
        return ww_phrase("Cut here: the limit is %d steps, and %d operations of a thread.",
                         SIM_TRACED_STEPS, SIM_TRACED_EVENTS);
    if (sim_grid.stopped)
        return ww_phrase("A fault stopped the launch here.");
    return ww_phrase("%s",
                     trace->step_count ? "" : "This block loads, stores and shuffles nothing.");
}
