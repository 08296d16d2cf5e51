#include "cuda/repeats.h"
#include "checks/race/footprints.h"
#include "core/blocks/sampling.h"
#include "core/blocks/scheduler.h"
#include "core/lookup.h"
#include "core/settings.h"
#include "core/steps.h"
#include "platform/threads.h"
#include "tools/estimate/launch_times.h"
#include "tools/repeats/images.h"

/** All that tells one launch from another, but for its arguments. */
struct shape {
    const void *kernel;
    struct simcc_dim grid, block;
    uint64_t shared_bytes, cooperative, seed, argument_bytes;
};

/** What a launch did, from one state of memory. */
struct result {
    struct shape shape;
    void *arguments;
    sim_state before, after;
    bool uses_host_memory;
    struct sim_trail *trail;
    struct sim_launch_time time;
    uint64_t work, unchecked_blocks;
};

/** How often something has come up. Another with the same slot takes its place. */
struct sighting {
    uint64_t key;
    uint32_t count, next_try;
};

enum { SIGHTINGS = 1024 };

static struct {
    struct sighting launches[SIGHTINGS], states[SIGHTINGS];
    struct sim_lookup results;
    /** The launch before this one and the transfers since, which decide what L2 holds. */
    uint64_t lead_up;
    uint64_t region_changes, skipped;
    /* In bytes that could be compared in the same time: */
    uint64_t work, largest_work, saved_work, spent_on_glances;
} history;

/* ---- What looking may cost ---- */

/** Of the launch that has just run. It is a count, so that the host's speed changes nothing. */
static uint64_t work_done(uint64_t steps)
{
    enum { PER_LAUNCH = 100000, PER_STEP = 16, PER_THREAD = 32 };
    return PER_LAUNCH + PER_STEP * steps + PER_THREAD * sim_grid.unchecked * sim_grid.threads +
           (uint64_t)sim_launch_time.lane_instructions;
}

/** The most that glances may have cost by now, and likewise images. A program with timers probably
 *  repeats launches, so more may be risked on it. */
static uint64_t allowance(void)
{
    const uint64_t risk = sim_timers_tell_estimates() ? 16 * history.largest_work : 0;
    return history.work / 16 + history.saved_work + risk;
}

/* ---- Results ---- */

static struct shape shape_of(const struct simcc_launch *launch)
{
    return (struct shape){launch->kernel,
                          launch->grid,
                          launch->block,
                          launch->shared_bytes,
                          (uint64_t)launch->cooperative,
                          sim_settings.seed,
                          launch->argument_bytes};
}

static uint64_t mix_bytes(uint64_t key, const void *bytes, size_t count)
{
    for (size_t at = 0; at < count; at += sizeof key) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at,
               count - at < sizeof word ? count - at : sizeof word);
        key = sim_mix(key, word);
    }
    return key;
}

static void free_result(void *item)
{
    struct result *result = item;
    if (!result)
        return;
    free(result->arguments);
    free(result->before);
    free(result->after);
    sim_free_trail(result->trail);
    free(result);
}

static void forget_results(void)
{
    sim_lookup_clear(&history.results, free_result);
    sim_forget_images();
}

/** Returns whether there has been an allocation or a free. */
static bool forget_if_regions_changed(void)
{
    if (history.region_changes == sim_region_changes)
        return false;
    history.region_changes = sim_region_changes;
    forget_results();
    return true;
}

/** Another thread of the host could change such memory while the kernel runs, or wait for it. */
static bool is_alone_with(const struct result *result)
{
    return !result->uses_host_memory || !sim_program_has_threads();
}

static bool applies(const struct result *result, const struct shape *shape)
{
    return memcmp(&result->shape, shape, sizeof *shape) == 0 &&
           memcmp(result->arguments, sim_grid.launch->argument_values, shape->argument_bytes) ==
               0 &&
           is_alone_with(result) && sim_is_in_state(result->before, result->uses_host_memory);
}

static void repeat(const struct result *result)
{
    sim_change_state(result->before, result->after);
    sim_follow_trail(result->trail);
    sim_launch_time = result->time;
    sim_count_repeat(result->unchecked_blocks);
    history.saved_work += result->work;
    history.skipped++;
}

unsigned long long simcc_take_skipped(void)
{
    const uint64_t skipped = history.skipped;
    history.skipped = 0;
    return skipped;
}

/* ---- Running ---- */

