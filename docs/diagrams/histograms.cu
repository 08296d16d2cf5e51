/** @file
 *  The diagrams of lessons 7, 8, 9 and 12: four ways to count the same twelve samples. */
#include "09_histogram_sort.cuh"
#include "diagram.cuh"

constexpr int BINS = 4, ITEMS = 4, THREADS = 3, COUNT = THREADS * ITEMS;
constexpr int BIN_WIDTH = 256 / BINS;
constexpr HistogramShape SHAPE = {COUNT, 1, 1, BINS};
/** Three blocks, each with one tile of four samples. */
const TilePlan PLAN = {3, dim3(ITEMS), 1, EVEN_SHARE};
const unsigned char SAMPLES[COUNT] = {70, 200, 90, 12, 130, 64, 255, 101, 5, 77, 220, 127};

static void draw_global()
{
    auto *counts = managed_array<unsigned>(BINS);
    finish(histogram_global(managed_copy(SAMPLES), counts, SHAPE, PLAN,
                            managed_array<char>(TILE_SCRATCH_BYTES)));
    begin_diagram();
    add_numbers("samples", CLOSE, SAMPLES, COUNT);
    const int bins = add_row("their bins");
    add_row(""); // Room for the arrows to fan in.
    const int result = add_row("each bin's count", UNDER_ARROWS);
    for (int index = 0; index < COUNT; index++) {
        const int bin = SAMPLES[index] / BIN_WIDTH;
        add_box(bins, index, false, "%d", bin);
        add_arrow(bins, index, result, 1 + 3 * bin);
    }
    for (int bin = 0; bin < BINS; bin++)
        add_box(result, 1 + 3 * bin, true, "%u", counts[bin]);
    save_diagram("global_counts.svg");
}

static void draw_copies()
{
    auto *counts = managed_array<unsigned>(BINS);
    char *scratch = managed_array<char>(copies_scratch_bytes<unsigned>(SHAPE, PLAN));
    finish(histogram_shared(managed_copy(SAMPLES), counts, SHAPE, PLAN, scratch));
    const auto *copies = reinterpret_cast<unsigned *>(scratch + TILE_SCRATCH_BYTES);

    begin_diagram();
    const int bins = add_row("the samples' bins", UNDER_HEADING);
    add_groups(bins, "block", PLAN.blocks, ITEMS);
    const int own = add_numbers("each block's copy", UNDER_ARROWS, copies, PLAN.blocks * BINS);
    const int result = add_row("counts", UNDER_ARROWS);
    for (int index = 0; index < COUNT; index++) {
        const int bin = SAMPLES[index] / BIN_WIDTH;
        add_box(bins, index, false, "%d", bin);
        add_arrow(bins, index, own, index / ITEMS * BINS + bin);
        add_arrow(own, index, result, BINS + index % BINS);
    }
    for (int bin = 0; bin < BINS; bin++)
        add_box(result, BINS + bin, true, "%u", counts[bin]);
    save_diagram("copies.svg");
}

static __global__ void sort_keys(unsigned (*keys)[ITEMS], unsigned *counts)
{
    __shared__ unsigned tallies[THREADS * TALLY_ROWS];
    __shared__ unsigned short exchange[COUNT];
    split_keys(keys[threadIdx.x], 0, tallies, exchange);
    add_run_lengths(keys[threadIdx.x], COUNT, counts);
}

static void draw_sort()
{
    auto *keys = managed_array<unsigned>(COUNT);
    auto *counts = managed_array<unsigned>(BINS);
    int places[COUNT];
    for (int index = 0; index < COUNT; index++) {
        keys[index] = SAMPLES[index] / BIN_WIDTH;
        places[index] = index;
    }
    begin_diagram();
    add_numbers("the samples' bins", CLOSE, keys, COUNT);
    sort_keys<<<1, THREADS>>>(reinterpret_cast<unsigned(*)[ITEMS]>(keys), counts);
    finish();

    const int sorted = add_row("sorted", UNDER_HEADING);
    const int under = add_numbers("place", CLOSE, places, COUNT);
    const int result = add_row("next start − start", UNDER_ARROWS);
    for (int index = 0; index < COUNT; index++) {
        const bool head = index == 0 || keys[index] != keys[index - 1];
        add_box(sorted, index, head, "%u", keys[index]);
        if (!head)
            continue;
        add_heading(sorted, index, static_cast<int>(counts[keys[index]]), "run");
        add_arrow(under, index, result, index);
        add_box(result, index, true, "%u", counts[keys[index]]);
    }
    save_diagram("runs.svg");
}

static void draw_columns()
{
    const char *const labels[BINS] = {"bin 0", "bin 1", "bin 2", "bin 3"};
    constexpr int LANES = 8;
    begin_diagram();
    const int wanted = add_row("each lane's bin", UNDER_HEADING);
    add_heading(wanted, 0, LANES, "lanes 0 to 7");
    for (int lane = 0; lane < LANES; lane++)
        add_box(wanted, lane, false, "%d", SAMPLES[lane] / BIN_WIDTH);
    for (int bin = 0; bin < BINS; bin++) {
        const int row = add_row(labels[bin], bin == 0 ? UNDER_HEADING : CLOSE);
        if (bin == 0)
            add_heading(row, 0, LANES, "a column, and a bank, for each lane");
        for (int lane = 0; lane < LANES; lane++) {
            const bool hit = SAMPLES[lane] / BIN_WIDTH == bin;
            add_box(row, lane, hit, "%s", hit ? "+1" : "");
        }
    }
    save_diagram("columns.svg");
}

int main()
{
    draw_global();
    draw_copies();
    draw_sort();
    draw_columns();
    return 0;
}
