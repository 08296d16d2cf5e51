// A library with a right function, and one for each way in which a program would have ended.
__device__ int calls;

__global__ void reverse(int *items, bool waits)
{
    extern __shared__ int slots[];
    slots[threadIdx.x] = items[threadIdx.x];
    if (waits)
        __syncthreads();
    items[threadIdx.x] = slots[blockDim.x - 1 - threadIdx.x]; // race
    atomicAdd(&calls, threadIdx.x == 0);
}

__global__ void divide(int *items)
{
    items[0] /= items[1]; // crash
}

__global__ void wait_for_ever(volatile int *items)
{
    while (!items[1]) // deadlock
        continue;
}

__device__ int seven()
{
    return 7;
}

__device__ int (*pointer)() = seven;

static int *zeros()
{
    int *items;
    cudaMallocManaged(&items, 64 * sizeof(int));
    for (int i = 0; i < 64; i++)
        items[i] = 0;
    return items;
}

/* Returns how often this library's kernel has run. */
static int reversed(bool waits)
{
    int count;
    reverse<<<1, 64, 64 * sizeof(int)>>>(zeros(), waits);
    cudaMemcpyFromSymbol(&count, calls, sizeof count);
    return count;
}

extern "C" {
int right()
{
    return reversed(true);
}

int race()
{
    return reversed(false);
}

int crash()
{
    divide<<<1, 1>>>(zeros());
    return cudaDeviceSynchronize();
}

int deadlock()
{
    wait_for_ever<<<1, 1>>>(zeros());
    return cudaDeviceSynchronize();
}

int out_of_bounds()
{
    int *items = zeros();
    cudaFree(items);
    return items[0]; // out_of_bounds
}

int host_pointer()
{
    int (*function)();
    cudaMemcpyFromSymbol(&function, pointer, sizeof function);
    return function(); // host_pointer
}

int reset()
{
    return cudaDeviceReset();
}
}
