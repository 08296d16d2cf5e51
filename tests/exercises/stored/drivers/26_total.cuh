// It looks at what a host function returns, and calls the simulator and the C library itself.
#include "driver.cuh"

static int total(const int *values, int count);

void check_exercise(void)
{
    check_case("%s", getenv("PATH") ? "some values" : "no path");
    const int *values = check_random_values(50, 1, 99);
    int got = total(driver::upload(values, 50), 50);
    for (int i = 0; i < 50; ++i)
        got -= values[i];
    if (got != 0)
        check_fail("wrong-value", "the total is off by %d", got);
    check_budget("launches", simcc_take_cost().launches, 1);
}
