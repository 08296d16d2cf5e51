/** @file
 *  Tells a kernel that will never end from one that is only slow. */
#include "core/memory/sites.h"
#include "core/steps.h"
#include "core/stopping.h"
#include "report/findings.h"

/* A wait is hopeless once every thread that can run has read the same flags many times, with no
 * change anywhere. The counts are well under those of most loops that give up by themselves.
 * Where many threads wait, each need not repeat so often, or the report would take minutes. */
enum {
    MOST_REPEATS_EACH = 20000,
    LEAST_REPEATS_EACH = 100,
    LEAST_REPEATS_IN_ALL = 60000,
    ENOUGH_REPEATS_IN_ALL = 2 << 20,
    STEPS_BETWEEN_LOOKS = 1 << 18,
    MOST_SAMPLES = 512
};

/** A thread's reads of flags, to notice that it is going round in a circle of any length. One read
 *  is kept to be met again, and is replaced after ever longer stretches: Brent's method. */
struct polling {
    struct poll {
        const void *address;
        uint32_t operand;
        unsigned site;
        bool takes_lock;
    } kept;
    uint32_t since_kept, stretch;
    uint32_t repeats; /**< Reads in whole circles. */
    uint32_t changes; /**< sim_core.changes when the repeats began. */
    bool is_borrowed; /**< It has read no flag since then, and this is another lane's. */
};

static struct polling *pollings; /* By slot and rank. Null until some thread polls. */

/* Before an endless loop is reported, one more turn shows which lines are in it. */
static struct {
    bool active, others_watch_steps;
    const struct sim_thread *thread;
    struct sim_place places[MOST_SAMPLES];
    int count;
} sample;

static struct polling *polling_of(const struct sim_thread *thread)
{
    return &pollings[thread->block->slot * sim_grid.threads + thread->rank];
}

static void note_poll(const struct sim_access *access, uint64_t operand)
{
    if (!pollings)
        pollings = ww_new((size_t)sim_grid.slot_count * sim_grid.threads, sizeof *pollings);
    struct polling *polling = polling_of(sim_current);
    const struct poll poll = {sim_address_of(access), (uint32_t)operand, access->site,
                              sim_may_take_lock(access)};
    if (polling->changes != sim_core.changes || polling->is_borrowed)
        *polling = (struct polling){.changes = sim_core.changes};
    polling->since_kept++;
    if (poll.address == polling->kept.address && poll.operand == polling->kept.operand) {
        polling->repeats += polling->since_kept;
        polling->since_kept = 0;
    } else if (polling->since_kept > polling->stretch) {
        *polling = (struct polling){poll, .stretch = 2 * polling->stretch + 1,
                                    .changes = sim_core.changes};
    }
}

static void sample_step(struct sim_call call)
{
    if (!sample.active || sample.count == MOST_SAMPLES)
        return;
    if (!sample.thread)
        sample.thread = sim_current;
    // The step's own call has no line, so take that of the instruction after it.
    call.pc = (const char *)call.pc + 1;
    if (sample.thread == sim_current)
        sample.places[sample.count++] = sim_device_place(sim_current->stack, call);
    if (sample.count == MOST_SAMPLES)
        sim_grid.watches_steps = sample.others_watch_steps;
}

static uint32_t vain_repeats(const struct sim_thread *thread)
{
    const struct polling *polling = pollings ? polling_of(thread) : NULL;
    return polling && polling->changes == sim_core.changes ? polling->repeats : 0;
}

/** Lanes that vote with a waiting lane on every lap are waiting too, though they read nothing. */
static void share_waiting(const struct sim_thread *lanes, unsigned present)
{
    if (!pollings)
        return;
    const struct sim_thread *most = &lanes[__builtin_ctz(present)];
    SIM_EACH_LANE (lane, present)
        most = vain_repeats(&lanes[lane]) > vain_repeats(most) ? &lanes[lane] : most;
    SIM_EACH_LANE (lane, vain_repeats(most) ? present : 0) {
        struct polling *polling = polling_of(&lanes[lane]);
        if (polling->changes != sim_core.changes || polling->is_borrowed) {
            *polling = *polling_of(most);
            polling->is_borrowed = true;
        }
    }
}

static bool all_wait_in_vain(void)
{
    static uint64_t next_look;
    if (sim_steps() < next_look)
        return false;
    next_look = sim_steps() + STEPS_BETWEEN_LOOKS;
    uint64_t total = 0, least = MOST_REPEATS_EACH;
    for (unsigned slot = 0; slot < sim_grid.slot_count; slot++) {
        const struct sim_block *block = &sim_grid.slots[slot];
        if (!block->live && sim_grid.started < sim_grid.blocks)
            return false;
        for (const struct sim_thread *thread = block->ready.head; thread; thread = thread->next) {
            const uint32_t repeats = vain_repeats(thread);
            if (repeats < LEAST_REPEATS_EACH)
                return false;
            least = repeats < least ? repeats : least;
            total += repeats;
        }
    }
    return total >= (least == MOST_REPEATS_EACH ? LEAST_REPEATS_IN_ALL : ENOUGH_REPEATS_IN_ALL);
}

