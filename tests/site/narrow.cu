// Kernels whose verdict could depend on the width of a pointer. The argument names one.
#include <cooperative_groups.h>
#include <string.h>

enum { THREADS = 256, ITEMS = 1 << 16 };

__global__ void before_the_middle(int *data, bool is_guarded)
{
    const int *middle = data + ITEMS / 2;
    const int *mine = &middle[threadIdx.x - 1];
    if (!is_guarded || threadIdx.x > 0)
        data[threadIdx.x] = *mine;
}

__global__ void far_beyond(int *data)
{
    data[threadIdx.x + (1 << 30)] = 1;
}

// Plain numbers that equal the addresses of shared memory.
__global__ void note_addresses(int *data)
{
    __shared__ int slots[THREADS];
    slots[threadIdx.x] = data[threadIdx.x];
    data[threadIdx.x] = (int)(size_t)&slots[threadIdx.x];
}

// Block 0 leaves a pointer to its shared memory, and block 1 uses another element of that.
__device__ int *posted;
__global__ void borrow(int *data)
{
    __shared__ int own[4];
    own[0] = own[3] = 1;
    if (blockIdx.x == 0)
        posted = own;
    cooperative_groups::this_grid().sync();
    data[blockIdx.x] = posted[3];
}

int main(int, char **argv)
{
    int *data;
    cudaMalloc(&data, ITEMS * sizeof *data);
    cudaMemset(data, 0, ITEMS * sizeof *data);
    if (strcmp(argv[1], "far_beyond") == 0) {
        far_beyond<<<1, THREADS>>>(data);
    } else if (strcmp(argv[1], "like_addresses") == 0) {
        note_addresses<<<1, THREADS>>>(data);
        note_addresses<<<1, THREADS>>>(data);
    } else if (strcmp(argv[1], "borrowed") == 0) {
        void *arguments[] = {&data};
        cudaLaunchCooperativeKernel((void *)borrow, 2, 1, arguments);
    } else {
        before_the_middle<<<1, THREADS>>>(data, strcmp(argv[1], "guarded") == 0);
    }
    return cudaFree(data) != cudaSuccess;
}
