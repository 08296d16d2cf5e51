#include "core/host_lock.h"
#include "core/grid.h"
#include "core/memory/variables.h"
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* A recursive mutex would not know its owner again in a child of fork. */
static SIM_PER_CORE bool holds_lock;
/** Whether the lock is held for a call, and not just to check an access of the program's own. */
static SIM_PER_CORE bool is_calling;
static void (*watcher)(bool enters);

static struct {
    void *address;
    size_t bytes;
    char truth[16];
} hidden;

void sim_show_until_next_call(void *address, const void *shown, size_t bytes)
{
    if (bytes > sizeof hidden.truth)
        return;
    hidden.address = address;
    hidden.bytes = bytes;
    memcpy(hidden.truth, address, bytes);
    memcpy(address, shown, bytes);
}

static void show_truth(void)
{
    if (hidden.bytes)
        memcpy(hidden.address, hidden.truth, hidden.bytes);
    hidden.bytes = 0;
}

void sim_watch_host_calls(void (*cross)(bool enters))
{
    __atomic_store_n(&watcher, cross, __ATOMIC_RELAXED);
}

static void tell_watcher(bool enters)
{
    void (*cross)(bool) = __atomic_load_n(&watcher, __ATOMIC_RELAXED);
    if (cross && is_calling)
        cross(enters);
}

bool sim_begin_host_call(bool wait)
{
    if (sim_current || holds_lock)
        return false;
    holds_lock = (wait ? pthread_mutex_lock(&lock) : pthread_mutex_trylock(&lock)) == 0;
    is_calling = wait;
    tell_watcher(true);
    if (!holds_lock)
        return false;
    show_truth();
    sim_enter_variables();
    return true;
}

void sim_end_host_call(const bool *began)
{
    if (!*began)
        return;
    tell_watcher(false);
    holds_lock = false;
    pthread_mutex_unlock(&lock);
}

bool sim_is_in_host_call(void)
{
    return holds_lock;
}
