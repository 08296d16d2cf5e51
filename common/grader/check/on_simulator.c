/** @file
 *  The checks that ask the simulator. */
#include "check.h"

#include <stdlib.h>

void check_findings(void)
{
    // The simulator has already printed the finding.
    if (simcc_error_count() > 0)
        exit(EXIT_FAILURE);
}

struct simcc_cost check_take_cost(void)
{
    return simcc_take_cost();
}

int check_is_simulated(void)
{
    return 1;
}

void check_set_schedule(unsigned long long seed)
{
    simcc_set_seed(seed);
    simcc_set_cost(SIMCC_COST_COUNT);
}
