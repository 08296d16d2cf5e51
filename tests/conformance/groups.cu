/** @file
 *  Cooperative groups: every kind of group, partition and collective. */
#include "show.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

struct Triple {
    short a, b, c;
};

/** Not commutative, so that it shows the order in which values are combined. */
struct Mix {
    __device__ unsigned operator()(unsigned x, unsigned y) const { return (x * 3 + y) % 1009; }
};

/** Passes each thread its neighbour's value, which needs the group's own kind of barrier. */
__device__ int rotate(const cg::thread_group &group, int *slots, int value)
{
    slots[group.thread_rank()] = value;
    group.sync();
    value = slots[(group.thread_rank() + 1) % group.size()];
    cg::sync(group);
    return value;
}

template <class Group>
__device__ void show_collectives(const Group &group, int rank)
{
    SHOW(group.size());
    SHOW(group.thread_rank());
    SHOW(group.meta_group_rank());
    SHOW(group.meta_group_size());
    SHOW(group.shfl(rank, 1));
    SHOW(group.any(rank == 9));
    SHOW(group.all(rank != 9));
    SHOW(cg::reduce(group, rank, cg::plus<int>()));
    SHOW(cg::reduce(group, 5 - rank, cg::less<int>()));
    SHOW(cg::reduce(group, rank * 0.5, cg::greater<double>()) * 2);
    SHOW(cg::reduce(group, rank, cg::bit_and<int>()));
    SHOW(cg::reduce(group, rank, cg::bit_or<int>()));
    SHOW(cg::reduce(group, rank * rank, cg::bit_xor<int>()));
    SHOW(cg::inclusive_scan(group, rank));
    SHOW(cg::exclusive_scan(group, rank));
    SHOW(cg::exclusive_scan(group, 100 - rank, cg::less<int>()));
}

template <class Group>
__device__ void show_lane_collectives(const Group &group, int rank)
{
    show_collectives(group, rank);
    int agree = -1;
    SHOW(group.shfl_up(rank, 2));
    SHOW(group.shfl_down(rank, 2));
    SHOW(group.shfl_down(Triple{1, 2, (short)rank}, 1).c);
    SHOW(group.shfl((char)rank, 0));
    SHOW(group.ballot(rank % 3));
    SHOW(group.match_any(rank / 6));
    SHOW(group.match_all(rank / 20, agree));
    SHOW(agree);
    SHOW(__float_as_int(cg::reduce(group, 1.0f / (rank + 1), cg::plus<float>())));
    SHOW(cg::reduce(group, (unsigned)rank, Mix()));
    SHOW(cg::inclusive_scan(group, (unsigned)rank, Mix()));
    SHOW(cg::invoke_one_broadcast(group, [] { return 7; }));
}

__global__ void block_and_run_time_tiles()
{
    __shared__ int slots[64];
    const cg::thread_block block = cg::this_thread_block();
    const int rank = block.thread_rank();
    SHOW(block.size() + 100 * block.dim_threads().y + 1000 * block.group_index().x);
    SHOW(block.thread_index().y);
    SHOW(rotate(block, slots, rank));
    const cg::thread_group tile = cg::tiled_partition(block, 16);
    SHOW(tile.size());
    SHOW(rotate(tile, slots + rank / 16 * 16, rank));
    SHOW(cg::tiled_partition(tile, 4).thread_rank());
    SHOW(cg::this_thread().size());
}

template <unsigned Size>
__global__ void tiles()
{
    __shared__ int slots[64];
    const cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(cg::this_thread_block());
    const int rank = threadIdx.x;
    show_lane_collectives(tile, rank);
    SHOW(tile.shfl(rank, Size + 2));
    SHOW(tile.shfl_xor(rank, 3));
    SHOW(rotate(tile, slots + rank / Size * Size, rank));
    SHOW(cg::tiled_partition<2>(tile).meta_group_rank());
    SHOW(cg::tiled_partition<2>(tile).meta_group_size());
}

__global__ void wide_tiles()
{
    __shared__ int slots[128];
    __shared__ cg::block_tile_memory<128> memory;
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block(memory));
    const int rank = threadIdx.x;
    show_collectives(tile, rank);
    int *own = slots + rank / 64 * 64;
    own[tile.thread_rank()] = rank;
    tile.sync();
    SHOW(own[63 - tile.thread_rank()]);
}

__global__ void partitions()
{
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const int rank = threadIdx.x;
    const cg::coalesced_group labeled = cg::labeled_partition(warp, rank % 3);
    show_lane_collectives(labeled, rank);
    show_lane_collectives(cg::binary_partition(warp, rank % 5 < 2), rank);
    show_lane_collectives(cg::binary_partition(warp, true), rank);
    const cg::coalesced_group tile = cg::tiled_partition(labeled, 4);
    SHOW(tile.size());
    SHOW(tile.shfl(rank, 0));
    SHOW(tile.meta_group_rank());
    SHOW(tile.meta_group_size());
    // Which lanes are converged is not promised, but each is in its own group.
    const cg::coalesced_group active = cg::coalesced_threads();
    SHOW(active.shfl(rank, active.thread_rank()));
}

__device__ int ranks[6 * 8];

__global__ void whole_grid(int offset)
{
    const cg::grid_group grid = cg::this_grid();
    ranks[grid.thread_rank()] = (int)grid.block_rank() + offset;
    grid.sync();
    if (grid.block_rank() != 4)
        return;
    SHOW(grid.is_valid());
    SHOW(grid.thread_rank());
    SHOW(grid.size() + 100 * grid.num_blocks());
    SHOW(grid.block_index().y + 10 * grid.dim_blocks().x);
    SHOW(ranks[cg::this_thread_block().thread_rank() * 6]);
}

int main()
{
    block_and_run_time_tiles<<<1, dim3(8, 6)>>>();
    block_and_run_time_tiles<<<1, 41>>>();
    tiles<4><<<1, 40>>>();
    tiles<32><<<1, 64>>>();
    wide_tiles<<<1, 128>>>();
    partitions<<<1, 32>>>();
    int offset = 100;
    void *arguments[] = {&offset};
    cudaLaunchCooperativeKernel((void *)whole_grid, dim3(3, 2), dim3(4, 2), arguments);
    return finish();
}
