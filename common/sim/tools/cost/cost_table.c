#include "tools/cost/cost_table.h"
#include "report/listing.h"

/** How to speak of a kind of memory operation. */
struct wording {
    const char *price; /* What its second number counts. */
    const char *advice;
};

static const struct wording global = {
    "sector", "Global memory moves in sectors of 32 bytes. Let neighbouring lanes use\n"
              "  neighbouring items, so that they share sectors."};
static const struct wording shared = {
    "bank conflict", "Lanes that want different words of one bank take turns. Word i is in bank\n"
                     "  i % 32, so use consecutive words, or pad each row to an odd length."};
static const struct wording atomic = {
    "collision", "Lanes of a warp that update one address take turns. Combine their values\n"
                 "  first, or give them copies to update."};

static const struct {
    const char *name;
    const struct wording *wording;
} operations[SIM_OPERATION_COUNT] = {
    [SIM_GLOBAL_LOAD] = {"global loads", &global},
    [SIM_GLOBAL_STORE] = {"global stores", &global},
    [SIM_GLOBAL_ATOMIC] = {"global atomics", &atomic},
    [SIM_SHARED_LOAD] = {"shared loads", &shared},
    [SIM_SHARED_STORE] = {"shared stores", &shared},
    [SIM_SHARED_ATOMIC] = {"shared atomics", &atomic},
    [SIM_SHUFFLE] = {"shuffles", NULL},
    [SIM_VOTE] = {"votes", NULL},
    [SIM_MATRIX_PRODUCT] = {"mma products", NULL},
    [SIM_WARP_BARRIER] = {"warp barriers", NULL},
    [SIM_BLOCK_BARRIER] = {"block barriers", NULL},
};

/** A line's flow comes before its operations. */
enum { FLOW = -1 };

struct row {
    struct sim_line line;
    int operation; /* A sim_operation with its counts, or FLOW. */
    struct sim_counts counts;
    struct sim_flow flow;
};

static int compare_rows(const void *first, const void *second)
{
    const struct row *a = first, *b = second;
    const int lines = sim_compare_lines(a->line, b->line);
    return lines ? lines : a->operation - b->operation;
}

/** Fills @p rows with one for each line and operation, in order. Returns how many. */
static size_t gather_rows(const struct sim_launch_cost *launch, struct row *rows)
{
    size_t count = 0, kept = 0;
    for (const struct sim_flow *flow = launch->flows; flow < launch->flows + launch->flow_count;
         flow++)
        rows[count++] = (struct row){flow->line, FLOW, .flow = *flow};
    for (const struct sim_tally *tally = sim_tallies(); tally; tally = tally->next) {
        if (tally->counts.requests || tally->counts.visits)
            rows[count++] = (struct row){sim_line_of(tally->instruction), (int)tally->operation,
                                         .counts = tally->counts};
    }
    qsort(rows, count, sizeof *rows, compare_rows);
    for (size_t i = 0; i < count; i++) {
        if (kept && compare_rows(&rows[kept - 1], &rows[i]) == 0) {
            sim_add_counts(&rows[kept - 1].counts, &rows[i].counts);
            sim_add_flow(&rows[kept - 1].flow, &rows[i].flow);
        } else {
            rows[kept++] = rows[i];
        }
    }
    return kept;
}

/** How many times the least possible these operations took, if that is worth a remark. Else 0. */
static double waste_of(const struct sim_counts *counts)
{
    const double times = counts->least_units ? (double)counts->units / counts->least_units : 0;
    return times >= 1.5 ? times : 0;
}

static void print_counts(FILE *out, enum sim_operation operation, const struct sim_counts *counts,
                         bool mark_waste)
{
    const struct wording *wording = operations[operation].wording;
    const unsigned long long count = wording == &atomic ? counts->calls : counts->requests;
    fprintf(out, "    %-14s %9llu", operations[operation].name, count);
    if (wording) {
        const char *counted = wording == &atomic ? "call" : "request";
        const unsigned long long price =
            wording == &global ? counts->units : sim_extra_units(counts);
        fprintf(out, " %-8s %9llu ", ww_phrase("%s%s", counted, count == 1 ? "" : "s").text, price);
        const struct ww_phrase priced = ww_phrase("%s%s", wording->price, price == 1 ? "" : "s");
        if (mark_waste && waste_of(counts))
            fprintf(out, "%-14s << %.2gx the best", priced.text, waste_of(counts));
        else
            fputs(priced.text, out);
    } else if (operation == SIM_MATRIX_PRODUCT) {
        fprintf(out, " %-8s %9llu multiply-adds", "with", counts->units);
    }
    fputc('\n', out);
}

static bool has_idle_lanes(const struct sim_flow *flow)
{
    return flow->lanes < SIM_WARP_SIZE * flow->visits;
}

static void print_flow(FILE *out, const struct sim_flow *flow, bool of_one_line)
{
    if (has_idle_lanes(flow))
        fprintf(out, "    %-14s %8llu%% of each warp\n", "active lanes",
                100 * flow->lanes / (SIM_WARP_SIZE * flow->visits));
    if (flow->splits && of_one_line)
        fprintf(out, "    %-14s %9llu of %s\n", "warp splits", flow->splits,
                ww_phrase("%llu branch%s", flow->branches, flow->branches == 1 ? "" : "es").text);
    else if (flow->splits)
        fprintf(out, "    %-14s %9llu\n", "warp splits", flow->splits);
}

/** The flow of the line whose rows these are. Its requests say best who ran it, and then its
 *  branches: the basic blocks that start on it may be a compiler's own. */
