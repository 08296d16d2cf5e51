#include "core/unchecked/workers.h"
#include "core/faults.h"
#include "core/threads/barrier_release.h"
#include "core/threads/block.h"
#include "core/threads/switching.h"
#include "core/threads/taking_turns.h"
#include "core/unchecked/crew.h"
#include "core/worker_lock.h"
#include "platform/signals.h"

enum {
    TURN_STEPS = 1 << 20,
    /* Steps for each thread, after which a block that gives way is taken to be waiting. */
    PATIENT_STEPS = 128,
    HASTY_STEPS = 8,
    ROUNDS_BEFORE_SLEEP = 256
};

static struct sim_crew crew = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                               PTHREAD_COND_INITIALIZER, .workers = NULL};

/* ---- One worker ---- */

/** Returns whether there was a block to start, and room for it. */
static bool start_block(struct sim_worker *self, unsigned resident)
{
    unsigned long rank = crew.next;
    do {
        if (resident >= crew.share || rank >= crew.end)
            return false;
    } while (!__atomic_compare_exchange_n(&crew.next, &rank, rank + 1, true, __ATOMIC_SEQ_CST,
                                          __ATOMIC_SEQ_CST));
    if (!self->slots)
        self->slots = ww_new(sim_grid.slot_count, sizeof *self->slots);
    struct sim_block *block = self->slots;
    while (block->live)
        block++;
    self->slots_used += block == self->slots + self->slots_used;
    sim_prepare_block(block, rank);
    return true;
}

/** Returns whether the block did anything but wait. */
static bool give_turn(struct sim_worker *self, struct sim_block *block, bool has_company)
{
    if (block->barrier.grid_wide && !sim_pass_grid_barrier(block))
        return false;
    const uint32_t changes = sim_core.changes;
    const uint64_t start = sim_steps();
    const uint64_t patience =
        (uint64_t)sim_grid.threads * (has_company ? HASTY_STEPS : PATIENT_STEPS);
    self->running = block;
    self->stuck = sim_run_turn(block, TURN_STEPS, patience);
    sim_free_if_stuck(block);
    sim_stop_being_alone();
    if (!block->live)
        self->finished++;
    return sim_core.changes != changes || block->barrier.grid_wide ||
           sim_steps() - start >= TURN_STEPS;
}

static void note_stuck_thread(struct sim_worker *self)
{
    self->lost_stacks = true;
    if (self->stuck && self->stuck->wait != SIM_EXITED)
        return;
    self->stuck = NULL;
    for (unsigned slot = 0; slot < self->slots_used && !self->stuck; slot++)
        if (self->slots[slot].live)
            self->stuck = self->slots[slot].barrier.waiting.head;
}

static void work(struct sim_worker *self)
{
    if (self->lost_stacks)
        sim_forget_stacks();
    self->lost_stacks = false;
    unsigned resident = 0, idle_rounds = 0;
    while (!sim_is_stopped() && (resident || (resident = start_block(self, 0)))) {
        bool busy = false, finished = false;
        for (unsigned slot = 0; slot < self->slots_used && !sim_is_stopped(); slot++) {
            struct sim_block *block = &self->slots[slot];
            if (!block->live)
                continue;
            busy |= give_turn(self, block, resident > 1);
            finished |= !block->live;
            resident -= !block->live;
        }
        ++*(busy ? &self->busy_turns : &self->idle_turns);
        idle_rounds = busy ? 0 : idle_rounds + 1;
        if (finished || sim_is_stopped())
            continue;
        if (idle_rounds) // Leave the core to whoever is being waited for.
            sim_rest(idle_rounds < ROUNDS_BEFORE_SLEEP ? 0 : 1e-4);
        resident += start_block(self, resident);
    }
    if (sim_is_stopped())
        note_stuck_thread(self);
    else
        self->stuck = NULL;
}

