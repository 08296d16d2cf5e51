#include "exercise.cuh"
#include "serial.cuh"

static __device__ void process_all(int tiles, bool skewed, int *counter);

namespace driver {

enum { COSTLY_TILES = 4, COSTLY = 70, REFERENCE_CLAIM = 4 };

struct job {
    int tiles;
    bool paced;
    bool has_barrier; /**< In process_tile, which the task does not promise. */
    const int *costs;
    int *visits;        /**< By threads, for each tile and lastly for any that does not exist. */
    volatile int *work; /**< For each block, the costs of its tiles so far. */
    volatile int *finished; /**< For each block. */
};
static __constant__ job current;

/** Makes a tile take as long as it costs: the block waits until all others have done as much work.
 *  So who takes which tile depends on the answer alone, and not on the simulator's schedule. */
static __device__ void spend(int cost)
{
    const int done = current.work[blockIdx.x] + cost;
    current.work[blockIdx.x] = done;
    for (unsigned other = 0; current.paced && other < gridDim.x; ++other)
        while (current.work[other] < done && !current.finished[other])
            __nanosleep(0);
}

static __global__ void run(bool skewed, int *counter)
{
    process_all(current.tiles, skewed, counter);
    __syncthreads();
    if (threadIdx.x == 0)
        current.finished[blockIdx.x] = 1;
}

/** The busiest block's work if the block that is free first always takes the next claim. */
static int reference_work(const int *costs, int tiles, int blocks, int claim)
{
    int *work = check_values(blocks);
    for (int first = 0; first < tiles; first += claim) {
        int idlest = 0;
        for (int block = 1; block < blocks; ++block)
            idlest = work[block] < work[idlest] ? block : idlest;
        work[idlest] += sum_of(costs + first, tiles - first < claim ? tiles - first : claim);
    }
    return largest_of(work, blocks);
}

static void test(bool skewed, int tiles, int blocks = 8, int threads = 8)
{
    check_case("%d tiles of %s cost, and %d blocks of %d threads", tiles,
               skewed ? "skewed" : "even", blocks, threads);
    int *costs = repeated(1, tiles);
    const bool has_costly_tiles = skewed && tiles > 20 * COSTLY_TILES;
    for (int i = 0; has_costly_tiles && i < COSTLY_TILES; ++i)
        costs[20 * i + check_size(0, 7)] = COSTLY;
    int *work = zeros(blocks);
    const job next = {tiles,
                      has_costly_tiles && check_is_simulated(),
                      skewed == has_costly_tiles,
                      upload(costs, tiles),
                      zeros(tiles + 1),
                      work,
                      zeros(blocks)};
    check_cuda(cudaMemcpyToSymbol(current, &next, sizeof next));
    run<<<blocks, threads>>>(skewed, zeros(1));

    const int *visits = download(next.visits, tiles + 1);
    if (visits[tiles] != 0)
        check_fail("wrong-value", "process_tile was called for a tile that does not exist");
    for (int tile = 0; tile < tiles; ++tile)
        if (visits[tile] != threads)
            check_fail("wrong-value", "%d threads processed tile %d, but one block of %d should",
                       visits[tile], tile, threads);

    const simcc_cost cost = check_take_cost();
    const unsigned long long for_visits = (unsigned long long)tiles * threads;
    check_budget("atomics", cost.global_atomics - for_visits, skewed ? tiles / 4 + 2 * blocks : 0);
    const int busiest = largest_of(download(work, blocks), blocks);
    if (check_is_judge() && skewed == has_costly_tiles)
        check_budget("work of the busiest block", busiest,
                     reference_work(costs, tiles, blocks, skewed ? REFERENCE_CLAIM : 1) * 11 / 10);
}

} // namespace driver

static __device__ void process_tile(int tile)
{
    using driver::current;
    const bool exists = tile >= 0 && tile < current.tiles;
    atomicAdd(&current.visits[exists ? tile : current.tiles], 1);
    if (exists && threadIdx.x == 0)
        driver::spend(current.costs[tile]);
    if (current.has_barrier)
        __syncthreads();
}

void check_exercise(void)
{
    driver::test(false, check_size(90, 150));
    driver::test(true, 4 * check_size(120, 130) + 1);
    driver::test(false, 5);
    driver::test(false, check_size(131, 142), 13, 40);
    driver::test(false, 1, 1, 1);
    driver::test(true, 4 * check_size(5, 9) + 3, 3, 40);
    driver::test(true, 2, 11, 1);
}
