/** @file
 *  The judge holds none of the answer's code and runs no kernel. It reads what happened from the
 *  record. */
#include "role.h"

#include <unistd.h>

/** The linker gives this in place of each of the answer's functions, and of each step of a launch
 *  or a copy. */
long check_stand_in(void)
{
    return 0;
}

bool check_may_read_results(void)
{
    return false;
}

bool check_transfer(void *data, size_t bytes)
{
    return read(RECORD_DESCRIPTOR, data, bytes) == (ssize_t)bytes;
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
    return 1;
}

void check_start(void) {}

void check_start_case(void) {}

void check_findings(void) {}

void check_cuda_failed(const char *error)
{
    (void)error;
}

void check_set_schedule(unsigned long long seed)
{
    (void)seed;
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