static struct sim_flow flow_of(const struct row *first, const struct row *end)
{
    struct sim_flow flow = first->flow, requests = {0};
    for (const struct row *row = first; row < end; row++) {
        requests.visits += row->counts.visits;
        requests.lanes += row->counts.lanes;
    }
    if (requests.visits) {
        flow.visits = requests.visits;
        flow.lanes = requests.lanes;
    } else if (flow.branches) {
        flow.visits = flow.branches;
        flow.lanes = flow.branch_lanes;
    }
    return flow;
}

static void print_lines(FILE *out, const struct row *rows, size_t count)
{
    for (const struct row *first = rows, *end = rows; first < rows + count; first = end) {
        while (end < rows + count && sim_same_line(first->line, end->line))
            end++;
        const struct sim_flow flow = flow_of(first, end);
        const bool only_flow = end[-1].operation == FLOW;
        // Compilers put a few instructions on a closing brace.
        if (only_flow && !flow.splits &&
            (!has_idle_lanes(&flow) || strcmp(sim_line_text(first->line).text, "}") == 0))
            continue;
        fprintf(out, "  %s\n", sim_line_listing(first->line, SIM_COLUMNS - 2).text);
        print_flow(out, &flow, true);
        for (const struct row *row = first; row < end; row++)
            if (row->counts.requests)
                print_counts(out, (enum sim_operation)row->operation, &row->counts, true);
    }
}

static void print_totals(FILE *out, const struct sim_launch_cost *launch)
{
    for (enum sim_operation operation = 0; operation < SIM_OPERATION_COUNT; operation++)
        if (launch->sums[operation].requests)
            print_counts(out, operation, &launch->sums[operation], false);
    print_flow(out, &launch->all_flow, false);
    if (launch->shared_bytes)
        fprintf(out, "    %-14s %9llu bytes a block\n", "shared memory", launch->shared_bytes);
    fprintf(out, "    %-14s %9llu accesses and warp operations by threads\n", "work", launch->work);
    if (launch->blocks > 1 && launch->work)
        fprintf(out, "    %-14s %9llu of that work, %.2f times the mean\n", "busiest block",
                launch->busiest_block_work,
                (double)launch->busiest_block_work * launch->blocks / launch->work);
}

static void print_worst(FILE *out, const struct row *rows, size_t count)
{
    const struct row *worst = NULL;
    for (const struct row *row = rows; row < rows + count; row++)
        if (waste_of(&row->counts) &&
            (!worst || sim_extra_units(&row->counts) > sim_extra_units(&worst->counts)))
            worst = row;
    if (!worst)
        return;
    const struct wording *wording = operations[worst->operation].wording;
    fprintf(out, "\n  Look first at the %s of %s.\n  %s\n", operations[worst->operation].name,
            sim_line_name(worst->line).text, wording->advice);
}

/** Every guard splits a warp or two, so only a branch that often does is worth a remark. */
static void print_worst_branch(FILE *out, const struct row *rows, size_t count)
{
    const struct row *worst = NULL;
    for (const struct row *row = rows; row < rows + count; row++)
        if (row->flow.splits > 1 && 2 * row->flow.splits > row->flow.branches &&
            (!worst || row->flow.splits > worst->flow.splits))
            worst = row;
    if (worst)
        fprintf(out,
                "\n  Warps split most at %s. A warp runs each side in turn, with the\n"
                "  other lanes idle. Where you can, let neighbouring threads decide alike.\n",
                sim_line_name(worst->line).text);
}

bool sim_lists_cost_of(struct sim_line line)
{
    return !sim_settings.cost_file ||
           strcmp(basename(line.file ? line.file : ""), sim_settings.cost_file) == 0;
}

/** Drops the rows of other files than the one that is asked for. Returns how many are left. */
static size_t keep_own_rows(struct row *rows, size_t count, bool *others_count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (sim_lists_cost_of(rows[i].line))
            rows[kept++] = rows[i];
        else
            *others_count |= rows[i].counts.requests > 0;
    }
    return kept;
}

static void print_table(FILE *out, const struct sim_launch_cost *launch)
{
    size_t room = launch->flow_count + 1;
    for (const struct sim_tally *tally = sim_tallies(); tally; tally = tally->next)
        room++;
    struct row *rows = ww_new(room, sizeof *rows);
    bool others_count = false;
    const size_t count = keep_own_rows(rows, gather_rows(launch, rows), &others_count);
    if (sim_settings.cost_file && !count && others_count) {
        free(rows);
        return;
    }
    fputs("A request is a load or store by one warp. << marks what could cost much less.\n\n", out);
    print_lines(out, rows, count);
    fprintf(out, "\n  In all%s\n", others_count ? ", with the lines of other files" : "");
    print_totals(out, launch);
    print_worst(out, rows, count);
    print_worst_branch(out, rows, count);
    if (sim_grid.stopped)
        fputs("\n  A fault stopped this launch. The counts end there.\n", out);
    if (launch->counted_blocks < launch->blocks)
        fprintf(
            out,
            "\n  These counts are scaled up from %llu of the %llu blocks. For exact counts, set\n"
            "  SIMCC_CHECK=all.\n",
            launch->counted_blocks, launch->blocks);
    if (launch->cut_short)
        fputs("\n  Lanes ran too far apart to line up in the memory allowed (56 MiB and 5 times\n"
              "  the device data). Requests and sectors may be too high, and conflicts, splits\n"
              "  and active lanes too low.\n",
              out);
    free(rows);
}

char *sim_tabulate_costs(const struct sim_launch_cost *launch)
{
    struct ww_page page;
    print_table(ww_open_page(&page), launch);
    return ww_close_page(&page);
}
