/** @file
 *  An inexact value is known by being equal to the latest one. It is followed only until its thread
 *  rounds or truncates something, or another thread runs. */
#include "checks/arithmetic/truncation.h"
#include "checks/arithmetic/operation_text.h"
#include "report/findings.h"

float simcc_watched_float = INFINITY;
double simcc_watched_double = INFINITY;

static struct {
    const struct sim_thread *thread;
    uint64_t block;
    struct sim_computation function;
    double derived; /**< The latest whole number that was made from its result. */
} inexact;

static bool is_checked(void)
{
    return sim_current && !sim_is_unchecked() && !sim_is_rehearsing();
}

void sim_note_inexact(const struct sim_computation *function)
{
    if (!is_checked())
        return;
    inexact.thread = sim_current;
    inexact.block = sim_current->block->rank;
    inexact.function = *function;
    inexact.derived = function->result;
    if (function->bytes == sizeof(float))
        simcc_watched_float = NAN;
    simcc_watched_double = NAN;
}

static void stop_following(void)
{
    inexact.thread = NULL;
    simcc_watched_double = simcc_watched_float = INFINITY;
}

void sim_forget_inexact(void)
{
    if (is_checked())
        stop_following();
}

static bool is_inexact(double value)
{
    if (!is_checked())
        return false;
    if (inexact.thread != sim_current || inexact.block != sim_current->block->rank)
        stop_following();
    return inexact.thread && (value == inexact.function.result || value == inexact.derived);
}

void sim_follow_inexact(const struct sim_computation *operation)
{
    // Taking away too little, or dividing by it, gives too much, which truncation puts right.
    const bool right_counts = strchr("+*", *operation->name);
    const double tolerance = inexact.function.bytes == sizeof(float) ? 1e-6 : 1e-15;
    const double scale = fmax(fabs(operation->result), fabs(operation->operands[0]));
    if ((is_inexact(operation->operands[0]) ||
         (right_counts && is_inexact(operation->operands[1]))) &&
        fabs(remainder(operation->result, 1)) <= fmin(scale * tolerance, 0.25))
        inexact.derived = operation->result;
}

void sim_check_truncation(double value, struct sim_call call)
{
    if (is_inexact(value) && value > 0) {
        const struct sim_computation *function = &inexact.function;
        struct sim_finding *finding = sim_open_finding(SIM_OVERFLOW, SIM_WARNING, call);
        sim_accuse(finding, "cuts the result of %s down to an integer, which can be one too low",
                   sim_operation_text(function).text);
        sim_advise(finding, "%s",
                   function->operand_count == 1
                       ? "on a GPU, log2(8.0) is 2.9999999999999996: for an integer n, write "
                         "31 - __clz(n)"
                   : function->bytes == sizeof(float)
                       ? "on a GPU, __powf(5, 2) is just below 25, and --use_fast_math turns powf "
                         "into __powf: multiply integers instead"
                       : "on a GPU, pow(2, 11) is 2047.9999999999998: write 1 << d for a power of "
                         "2, and multiply integers for any other");
    }
    sim_forget_inexact();
}

const struct sim_listener sim_truncation_listener = {.end_launch = stop_following,
                                                     .unchecked_blocks = stop_following};
