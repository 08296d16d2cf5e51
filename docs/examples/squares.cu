// Squares 1000 numbers on the GPU, one thread for each.
#include "cuda_check.cuh"

//! [kernel]
__global__ void square(int *numbers, unsigned count)
{
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count)
        numbers[index] *= numbers[index];
}
//! [kernel]

//! [main]
int main()
{
    constexpr int COUNT = 1000;
    int numbers[COUNT];
    for (int index = 0; index < COUNT; index++)
        numbers[index] = index;

    int *on_device = nullptr;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof numbers));
    CUDA_CHECK(cudaMemcpy(on_device, numbers, sizeof numbers, cudaMemcpyHostToDevice));

    square<<<4, 256>>>(on_device, COUNT);
    CUDA_CHECK(cudaGetLastError()); // A launch returns nothing, so ask whether it started.

    // This copy waits for the kernel to finish.
    CUDA_CHECK(cudaMemcpy(numbers, on_device, sizeof numbers, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device));
    printf("%d %d %d ... %d\n", numbers[1], numbers[2], numbers[3], numbers[COUNT - 1]);
    return 0;
}
//! [main]
