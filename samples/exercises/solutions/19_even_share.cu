// Exercise 19 (Fill, lesson 06): A fair share of the tiles
//
// `items` items are cut into tiles of `tile_size`, and the last tile may be short. Give the calling
// block its items, from *begin up to but not including *end. Blocks take runs of whole tiles, in
// order. Where the tiles do not divide evenly, the LAST blocks take one more each: 1000 items,
// tiles of 128 and 3 blocks give [0, 256) [256, 640) [640, 1000). There may be more blocks than
// tiles, no items at all, or a billion. A block that gets nothing has *begin == *end.

__device__ void even_share(int items, int tile_size, int *begin, int *end)
{
    // SOLUTION
    const int block = blockIdx.x;
    const int blocks = gridDim.x;
    const int tiles = (items + tile_size - 1) / tile_size;
    const int each = tiles / blocks;
    const int first_long = blocks - tiles % blocks;
    const int first_tile = block * each + max(0, block - first_long);
    const int my_tiles = block >= first_long ? each + 1 : each;
    *begin = first_tile * tile_size;
    *end = min(items, (first_tile + my_tiles) * tile_size);
    // STARTER
    // // TODO: use blockIdx.x and gridDim.x.
    // *begin = 0;
    // *end = 0;
    // END
}
