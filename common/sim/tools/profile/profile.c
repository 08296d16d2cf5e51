/** @file
 *  Makes each launch's profile, prints it after the counts, and keeps it for the end of the run. */
#include "tools/profile/profile.h"
#include "base/files.h"
#include "core/events.h"
#include "core/lookup.h"
#include "report/listing.h"
#include "report/writers.h"
#include "tools/cost/cost.h"
#include "tools/cost/cost_table.h"
#include "tools/profile/time_line.h"
#include <errno.h>
#include <math.h>

static struct {
    struct sim_profile *profiles;
    size_t count, capacity;
    struct sim_lookup numbers; /* From 1. */
} kept;

/* ---- One launch ---- */

static enum sim_limit next_limit(const struct sim_estimate *estimate)
{
    enum sim_limit next = estimate->limit ? 0 : 1;
    for (enum sim_limit limit = 0; limit < SIM_LIMIT_COUNT; limit++)
        if (limit != estimate->limit && estimate->limit_us[limit] > estimate->limit_us[next])
            next = limit;
    return next;
}

static int compare_shares(const void *first, const void *second)
{
    const struct sim_costly_line *a = first, *b = second;
    return a->share != b->share ? (a->share < b->share ? 1 : -1) : a->line.number - b->line.number;
}

static void find_costly_lines(struct sim_profile *profile, const struct sim_launch_work *work)
{
    struct sim_costly_line *lines = ww_new(work->line_count + 1, sizeof *lines);
    double sum = 0;
    for (size_t i = 0; i < work->line_count; i++) {
        lines[i].line = work->lines[i].line;
        sum += lines[i].share =
            sim_estimate_part(work, &work->lines[i].work, profile->limit_of_lines);
    }
    qsort(lines, work->line_count, sizeof *lines, compare_shares);
    for (size_t i = 0; i < work->line_count && profile->line_count < SIM_COSTLY_LINES; i++)
        if (lines[i].line.file && sim_lists_cost_of(lines[i].line) && lines[i].share > sum / 20)
            profile->lines[profile->line_count++] =
                (struct sim_costly_line){lines[i].line, lines[i].share / sum};
    free(lines);
}

static struct sim_profile profile_of(const struct sim_launch_work *work)
{
    const struct sim_gpu_work *total = &work->total;
    struct sim_profile profile = {
        .kernel = sim_grid.launch->name,
        .function = (uintptr_t)sim_grid.launch->kernel,
        .blocks = work->blocks,
        .launches = 1,
        .threads = work->threads,
        .estimate = sim_estimate_launch(work),
        .flops = total->flops,
        .double_flops = total->double_flops,
        .tensor_flops = total->tensor_flops,
        .memory_bytes =
            SIM_SECTOR_BYTES * (total->loads.memory_sectors + total->stores.memory_sectors),
        .l2_bytes = SIM_SECTOR_BYTES * (total->loads.l2_sectors + total->stores.l2_sectors)};
    profile.next_limit = next_limit(&profile.estimate);
    profile.limit_of_lines =
        profile.estimate.limit == SIM_LIMIT_STARTS ? profile.next_limit : profile.estimate.limit;
    find_costly_lines(&profile, work);
    profile.advice = sim_advice_on(&profile, work);
    return profile;
}

static void keep(const struct sim_profile *profile)
{
    const uint64_t shape = sim_mix(profile->blocks, profile->threads);
    const uint64_t key =
        sim_mix(sim_mix(profile->function, shape), (uint64_t)llround(1e3 * profile->estimate.us));
    size_t *number = sim_lookup_item(&kept.numbers, key, sizeof *number);
    if (*number) {
        kept.profiles[*number - 1].launches++;
        return;
    }
    WW_PUSH(kept.profiles, kept.count, kept.capacity, *profile);
    *number = kept.count;
    kept.profiles[kept.count - 1].kernel = ww_format("%s", profile->kernel);
}

static void print_costs(const struct sim_profile *profile)
{
    static char *previous;
    struct ww_page page;
    fputs(sim_cost_table(), ww_open_page(&page));
    if (!sim_grid.stopped)
        sim_print_profile(page.stream, profile);
    char *text = ww_close_page(&page);
    // A timing loop launches one kernel many times over.
    const bool repeats = previous && strcmp(previous, text) == 0;
    const struct ww_phrase shape =
        ww_phrase("%s of %s", sim_count_of(sim_grid.blocks, "block").text,
                  sim_count_of(sim_grid.threads, "thread").text);
    fflush(stdout);
    fprintf(sim_settings.report_stream, "%s\n%s\n", sim_launch_heading("Cost", shape.text).text,
            repeats ? "  The same as the launch before.\n" : text);
    free(previous);
    previous = text;
}

static bool begin_launch(void)
{
    return sim_settings.cost == SIMCC_COST_PRINT || sim_settings.roofline_path ||
           (sim_settings.cost != SIMCC_COST_OFF && sim_settings.line_watcher);
}

static void end_launch(void)
{
    const struct sim_profile profile = profile_of(sim_counted_work());
    if (!sim_grid.stopped)
        keep(&profile);
    if (sim_settings.cost == SIMCC_COST_PRINT && *sim_cost_table())
        print_costs(&profile);
    for (int i = 0; i < (int)profile.line_count; i++) {
        const double nanoseconds = 1e3 * profile.estimate.us * profile.lines[i].share;
        sim_tell_line_cost(profile.lines[i].line,
                           &(struct simcc_cost){.estimated_ns = (unsigned long long)nanoseconds});
    }
}

const struct sim_listener sim_profile_listener = {.begin_launch = begin_launch,
                                                  .end_launch = end_launch};

/* ---- The whole run ---- */

void simcc_write_profile(FILE *stream)
{
    sim_write_profiles(stream, kept.profiles, kept.count);
}

static void require_writable(const char *path, const char *variable)
{
    if (path && !ww_can_replace(path))
        ww_fatal_now("simcc", 2, "cannot write %s (%s): %s", path, variable, strerror(errno));
}

__attribute__((constructor(102))) static void refuse_bad_paths(void)
{
    require_writable(sim_settings.roofline_path, "SIMCC_ROOFLINE");
    require_writable(sim_settings.time_line_path, "SIMCC_TIMELINE");
}

__attribute__((destructor(102))) static void save_all(void)
{
    if (sim_settings.roofline_path)
        sim_save_roofline(sim_settings.roofline_path, kept.profiles, kept.count);
    if (sim_settings.time_line_path)
        sim_save_time_line(sim_settings.time_line_path);
    if (sim_settings.cost == SIMCC_COST_PRINT)
        sim_end_json_with("profile", simcc_write_profile);
}
