// Exercise 48 (Trim, lesson 21): No conflicts and no padding
//
// A tile has 32 rows, and each row is 4 chunks of 16 bytes. Return where in an array of 128 chunks
// the given one is kept. Each chunk needs a place of its own.
//
// A warp stores the tile 8 rows at a time: lane i stores chunk i % 4 of row i / 4. It then loads
// the tile as `ldmatrix` would: lane i loads one chunk of row i. The banks are 8 chunks wide, and
// serve 8 lanes at a time. Lesson 21's rows were twice as long, so its swizzle will not do.
//
// Budget: no bank conflicts.

__device__ int place_of_chunk(int row, int chunk)
{
    // SOLUTION
    return 4 * row + (chunk ^ (row / 2 % 4));
    // STARTER
    // return 4 * row + chunk;
    // END
}
