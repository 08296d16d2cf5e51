/** @file
 *  How the drivers from lesson 10 on print a ladder: times on a GPU, and on the simulator counts
 *  and estimated times. */
#pragma once
#include "driver.cuh"

/** The times of the rungs so far. */
struct Ladder {
    size_t count; ///< Of its items.
    int rungs;
    struct {
        const char *name;
        size_t bytes;
        double microseconds;
    } times[16];
};

/** How many items a ladder climbs on, when the main run has @p count. A GPU needs many before the
 *  rungs differ, and the simulator's counts need few. */
inline size_t ladder_count(size_t count)
{
    if (!option_given("n"))
        return on_gpu() ? 1 << 20 : 20000;
    const size_t most = on_gpu() ? 1 << 28 : simcc_checks_all() ? 1 << 20 : 1 << 24;
    return count < most ? count : most;
}

/** Starts the table, for @p count of @p what. */
inline Ladder begin_ladder(size_t count, const char *what)
{
    const bool small = on_gpu() && count < 1 << 24;
    say("\nThe ladder, on %zu %s%s:\n", count, what,
        small ? " (mostly launch time; try --n 256M)" : "");
    if (!on_gpu())
        say("  %-21s %8s %8s %8s %8s %9s %10s\n", "rung", "launches", "barriers", "requests",
            "sectors", "conflicts", "collisions");
    return {count, 0, {}};
}

/** Calls `run(arguments...)`, which has @p bytes to read and write, and notes what it cost. */
template <typename Run, typename... Arguments>
void measure_rung(Ladder *ladder, const char *name, size_t bytes, Run run, Arguments... arguments)
{
    count_begin();
    require_cuda(run(arguments...), name);
    finish_launch(name);
    const simcc_cost cost = count_end();
    stopwatch watch;
    while (stopwatch_lap(&watch))
        require_cuda(run(arguments...), name);

    if (!on_gpu()) {
        say("  %-21s %8llu %8llu %8llu %8llu %9llu %10llu\n", name, cost.launches,
            cost.block_barriers, cost.global_requests, cost.global_sectors, cost.bank_conflicts,
            cost.atomic_collisions);
        estimate_begin();
        require_cuda(run(arguments...), name);
        finish_launch(name);
        watch.microseconds = estimate_end();
    }
    ladder->times[ladder->rungs++] = {name, bytes, watch.microseconds};
}

/** Prints the times. */
inline void end_ladder(const Ladder *ladder)
{
    if (!on_gpu())
        say("Estimated for the %s%s:\n", simcc_gpu_name(),
            ladder->count < 1 << 20 ? " (mostly launch time; try SIMCC_CHECK=sample and --n 1M)"
                                    : "");
    say("  %-21s %14s %10s\n", "rung", "microseconds", "GB/s");
    for (int rung = 0; rung < ladder->rungs; rung++) {
        const auto time = ladder->times[rung];
        say("  %-21s %14.1f %10.1f\n", time.name, time.microseconds,
            static_cast<double>(time.bytes) / time.microseconds / 1000);
    }
}
