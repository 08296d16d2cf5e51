/** @file
 *  The main program of every exercise: it runs the driver, case by case. */
#include "cases.h"
#include "log.h"
#include "request.h"
#include "role.h"
#include "test_data.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#pragma weak check_private_cases

enum { MOST_POINTS = 10000 };

static struct {
    bool needs_kernel, compared, differed;
} this_case;

static int case_count;

static bool is_in_focus(void)
{
    return case_count > 0 && case_count == check_request.focus;
}

static void end_case(void)
{
    if (check_was_asked(REQUEST_NO_KERNELS) && this_case.needs_kernel && this_case.compared &&
        !this_case.differed)
        check_log(LOG_NO_KERNEL);
    memset(&this_case, 0, sizeof this_case);
    check_findings();
    if (is_in_focus())
        exit(EXIT_SUCCESS);
}

void check_case(const char *format, ...)
{
    end_case();
    check_start_case();
    ++case_count;
    fflush(stdout);
    struct stat findings = {0};
    stat(FINDINGS_FILE, &findings);
    char heading[64];
    snprintf(heading, sizeof heading, LOG_CASE "%lld %lld ",
             (long long)lseek(STDOUT_FILENO, 0, SEEK_CUR), (long long)findings.st_size);
    va_list arguments;
    va_start(arguments, format);
    check_log_list(heading, format, arguments);
    va_end(arguments);
    if (is_in_focus())
        check_begin_focus();
}

/** Each part has data of its own, which is the same whichever parts are left out. */
static void seed_data(void)
{
    static unsigned long long parts;
    const int round = check_round() + (check_was_asked(REQUEST_PRIVATE) ? CHECK_ROUNDS : 0);
    check_seed_data(check_request.seed + parts, round + parts * 2 * CHECK_ROUNDS);
    ++parts;
}

int check_points(double points, const char *name)
{
    end_case();
    if (!(points > 0 && points <= MOST_POINTS) || !*name || strlen(name) >= PART_NAME_BYTES ||
        strchr(name, '\n'))
        check_fail("driver",
                   "check_points() needs points above 0 and up to %d, and a name of 1 to %d bytes "
                   "on one line",
                   MOST_POINTS, PART_NAME_BYTES - 1);
    check_log(LOG_PART "%.10g %s", points, name);
    check_case("%s", name);
    seed_data();
    return !check_has_failed(name);
}

void check_needs_kernel(void)
{
    check_log(LOG_NEEDS_KERNEL);
    this_case.needs_kernel = true;
    check_watch_copies(true);
}

bool check_must_fail(bool matched)
{
    this_case.compared = true;
    this_case.differed |= !matched;
    return !matched && !check_was_asked(REQUEST_NO_KERNELS);
}

void check_observe(void *data, size_t bytes)
{
    check_watch_copies(false);
    check_findings();
    size_t recorded = bytes;
    if (!check_transfer(&recorded, sizeof recorded) || recorded != bytes ||
        !check_transfer(data, bytes))
        exit(EXIT_FAILURE);
}

struct simcc_cost check_take_cost(void)
{
    union check_counts taken = {check_counted()};
    check_observe(&taken, sizeof taken);
    for (size_t i = 0; i < CHECK_COUNTS && is_in_focus(); ++i) {
        const unsigned long long less = check_request.less.counts[i];
        taken.counts[i] -= less < taken.counts[i] ? less : taken.counts[i];
    }
    return taken.cost;
}

struct simcc_span check_take_span(void)
{
    struct simcc_span span = check_timed();
    check_observe(&span, sizeof span);
    return span;
}

int main(void)
{
    if (!check_read_request() || !check_open_log()) {
        fputs("This program is run by the grader.\n", stderr);
        return EXIT_FAILURE;
    }
    seed_data();

    // What an answer prints just before it crashes is what its author most wants to see.
    setvbuf(stdout, NULL, _IOLBF, 0);
    check_start();
    if (!check_was_asked(REQUEST_PRIVATE))
        check_exercise();
    else if (check_private_cases)
        check_private_cases();
    else
        check_fail("driver", "the private file does not define check_private_cases()");
    end_case();
    check_log(LOG_DONE);
    return EXIT_SUCCESS;
}
