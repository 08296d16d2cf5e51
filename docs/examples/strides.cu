// One warp loads and stores in a cheap and in a costly pattern. Run it with SIMCC_COST=1.
#include "cuda_check.cuh"

constexpr int LANES = 32;

//! [kernel]
__global__ void two_patterns(const int *numbers)
{
    __shared__ int table[LANES][LANES];
    const unsigned lane = threadIdx.x;
    const int near = numbers[lane];
    const int far = numbers[lane * LANES];
    table[0][lane] = near;
    __syncwarp();
    table[lane][0] = far;
}
//! [kernel]

int main()
{
    constexpr size_t BYTES = sizeof(int) * LANES * LANES;
    int *numbers = nullptr;
    CUDA_CHECK(cudaMalloc(&numbers, BYTES));
    CUDA_CHECK(cudaMemset(numbers, 0, BYTES));
    two_patterns<<<1, LANES>>>(numbers);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaFree(numbers));
    return 0;
}
