#include "core/worker_lock.h"
#include "core/grid.h"
#include "core/stopping.h"
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool holds_lock;

bool sim_begin_alone(void)
{
    if (sim_current)
        __atomic_store_n(&sim_grid.has_effects, true, __ATOMIC_RELAXED);
    if (!sim_is_unchecked() || holds_lock)
        return false;
    holds_lock = true;
    pthread_mutex_lock(&lock);
    if (sim_current && sim_is_stopped()) // Only the first of several faults is told.
        sim_stop_grid(cudaSuccess);
    return true;
}

void sim_end_alone(const bool *began)
{
    if (*began)
        sim_stop_being_alone();
}

bool sim_is_alone(void)
{
    return holds_lock;
}

void sim_stop_being_alone(void)
{
    if (holds_lock)
        pthread_mutex_unlock(&lock);
    holds_lock = false;
}
