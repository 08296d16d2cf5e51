/** @file
 *  The diagrams of lessons 18 to 23. */
#include "23_graph_search.cuh"
#include "diagram.cuh"

/** A running softmax with 2 in place of e, so that the totals are short. */
static void draw_running_total()
{
    constexpr int COUNT = 6;
    const int scores[COUNT] = {3, 2, 2, 4, 4, 5};
    begin_diagram();
    add_numbers("score", CLOSE, scores, COUNT);
    const int maxima = add_row("maximum so far"), totals = add_row("total so far");
    double total = 0;
    for (int i = 0, most = scores[0]; i < COUNT; i++) {
        const bool rises = scores[i] > most;
        total = rises ? total * exp2(most - scores[i]) + 1 : total + exp2(scores[i] - most);
        most = max(most, scores[i]);
        add_box(maxima, i, rises, "%d", most);
        add_box(totals, i, rises, "%.3g", total);
    }
    save_diagram("running_total.svg");
}

/** How many of a tile's results use each pixel, under a filter of 3 by 3. */
static void draw_halo()
{
    constexpr int WIDTH = 6, HEIGHT = 3;
    begin_diagram();
    for (int y = -1; y <= HEIGHT; y++) {
        const bool is_halo = y < 0 || y == HEIGHT;
        const int row = add_row(is_halo ? "halo" : "tile", y < 0 ? UNDER_HEADING : CLOSE);
        if (y < 0)
            add_heading(row, 1, WIDTH, "tile");
        for (int x = -1; x <= WIDTH; x++) {
            const int across = min(x + 1, WIDTH - 1) - max(x - 1, 0) + 1;
            const int down = min(y + 1, HEIGHT - 1) - max(y - 1, 0) + 1;
            add_box(row, x + 1, is_halo || x < 0 || x == WIDTH, "%d", across * down);
        }
    }
    save_diagram("halo.svg");
}

/** Eight loads give sixteen products. */
static void draw_outer_product()
{
    constexpr int SIDE = 4;
    const int down[SIDE] = {1, 2, 3, 4}, across[SIDE] = {5, 6, 7, 8};
    begin_diagram();
    const int top = add_row("from B");
    for (int j = 0; j < SIDE; j++)
        add_box(top, j + 1, true, "%d", across[j]);
    for (int i = 0; i < SIDE; i++) {
        const int row = add_row(i == 0 ? "from A" : "");
        add_box(row, 0, true, "%d", down[i]);
        for (int j = 0; j < SIDE; j++)
            add_box(row, j + 1, false, "%d", down[i] * across[j]);
    }
    save_diagram("outer_product.svg");
}

/** Where each chunk of a row is kept, if the banks were four chunks wide. */
static void draw_swizzle()
{
    constexpr int SIDE = 4;
    begin_diagram();
    for (int y = 0; y < SIDE; y++) {
        char label[24];
        snprintf(label, sizeof label, "chunks of row %d", y);
        const int row = add_row(label, y == 0 ? UNDER_HEADING : CLOSE);
        if (y == 0) {
            add_heading(row, 0, SIDE, "in order");
            add_heading(row, SIDE + 1, SIDE, "swizzled");
        }
        for (int chunk = 0; chunk < SIDE; chunk++) {
            add_box(row, chunk, chunk == 1, "%d", chunk);
            add_box(row, SIDE + 1 + (chunk ^ y), chunk == 1, "%d", chunk);
        }
    }
    save_diagram("swizzle.svg");
}

/** The tiles of scores that each block works through, under a causal mask. */
static void draw_causal_tiles()
{
    constexpr int TILES = 5;
    begin_diagram();
    for (int block = 0; block < TILES; block++) {
        char label[24];
        snprintf(label, sizeof label, "queries of block %d", block);
        const int row = add_row(label, block == 0 ? UNDER_HEADING : CLOSE);
        if (block == 0)
            add_heading(row, 0, TILES, "tiles of keys");
        for (int tile = 0; tile <= block; tile++)
            add_box(row, tile, tile == block, "%d", tile);
        for (int tile = block + 1; tile < TILES; tile++)
            add_box(row, tile, false, "-");
    }
    save_diagram("causal_tiles.svg");
}

static __global__ void find_owners(const Queued *frontier, int count, int *owners)
{
    owners[threadIdx.x] = owner_of(frontier, count, threadIdx.x).edges_before;
}

/** Each thread finds the vertex that owns its edge. */
static void draw_owners()
{
    constexpr int COUNT = 4, EDGES = 11;
    const int degrees[COUNT] = {2, 6, 1, 2};
    Queued frontier[COUNT] = {};
    for (int i = 1; i < COUNT; i++)
        frontier[i].edges_before = frontier[i - 1].edges_before + degrees[i - 1];
    int *owners = managed_array<int>(EDGES);
    find_owners<<<1, EDGES>>>(managed_copy(frontier), COUNT, owners);
    finish();

    begin_diagram();
    const int counts = add_row("edges of a vertex"), scan = add_row("exclusive scan");
    const int threads = add_row("thread", UNDER_ARROWS);
    for (int i = 0; i < COUNT; i++) {
        add_box(counts, frontier[i].edges_before, i == 1, "%d", degrees[i]);
        add_box(scan, frontier[i].edges_before, i == 1, "%d", frontier[i].edges_before);
    }
    for (int thread = 0; thread < EDGES; thread++) {
        add_box(threads, thread, owners[thread] == frontier[1].edges_before, "%d", thread);
        add_arrow(scan, owners[thread], threads, thread);
    }
    save_diagram("owners.svg");
}

int main()
{
    draw_running_total();
    draw_halo();
    draw_outer_product();
    draw_swizzle();
    draw_causal_tiles();
    draw_owners();
    return 0;
}
