/** @file
 *  A GPU finds no faults, takes no counts and picks its own schedule: only values are checked.
 *  The run changes no mark, so it has no judge and leaves no record. */
#include "role.h"

void check_start(void) {}

void check_start_case(void) {}

void check_findings(void) {}

void check_cuda_failed(const char *error)
{
    check_fail("cuda-error", "%s", error);
}

struct simcc_cost check_counted(void)
{
    return (struct simcc_cost){0};
}

struct simcc_span check_timed(void)
{
    return (struct simcc_span){0};
}

void check_use_all_sms(void) {}

int check_is_simulated(void)
{
    return 0;
}

void check_set_schedule(unsigned long long seed)
{
    (void)seed;
}

bool check_may_read_results(void)
{
    return true;
}

bool check_transfer(void *data, size_t bytes)
{
    (void)data, (void)bytes;
    return true;
}

void check_uploaded(const void *device, size_t bytes)
{
    (void)device, (void)bytes;
}

void check_watch_copies(bool on)
{
    (void)on;
}

void check_begin_focus(void) {}
