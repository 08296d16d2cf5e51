// Mistakes with fragments, matrix instructions and named barriers: see cases.cuh.
// Build with -arch=sm_90
// clang-format off
#include "cases.cuh"
#include <mma.h>

using namespace nvcuda;
typedef wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> fragment_a;
typedef wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> fragment_b;
typedef wmma::fragment<wmma::accumulator, 16, 16, 16, float> fragment_c;

__global__ void past_the_end(int *data, bool fixed)
{
    fragment_c c;
    wmma::fill_fragment(c, 1.0F);
    wmma::store_matrix_sync((float *)data + 4096 - (fixed ? 256 : 248), c, 16, wmma::mem_row_major); // past_the_end: error: out-of-bounds: thread 0 stores a 16 x 16 fragment
}

__global__ void past_the_row(int *data, bool fixed)
{
    __shared__ __align__(32) float tile[32][24];
    fragment_c c;
    wmma::fill_fragment(c, 1.0F);
    wmma::store_matrix_sync(&tile[0][fixed ? 8 : 16], c, 24, wmma::mem_row_major); // past_the_row: error: out-of-bounds: thread 0 stores a fragment that is 16 wide at tile[0][16]
}

__global__ void odd_start(int *data, bool fixed)
{
    fragment_a a;
    wmma::load_matrix_sync(a, (half *)data + (fixed ? 16 : 2), 32); // odd_start: error: misaligned: thread 0 loads a fragment at
}

__global__ void odd_distance(int *data, bool fixed)
{
    fragment_a a;
    wmma::load_matrix_sync(a, (half *)data, fixed ? 24 : 20); // odd_distance: error: misaligned: thread 0 loads a fragment with a leading dimension of 20
}

__global__ void rows_overlap(int *data, bool fixed)
{
    fragment_c c;
    wmma::fill_fragment(c, 1.0F);
    wmma::store_matrix_sync((float *)data, c, fixed ? 16 : 8, wmma::mem_row_major); // rows_overlap: error: bad-call: thread 0 stores a fragment whose rows have 16 elements
}

__global__ void tile_for_each_lane(int *data, bool fixed)
{
    fragment_a a;
    wmma::load_matrix_sync(a, (half *)data + (fixed ? threadIdx.x / 32 : threadIdx.x) * 16, 16); // tile_for_each_lane: error: bad-call: thread
}

__global__ void unset_accumulator(int *data, bool fixed)
{
    fragment_a a;
    fragment_b b;
    fragment_c c;
    if (fixed) wmma::fill_fragment(c, 0.0F);
    wmma::load_matrix_sync(a, (half *)data, 16);
    wmma::load_matrix_sync(b, (half *)data, 16);
    wmma::mma_sync(c, a, b, c); // unset_accumulator: error: uninitialised: thread
    wmma::store_matrix_sync((float *)data + 256, c, 16, wmma::mem_row_major);
}

__global__ void half_a_warp(int *data, bool fixed)
{
    fragment_a a;
    if (threadIdx.x >= (fixed ? 32 : 16)) return;
    wmma::load_matrix_sync(a, (half *)data, 16); // half_a_warp: error: bad-mask:
}

__global__ void lanes_skip_mma(int *data, bool fixed)
{
    int sums[2] = {};
    if (fixed || threadIdx.x < 8)
        asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%2}, {%0, %1};" : "+r"(sums[0]), "+r"(sums[1]) : "r"(1)); // lanes_skip_mma: error: bad-mask:
    data[threadIdx.x] = sums[0];
}

__global__ void tile_not_ready(int *data, bool fixed)
{
    __shared__ __align__(32) half tile[256];
    fragment_a a;
    tile[threadIdx.x] = 1;
    if (fixed) __syncthreads();
    if (threadIdx.x < 32)
        wmma::load_matrix_sync(a, tile, 16); // tile_not_ready: error: race:
}

__global__ void row_past_the_end(int *data, bool fixed)
{
    __shared__ __align__(16) int rows[8][4];
    rows[threadIdx.x / 4][threadIdx.x % 4] = 1;
    __syncwarp();
    const unsigned row = __cvta_generic_to_shared(rows) + 16 * (threadIdx.x % 8 + !fixed);
    int word;
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(word) : "r"(row)); // row_past_the_end: error: out-of-bounds:
    data[threadIdx.x] = word;
}

__global__ void barrier_counts_too_many(int *data, bool fixed)
{
    if (threadIdx.x < 64)
        asm volatile("bar.sync 1, %0;" ::"r"(fixed ? 64 : 96)); // barrier_counts_too_many: error: deadlock:
    __syncthreads();
}

__global__ void arrives_too_early(int *data, bool fixed)
{
    __shared__ int handed[32];
    if (threadIdx.x < 32) {
        if (!fixed) asm volatile("bar.arrive 1, 64;");
        handed[threadIdx.x] = 1;
        if (fixed) asm volatile("bar.arrive 1, 64;");
    } else {
        asm volatile("bar.sync 1, 64;");
        data[threadIdx.x] = handed[threadIdx.x - 32]; // arrives_too_early: error: race:
    }
}

static void run_chosen_case()
{
    CASE(past_the_end, 1, 32);
    CASE(past_the_row, 1, 32);
    CASE(odd_start, 1, 32);
    CASE(odd_distance, 1, 32);
    CASE(rows_overlap, 1, 32);
    CASE(tile_for_each_lane, 1, 32);
    CASE(unset_accumulator, 1, 32);
    CASE(half_a_warp, 1, 64);
    CASE(lanes_skip_mma, 1, 32);
    CASE(tile_not_ready, 1, 256);
    CASE(row_past_the_end, 1, 32);
    CASE(barrier_counts_too_many, 1, 128);
    CASE(arrives_too_early, 1, 64);
}