/** Returns how much work it was. */
static uint64_t run(void)
{
    const uint64_t steps = sim_steps();
    sim_run_grid();
    sim_note_changes();
    // Cores share out unchecked blocks by chance, so those blocks' steps must not count.
    const uint64_t work = work_done(sim_grid.unchecked ? 0 : sim_steps() - steps);
    history.work += work;
    history.largest_work = work > history.largest_work ? work : history.largest_work;
    return work;
}

/** Unchecked blocks get away with that, and no image holds what they find there. */
static bool is_given_plain_host_memory(const struct simcc_launch *launch)
{
    for (int i = 0; i < launch->parameter_count; i++) {
        const void *pointer = (const void *)launch->parameters[i].pointer;
        size_t distance;
        if (pointer && (!sim_region_near(pointer, &distance) || distance > 0))
            return true;
    }
    return false;
}

static void run_and_keep(uint64_t key, const struct shape *shape)
{
    const void *arguments = sim_grid.launch->argument_values;
    const bool had_threads = sim_program_has_threads();
    const int errors = simcc_error_count();
    struct result *result = ww_new(1, sizeof *result);
    result->before = sim_take_state();
    sim_begin_trail();
    result->work = run();
    result->trail = sim_end_trail();
    if (forget_if_regions_changed() || sim_grid.has_effects || sim_grid.stopped ||
        simcc_error_count() != errors || is_given_plain_host_memory(sim_grid.launch)) {
        free_result(result);
        return;
    }
    result->shape = *shape;
    result->arguments =
        memcpy(ww_new(shape->argument_bytes + 1, 1), arguments, shape->argument_bytes);
    result->after = sim_take_state();
    result->uses_host_memory =
        sim_uses_host_memory(arguments, shape->argument_bytes, result->before, result->after);
    result->unchecked_blocks = sim_grid.unchecked;
    result->time = sim_launch_time;
    free_result(sim_lookup_remove(&history.results, key));
    if (result->uses_host_memory && had_threads)
        free_result(result);
    else
        sim_lookup_put(&history.results, key, result);
}

static struct sighting *sight(struct sighting *table, uint64_t key)
{
    struct sighting *sighting = &table[key % SIGHTINGS];
    if (sighting->key != key)
        *sighting = (struct sighting){key, .next_try = 2};
    sighting->count++;
    return sighting;
}

/** Each try that comes to nothing makes the wait for the next one longer. */
static bool is_worth_keeping(struct sighting *state)
{
    if (state->count < state->next_try || sim_bytes_imaged + sim_state_price() > allowance())
        return false;
    state->next_try = 2 * state->count - 1;
    if (!sim_has_room_for_images())
        forget_results();
    return sim_has_room_for_images();
}

/** Real timers must time a real run, and these tools describe one. */
static bool must_run(void)
{
    return sim_settings.has_real_timers || sim_settings.cost || sim_settings.trace ||
           sim_settings.svg_path;
}

void sim_run_or_repeat(void)
{
    const struct shape shape = shape_of(sim_grid.launch);
    const uint64_t launch = mix_bytes(mix_bytes(0, &shape, sizeof shape),
                                      sim_grid.launch->argument_values, shape.argument_bytes);
    const uint64_t lead_up = history.lead_up;
    history.lead_up = launch;
    forget_if_regions_changed();
    if (must_run() || sight(history.launches, launch)->count == 1 ||
        history.spent_on_glances > allowance() || sim_samples_new_blocks()) {
        run();
        return;
    }
    const uint64_t key =
        sim_mix(sim_mix(launch, lead_up), sim_glance_at_memory(&history.spent_on_glances));
    struct sighting *state = sight(history.states, key);
    const struct result *result = sim_lookup_get(&history.results, key);
    if (result && sim_bytes_imaged <= allowance() + result->work && applies(result, &shape)) {
        state->count = state->next_try = 2;
        repeat(result);
    } else if (is_worth_keeping(state)) {
        run_and_keep(key, &shape);
    } else {
        free_result(sim_lookup_remove(&history.results, key));
        run();
    }
}

void sim_note_write(const void *address)
{
    forget_if_regions_changed();
    sim_note_change(address);
}

void sim_note_transfer(const void *to, size_t bytes)
{
    history.lead_up = sim_mix(sim_mix(history.lead_up, (uintptr_t)to), bytes);
    sim_note_write(to);
}
