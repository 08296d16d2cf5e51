#include "tools/estimate/thread_clocks.h"
#include "core/events.h"
#include "core/gpu.h"
#include "core/lookup.h"
#include "core/memory/access.h"
#include "core/steps.h"
#include "tools/compiler/code.h"
#include <math.h>

enum { LINES = 2048, SPANS = 8, LONGEST_BLOCK = 4096 };

struct clock {
    uint64_t launch, block; /* Whose it is, with the rank: a thread's record serves many in turn. */
    unsigned rank, readings;
    double cycles, last_reading;
};

static struct {
    uint64_t serial; /* Of the launch that is being listened to. */
    struct {
        double sum, count;
    } spans[SPANS]; /* Before each of a thread's readings. The last stands for all later ones. */
    struct {
        uintptr_t number;
        const struct sim_thread *fetcher;
        unsigned site;
    } l1[LINES];
} launch;

static struct clock *clock_of(const struct sim_thread *thread)
{
    static SIM_PER_CORE struct sim_lookup clocks;
    struct clock *clock = sim_lookup_item(&clocks, (uintptr_t)thread, sizeof *clock);
    if (clock->launch != sim_grid.serial || clock->block != thread->block->rank ||
        clock->rank != thread->rank)
        *clock = (struct clock){sim_grid.serial, thread->block->rank, .rank = thread->rank};
    return clock;
}

/* ---- Arithmetic ---- */

static double cycles_of(const struct sim_code *code)
{
    const struct sim_gpu *gpu = sim_gpu();
    const struct sim_recipe *recipe = &code->callee->recipe;
    double operations = code->callee->role == SIM_OPERATOR;
    for (const struct sim_primitive *each = code->is.primitives;
         each < code->is.primitives + code->is.count; each++)
        operations += each->type >= SIM_FLOAT_NUMBER && each->code >= SIM_DO_ADD &&
                      each->code <= SIM_DO_DIVIDE;
    // Most pairs of operations are fused.
    return (operations / 2 + recipe->chain) * gpu->arithmetic_latency +
           recipe->instructions[SIM_PIPE_SPECIAL] * gpu->special_latency;
}

static double cycles_of_block(const unsigned char *start)
{
    double cycles = 0;
    struct sim_code *code = sim_code_at(start);
    for (int left = LONGEST_BLOCK; left && code->callee->role != SIM_STEP_HOOK; left--) {
        cycles += cycles_of(code);
        if (code->is.way == SIM_GOES_ON || code->is.way == SIM_CALLS)
            code = sim_code_after(code);
        else if (code->is.way == SIM_JUMPS)
            code = sim_code_at(code->is.target);
        else if (code->is.way == SIM_BRANCHES && sim_is_check(code))
            code = sim_code_at(code->way_past_check);
        else
            return cycles + (code->is.way == SIM_BRANCHES);
    }
    return cycles;
}

static void hear_step(struct sim_call call)
{
    static struct sim_lookup prices;
    struct price {
        bool is_known;
        double cycles;
    } *price = sim_lookup_item(&prices, (uintptr_t)call.pc, sizeof *price);
    if (!price->is_known)
        *price = (struct price){true, cycles_of_block(call.pc)};
    clock_of(sim_current)->cycles += price->cycles;
}

/* ---- Memory and meetings ---- */

/** Lanes run one after another here, and all wait for the line that the first one fetches. */
static bool hits_l1(const struct sim_access *access)
{
    const uintptr_t number = (uintptr_t)(access->region->start + access->offset) / SIM_LINE_BYTES;
    __auto_type line = &launch.l1[number % LINES];
    if (line->number == number)
        return line->site != access->site || line->fetcher == sim_current;
    *line = (__typeof__(*line)){number, sim_current, access->site};
    return false;
}

static void hear_access(const struct sim_access *access)
{
    const struct sim_gpu *gpu = sim_gpu();
    const bool fits_l2 = (double)access->region->bytes < 1024 * gpu->l2_kib * gpu->l2_usable_share;
    clock_of(sim_current)->cycles += access->kind == SIM_WRITE || access->kind == SIM_VOLATILE_WRITE
                                         ? gpu->arithmetic_latency
                                     : access->region->owner ? gpu->shared_latency
                                     : access->kind == SIM_READ && hits_l1(access) ? gpu->l1_latency
                                     : fits_l2                                     ? gpu->l2_latency
                                               : gpu->memory_latency;
}

static void hear_warp_operation(const struct sim_thread *lanes, unsigned present)
{
    double last = 0;
    SIM_EACH_LANE (lane, present)
        last = fmax(last, clock_of(&lanes[lane])->cycles);
    SIM_EACH_LANE (lane, present)
        clock_of(&lanes[lane])->cycles = last + sim_gpu()->shuffle_latency;
}

static void hear_meeting(const struct sim_block *block, unsigned first, unsigned count,
                         bool shuffle)
{
    (void)shuffle;
    double last = 0;
    for (unsigned rank = first; rank < first + count; rank++)
        last = fmax(last, clock_of(&block->threads[rank])->cycles);
    for (unsigned rank = first; rank < first + count; rank++)
        clock_of(&block->threads[rank])->cycles = last + sim_gpu()->barrier_latency;
}

/* ---- Listening, from a launch's first reading on ---- */

static void watch_block(struct sim_block *block)
{
    (void)block;
    sim_grid.watches_steps = true;
    sim_grid.detours |= SIM_CLOCKED;
}

static void stop_watching(void)
{
    sim_grid.watches_steps = false;
    sim_grid.detours &= ~SIM_CLOCKED;
}

static void start_listening(void)
{
    static const struct sim_listener listener = {.begin_block = watch_block,
                                                 .step = hear_step,
                                                 .access = hear_access,
                                                 .warp_operation = hear_warp_operation,
                                                 .meeting = hear_meeting,
                                                 .unchecked_blocks = stop_watching};
    if (launch.serial != sim_grid.serial) {
        memset(&launch, 0, sizeof launch);
        launch.serial = sim_grid.serial;
        sim_subscribe(&listener);
    }
    watch_block(sim_current->block);
    sim_set_alarm(sim_steps());
}

uint64_t sim_read_thread_clock(void)
{
    struct clock *clock = clock_of(sim_current);
    __auto_type span = &launch.spans[clock->readings < SPANS ? clock->readings : SPANS - 1];
    clock->readings++;
    if (sim_is_unchecked() && launch.serial == sim_grid.serial && span->count) {
        clock->cycles += span->sum / span->count;
    } else {
        // As in a launch's estimate, so that a loop which waits for the clock takes that long.
        clock->cycles += sim_gpu()->barrier_latency + sim_gpu()->branch_latency;
        if (!(sim_grid.detours & (SIM_UNCHECKED | SIM_ON_TRIAL | SIM_REHEARSING))) {
            start_listening();
            span->sum += clock->cycles - clock->last_reading;
            span->count++;
        }
    }
    clock->last_reading = clock->cycles;
    return (uint64_t)clock->cycles;
}
