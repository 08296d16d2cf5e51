#include "block.cuh"
#include "exercise.cuh"

static __device__ int send_offset(int *scratch, int value, int distance, int fallback);
static __device__ int send_rotate(int *scratch, int value, int distance);

namespace driver {

static __constant__ bool rotating;

/** Each thread's fallback is its own value, negated. */
static __device__ int call_answer(int *scratch, int value, int distance)
{
    return rotating ? send_rotate(scratch, value, distance)
                    : send_offset(scratch, value, distance, -value);
}

static void test(bool rotate, dim3 block, int distance)
{
    check_case("%s, a distance of %d and a block of %ux%ux%u threads",
               rotate ? "send_rotate" : "send_offset", distance, block.x, block.y, block.z);
    check_cuda(cudaMemcpyToSymbol(rotating, &rotate, sizeof rotate));
    const int threads = block.x * block.y * block.z;
    const int *values = random_payloads(threads);
    int *expected = check_values(threads);
    for (int rank = 0; check_is_judge() && rank < threads; ++rank) {
        const int sender = wrapped(rank - distance, threads);
        expected[rank] = rotate || sender == rank - distance ? values[sender] : -values[rank];
    }
    check_threads(run_block(block, WITH_SCRATCH, values, distance), expected, threads, 1);
}

} // namespace driver

void check_exercise(void)
{
    const dim3 blocks[] = {dim3(48), dim3(7, 5), dim3(3, 2, 7), dim3(1)};
    for (int rotate = 0; rotate < 2; ++rotate)
        for (const dim3 block : blocks) {
            const int n = block.x * block.y * block.z;
            const int distances[] = {1,     -1,    0, n, 2 * n + 3, -2 * n - 3, check_size(-n, n),
                                     50021, -50021};
            for (const int distance : distances)
                driver::test(rotate, block, distance);
        }
    const int sign = check_round() < 2 ? 1 : -1;
    driver::test(check_round() % 2, dim3(16, 8, 8), sign * check_size(257, 999));
    driver::test(true, dim3(37), sign * 1000003);
}