static void report_hopeless_wait(const struct sim_thread *thread)
{
    const struct sim_thread *lanes = sim_lanes_of(thread);
    SIM_EACH_LANE (lane, sim_warp_of(thread)->live) // Name a lane that reads the flag itself.
        if (polling_of(thread)->is_borrowed && vain_repeats(&lanes[lane]))
            thread = &lanes[lane];
    struct sim_finding *finding = sim_open_wait_finding(SIM_DEADLOCK, SIM_ERROR, thread, NULL);
    const struct poll *poll = &polling_of(thread)->kept;
    const struct sim_region *region = sim_region_at(poll->address);
    finding->place = *sim_site_place(poll->site);
    sim_accuse(finding, "waits for %s to change, but no thread that can run will change it",
               region ? sim_element_name(region, poll->address).text : "a flag");
    if (poll->takes_lock && poll->operand) {
        sim_advise(finding,
                   "if this is a lock, it must start free, and its holder must free it on "
                   "every path, before any barrier; take several locks in one fixed order");
    } else if (region &&
               (region->space == SIMCC_PINNED || (!region->owner && sim_grid.launch->stream))) {
        sim_advise(finding,
                   "CUDA does not promise that a kernel runs beside the host or a later "
                   "kernel, and here it does not: order them with a stream or an event. "
                   "If this kernel should change it, that thread may have exited or not started");
    } else if (sim_grid.started < sim_grid.blocks) {
        sim_note(finding, &sim_grid.place,
                 "only %u of these %" PRIu64
                 " blocks fit at once, and the next starts when one ends",
                 sim_resident_blocks(sim_grid.launch), sim_grid.blocks);
        sim_advise(finding,
                   "blocks start in any order, so never wait for one that may not have started: "
                   "use a second kernel, hand out work by ticket, or launch cooperatively");
    } else {
        sim_advise(finding, "find the thread that should change it: it may have exited, or be "
                            "waiting for this one, perhaps at a barrier");
    }
}

static int depth_of(const struct sim_place *place)
{
    int depth = 0;
    while (sim_line_at(place, depth).file)
        depth++;
    return depth ? depth : INT_MAX; // Some steps have no line.
}

/** The loop's head is its first line in the outermost function that it passes through. */
static const struct sim_place *loop_head(void)
{
    // The first steps may be those of a thread on its way into the loop.
    const struct sim_place *head = sample.places + sample.count / 2;
    for (const struct sim_place *place = head + 1; place < sample.places + sample.count; place++) {
        const int deeper = depth_of(place) - depth_of(head);
        if (deeper < 0 || (!deeper && sim_line_at(place, 0).number < sim_line_at(head, 0).number))
            head = place;
    }
    return head;
}

static void report_endless_loop(void)
{
    struct sim_finding *finding =
        sim_open_wait_finding(SIM_DEADLOCK, SIM_ERROR, sample.thread, NULL);
    finding->place = *loop_head();
    finding->at_step_limit = true;
    sim_accuse(finding, "never leaves this loop: no thread has finished in %" PRIu64 " steps",
               sim_settings.step_limit);
    sim_advise(finding, "check that the loop's condition can become false, and that it waits for "
                        "no block that has yet to start; if it is just long, raise SIMCC_STEPS");
}

static bool watch_endless_loop(void)
{
    if (sim_stalled_steps() <= sim_settings.step_limit) {
        if (sample.active)
            sim_grid.watches_steps = sample.others_watch_steps;
        sample.active = false;
    } else if (!sample.active) {
        sample.others_watch_steps = sim_grid.watches_steps;
        sample.active = sim_grid.watches_steps = true;
        sample.thread = NULL;
        sample.count = 0;
    }
    return sample.active && sample.count == MOST_SAMPLES;
}

static void end_turn(const struct sim_thread *last)
{
    if (last->wait == SIM_EXITED)
        return;
    if (vain_repeats(last) >= LEAST_REPEATS_EACH && all_wait_in_vain())
        report_hopeless_wait(last);
    else if (watch_endless_loop())
        report_endless_loop();
    else
        return;
    sim_stop_grid(cudaErrorLaunchTimeout);
}

/** An unchecked launch has been given up on. */
static void explain_hang(const struct sim_fault *fault)
{
    if (fault->kind != SIM_UNCHECKED_WAIT && fault->kind != SIM_UNCHECKED_LOOP)
        return;
    struct sim_finding *finding =
        sim_open_wait_finding(SIM_DEADLOCK, SIM_ERROR, fault->thread, NULL);
    sim_accuse(finding, "%s",
               fault->kind == SIM_UNCHECKED_WAIT
                   ? "waits here, and so does every other thread that has started"
                   : "never leaves this loop: no thread finishes or writes new memory");
    sim_advise(finding, "this block was not checked, and SIMCC_CHECK=all can say more; if the "
                        "kernel is just long, raise SIMCC_STEPS");
}

static void end_launch(void)
{
    free(pollings);
    pollings = NULL;
    sample.active = false;
}

const struct sim_listener sim_deadlock_listener = {
    .end_launch = end_launch,
    .end_turn = end_turn,
    .step = sample_step,
    .poll = note_poll,
    .warp_operation = share_waiting,
    .fault = explain_hang,
    .samples_steps = true,
};
