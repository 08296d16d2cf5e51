#include "exercise.cuh"

static __device__ unsigned look_back(unsigned long long *status, int tile, unsigned sum);

namespace driver {

constexpr unsigned long long PARTIAL_BITS = 1ULL << 32, COMPLETE_BITS = 2ULL << 32;

/** Each block takes a ticket for one tile, so every earlier tile has started. */
static __global__ void run_tiles(const unsigned *sums, unsigned long long *status, int *tickets,
                                 unsigned *before)
{
    const int tile = atomicAdd(tickets, 1);
    before[tile] = look_back(status, tile, sums[tile]);
}

/** The answer has the last tile. The one before it stays EMPTY until the answer has published, and
 *  then gets no further than PARTIAL. The two are warps of one block, so both are sure to run. */
static __global__ void run_behind_slow_tile(const unsigned *sums, unsigned long long *status,
                                            int last, unsigned *before)
{
    if (threadIdx.x == 0)
        *before = look_back(status, last, sums[last]);
    if (threadIdx.x != 32)
        return;
    unsigned long long seen;
    do {
        seen = atomicAdd(&status[last], 0);
    } while (seen == 0);
    before[1] = seen == (PARTIAL_BITS | sums[last]);
    atomicExch(&status[last - 1], PARTIAL_BITS | sums[last - 1]);
}

/** The tile before the answer's goes from EMPTY to PARTIAL to COMPLETE while the answer looks at
 *  it, after so many @p pauses each time. Threads take turns at each atomic. */
static __global__ void run_beside_moving_tile(const unsigned *sums, unsigned long long *status,
                                              int2 pauses, unsigned *before)
{
    if (threadIdx.x == 0)
        *before = look_back(status, 2, sums[2]);
    if (threadIdx.x != 32)
        return;
    while (atomicAdd(&status[2], 0) == 0) {
    }
    for (int pause = 0; pause < pauses.x; ++pause)
        atomicAdd(&status[0], 0);
    atomicExch(&status[1], PARTIAL_BITS | sums[1]);
    for (int pause = 0; pause < pauses.y; ++pause)
        atomicAdd(&status[0], 0);
    atomicExch(&status[1], COMPLETE_BITS | (sums[0] + sums[1]));
}

/** Their sums wrap round, and every fifth is 0. */
static const unsigned *random_sums(int tiles)
{
    unsigned *sums = random_array<unsigned>(tiles, 1, check_round() == 0 ? 999 : 0xffffffffU);
    for (int tile = 3; tile < tiles; tile += 5)
        sums[tile] = 0;
    return sums;
}

static unsigned sum_before(const unsigned *sums, int tile)
{
    unsigned sum = 0;
    for (int i = 0; i < tile; ++i)
        sum += sums[i];
    return sum;
}

static void check_status(const unsigned long long *got, const unsigned *sums, int tile)
{
    if (check_is_judge() && got[tile] != (COMPLETE_BITS | sum_before(sums, tile + 1)))
        check_fail("wrong-value",
                   "status[%d] ends with state %llu and sum %u, but should be COMPLETE (2) with %u",
                   tile, got[tile] >> 32, (unsigned)got[tile], sum_before(sums, tile + 1));
}

static void test_all(int tiles)
{
    check_case("%d tiles", tiles);
    const unsigned *sums = random_sums(tiles);
    unsigned *expected = host_array<unsigned>(tiles);
    for (int tile = 0; check_is_judge() && tile < tiles; ++tile)
        expected[tile] = sum_before(sums, tile);

    unsigned long long *status = zeros<unsigned long long>(tiles);
    unsigned *before = blank<unsigned>(tiles);
    run_tiles<<<tiles, 1>>>(upload(sums, tiles), status, zeros(1), before);
    compare("returned", download(before, tiles), expected, tiles);
    const unsigned long long *got = download(status, tiles);
    for (int tile = 0; tile < tiles; ++tile)
        check_status(got, sums, tile);
}

static void test_slow(int complete, int last)
{
    check_case("tile %d, where tile %d is COMPLETE, those between stay PARTIAL, and tile %d "
               "publishes only after yours has",
               last, complete, last - 1);
    const unsigned *sums = random_sums(last + 1);
    unsigned long long *initial = host_array<unsigned long long>(last + 1);
    for (int tile = 0; tile < last - 1; ++tile)
        initial[tile] = tile == 0 || tile == complete ? COMPLETE_BITS | sum_before(sums, tile + 1)
                                                      : PARTIAL_BITS | sums[tile];

    unsigned long long *status = upload(initial, last + 1);
    unsigned *results = blank<unsigned>(2);
    run_behind_slow_tile<<<1, 64>>>(upload(sums, last + 1), status, last, results);
    const unsigned *got = download(results, 2);
    const unsigned expected = check_is_judge() ? sum_before(sums, last) : 0;
    compare("returned", got, &expected, 1);
    check_status(download(status, last + 1), sums, last);
    if (check_is_judge() && !got[1])
        check_fail("wrong-value", "the first status of tile %d is not PARTIAL with its own sum",
                   last);
}

static void test_moving(int2 pauses)
{
    check_case("tile 2, where tile 1 becomes PARTIAL and then COMPLETE while you look at it");
    const unsigned *sums = random_sums(3);
    const unsigned long long initial[] = {COMPLETE_BITS | sums[0], 0, 0};
    unsigned long long *status = upload(initial, 3);
    unsigned *before = blank<unsigned>(1);
    run_beside_moving_tile<<<1, 64>>>(upload(sums, 3), status, pauses, before);
    const unsigned expected = check_is_judge() ? sum_before(sums, 2) : 0;
    compare("returned", download(before, 1), &expected, 1);
    check_status(download(status, 3), sums, 2);
}

} // namespace driver

void check_exercise(void)
{
    driver::test_all(check_size(20, 40));
    driver::test_all(1);
    driver::test_slow(check_size(1, 5), check_size(8, 12));
    driver::test_slow(0, check_size(70, 99));
    for (int pauses = 0; pauses < 3 * 6; ++pauses)
        driver::test_moving(make_int2(pauses / 6, pauses % 6));
}