/** Call with the lock held. */
static void work_a_shift(struct sim_worker *self)
{
    self->is_working = true;
    crew.working++;
    pthread_mutex_unlock(&crew.lock);
    work(self);
    pthread_mutex_lock(&crew.lock);
    self->is_working = false;
    if (--crew.working == 0)
        pthread_cond_signal(&crew.worker_left);
}

static void *help(void *worker)
{
    sim_prepare_for_signals();
    pthread_mutex_lock(&crew.lock);
    for (;;) {
        if (crew.is_open && crew.next < crew.end && !sim_is_stopped())
            work_a_shift(worker);
        else
            pthread_cond_wait(&crew.shift_began, &crew.lock);
    }
    return NULL;
}

/* ---- The crew ---- */

static void forget_crew(void)
{
    crew = (struct sim_crew){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                             PTHREAD_COND_INITIALIZER, .workers = NULL};
}

static void hire(void)
{
    const unsigned cores = sim_settings.cores ? sim_settings.cores : sim_usable_cores();
    const size_t bytes = cores * sizeof *crew.workers;
    crew.workers = memset(ww_needed(aligned_alloc(_Alignof(struct sim_worker), bytes)), 0, bytes);
    sim_call_in_copies(forget_crew);
    sim_host_thread watchdog;
    const int error = sim_start_host_thread(&watchdog, sim_watch_workers, &crew);
    if (error)
        sim_give_up("unchecked blocks need threads, and none can be started: %s", strerror(error));
    for (crew.count = 1; crew.count < cores; crew.count++) {
        struct sim_worker *worker = &crew.workers[crew.count];
        if (sim_start_host_thread(&worker->thread, help, worker) != 0)
            break;
    }
}

/** Once the workers have stopped: announces the fault, if it was the watchdog that stopped them. */
static void announce_hang(void)
{
    const struct sim_thread *thread = NULL;
    for (unsigned i = 0; crew.hang && i < crew.count; i++) {
        // One that can run says more than one that waits for it at a barrier.
        const struct sim_thread *stuck = crew.workers[i].stuck;
        if (stuck && (!thread || (thread->wait != SIM_RUNNABLE && stuck->wait == SIM_RUNNABLE)))
            thread = stuck;
    }
    if (thread)
        sim_announce_fault(
            (struct sim_fault){crew.hang == SIM_ENDLESS ? SIM_UNCHECKED_LOOP : SIM_UNCHECKED_WAIT,
                               thread, .call = thread->call});
    crew.hang = SIM_NO_HANG;
}

void sim_run_unchecked(uint64_t end)
{
    pthread_mutex_lock(&crew.lock);
    if (!crew.workers)
        hire();
    SIM_ANNOUNCE(unchecked_blocks, ());
    sim_grid.detours |= SIM_UNCHECKED;
    crew.workers[0].thread = sim_this_host_thread();
    crew.next = sim_grid.started;
    crew.end = end;
    crew.share = (sim_grid.first_slots + crew.count - 1) / crew.count;
    crew.shift++;
    crew.is_open = true;
    for (uint64_t woken = 1; woken < crew.count && woken < end - sim_grid.started; woken++)
        pthread_cond_signal(&crew.shift_began);
    work_a_shift(&crew.workers[0]);
    while (crew.working)
        pthread_cond_wait(&crew.worker_left, &crew.lock);
    crew.is_open = false;
    sim_grid.unchecked += crew.next - sim_grid.started;
    sim_grid.started = crew.next;
    sim_grid.detours &= ~SIM_UNCHECKED;
    announce_hang();
    pthread_mutex_unlock(&crew.lock);
}

void sim_dismiss_workers(void)
{
    for (unsigned i = 0; i < crew.count; i++) {
        struct sim_worker *worker = &crew.workers[i];
        sim_free_slots(worker->slots, worker->slots_used);
        worker->slots = NULL;
        worker->running = NULL;
        worker->stuck = NULL;
        worker->slots_used = 0;
        worker->finished = 0;
    }
}
