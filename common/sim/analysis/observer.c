#include "analysis/observer.h"
#include "analysis/cost.h"
#include "analysis/trace.h"

static const struct sim_observer *const all_observers[] = {&sim_trace_observer, &sim_cost_observer,
                                                           NULL};

const struct sim_observer *sim_watching[sizeof all_observers / sizeof all_observers[0]];
bool sim_watching_steps;

void sim_begin_observers(void)
{
    const struct sim_observer **next = sim_watching;
    sim_watching_steps = false;
    for (const struct sim_observer *const *observer = all_observers; *observer; observer++) {
        if (!(*observer)->begin_launch())
            continue;
        *next++ = *observer;
        sim_watching_steps |= (*observer)->step != NULL;
    }
    *next = NULL;
}
