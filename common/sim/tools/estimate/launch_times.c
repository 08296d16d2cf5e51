#include "tools/estimate/launch_times.h"
#include "core/events.h"

static struct sim_estimate estimate;
static bool is_estimated;

static bool begin_launch(void)
{
    is_estimated = false;
    if (sim_estimates_times())
        sim_count_work(sim_gpu_caches());
    return sim_estimates_times();
}

static void end_launch(void)
{
    const struct sim_launch_work *work = sim_counted_work();
    is_estimated = work;
    if (work)
        estimate = sim_estimate_launch(work);
}

const struct sim_listener sim_estimate_listener = {.begin_launch = begin_launch,
                                                   .end_launch = end_launch};

const struct sim_estimate *sim_launch_estimate(void)
{
    return is_estimated ? &estimate : NULL;
}
