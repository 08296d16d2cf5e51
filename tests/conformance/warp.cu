/** @file
 *  Every shuffle, vote, match, warp reduction and counting barrier. */
#include "show.cuh"

static const unsigned ALL = 0xffffffffu;

__global__ void shuffles()
{
    const int lane = threadIdx.x;
    SHOW(__shfl_sync(ALL, lane, 5));
    SHOW(__shfl_sync(ALL, lane, lane - 1));
    SHOW(__shfl_sync(ALL, lane, 11, 8));
    SHOW(__shfl_up_sync(ALL, lane, 3, 8));
    SHOW(__shfl_up_sync(ALL, lane, 33));
    SHOW(__shfl_down_sync(ALL, lane, 3, 8));
    SHOW(__shfl_down_sync(ALL, lane, 32));
    SHOW(__shfl_down_sync(ALL, lane, lane % 3));
    SHOW(__shfl_xor_sync(ALL, lane, 9, 8));
    SHOW(__shfl_xor_sync(ALL, -lane, 31));
    SHOW(__shfl_xor_sync(ALL, lane * 0.25f, 1) * 4);
    SHOW(__shfl_xor_sync(ALL, lane * -0.125, 2) * 8);
    SHOW(__shfl_down_sync(ALL, (long long)lane << 40, 1) >> 38);
    SHOW(__shfl_up_sync(ALL, ~0ull - lane, 1));
    SHOW(__shfl_up_sync(ALL, (signed char)-lane, 1));
    SHOW(__shfl_sync(lane < 16 ? 0x0000ffffu : 0xffff0000u, lane, 2, 16));
    SHOW(lane % 2 ? __shfl_xor_sync(0xaaaaaaaau, lane, 2) : -1);
}

__global__ void every_width_and_distance()
{
    const int lane = threadIdx.x;
    for (int width = 1; width <= 32; width *= 2) {
        unsigned direct = 0, up = 0, down = 0, butterfly = 0;
        for (int step = -2; step < 66; step++) {
            direct = digest(direct, __shfl_sync(ALL, lane, step, width));
            up = digest(up, __shfl_up_sync(ALL, lane, step, width));
            down = digest(down, __shfl_down_sync(ALL, lane, step, width));
            butterfly = digest(butterfly, __shfl_xor_sync(ALL, lane, step, width));
        }
        SHOW(direct);
        SHOW(up);
        SHOW(down);
        SHOW(butterfly);
    }
}

__global__ void votes()
{
    const int lane = threadIdx.x;
    const unsigned half = lane < 16 ? 0x0000ffffu : 0xffff0000u;
    int agree = -1;
    SHOW(__ballot_sync(ALL, lane % 3));
    SHOW(__ballot_sync(half, lane & 4));
    SHOW(__all_sync(half, lane < 20));
    SHOW(__any_sync(half, lane == 20 ? 256 : 0));
    SHOW(__uni_sync(half, lane > 20));
    SHOW(__match_any_sync(ALL, lane / 5));
    SHOW(__match_any_sync(half, (long long)(lane / 12) << 32));
    SHOW(__match_any_sync(ALL, lane < 7 ? 0.0f : -0.0f));
    SHOW(__match_all_sync(half, lane / 20, &agree));
    SHOW(agree);
    SHOW(__match_all_sync(ALL, 1.5, &agree));
    SHOW(__activemask() >> lane & 1);
#if __CUDA_ARCH__ >= 800
    SHOW(__reduce_add_sync(half, lane - 10));
    SHOW(__reduce_add_sync(ALL, 0x80000001u));
    SHOW(__reduce_min_sync(half, lane - 10));
    SHOW(__reduce_min_sync(half, (unsigned)(lane - 10)));
    SHOW(__reduce_max_sync(half, lane - 10));
    SHOW(__reduce_max_sync(half, (unsigned)(lane - 10)));
    SHOW(__reduce_and_sync(half, lane | 64u));
    SHOW(__reduce_or_sync(half, (unsigned)lane));
    SHOW(__reduce_xor_sync(half, lane * lane * 7u));
#endif
}

/** Run with a last warp that is not full. */
__global__ void barriers()
{
    const int rank = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    SHOW(__ballot_sync(ALL, 1));
    SHOW(__shfl_sync(ALL, rank, 3));
    SHOW(__syncthreads_count(rank % 4));
    SHOW(__syncthreads_and(rank < 44));
    SHOW(__syncthreads_and(rank + 1));
    SHOW(__syncthreads_or(rank == 44));
    SHOW(__syncthreads_or(0));
}

int main()
{
    shuffles<<<1, 32>>>();
    every_width_and_distance<<<1, 32>>>();
    votes<<<1, 32>>>();
    barriers<<<1, dim3(5, 3, 3)>>>();
    return finish();
}
