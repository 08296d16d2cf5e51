#include "exercise.cuh"

static __device__ int my_rank();
static __device__ int my_warp();
static __device__ int my_lane();
static __device__ int my_rank_in_tile();

namespace driver {

enum { QUESTIONS = 4 };

static __global__ void run(int *out)
{
    const int answers[QUESTIONS] = {my_rank(), my_warp(), my_lane(), my_rank_in_tile()};
    // Only the last block reports, to catch a rank in the grid.
    const bool reports = blockIdx.x + blockIdx.y + blockIdx.z == 3;
    for (int i = 0; reports && i < QUESTIONS; ++i)
        out[((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) * QUESTIONS + i] =
            answers[i];
}

static void test(dim3 block)
{
    check_case("a block of %ux%ux%u threads", block.x, block.y, block.z);
    const int threads = block.x * block.y * block.z;
    int *out = blank(threads * QUESTIONS);
    run<<<dim3(2, 2, 2), block>>>(out);
    const int *got = download(out, threads * QUESTIONS);
    const char *names[QUESTIONS] = {"my_rank", "my_warp", "my_lane", "my_rank_in_tile"};
    for (int rank = 0; check_is_judge() && rank < threads; ++rank) {
        const int expected[QUESTIONS] = {rank, rank / 32, rank % 32, rank % 16};
        for (int i = 0; i < QUESTIONS; ++i)
            if (got[rank * QUESTIONS + i] != expected[i])
                check_fail("wrong-value", "in thread (%u, %u, %u), %s() is %d, but should be %d",
                           rank % block.x, rank / block.x % block.y, rank / block.x / block.y,
                           names[i], got[rank * QUESTIONS + i], expected[i]);
    }
}

} // namespace driver

void check_exercise(void)
{
    driver::test(dim3(64));
    driver::test(dim3(8, 8));
    driver::test(dim3(5, 3, 4));
    driver::test(dim3(40, 1, 3));
    driver::test(dim3(1));
    const dim3 largest[CHECK_ROUNDS] = {{1024}, {32, 32}, {1, 33, 31}, {4, 4, 64}};
    driver::test(largest[check_round()]);
    const int sides[] = {check_size(2, 9), check_size(2, 9), check_size(2, 9)};
    driver::test(dim3(sides[0], sides[1], sides[2]));
}
