#include "checks/race/timeline.h"
#include "core/fatal.h"

/** The lists that spare a look at every timeline. */
enum list {
    BUSY,     /**< It may have something that the host has not waited for. */
    UNJOINED, /**< It is blocking, and may have something that the default stream is not after. */
    LIST_COUNT
};

struct sim_timeline {
    size_t number; /**< Its position in every clock. */
    /** It leaves out what the host has waited for, since all new work comes after that. */
    struct sim_clock clock;
    uint64_t serial, last_work; /**< As in a mark at its end. */
    struct sim_wait_call last_wait;
    /** Its last record of an event that has since been recorded in another stream. */
    struct {
        uint64_t event, serial;
    } replaced;
    bool blocking, is_in[LIST_COUNT];
    struct sim_timeline *next[LIST_COUNT], *next_ended;
};

static struct {
    struct sim_timeline legacy, host;
    size_t last_number;
    struct sim_timeline *lists[LIST_COUNT];
    struct sim_timeline *first_ended, *last_ended;
    struct sim_timeline *callback_in;
    struct sim_work *current;
    uint64_t serial;
} device;

static bool has_reached(const struct sim_timeline *knower, const struct sim_timeline *timeline,
                        uint64_t serial)
{
    return sim_clock_time(&knower->clock, timeline->number) >= serial;
}

static bool is_idle(const struct sim_timeline *timeline)
{
    return has_reached(&device.host, timeline, timeline->serial);
}

static void push(enum list list, struct sim_timeline *timeline)
{
    if (timeline->is_in[list])
        return;
    timeline->is_in[list] = true;
    timeline->next[list] = device.lists[list];
    device.lists[list] = timeline;
}

static struct sim_timeline *pop(enum list list)
{
    struct sim_timeline *timeline = device.lists[list];
    if (timeline) {
        timeline->is_in[list] = false;
        device.lists[list] = timeline->next[list];
    }
    return timeline;
}

static const struct sim_timeline *first_not_idle(enum list list)
{
    while (device.lists[list] && is_idle(device.lists[list]))
        pop(list);
    return device.lists[list];
}

/* ---- Streams and their work ---- */

struct sim_timeline *sim_default_timeline(void)
{
    return &device.legacy;
}

struct sim_timeline *sim_new_timeline(bool blocking)
{
    // Taking over a finished one keeps clocks small in a program that makes a stream for each job.
    struct sim_timeline *timeline = device.first_ended;
    if (timeline && is_idle(timeline) && (blocking || !timeline->is_in[UNJOINED])) {
        device.first_ended = timeline->next_ended;
        timeline->last_wait.serial = 0;
    } else {
        if (++device.last_number == SIM_MOST_STREAMS)
            sim_give_up("the program has %d streams, which is too many", SIM_MOST_STREAMS);
        timeline = ww_new(1, sizeof *timeline);
        timeline->number = device.last_number;
    }
    timeline->blocking = blocking;
    return timeline;
}

bool sim_has_made_streams(void)
{
    return device.last_number;
}

void sim_end_timeline(struct sim_timeline *timeline)
{
    timeline->next_ended = NULL;
    *(device.first_ended ? &device.last_ended->next_ended : &device.first_ended) = timeline;
    device.last_ended = timeline;
}

static void follow(struct sim_timeline *timeline, const struct sim_clock *clock, uint64_t last_work)
{
    sim_join_clock(&timeline->clock, clock);
    if (last_work > timeline->last_work)
        timeline->last_work = last_work;
}

static void add_call(struct sim_timeline *timeline)
{
    timeline->serial = ++device.serial;
    sim_advance_clock(&timeline->clock, timeline->number, timeline->serial);
    push(BUSY, timeline);
    if (timeline->blocking)
        push(UNJOINED, timeline);
}

/** Adds a call after all that anything in @p timeline has to wait for. */
static void enter(struct sim_timeline *timeline)
{
    if (timeline->blocking)
        follow(timeline, &device.legacy.clock, device.legacy.last_work);
    for (const struct sim_timeline *other; timeline == &device.legacy && (other = pop(UNJOINED));)
        follow(timeline, &other->clock, other->last_work);
    add_call(timeline);
}

void sim_release_work(struct sim_work *work)
{
    if (work && !--work->users)
        free(work);
}

void sim_hold_work(struct sim_work **holder, struct sim_work *work)
{
    if (work)
        work->users++;
    sim_release_work(*holder);
    *holder = work;
}

void sim_begin_work(struct sim_timeline *timeline, struct ww_phrase name,
                    const struct sim_place *place)
{
    enter(timeline);
    timeline->last_work = timeline->serial;
    struct sim_work *work = ww_new(1, sizeof *work);
    *work = (struct sim_work){timeline, timeline->serial, name, *place,
                              .issuer = {sim_issuer.kind, sim_issuer.family, NULL}};
    sim_hold_work(&device.current, work);
}

