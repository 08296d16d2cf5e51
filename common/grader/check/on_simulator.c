/** @file
 *  The runner's side of the checks: it asks the simulator, and writes the record. The linker sends
 *  every launch through this file. */
#include "log.h"
#include "role.h"
#include "simcc/core.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_INPUTS = 32, MOST_SKIPPED_LAUNCHES = 10000 };

static struct {
    struct {
        const char *start;
        size_t bytes;
    } inputs[MOST_INPUTS];
    int input_count;
    size_t largest_input, taken_to_host;
    bool has_launched;
} watch;

void check_start(void)
{
    simcc_set_real_timers(true);
    simcc_set_cost(check_was_asked(REQUEST_COUNT) ? SIMCC_COST_COUNT : SIMCC_COST_OFF);
}

void check_start_case(void)
{
    simcc_take_cost();
    memset(&watch, 0, sizeof watch);
    check_watch_copies(false);
}

static void log_line(const char *file, int line, const struct simcc_cost *cost)
{
    const union check_counts spent = {*cost};
    char counts[CHECK_COUNTS * 21 + 1], *end = counts;
    for (size_t i = 0; i < CHECK_COUNTS; ++i)
        end += sprintf(end, " %llu", spent.counts[i]);
    check_log(LOG_LINE "%d%s %s", line, counts, file);
}

void check_begin_focus(void)
{
    if (check_was_asked(REQUEST_PAGE))
        simcc_set_html(PAGE_FILE);
    if (check_was_asked(REQUEST_LINES))
        simcc_set_line_watcher(log_line);
    if (check_was_asked(REQUEST_TABLES)) {
        simcc_set_cost_file(getenv(ANSWER_VARIABLE));
        FILE *tables = fopen(TABLES_FILE, "w");
        if (!tables)
            exit(EXIT_FAILURE);
        setbuf(tables, NULL); // The answer may crash later.
        simcc_set_report_stream(tables);
        simcc_set_cost(SIMCC_COST_PRINT);
    }
}

void check_findings(void)
{
    // The finding is in the log already.
    if (simcc_error_count() > 0 && !check_was_asked(REQUEST_NO_KERNELS))
        exit(EXIT_FAILURE);
}

void check_cuda_failed(const char *error)
{
    check_fail("cuda-error", "%s", error);
}

struct simcc_cost check_counted(void)
{
    return simcc_take_cost();
}

struct simcc_span check_timed(void)
{
    return simcc_take_span();
}

void check_use_all_sms(void)
{
    simcc_use_all_sms(true);
}

int check_is_simulated(void)
{
    return 1;
}

void check_set_schedule(unsigned long long seed)
{
    simcc_set_seed(seed);
}

bool check_may_read_results(void)
{
    return true;
}

bool check_transfer(void *data, size_t bytes)
{
    return write(RECORD_DESCRIPTOR, data, bytes) == (ssize_t)bytes;
}

/* ---- Results that come from the host ---- */

void check_uploaded(const void *device, size_t bytes)
{
    if (watch.input_count == MOST_INPUTS)
        return;
    watch.inputs[watch.input_count].start = device;
    watch.inputs[watch.input_count++].bytes = bytes;
    if (bytes > watch.largest_input)
        watch.largest_input = bytes;
}

static bool is_input(const char *address)
{
    for (int i = 0; i < watch.input_count; ++i)
        if ((size_t)address - (size_t)watch.inputs[i].start < watch.inputs[i].bytes)
            return true;
    return false;
}

static bool is_on_device(const void *address)
{
    const enum simcc_space space = simcc_locate(address, NULL, NULL);
    return space == SIMCC_GLOBAL || space == SIMCC_CONSTANT;
}

/** A right answer may copy its input to the host to print it, and may clear an array by a copy. */
static void watch_copy(const void *to, const void *source, size_t bytes)
{
    const char *from = source;
    if (is_input(from) && !is_on_device(to))
        watch.taken_to_host += bytes;
    if (2 * watch.taken_to_host > watch.largest_input && is_on_device(to) && !is_on_device(from) &&
        (from[0] != 0 || memcmp(from, from + 1, bytes - 1) != 0))
        check_fail("wrong-method", "the input is copied to the host, and values are copied back: "
                                   "compute the results in a kernel");
}

void check_watch_copies(bool on)
{
    simcc_set_copy_watcher(on ? watch_copy : NULL);
    watch.taken_to_host = 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(simcc_launch) __real_simcc_launch, __wrap_simcc_launch;

int __wrap_simcc_launch(const struct simcc_launch *launch)
{
    static int skipped;
    if (!watch.has_launched)
        check_log(LOG_LAUNCH "%.0f", (double)launch->grid.x * launch->grid.y * launch->grid.z *
                                         launch->block.x * launch->block.y * launch->block.z);
    watch.has_launched = true;
    if (!check_was_asked(REQUEST_NO_KERNELS))
        return __real_simcc_launch(launch);
    // A right answer may launch until a kernel says that it is done.
    if (++skipped > MOST_SKIPPED_LAUNCHES)
        exit(EXIT_FAILURE);
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
