#include "tools/estimate/launch_times.h"
#include "core/events.h"
#include "tools/cost/cost.h"
#include "tools/estimate/host_time.h"
#include "tools/estimate/model.h"

struct sim_launch_time sim_launch_time;

static struct {
    uint64_t before_launch, latest_reading;
} cycles_told;

uint64_t sim_since_first_launch(uint64_t cycles)
{
    uint64_t latest = __atomic_load_n(&cycles_told.latest_reading, __ATOMIC_RELAXED);
    while (latest < cycles &&
           !__atomic_compare_exchange_n(&cycles_told.latest_reading, &latest, cycles, true,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
    return cycles_told.before_launch + cycles;
}

static bool begin_launch(void)
{
    const uint64_t cycles = (uint64_t)(sim_launch_time.us * sim_gpu()->clock_mhz);
    cycles_told.before_launch +=
        cycles > cycles_told.latest_reading ? cycles : cycles_told.latest_reading;
    cycles_told.latest_reading = 0;
    sim_launch_time = (struct sim_launch_time){0};
    if (sim_estimates_times())
        sim_count_work(sim_gpu_caches());
    return sim_estimates_times();
}

static void end_launch(void)
{
    const struct sim_launch_work *work = sim_counted_work();
    if (!work)
        return;
    const struct sim_estimate estimate = sim_estimate_launch(work);
    sim_count_time((unsigned long long)sim_from_us(estimate.us));
    sim_launch_time =
        (struct sim_launch_time){estimate.us, estimate.share, work->total.lane_instructions};
}

const struct sim_listener sim_estimate_listener = {.begin_launch = begin_launch,
                                                   .end_launch = end_launch};
