/** @file
 *  The diagrams of the primer and of lessons 5 and 6: where threads stand, and what each takes. */
#include "05_block_shuffle.cuh"
#include "06_grid_mapping.cuh"
#include "diagram.cuh"

static __global__ void note_indices(int *blocks, int *threads, int *indices)
{
    const int index = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    blocks[index] = static_cast<int>(blockIdx.x);
    threads[index] = static_cast<int>(threadIdx.x);
    indices[index] = index;
}

static void draw_grid()
{
    constexpr int BLOCKS = 3, THREADS = 4, COUNT = BLOCKS * THREADS;
    int *blocks = managed_array<int>(COUNT);
    int *threads = managed_array<int>(COUNT);
    int *indices = managed_array<int>(COUNT);
    note_indices<<<BLOCKS, THREADS>>>(blocks, threads, indices);
    finish();

    begin_diagram();
    add_groups(add_numbers("blockIdx.x", UNDER_HEADING, blocks, COUNT), "block", BLOCKS, THREADS);
    add_numbers("threadIdx.x", CLOSE, threads, COUNT);
    add_numbers("index", CLOSE, indices, COUNT);
    save_diagram("grid.svg");
}

struct Place {
    int rank, warp, lane;
};

static __global__ void note_places(Place *places)
{
    places[threadIdx.y * blockDim.x + threadIdx.x] = {thread_rank(), warp_id(), lane_id()};
}

static void draw_warps()
{
    constexpr int WIDTH = 12, HEIGHT = 3, COUNT = WIDTH * HEIGHT;
    const char *const labels[HEIGHT] = {"threadIdx.y = 0", "threadIdx.y = 1", "threadIdx.y = 2"};
    auto *places = managed_array<Place>(COUNT);
    note_places<<<1, dim3(WIDTH, HEIGHT)>>>(places);
    finish();

    begin_diagram();
    for (int lanes = 0; lanes < 2; lanes++) {
        for (int y = 0; y < HEIGHT; y++) {
            const int row = add_row(labels[y], y == 0 ? UNDER_HEADING : CLOSE);
            if (y == 0)
                add_heading(row, 0, WIDTH, lanes ? "lane" : "rank (warp 1 stands out)");
            for (int x = 0; x < WIDTH; x++) {
                const Place place = places[y * WIDTH + x];
                add_box(row, x, place.warp == 1, "%d", lanes ? place.lane : place.rank);
            }
        }
    }
    save_diagram("warps.svg");
}

constexpr int ITEMS = 4;

static __global__ void move_up(const int (*input)[ITEMS], int (*output)[ITEMS])
{
    block_up(input[threadIdx.x], output[threadIdx.x]);
}

static void draw_up()
{
    constexpr int THREADS = 3, COUNT = THREADS * ITEMS;
    const int values[THREADS][ITEMS] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};
    auto *output = managed_array<int[ITEMS]>(THREADS);
    move_up<<<1, THREADS>>>(managed_copy(values), output);
    finish();

    begin_diagram();
    const int before = add_row("input", UNDER_HEADING);
    const int after = add_row("output", UNDER_ARROWS);
    add_groups(before, "thread", THREADS, ITEMS);
    for (int index = 0; index < COUNT; index++) {
        const int thread = index / ITEMS, item = index % ITEMS;
        const int moved = output[thread][item];
        add_box(before, index, item == ITEMS - 1, "%d", values[thread][item]);
        add_box(after, index, moved > 0 && item == 0, "%.0d",
                moved); // An unchanged 0 is left blank.
        if (moved > 0)
            add_arrow(before, moved - 1, after, index);
    }
    save_diagram("up.svg");
}

static void draw_mappings()
{
    constexpr int TILES = 16, BLOCKS = 4;
    const int costs[TILES] = {8, 8, 8, 8, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    const MazeJob job = {managed_array<int>(MAZE_SIZE), managed_copy(costs),
                         managed_array<int>(TILES), managed_array<int>(TILES),
                         managed_array<unsigned long long>(1)};
    begin_diagram();
    add_numbers("each tile's cost", CLOSE, costs, TILES);
    for (int mapping = EVEN_SHARE; mapping <= DYNAMIC; mapping++) {
        const TilePlan plan = {BLOCKS, dim3(128), 1, static_cast<Mapping>(mapping)};
        finish(
            launch_maze(job, size_t{TILES} * 128, plan, managed_array<char>(TILE_SCRATCH_BYTES)));
        for (int block = 0; block < BLOCKS; block++) {
            int work = 0;
            for (int tile = 0; tile < TILES; tile++)
                work += job.owners[tile] == block ? costs[tile] : 0;
            char label[32];
            snprintf(label, sizeof label, "block %d: work %d", block, work);
            const int row = add_row(label, block == 0 ? UNDER_HEADING : CLOSE);
            if (block == 0)
                add_heading(row, 0, TILES, mapping == DYNAMIC ? "dynamic" : "even-share");
            for (int tile = 0; tile < TILES; tile++) {
                if (job.owners[tile] == block)
                    add_box(row, tile, costs[tile] > 1, "%d", costs[tile]);
            }
        }
    }
    save_diagram("mappings.svg");
}

int main()
{
    draw_grid();
    draw_warps();
    draw_up();
    draw_mappings();
    return 0;
}
