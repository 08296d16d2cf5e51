// Exercise 46 (Hunt, lesson 20): Fetch the next tile early
//
// Each thread has one of the `points`, and finds its distance to the nearest of `count` `sites` on
// a line. `count` is at least 1. Each block has 64 threads, and takes the sites 64 at a time. It
// works on one tile while the next is being copied.
//
// The starter sometimes compares with sites that have not arrived yet.
//
// Budget: one barrier for each tile, and 1 more. 512 bytes of shared memory. Each warp may make one
// request to global memory for each tile, and 4 more.
#include <cuda_pipeline.h>
#include <limits.h>

// Starts to copy the calling thread's site, if there is one.
__device__ void fetch(int *tile, const int *sites, int first, int count)
{
    if (first + (int)threadIdx.x < count)
        __pipeline_memcpy_async(&tile[threadIdx.x], &sites[first + threadIdx.x], sizeof(int));
    __pipeline_commit();
}

__global__ void nearest(const int *points, const int *sites, int count, int *distances)
{
    __shared__ int tiles[2][64];
    const int point = points[64 * blockIdx.x + threadIdx.x];
    int least = INT_MAX;
    fetch(tiles[0], sites, 0, count);
    for (int first = 0, now = 0; first < count; first += 64, now = 1 - now) {
        // SOLUTION
        __pipeline_wait_prior(0);
        __syncthreads(); // This tile has come, and no thread still reads the other.
        fetch(tiles[1 - now], sites, first + 64, count);
        // STARTER
        // fetch(tiles[1 - now], sites, first + 64, count);
        // __syncthreads();
        // __pipeline_wait_prior(1);
        // END
        for (int i = 0; i < min(64, count - first); ++i)
            least = min(least, abs(tiles[now][i] - point));
    }
    distances[64 * blockIdx.x + threadIdx.x] = least;
}
