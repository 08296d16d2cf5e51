// Exercise 24 (Fill, lesson 09): Count a sorted tile
//
// All 256 threads of a block call this. The first `valid` of them, 0 to 256, hold one key each,
// sorted from the LARGEST to the smallest. The others hold padding that may look like any key.
// Make counts[k] the number of valid keys that equal k. `counts` is in global memory and starts at
// zero. `scratch` has 256 slots of shared memory.
//
// Budget: no atomics, and no thread walks along the tile: 200 memory requests in all, where a
// request is one load or store by one warp.

__device__ void count_runs(int *scratch, int key, int valid, int *counts)
{
    // SOLUTION
    const int rank = threadIdx.x;
    scratch[rank] = key;
    __syncthreads(); // The neighbours' keys are stored.
    const bool starts_run = rank < valid && (rank == 0 || scratch[rank - 1] != key);
    const bool ends_run = rank < valid && (rank == valid - 1 || scratch[rank + 1] != key);

    // A run's length is its end minus its start, and one thread knows each.
    if (ends_run)
        counts[key] = rank + 1;
    __syncthreads(); // The end is stored before the start is taken from it.
    if (starts_run)
        counts[key] -= rank;
    // STARTER
    // // TODO
    // END
}
