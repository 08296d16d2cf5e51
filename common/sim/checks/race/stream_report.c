#include "checks/race/stream_report.h"
#include "core/memory/sites.h"
#include "report/findings.h"

static const struct sim_place *place_of(const struct sim_use *use)
{
    return use->site ? sim_site_place(use->site) : &use->work->place;
}

static const char *activity(const struct sim_use *use)
{
    return sim_writes(use->kind) ? "writing" : "reading";
}

/** Starts the finding, with a note on the earlier of the two. */
static struct sim_finding *open_race(const struct sim_region *region, size_t offset,
                                     const struct sim_use *old)
{
    struct sim_finding *finding = sim_open_host_finding(SIM_RACE, SIM_ERROR);
    finding->paired = true;
    finding->address = region->start + offset;
    sim_note(finding, place_of(old), "%s %s it here", old->work->name.text,
             sim_verb(old->kind, false));
    return finding;
}

enum mistake { NO_WAIT, EARLY_RECORD, SECOND_RECORD };

/** If @p waiter, or with null the host, has waited since @p old began, says why that is no help. */
static enum mistake explain_wait(struct sim_finding *finding, const struct sim_timeline *waiter,
                                 const struct sim_work *old)
{
    const struct sim_wait_call *wait = sim_last_wait(waiter);
    if (wait->serial < old->serial)
        return NO_WAIT;
    if (sim_was_replaced(wait, old)) {
        sim_note(finding, wait->recorded_at, "this records the event again, in another stream");
        sim_note(finding, &wait->place, "this waits only for the last record");
        return SECOND_RECORD;
    }
    const bool too_early = wait->for_event && (!wait->timeline || wait->timeline == old->timeline);
    sim_note(finding, &wait->place, "this waits for %s",
             !wait->for_event  ? "a different stream"
             : !wait->timeline ? "an event that has not been recorded yet"
             : too_early       ? "an event that was recorded before that work"
                               : "an event of a different stream");
    return too_early ? EARLY_RECORD : NO_WAIT;
}

static void advise_on_second_record(struct sim_finding *finding)
{
    sim_advise(finding, "a second cudaEventRecord of an event replaces the first: give each stream "
                        "an event of its own and wait for them all, or wait after each record");
}

/** A graph's branches and a kernel's streams are ordered in ways of their own. */
static void advise_on_family(struct sim_finding *finding, const struct sim_work *old)
{
    if (old->issuer.kind == SIM_GRAPH_ISSUES)
        sim_advise(finding, "nodes with no path between them run side by side: make one depend on "
                            "the other, or in a capture let its stream wait for an event");
    else
        sim_advise(finding,
                   "each block has a default stream of its own, and streams run side by "
                   "side: launch both in one stream of one block, or in cudaStreamTailLaunch");
}

void sim_report_stream_race(const struct sim_region *region, size_t offset,
                            const struct sim_use *new, const struct sim_use *old,
                            enum sim_stream_verdict verdict)
{
    const bool same_value = verdict == SIM_STREAMS_AGREE;
    struct sim_finding *finding = open_race(region, offset, old);
    const struct sim_timeline *mine = new->work->timeline, *theirs = old->work->timeline;
    finding->severity = same_value || verdict == SIM_NOT_ACQUIRED ? SIM_WARNING : SIM_ERROR;
    finding->place = *place_of(new);
    const struct sim_issuer *issuer = &new->work->issuer;
    const bool are_kin = issuer->kind && issuer->family == old->work->issuer.family;
    sim_say(finding, "%s %s %s while %s, in another %s, may still be %s it%s", new->work->name.text,
            sim_verb(new->kind, false), sim_element_name(region, finding->address).text,
            old->work->name.text,
            are_kin && issuer->kind == SIM_GRAPH_ISSUES ? "branch of the graph" : "stream",
            activity(old), same_value ? " with the same value" : "");
    if (new->site)
        sim_note(finding, &new->work->place, "%s is %s here", new->work->name.text,
                 issuer->kind == SIM_GRAPH_ISSUES ? "added to the graph" : "launched");
    const enum mistake mistake = issuer->kind ? NO_WAIT : explain_wait(finding, mine, old->work);
    const bool with_default = mine == sim_default_timeline() || theirs == sim_default_timeline();
    if (verdict == SIM_NOT_RELEASED)
        sim_advise(finding,
                   "a flag alone orders nothing else: %s needs __threadfence() after this data is "
                   "used and before the flag is set, and __syncthreads() if another thread sets it",
                   old->work->name.text);
    else if (verdict == SIM_NOT_ACQUIRED)
        sim_advise(finding, "call __threadfence() after reading the flag and before this line");
    else if (are_kin)
        advise_on_family(finding, old->work);
    else if (mistake == SECOND_RECORD)
        advise_on_second_record(finding);
    else
        sim_advise(finding,
                   "%scall cudaEventRecord(event, that stream) after %s, and then "
                   "cudaStreamWaitEvent(this stream, event); or put both in one stream",
                   mistake == EARLY_RECORD
                       ? "an event stands only for the work before its cudaEventRecord: "
                   : with_default ? "a non-blocking stream and the default stream do not wait for "
                                    "each other: "
                                  : "streams run side by side: ",
                   old->work->name.text);
    sim_print_findings();
}

struct sim_finding *sim_report_host_race(const struct sim_region *region, size_t offset,
                                         enum sim_access_kind kind, const struct sim_use *old)
{
    struct sim_finding *finding = open_race(region, offset, old);
    sim_say(finding, "host code %s %s while %s may still be %s it", sim_verb(kind, false),
            sim_element_name(region, finding->address).text, old->work->name.text, activity(old));
    if (old->site)
        sim_note(finding, &old->work->place, "it is launched here");
    const enum mistake mistake = explain_wait(finding, NULL, old->work);
    if (mistake == SECOND_RECORD)
        advise_on_second_record(finding);
    else
        sim_advise(finding, "%s returns at once: %scall %s before this line",
                   old->work->issuer.kind == SIM_GRAPH_ISSUES ? "cudaGraphLaunch"
                   : old->site                                ? "a launch"
                                                              : old->work->name.text,
                   mistake == EARLY_RECORD ? "move the cudaEventRecord after it, or " : "",
                   old->work->timeline == sim_default_timeline()
                       ? "cudaDeviceSynchronize()"
                       : "cudaStreamSynchronize() on its stream, or cudaDeviceSynchronize(),");
    return finding;
}

void sim_report_early_free(const struct sim_region *region, const struct sim_use *old)
{
    struct sim_finding *finding = open_race(region, 0, old);
    sim_say(finding, "cudaFree frees memory while %s may still be %s it", old->work->name.text,
            activity(old));
    sim_advise(finding, "cudaFree does not wait if the memory came from cudaMallocAsync: call "
                        "cudaFreeAsync() in that stream, or wait for the stream first");
    sim_print_findings();
}
