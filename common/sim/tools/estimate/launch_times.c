#include "tools/estimate/launch_times.h"
#include "core/events.h"
#include "tools/estimate/model.h"

struct sim_launch_time sim_launch_time;

static bool begin_launch(void)
{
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
    sim_launch_time =
        (struct sim_launch_time){estimate.us, estimate.share, work->total.lane_instructions};
}

const struct sim_listener sim_estimate_listener = {.begin_launch = begin_launch,
                                                   .end_launch = end_launch};
