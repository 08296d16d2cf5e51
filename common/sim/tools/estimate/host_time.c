#include "tools/estimate/host_time.h"
#include "core/fatal.h"
#include "core/gpu.h"
#include "core/host_lock.h"
#include "platform/clocks.h"
#include <pthread.h>

enum {
    /* Less than this between two readings is only the noise of taking them. */
    SHORTEST_SPAN = 4 * SIM_MICROSECOND,
    LONG_STRETCH = 10000 * SIM_MICROSECOND
};

/** A time by the wall clock and by the processor's, which stands still while the program sleeps. */
struct times {
    sim_time wall, processor;
};

static struct {
    struct times now;
    struct times stretch_began; /**< By this computer's clocks. */
    bool is_in_call;
    /* Since a timer was last read: */
    enum sim_timer last_timer;
    struct times reading, measured;
    bool has_used_gpu;
} host;

/* A clock may be read while another thread's launch holds the host's lock, and waits for this. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct times real_times(void)
{
    const sim_time processor = sim_real_nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    return (struct times){sim_real_nanoseconds(CLOCK_MONOTONIC), processor};
}

/** The host is busy until @p end. A thread that waits for a GPU spins. */
static void work_until(sim_time end)
{
    if (end > host.now.wall)
        host.now = (struct times){end, host.now.processor + end - host.now.wall};
}

/** A measured time is cut to microseconds, so that it cannot change how a later estimate rounds. */
static sim_time whole_microseconds(sim_time time)
{
    return time / SIM_MICROSECOND * SIM_MICROSECOND;
}

/** Ends a stretch of the program's own code. */
static void measure_stretch(void)
{
    if (!host.last_timer || host.is_in_call)
        return;
    const struct times real = real_times();
    const sim_time wall = real.wall - host.stretch_began.wall;
    const sim_time processor = real.processor - host.stretch_began.processor;
    host.measured.wall += wall;
    host.measured.processor += processor;
    const sim_time busy = wall < processor ? wall : processor;
    if (busy >= LONG_STRETCH)
        work_until(host.now.wall + whole_microseconds(busy));
    host.stretch_began = real;
}

static void cross_call(bool enters)
{
    pthread_mutex_lock(&lock);
    measure_stretch();
    host.is_in_call = enters;
    if (!enters)
        host.stretch_began = real_times();
    pthread_mutex_unlock(&lock);
}

static bool reads_host_span(enum sim_timer timer)
{
    if (!host.last_timer || host.has_used_gpu)
        return false;
    // Another thread's launch takes no time until it has been estimated.
    return timer == SIM_EVENT ? host.last_timer == SIM_EVENT
                              : host.last_timer != SIM_EVENT && !host.is_in_call;
}

static void count_host_span(void)
{
    struct times span = {SIM_MICROSECOND, SIM_MICROSECOND};
    if (host.measured.wall >= SHORTEST_SPAN)
        span = (struct times){whole_microseconds(host.measured.wall),
                              whole_microseconds(host.measured.processor)};
    host.now.wall = sim_later(host.now.wall, host.reading.wall + span.wall);
    host.now.processor = sim_later(host.now.processor, host.reading.processor + span.processor);
}

sim_time sim_read_timer(enum sim_timer timer)
{
    pthread_mutex_lock(&lock);
    if (!host.last_timer) {
        host.is_in_call = sim_is_in_host_call();
        sim_watch_host_calls(cross_call);
    }
    measure_stretch();
    if (reads_host_span(timer))
        count_host_span();
    const bool tells_estimate = host.last_timer && host.has_used_gpu && timer != SIM_EVENT;
    const struct times now = host.reading = host.now;
    host.last_timer = timer;
    host.measured = (struct times){0};
    host.has_used_gpu = false;
    if (tells_estimate)
        sim_label_timers();
    host.stretch_began = real_times();
    pthread_mutex_unlock(&lock);
    return timer == SIM_PROCESSOR_CLOCK ? now.processor : now.wall;
}

sim_time sim_host_time(void)
{
    pthread_mutex_lock(&lock);
    const sim_time now = host.now.wall;
    pthread_mutex_unlock(&lock);
    return now;
}

void sim_host_spends(double microseconds)
{
    pthread_mutex_lock(&lock);
    work_until(host.now.wall + sim_from_us(microseconds));
    pthread_mutex_unlock(&lock);
}

void sim_host_serves_gpu(sim_time end)
{
    pthread_mutex_lock(&lock);
    work_until(end);
    host.has_used_gpu = true;
    pthread_mutex_unlock(&lock);
}

sim_time sim_host_falls_asleep(sim_time length)
{
    pthread_mutex_lock(&lock);
    measure_stretch();
    const sim_time end = host.now.wall + length;
    pthread_mutex_unlock(&lock);
    return end;
}

void sim_host_wakes(sim_time time)
{
    pthread_mutex_lock(&lock);
    host.now.wall = sim_later(host.now.wall, time);
    pthread_mutex_unlock(&lock);
}

void sim_label_timers(void)
{
    static bool is_told;
    if (!__atomic_exchange_n(&is_told, true, __ATOMIC_RELAXED))
        sim_remark("simcc: times of GPU work are estimates for the %s. Times of host code are "
                   "measured on this CPU, with checks.\n",
                   sim_gpu()->name);
}
