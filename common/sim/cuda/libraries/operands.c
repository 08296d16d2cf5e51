#include "cuda/libraries/operands.h"
#include "checks/calls/timers.h"
#include "checks/memory/host_access.h"
#include "checks/memory/unwritten.h"
#include "checks/race/footprints.h"
#include "core/gpu.h"
#include "report/findings.h"
#include "tools/cost/cost.h"
#include "tools/estimate/launch_times.h"
#include "tools/profile/units.h"

static struct sim_finding *open_about(enum sim_finding_kind kind, const struct sim_region *region)
{
    struct sim_finding *finding = sim_open_host_finding(kind, SIM_ERROR);
    if (region->guarded)
        sim_note(finding, sim_allocated_at(region), "its %zu bytes were allocated here",
                 region->bytes);
    return finding;
}

static size_t span_of(const struct sim_operand *operand)
{
    size_t span;
    return __builtin_mul_overflow(operand->count - 1, operand->pitch, &span) ||
                   __builtin_add_overflow(span, operand->bytes, &span)
               ? SIZE_MAX
               : span;
}

/** Lines with no gaps between them are one. */
static struct sim_operand joined(struct sim_operand operand)
{
    if (operand.pitch == operand.bytes && span_of(&operand) < SIZE_MAX) {
        operand.bytes *= operand.count;
        operand.count = 1;
    }
    return operand;
}

/** The region that holds all of it, or null after it has said why not. */
static struct sim_region *region_of(const struct sim_operand *operand, const char *verb)
{
    const char *call = sim_current_work()->name.text;
    struct sim_region *region = sim_region_at(operand->start);
    if (sim_check_variables_name(call, operand->start, *verb == 'w') ||
        !sim_check_host_range(ww_phrase("%s's %s", call, operand->name).text, operand->start, 1,
                              true)) {
        sim_sticky_error = cudaErrorIllegalAddress;
        return NULL;
    }
    const size_t left = region->bytes - (size_t)(operand->start - region->start);
    const bool is_aligned = (uintptr_t)operand->start % operand->element_bytes == 0;
    if (span_of(operand) <= left && is_aligned)
        return region;
    struct sim_finding *finding =
        open_about(is_aligned ? SIM_OUT_OF_BOUNDS : SIM_MISALIGNED, region);
    if (is_aligned)
        sim_say(finding, "%s %s %s as %s. That takes %zu bytes, and only %zu are left", call, verb,
                operand->name, operand->shape, span_of(operand), left);
    else
        sim_say(finding, "%s's %s is not aligned to its elements of %zu bytes", call, operand->name,
                operand->element_bytes);
    sim_advise(finding, "%s",
               is_aligned ? operand->advice : "add whole elements to a typed pointer");
    sim_print_findings();
    return NULL;
}

static void check_written(const struct sim_operand *operand, const struct sim_region *region)
{
    const size_t start = (size_t)(operand->start - region->start);
    for (size_t line = 0; line < operand->count && sim_written_bits(region); line++) {
        const size_t from = start + line * operand->pitch, to = from + operand->bytes;
        const size_t first = sim_first_unwritten(region, from, to);
        if (first == to)
            continue;
        struct sim_finding *finding = open_about(SIM_UNINITIALISED, region);
        sim_say(finding, "%s reads %s[%zu], which nothing has written",
                sim_current_work()->name.text, operand->name,
                (first - start) / operand->element_bytes);
        sim_advise(finding,
                   "cudaMalloc does not clear memory: fill what it reads, which is %s. A result "
                   "is read too, unless beta is 0",
                   operand->shape);
        sim_print_findings();
        return;
    }
}

bool sim_library_reads(const struct sim_operand *given)
{
    if (!given->count || !given->bytes)
        return true;
    const struct sim_operand whole = joined(*given), *operand = &whole;
    const struct sim_region *region = region_of(operand, "reads");
    if (!region)
        return false;
    if (!simcc_error_count()) // After an error, results that are missing are no news.
        check_written(operand, region);
    sim_note_rows_footprint(operand->start, operand->bytes, operand->pitch, operand->count,
                            SIM_READ);
    return true;
}

bool sim_library_writes(const struct sim_operand *given)
{
    if (!given->count || !given->bytes)
        return true;
    const struct sim_operand whole = joined(*given), *operand = &whole;
    struct sim_region *region = region_of(operand, "writes");
    if (!region)
        return false;
    sim_note_rows_footprint(operand->start, operand->bytes, operand->pitch, operand->count,
                            SIM_WRITE);
    sim_note_transfer(operand->start, span_of(operand));
    const size_t start = (size_t)(operand->start - region->start);
    for (size_t line = 0; line < operand->count && sim_written_bits(region); line++)
        sim_mark_written(region, start + line * operand->pitch, operand->bytes);
    return true;
}

void sim_library_takes(double microseconds, int launches)
{
    const struct sim_work *work = sim_current_work();
    sim_note_launch();
    if (!sim_estimates_times())
        return;
    sim_time_library(work->timeline, work->name.text, microseconds, launches);
    sim_count_time((unsigned long long)sim_from_us(microseconds));
    if (sim_settings.cost != SIMCC_COST_PRINT)
        return;
    fflush(stdout);
    fprintf(sim_settings.report_stream,
            "Cost of %s: a library's call, which has no counts\n  Estimated for the %s: %s\n\n",
            work->name.text, sim_gpu()->name, sim_time_text(microseconds).text);
}
