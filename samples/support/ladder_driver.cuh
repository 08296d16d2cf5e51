/** @file
 *  How the drivers from lesson 10 on print a ladder: times on a GPU, and on the simulator counts
 *  and estimated times. */
#pragma once
#include "driver.cuh"

/** The times of the rungs so far. */
struct Ladder {
    size_t count;       ///< Of its items.
    const char *rate;   ///< The unit of a rung's amount for each nanosecond.
    const char *larger; ///< The options that give it enough work for the simulator's estimates.
    int rungs;
    struct {
        const char *name;
        size_t amount;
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

/** Starts the table, for @p count of @p what. It suggests the options @p larger if they are few. */
inline Ladder begin_ladder(size_t count, const char *what, const char *rate = "GB/s",
                           const char *larger = on_gpu() ? "--n 256M" : "--n 1M")
{
    say("\nThe ladder, on %zu %s:\n", count, what);
    if (on_gpu() && count < 1 << 24)
        say("  At this size the time is mostly the launch's. Try %s.\n", larger);
    if (!on_gpu())
        say("  %-21s %8s %8s %8s %8s %9s %10s\n", "rung", "launches", "barriers", "requests",
            "sectors", "conflicts", "collisions");
    return {count, rate, larger, 0, {}};
}

/** Calls `run(arguments...)`, and notes what it cost. Its @p amount of work is usually the bytes
 * that it has to read and write. */
template <typename Run, typename... Arguments>
void measure_rung(Ladder *ladder, const char *name, size_t amount, Run run, Arguments... arguments)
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
    ladder->times[ladder->rungs++] = {name, amount, watch.microseconds};
}

/** Prints the times. */
inline void end_ladder(const Ladder *ladder)
{
    if (!on_gpu() && ladder->count < 1 << 20)
        say("Estimated for the %s (too little work: try SIMCC_CHECK=sample, %s):\n",
            simcc_gpu_name(), ladder->larger);
    else if (!on_gpu())
        say("Estimated for the %s:\n", simcc_gpu_name());
    say("  %-21s %14s %10s\n", "rung", "microseconds", ladder->rate);
    for (int rung = 0; rung < ladder->rungs; rung++) {
        const auto time = ladder->times[rung];
        say("  %-21s %14.1f %10.1f\n", time.name, time.microseconds,
            static_cast<double>(time.amount) / time.microseconds / 1000);
    }
}

/** Calls `run(arguments...)` as the run that `--cost` and `--trace` show. Returns false, and says
 *  why, if it needs instructions that the GPU or this build lacks. */
template <typename Run, typename... Arguments>
bool show_rung(const char *name, Run run, Arguments... arguments)
{
    if (option_given("cost"))
        say("The rung \"%s\":\n", name);
    show_begin();
    const cudaError_t error = run(arguments...);
    if (error != cudaErrorNotSupported)
        require_cuda(error, name);
    finish_launch(name);
    show_end();
    if (error == cudaErrorNotSupported)
        say("Skipped \"%s\": it needs a GPU of sm_80 or later, and a build for it.\n", name);
    return error == cudaSuccess;
}
