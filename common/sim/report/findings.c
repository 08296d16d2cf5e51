#include "report/findings.h"
#include "core/blocks/sampling.h"
#include "core/host_lock.h"
#include "core/steps.h"
#include "core/stopping.h"
#include "report/writers.h"

/** How long a finding waits for its like: about a tenth of a second. */
enum { GATHERING_STEPS = 1 << 24 };

static struct sim_finding **gathered;
static size_t gathered_count, gathered_capacity;
static size_t settled_count;
static uint64_t telling_time; /* The step at which the rest are told. */
static int error_count;
static bool in_launch;

static struct sim_finding *gather(enum sim_finding_kind kind, enum sim_severity severity,
                                  struct sim_place place)
{
    struct sim_finding *finding = ww_new(1, sizeof *finding);
    *finding = (struct sim_finding){.kind = kind, .severity = severity, .place = place};
    if (settled_count == gathered_count)
        telling_time = sim_steps() + GATHERING_STEPS;
    return WW_PUSH(gathered, gathered_count, gathered_capacity, finding);
}

static void count_thread(struct sim_finding *finding, const struct sim_thread *thread)
{
    if (thread->block->rank == finding->block)
        finding->threads[thread->rank / 32] |= 1U << thread->rank % 32;
    else
        finding->in_other_blocks = true;
}

/** A place for a debugger to stop: see simcc_gdb.py. */
static __attribute__((noinline)) void sim_fault_found(void)
{
    __asm__ volatile(""); // Or the call would be optimised away.
}

struct sim_finding *sim_open_thread_finding(const struct sim_thread *thread,
                                            enum sim_finding_kind kind, enum sim_severity severity,
                                            struct sim_call call, const void *other_pc)
{
    sim_end_any_rehearsal();
    if (sim_is_on_trial()) {
        const struct sim_finding untold = {.kind = kind, .severity = severity, .pc = call.pc};
        SIM_ANNOUNCE(finding, (&untold));
        return NULL;
    }
    for (size_t i = gathered_count; i-- > 0;) {
        struct sim_finding *old = gathered[i];
        if (old->pc == call.pc && old->other_pc == other_pc && old->kind == kind &&
            old->severity == severity) {
            count_thread(old, thread);
            return NULL;
        }
    }
    struct sim_finding *finding = gather(kind, severity, sim_device_place(thread->stack, call));
    finding->pc = call.pc;
    finding->other_pc = other_pc;
    finding->in_kernel = true;
    finding->is_unasked = sim_checks_are_unasked() && !sim_is_unchecked();
    finding->block = thread->block->rank;
    finding->parties[0] = (struct sim_party){finding->block, thread->rank, call.pc};
    count_thread(finding, thread);
    SIM_ANNOUNCE(finding, (finding));
    if (severity == SIM_ERROR)
        sim_fault_found();
    return finding;
}

struct sim_finding *sim_open_wait_finding(enum sim_finding_kind kind, enum sim_severity severity,
                                          const struct sim_thread *thread,
                                          const struct sim_thread *other)
{
    struct sim_finding *finding = sim_open_thread_finding(thread, kind, severity, thread->call,
                                                          other ? other->call.pc : NULL);
    if (finding && other) {
        finding->paired = true;
        finding->parties[1] = (struct sim_party){other->block->rank, other->rank, other->call.pc};
    }
    return finding;
}

struct sim_finding *sim_open_host_finding(enum sim_finding_kind kind, enum sim_severity severity)
{
    return gather(kind, severity, sim_host_place());
}

static void discard(struct sim_finding *finding)
{
    for (int i = 0; i < finding->note_count; i++)
        free(finding->notes[i].text);
    free(finding->text);
    free(finding->advice);
    free(finding->facts);
    free(finding);
}

static bool is_excused(const struct sim_finding *finding)
{
    return (finding->excuse && *finding->excuse) || (finding->is_unasked && !sim_grid.stopped) ||
           (finding->spares_cub && sim_is_inside_cub(&finding->place));
}

static bool is_explained_by_race(const struct sim_finding *finding)
{
    for (size_t i = 0; finding->yields_to_race && i < gathered_count; i++) {
        const struct sim_finding *race = gathered[i];
        if (race->kind == SIM_RACE && race->severity == SIM_ERROR && !is_excused(race) &&
            (race->parties[0].pc == finding->pc || race->parties[1].pc == finding->pc))
            return true;
    }
    return false;
}

struct sim_finding *const *sim_findings(size_t *count)
{
    bool is_explained = false;
    for (size_t i = 0; i < gathered_count; i++) {
        struct sim_finding *finding = gathered[i];
        if (i >= settled_count)
            finding->dropped = is_explained || is_excused(finding) || is_explained_by_race(finding);
        is_explained |= finding->explains_launch;
    }
    *count = gathered_count;
    return gathered;
}

bool sim_has_other_findings(enum sim_finding_kind kind)
{
    for (size_t i = 0; i < gathered_count; i++)
        if (gathered[i]->kind != kind && gathered[i]->kind != SIM_NOT_A_NUMBER)
            return true;
    return false;
}

static void tell_the_rest(void)
{
    size_t count, kept = 0;
    sim_findings(&count);
    struct sim_finding **told = ww_new(count, sizeof(struct sim_finding *));
    for (; settled_count < count; settled_count++) {
        struct sim_finding *finding = gathered[settled_count];
        if (finding->dropped)
            continue;
        error_count +=
            (finding->severity == SIM_ERROR || sim_settings.strict) && error_count < INT32_MAX;
        told[kept++] = finding;
    }
    sim_tell(told, kept);
    free(told);
}

static void tell_and_forget(void)
{
    if (settled_count < gathered_count)
        tell_the_rest();
    while (gathered_count)
        discard(gathered[--gathered_count]);
    settled_count = 0;
}

void sim_print_findings(void)
{
    if (!in_launch)
        tell_and_forget();
}

static void tell_when_due(const struct sim_thread *last)
{
    (void)last;
    if (settled_count < gathered_count && sim_steps() > telling_time)
        tell_the_rest();
}

static bool begin_launch(void)
{
    sim_print_findings();
    return in_launch = true;
}

static void end_launch(void)
{
    in_launch = false;
    tell_and_forget();
}

const struct sim_listener sim_findings_listener = {
    .begin_launch = begin_launch, .end_turn = tell_when_due, .end_launch = end_launch};

int simcc_error_count(void)
{
    SIM_HOST_CALL;
    sim_print_findings();
    return error_count;
}

/* The priority puts this after the program's own destructors. */
__attribute__((destructor(101))) static void fail_after_errors(void)
{
    sim_print_findings();
    sim_end_json();
    if (!error_count || sim_library_name()) // A library leaves the exit status to its caller.
        return;
    fflush(NULL);
    _Exit(1);
}
