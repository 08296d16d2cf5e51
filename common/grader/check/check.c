/** @file
 *  The main program of every exercise: seeded data, comparisons and the verdict. */
#include "check.h"
#include "protocol.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SCHEDULES = 3, WARP_SIZE = 32, VALUES_PER_CASE = 1 << 16 };

static unsigned short random_state[3];
static int case_values[VALUES_PER_CASE];
static int case_values_used;

void check_case(const char *format, ...)
{
    case_values_used = 0;
    check_take_cost();
    va_list arguments;
    va_start(arguments, format);
    fputs("\n" CASE_PREFIX, stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void check_fail(const char *kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "\n" FAILURE_PREFIX "%s: ", kind);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

int check_random(int low, int high)
{
    // POSIX fixes this generator, so a seed gives the same data on every machine.
    return low + (int)(erand48(random_state) * ((double)high - low + 1));
}

int *check_values(int count)
{
    if (count > VALUES_PER_CASE - case_values_used)
        check_fail("driver", "a case may use only %d host values", VALUES_PER_CASE);
    int *values = case_values + case_values_used;
    case_values_used += count;
    return memset(values, 0, count * sizeof *values);
}

int *check_random_values(int count, int low, int high)
{
    int *values = check_values(count);
    for (int i = 0; i < count; ++i)
        values[i] = check_random(low, high);
    return values;
}

void check_threads(const int *got, const int *expected, int threads, int items)
{
    for (int i = 0; i < threads * items; ++i) {
        if (got[i] == expected[i])
            continue;
        const int thread = i / items;
        char item[32] = "";
        if (items > 1)
            snprintf(item, sizeof item, " in items[%d]", i % items);
        check_fail("wrong-value", "thread %d (warp %d, lane %d) has %d%s, but should have %d",
                   thread, thread / WARP_SIZE, thread % WARP_SIZE, got[i], item, expected[i]);
    }
}

void check_array(const char *name, const int *got, const int *expected, int count)
{
    for (int i = 0; i < count; ++i) {
        if (got[i] == expected[i])
            continue;
        if (got[i] == CHECK_UNWRITTEN)
            check_fail("wrong-value", "%s[%d] was never written, and should be %d", name, i,
                       expected[i]);
        check_fail("wrong-value", "%s[%d] is %d, but should be %d", name, i, got[i], expected[i]);
    }
}

void check_budget(const char *what, unsigned long long used, unsigned long long limit)
{
    if (check_is_simulated() && used > limit)
        check_fail("over-budget", "%s: %llu, but the budget is %llu", what, used, limit);
}

int main(void)
{
    char request[128] = "";
    if (!fgets(request, sizeof request, stdin))
        check_fail("driver", "this program is run by `make grade`");
    char *secret;
    const unsigned long long seed = strtoull(request, &secret, 10);
    // Standard input is a pipe, so once it is read the answer cannot read it again.
    const unsigned long long mixed = (seed + 1) * 0x9e3779b97f4a7c15ULL;
    for (int i = 0; i < 3; ++i)
        random_state[i] = (unsigned short)(mixed >> (16 * (i + 1)));

    // What an answer prints just before it crashes is what its author most wants to see.
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int schedule = 0; schedule < SCHEDULES; ++schedule) {
        check_set_schedule(check_random(1, 999999));
        check_exercise();
        check_findings();
    }
    return write(VERDICT_DESCRIPTOR, secret + 1, SECRET_LENGTH) != SECRET_LENGTH;
}
