/** @file
 *  A GPU finds no faults, takes no counts and picks its own schedule: only values are checked. */
#include "check.h"

void check_findings(void) {}

struct simcc_cost check_take_cost(void)
{
    return (struct simcc_cost){0};
}

int check_is_simulated(void)
{
    return 0;
}

void check_set_schedule(unsigned long long seed)
{
    (void)seed;
}
