/** @file
 *  The calls by which a program waits for some time, or until one. simcc sends a .cu file's calls
 *  here. Each really waits, since another thread or process may need that time. */
#include "core/settings.h"
#include "cuda/calls.h"
#include "cuda/timers.h"
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>

sim_time sim_clock_origin(clockid_t clock)
{
    enum { KNOWN_CLOCKS = 16 };
    static sim_time origins[KNOWN_CLOCKS];
    const int number = sim_clock_number(clock);
    sim_time *origin = &origins[number >= 0 && number < KNOWN_CLOCKS ? number : KNOWN_CLOCKS - 1];
    sim_time none = 0;
    if (!__atomic_load_n(origin, __ATOMIC_RELAXED) || origin == &origins[KNOWN_CLOCKS - 1]) {
        const sim_time real = sim_real_nanoseconds(clock);
        if (real < 0)
            return -1;
        // It differs from run to run, since programs seed random numbers with it.
        const sim_time first = (real / SIM_MICROSECOND + 1) * SIM_MICROSECOND;
        __atomic_compare_exchange_n(origin, &none, first, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED);
    }
    return __atomic_load_n(origin, __ATOMIC_RELAXED);
}

static sim_time nanoseconds_in(const struct timespec *time)
{
    const time_t most = INT64_MAX / SIM_SECOND / 2;
    return (time->tv_sec < most ? time->tv_sec : most) * SIM_SECOND + time->tv_nsec;
}

/** A time at which a wait ends: on the estimated time line, and by this computer's clock. */
struct deadline {
    sim_time estimated;
    struct timespec real;
};

static struct deadline deadline_at(clockid_t clock, const struct timespec *time)
{
    if (!sim_timers_tell_estimates())
        return (struct deadline){0, *time};
    const sim_time now = sim_host_falls_asleep(0);
    const sim_time left = sim_later(nanoseconds_in(time) - sim_clock_origin(clock) - now, 0);
    return (struct deadline){now + left, sim_as_timespec(sim_real_nanoseconds(clock) + left)};
}

/** Passes on @p result. */
static int end_wait(struct deadline deadline, int result, bool has_timed_out)
{
    if (has_timed_out)
        sim_host_wakes(deadline.estimated);
    return result;
}

/* ---- Sleeps ---- */

int simcc_timed_clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                                struct timespec *left)
{
    const struct deadline deadline =
        flags & TIMER_ABSTIME
            ? deadline_at(clock, time)
            : (struct deadline){sim_host_falls_asleep(nanoseconds_in(time)), *time};
    if (!(flags & TIMER_ABSTIME))
        sim_note_sleep(nanoseconds_in(time));
    const int error = clock_nanosleep(clock, flags, &deadline.real, left);
    return end_wait(deadline, error, !error);
}

int simcc_timed_nanosleep(const struct timespec *time, struct timespec *left)
{
    const int error = simcc_timed_clock_nanosleep(CLOCK_MONOTONIC, 0, time, left);
    if (error)
        errno = error;
    return error ? -1 : 0;
}

int simcc_timed_usleep(unsigned microseconds)
{
    const struct timespec time = sim_as_timespec((sim_time)microseconds * SIM_MICROSECOND);
    return simcc_timed_nanosleep(&time, NULL);
}

unsigned simcc_timed_sleep(unsigned seconds)
{
    struct timespec time = {seconds, 0};
    return simcc_timed_nanosleep(&time, &time) == 0 ? 0 : (unsigned)time.tv_sec;
}

/* ---- Waits with a time limit, such as std::condition_variable's ---- */

int simcc_timed_pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                       clockid_t clock, const struct timespec *time)
{
    const struct deadline deadline = deadline_at(clock, time);
    const int error = pthread_cond_clockwait(condition, mutex, clock, &deadline.real);
    return end_wait(deadline, error, error == ETIMEDOUT);
}

int simcc_timed_pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                       const struct timespec *time)
{
    // A condition keeps its clock to itself, but the two that it may have are decades apart.
    const bool is_date = nanoseconds_in(time) > sim_real_nanoseconds(CLOCK_REALTIME) / 2;
    return simcc_timed_pthread_cond_clockwait(condition, mutex,
                                              is_date ? CLOCK_REALTIME : CLOCK_MONOTONIC, time);
}

int simcc_timed_pthread_mutex_clocklock(pthread_mutex_t *mutex, clockid_t clock,
                                        const struct timespec *time)
{
    const struct deadline deadline = deadline_at(clock, time);
    const int error = pthread_mutex_clocklock(mutex, clock, &deadline.real);
    return end_wait(deadline, error, error == ETIMEDOUT);
}

int simcc_timed_pthread_mutex_timedlock(pthread_mutex_t *mutex, const struct timespec *time)
{
    return simcc_timed_pthread_mutex_clocklock(mutex, CLOCK_REALTIME, time);
}

int simcc_timed_sem_timedwait(sem_t *semaphore, const struct timespec *time)
{
    const struct deadline deadline = deadline_at(CLOCK_REALTIME, time);
    const int result = sem_timedwait(semaphore, &deadline.real);
    return end_wait(deadline, result, result && errno == ETIMEDOUT);
}
