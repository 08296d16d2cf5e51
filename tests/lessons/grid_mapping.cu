/** @file
 *  Lesson 6 for many sizes and grids: every item is reached once, by the right block. */
#include "06_grid_mapping.cuh"

#include "sweep.cuh"

/** Marks each item with its block, and adds one to its visits. */
static __global__ void mark_items(int *owners, unsigned *visits, TileMap map)
{
    const TileRange range = first_tiles(map);
    for (size_t tile = range.first; tile < range.end; tile = next_tile(map, tile)) {
        for (int item = thread_rank(); item < items_in_tile(map, tile); item += block_size()) {
            owners[tile * map.tile_size + item] = static_cast<int>(blockIdx.x);
            visits[tile * map.tile_size + item]++;
        }
    }
}

/** Deals the tiles out like cards, to find how many each block gets, and lays those end to end. */
static std::vector<int> even_owners(size_t tiles, int blocks)
{
    std::vector<int> owners;
    for (int block = 0; block < blocks; block++) {
        for (size_t tile = block; tile < tiles; tile += blocks)
            owners.push_back(block);
    }
    return owners;
}

static void check(size_t n, TilePlan plan, void *scratch)
{
    snprintf(current_case, sizeof current_case, "%zu items, %d blocks, mapping %d", n, plan.blocks,
             plan.mapping);
    Array<int> owners(n);
    Array<unsigned> visits(n);
    const std::vector<unsigned> before = visits.host;
    TileMap map;
    CUDA_CHECK(start_tiles(&map, n, plan, scratch, nullptr));
    mark_items<<<plan.blocks, plan.threads>>>(owners.device, visits.device, map);
    owners.download();
    visits.download();

    const size_t tile_size = plan.threads.x * plan.threads.y * plan.items;
    const std::vector<int> even = even_owners((n + tile_size - 1) / tile_size, plan.blocks);
    for (size_t item = 0; item < n; item++) {
        const int tile = static_cast<int>(item / tile_size);
        expect(before[item] + 1, visits.host[item], "the visits", item);
        if (plan.mapping == EVEN_SHARE)
            expect(even[tile], owners.host[item], "the owner", item);
        else if (tile < plan.blocks)
            expect(tile, owners.host[item], "the owner of a first tile", item);
    }
}

int main()
{
    Array<unsigned long long> scratch(1);
    int cases = 0;
    for (const Mapping mapping : {EVEN_SHARE, DYNAMIC}) {
        for (const int blocks : {1, 2, 3, 7, 40}) {
            for (const size_t n : {0, 1, 69, 70, 71, 139, 140, 141, 490, 491, 2000}) {
                check(n, {blocks, dim3(7, 5), 2, mapping}, scratch.device);
                cases++;
            }
        }
    }
    printf("%d cases are right\n", cases);
}
