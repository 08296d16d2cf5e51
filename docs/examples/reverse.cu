// Eight threads reverse eight numbers, through shared memory.
#include "cuda_check.cuh"

//! [kernel]
constexpr int THREADS = 8;

__global__ void reverse(int *numbers)
{
    __shared__ int slots[THREADS];
    const unsigned me = threadIdx.x;
    slots[me] = numbers[me];
    __syncthreads(); // Every slot is written before any is read.
    numbers[me] = slots[THREADS - 1 - me];
}
//! [kernel]

int main()
{
    int numbers[THREADS] = {10, 11, 12, 13, 14, 15, 16, 17};
    int *on_device = nullptr;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof numbers));
    CUDA_CHECK(cudaMemcpy(on_device, numbers, sizeof numbers, cudaMemcpyHostToDevice));
    reverse<<<1, THREADS>>>(on_device);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(numbers, on_device, sizeof numbers, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device));
    for (const int number : numbers)
        printf("%d ", number);
    printf("\n");
    return 0;
}
