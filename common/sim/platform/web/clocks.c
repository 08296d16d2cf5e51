#include "platform/clocks.h"

int64_t sim_real_nanoseconds(clockid_t clock)
{
    struct timespec time;
    return clock_gettime(clock, &time) == 0 ? time.tv_sec * 1000000000 + time.tv_nsec : -1;
}

bool sim_is_processor_clock(clockid_t clock)
{
    (void)clock;
    return false;
}

int sim_clock_number(clockid_t clock)
{
    return clock == CLOCK_MONOTONIC;
}