struct sim_work *sim_current_work(void)
{
    return device.current;
}

/* ---- Marks and waits ---- */

void sim_clear_mark(struct sim_mark *mark)
{
    sim_clear_clock(&mark->clock);
    *mark = (struct sim_mark){0};
}

void sim_set_mark(struct sim_mark *mark, struct sim_timeline *timeline)
{
    enter(timeline);
    const uint64_t first = mark->timeline ? mark->first_serial : timeline->serial;
    if (mark->timeline && mark->timeline != timeline) {
        mark->timeline->replaced.event = first;
        mark->timeline->replaced.serial = mark->serial;
    }
    sim_clear_mark(mark);
    *mark = (struct sim_mark){.timeline = timeline,
                              .serial = timeline->serial,
                              .first_serial = first,
                              .last_work = timeline->last_work,
                              .place = sim_kept_place(sim_host_place())};
    sim_join_clock(&mark->clock, &timeline->clock);
}

static void note_wait(struct sim_timeline *waiter, struct sim_wait_call wait)
{
    if (sim_all_is_finished())
        return;
    wait.serial = ++device.serial;
    wait.place = sim_host_place();
    waiter->last_wait = wait;
}

void sim_wait_for_mark(struct sim_timeline *waiter, const struct sim_mark *mark)
{
    follow(waiter ? waiter : &device.host, &mark->clock, mark->last_work);
    if (waiter && sim_unfinished_mark(mark))
        add_call(waiter);
    note_wait(waiter ? waiter : &device.host, (struct sim_wait_call){.timeline = mark->timeline,
                                                                     .for_event = true,
                                                                     .event = mark->first_serial,
                                                                     .recorded_at = mark->place});
}

void sim_host_waits_for(struct sim_timeline *timeline)
{
    // A wait for a blocking stream is no work in it, and so does not wait for the default stream.
    if (timeline == &device.legacy && device.lists[UNJOINED])
        enter(timeline);
    sim_join_clock(&device.host.clock, &timeline->clock);
    note_wait(&device.host, (struct sim_wait_call){.timeline = timeline});
}

void sim_host_waits_for_work(const struct sim_work *work)
{
    // The work's own clock is not kept, so this takes all of its timeline, which can hide a race.
    sim_join_clock(&device.host.clock, &work->timeline->clock);
}

void sim_host_waits_for_all(void)
{
    for (const struct sim_timeline *timeline; (timeline = pop(BUSY));)
        sim_join_clock(&device.host.clock, &timeline->clock);
    first_not_idle(UNJOINED);
}

void sim_run_host_in(struct sim_timeline *timeline)
{
    if (timeline) {
        enter(timeline);
        timeline->last_work = timeline->serial;
    }
    device.callback_in = timeline;
}

/* ---- Questions ---- */

bool sim_is_in_callback(void)
{
    return device.callback_in;
}

bool sim_is_finished(const struct sim_work *work)
{
    return has_reached(&device.host, work->timeline, work->serial);
}

bool sim_is_before_current_work(const struct sim_work *work)
{
    const struct sim_timeline *own = device.current->timeline;
    return own == work->timeline || has_reached(own, work->timeline, work->serial) ||
           sim_is_finished(work);
}

bool sim_is_before_host_code(const struct sim_work *work)
{
    return sim_is_finished(work) ||
           (device.callback_in && has_reached(device.callback_in, work->timeline, work->serial));
}

bool sim_all_is_finished(void)
{
    return !first_not_idle(BUSY);
}

uint64_t sim_unfinished_in(const struct sim_timeline *timeline)
{
    const struct sim_timeline *other = timeline == &device.legacy ? first_not_idle(UNJOINED) : NULL;
    return other ? other->serial : is_idle(timeline) ? 0 : timeline->serial;
}

uint64_t sim_unfinished_mark(const struct sim_mark *mark)
{
    return !mark->timeline || has_reached(&device.host, mark->timeline, mark->serial)
               ? 0
               : mark->serial;
}

uint64_t sim_last_serial(void)
{
    return device.serial;
}

const struct sim_wait_call *sim_last_wait(const struct sim_timeline *timeline)
{
    return timeline ? &timeline->last_wait : &device.host.last_wait;
}

bool sim_was_replaced(const struct sim_wait_call *wait, const struct sim_work *work)
{
    const struct sim_timeline *timeline = work->timeline;
    return wait->event && wait->event == timeline->replaced.event &&
           work->serial < timeline->replaced.serial && timeline->replaced.serial < wait->serial &&
           wait->timeline != timeline;
}
