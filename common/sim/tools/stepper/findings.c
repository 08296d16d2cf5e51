#include "tools/stepper/findings.h"

#include "base/json.h"
#include "report/listing.h"

static struct {
    struct sim_lookup times; /* For each finding, the recording's clock when it was opened. */
    struct told {
        char *json;
        struct sim_place place;
        const char *address; /* That it names, or null. */
        unsigned block;
    } * told;
    size_t count, capacity, written;
} findings;

static uint64_t *time_of(const struct sim_finding *finding)
{
    return sim_lookup_item(&findings.times, (uintptr_t)finding, sizeof(uint64_t));
}

void sim_time_stepper_finding(const struct sim_finding *finding,
                              const struct sim_recording *recording)
{
    *time_of(finding) = recording->clock;
}

static bool is_at_fault(const struct sim_event *event, const struct sim_party *party,
                        const void *address)
{
    return event && event->pc == party->pc &&
           (!address || (uintptr_t)address - (uintptr_t)event->address < event->value.size);
}

/** A check hears of an event before the recording does, so the event at fault is the thread's
 *  next. But one half of a race is in the past. */
static void write_events_of(FILE *out, const struct sim_finding *finding,
                            const struct sim_party *party, const struct sim_history *history,
                            uint64_t time)
{
    const struct sim_event *before = NULL, *next = NULL, *faulty = NULL;
    for (unsigned i = 0; i < history->count; i++) {
        const struct sim_event *event = history->events[i];
        if (event->time < time)
            before = event;
        else if (!next || event->time < next->time)
            next = event;
        if (finding->kind == SIM_RACE && event->time <= time &&
            is_at_fault(event, party, finding->address))
            faulty = event;
    }
    if (!faulty && is_at_fault(next, party, finding->address))
        faulty = next;
    if (faulty)
        fprintf(out, ",\"event\":%u", sim_event_id(faulty));
    if (history->cut && !next)
        fputs(",\"after\":-1", out);
    else if (before)
        fprintf(out, ",\"after\":%u", sim_event_id(before));
}

static void write_parties(FILE *out, const struct sim_finding *finding, uint64_t time,
                          const struct sim_recording *recording)
{
    fputs("\"parties\":[", out);
    for (int i = 0; i < finding->in_kernel + (finding->parties[1].pc != NULL); i++) {
        const struct sim_party *party = &finding->parties[i];
        fputs(i ? ",{" : "{", out);
        const int which = sim_recorded_block(recording, party->block);
        const unsigned thread = (which < 0 ? 0 : which) * sim_grid.threads + party->rank;
        sim_write_member(out, "name", sim_thread_name(party->rank).text);
        if (which < 0)
            sim_write_member(out, "elsewhere", sim_block_name(party->block).text);
        fprintf(out, "\"thread\":%u", thread);
        if (which >= 0)
            write_events_of(out, finding, party, &recording->histories[thread], time);
        fputc('}', out);
    }
    fputs("],", out);
}

void sim_add_stepper_finding(const struct sim_message *message,
                             const struct sim_recording *recording)
{
    const struct sim_finding *finding = message->finding;
    struct ww_page json;
    FILE *out = ww_open_page(&json);
    sim_write_member(out, "severity", message->severity);
    sim_write_member(out, "kind", message->kind);
    sim_write_member(out, "text", finding->text);
    write_parties(out, finding, *time_of(finding), recording);
    fputs("\"notes\":[", out);
    for (int i = 0; i < message->note_count; i++) {
        char *note =
            ww_format("%s: %s", sim_line_name(message->notes[i].line).text, message->notes[i].text);
        ww_write_json_string(out, note);
        fputc(',', out);
        free(note);
    }
    ww_write_json_string(out, message->advice);
    fputs("],", out);
    const int which = sim_recorded_block(recording, finding->parties[0].block);
    WW_PUSH(findings.told, findings.count, findings.capacity,
            (struct told){ww_close_page(&json), finding->place, which < 0 ? NULL : finding->address,
                          which < 0 ? 0 : (unsigned)which});
}

const struct sim_place *sim_write_stepper_finding(FILE *out, struct sim_arrays *arrays)
{
    if (findings.written == findings.count) {
        findings.written = findings.count = 0;
        sim_lookup_clear(&findings.times, free);
        return NULL;
    }
    const struct told *told = &findings.told[findings.written];
    fprintf(out, "%s{%s", findings.written++ ? "," : "", told->json);
    free(told->json);
    const struct sim_region *region = told->address ? sim_region_at(told->address) : NULL;
    if (region) {
        const struct sim_cell cell = sim_cell_at(arrays, told->address, told->block, 0);
        sim_write_member(out, "element", sim_element_name(region, told->address).text);
        fprintf(out, "\"array\":%d,\"offset\":%lld,", cell.number, cell.bytes);
    }
    return &told->place;
}
