#include "checks/race/host_order.h"
#include "checks/race/footprints.h"
#include "report/findings.h"

/** A plain read of a word that a kernel updates with atomics. Its finding waits to be printed. */
static struct {
    const void *address;
    struct sim_work *kernel;
    bool is_excused;
} guess;

struct question {
    enum sim_access_kind kind;
    const char *old_bytes;
    uint64_t serial;
};

static void report(const struct sim_meeting *meeting, enum sim_access_kind kind)
{
    struct sim_work *work = meeting->use->work;
    const bool may_be_guess = kind == SIM_READ && sim_is_atomic(meeting->use->kind);
    sim_print_findings();
    work->raced_with_host = true;
    struct sim_finding *finding =
        sim_report_host_race(meeting->region, meeting->offset, kind, meeting->use);
    if (!may_be_guess) {
        sim_print_findings();
        return;
    }
    guess.address = finding->address;
    guess.is_excused = false;
    sim_hold_work(&guess.kernel, work);
    finding->excuse = &guess.is_excused;
}

static void meet(const struct sim_meeting *meeting, void *data)
{
    struct question *question = data;
    const struct sim_use *use = meeting->use;
    if (use->work->raced_with_host || sim_is_before_host_code(use->work))
        return;
    if (sim_is_plain(question->kind)) {
        report(meeting, question->kind);
    } else if (question->kind == SIM_VOLATILE_READ) {
        question->old_bytes = meeting->old_bytes;
        question->serial = use->work->serial;
        sim_host_waits_for_work(use->work);
    } else if (sim_is_atomic(question->kind) && sim_writes(use->kind) && use->work->has_releases) {
        sim_host_waits_for_work(use->work);
    }
}

const char *sim_check_host_order(const void *address, size_t bytes, enum sim_access_kind kind,
                                 uint64_t *serial)
{
    struct sim_region *region = sim_has_footprints() ? sim_region_at(address) : NULL;
    if (!region || !sim_region_holds(region, address, bytes) ||
        (region->space != SIMCC_MANAGED && region->space != SIMCC_PINNED))
        return NULL;
    struct question question = {.kind = kind};
    sim_meet_uses(region, (size_t)((const char *)address - region->start), bytes, kind, meet,
                  &question);
    *serial = question.serial;
    return question.old_bytes;
}

void sim_excuse_host_guess(const void *address)
{
    if (address != guess.address)
        return;
    guess.address = NULL;
    guess.is_excused = true;
    guess.kernel->raced_with_host = false;
    sim_print_findings();
}
