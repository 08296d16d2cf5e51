#include "checks/race/report.h"
#include "checks/memory/unwritten.h"
#include "checks/race/advice.h"
#include "checks/race/harmless.h"
#include "core/memory/sites.h"

/* Two writes of one value are only a warning. But a write is announced before it happens, so the
 * verdict has to wait until it has. */
static struct {
    struct sim_race race;
    struct sim_place place;
    char old_value[64];
} unsettled;

static enum sim_reach reach_of(sim_record old)
{
    if (sim_record_block(old) != sim_current->block->rank)
        return SIM_IN_GRID;
    return (sim_record_rank(old) ^ sim_current->rank) < SIM_WARP_SIZE ? SIM_IN_WARP : SIM_IN_BLOCK;
}

/** Between blocks, one thread may wait for the rest. Within one, they would then have a barrier. */
static bool comes_after_wait(enum sim_reach reach)
{
    const sim_record wait = sim_order_of(sim_current->block)->last_flag_wait;
    return wait && (reach == SIM_IN_GRID ||
                    (sim_record_rank(wait) == sim_current->rank &&
                     sim_record_epoch(wait) >= sim_order_of(sim_current->block)->barrier_epoch));
}

static const char *circumstance(enum sim_verdict verdict, bool same_block)
{
    return verdict == SIM_SAME_VALUE    ? "with the same value"
           : verdict == SIM_SAME_RESULT ? "in no fixed order, though both orders give one result"
           : verdict == SIM_READER_LACKS_FENCE
               ? "before its fence; this thread has no fence of its own"
           : same_block ? "with no barrier between"
                        : "with nothing to order the two";
}

/** One side of a race. */
struct side {
    struct sim_party party;
    enum sim_access_kind kind;
    struct sim_place place;
};

static struct ww_phrase side_name(const struct side *side, bool with_block)
{
    const struct ww_phrase thread = sim_thread_name(side->party.rank);
    return with_block ? ww_phrase("%s of %s", thread.text, sim_block_name(side->party.block).text)
                      : thread;
}

static void put_into_words(struct sim_finding *finding, const struct sim_region *region,
                           const struct side *subject, const struct side *other)
{
    const struct sim_race_facts *facts = finding->facts;
    const struct ww_phrase deed =
        ww_phrase("%s %s %s", side_name(subject, finding->names_blocks).text,
                  sim_verb(subject->kind, false), sim_element_name(region, finding->address).text);
    if (facts->in_flight) {
        sim_say(finding, "%s, which an asynchronous copy may still be %s", deed.text,
                sim_writes(other->kind) ? "writing" : "reading");
        sim_note(finding, &other->place, "the copy starts here");
        return;
    }
    sim_say(finding, "%s, which %s %s %s", deed.text, side_name(other, finding->names_blocks).text,
            sim_verb(other->kind, true), circumstance(facts->verdict, !finding->names_blocks));
    sim_note(finding, &other->place, "the %s%s is here",
             sim_writes(other->kind) == sim_writes(subject->kind) ? "other " : "",
             other->kind == SIM_ATOMIC_WRITE ? "update"
             : sim_writes(other->kind)       ? "write"
                                             : "read");
}

static void describe(struct sim_finding *finding, const struct sim_race *race,
                     enum sim_verdict verdict)
{
    const struct sim_region *region = race->access.region;
    const unsigned old_site = sim_record_site(race->old);
    const struct side later = {finding->parties[0], race->access.kind, finding->place};
    const struct side earlier = {
        {sim_record_block(race->old), sim_record_rank(race->old), sim_sites[old_site].pc},
        sim_record_kind(race->old),
        *sim_site_place(old_site)};
    // A read that came before the element's first write was meant to come after it, so tell
    // the story from the reader's side whichever of the two happened to run first.
    const bool read_too_soon = !sim_writes(earlier.kind) && !sim_is_written(region, race->offset) &&
                               race->plane != SIM_IN_FLIGHT;
    const struct side *subject = read_too_soon ? &earlier : &later;
    const struct side *other = read_too_soon ? &later : &earlier;

    const struct sim_block_order *order = sim_order_of(sim_current->block);
    struct sim_race_facts *facts = ww_new(1, sizeof *facts);
    *facts = (struct sim_race_facts){
        .verdict = verdict,
        .trusted = race->trusted,
        .kinds = {subject->kind, other->kind},
        .aliased = region->aliased,
        .after_flag = order->has_read_flag,
        .after_wait = comes_after_wait(reach_of(race->old)),
        .after_warp_barrier = order->last_wait_epoch > order->barrier_epoch,
        .launch_has_releases = sim_launch_order.has_releases,
        .in_flight = race->plane == SIM_IN_FLIGHT,
    };
    finding->facts = facts;
    finding->advisor = sim_advise_on_race;
    finding->place = subject->place;
    finding->parties[0] = subject->party;
    finding->parties[1] = other->party;
    finding->address = region->start + race->offset;
    finding->paired = true;
    finding->reach = (int)reach_of(race->old);
    finding->names_blocks = finding->reach == SIM_IN_GRID;
    finding->cause = sim_region_identity(region);
    finding->excuse = race->excuse;
    if (!finding->names_blocks && sim_record_epoch(race->old) >= order->last_wait_epoch)
        finding->round = order->last_wait_pc;
    put_into_words(finding, region, subject, other);
}

/** @p place is that of the access, if its call has returned since. */
static void report(const struct sim_race *race, enum sim_verdict verdict,
                   const struct sim_place *place)
{
    const char *old_pc = sim_sites[sim_record_site(race->old)].pc;
    struct sim_finding *finding = sim_open_thread_finding(
        sim_current, SIM_RACE, verdict == SIM_HARMFUL ? SIM_ERROR : SIM_WARNING, race->access.call,
        old_pc + reach_of(race->old));
    if (!finding)
        return;
    if (place)
        finding->place = *place;
    describe(finding, race, verdict);
}

static void compare_written_value(void)
{
    struct sim_race *race = &unsettled.race;
    const struct sim_region *region = race->access.region;
    const bool same = region->freed ||
                      memcmp(unsettled.old_value, region->start + race->offset, race->bytes) == 0;
    race->access.call.frame = NULL; // That call has returned.
    report(race, same ? SIM_SAME_VALUE : SIM_HARMFUL, &unsettled.place);
}

static bool is_store(enum sim_access_kind kind)
{
    return kind == SIM_WRITE || kind == SIM_VOLATILE_WRITE;
}

void sim_report_race(const struct sim_race *race)
{
    const struct sim_access *access = &race->access;
    const char *value = access->region->start + race->offset;
    const size_t held = unsettled.race.bytes;
    const bool in_flight = race->plane == SIM_IN_FLIGHT;
    if (!in_flight && sim_was_announced(race->old)) {
        report(race, SIM_READER_LACKS_FENCE, NULL);
    } else if (in_flight || !is_store(access->kind) || !is_store(sim_record_kind(race->old))) {
        report(race, !in_flight && sim_is_harmless(race) ? SIM_SAME_RESULT : SIM_HARMFUL, NULL);
    } else if (!(sim_grid.detours & SIM_CALL_IS_DUE)) {
        unsettled.race = *race;
        unsettled.place = sim_device_place(sim_current->stack, access->call);
        memcpy(unsettled.old_value, value, race->bytes);
        sim_call_after_write(compare_written_value);
    } else if (race->offset == unsettled.race.offset + held &&
               held + race->bytes <= sizeof unsettled.old_value) { // The same write goes on.
        memcpy(unsettled.old_value + held, value, race->bytes);
        unsettled.race.bytes += race->bytes;
    }
}
