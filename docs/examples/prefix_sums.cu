// Calls lesson 11's scan from a program of its own.
#include "11_device_scan.cuh"
#include "cuda_check.cuh"

int main()
{
    constexpr size_t COUNT = 6;
    int numbers[COUNT] = {3, 1, 4, 1, 5, 9};
    int *on_device = nullptr;
    void *scratch = nullptr;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof numbers));
    CUDA_CHECK(cudaMalloc(&scratch, device_scan_scratch_bytes<int>(COUNT)));

    CUDA_CHECK(cudaMemcpy(on_device, numbers, sizeof numbers, cudaMemcpyHostToDevice));
    CUDA_CHECK(device_inclusive_sum(on_device, on_device, COUNT, scratch));
    CUDA_CHECK(cudaMemcpy(numbers, on_device, sizeof numbers, cudaMemcpyDeviceToHost));

    for (const int sum : numbers)
        printf("%d ", sum);
    printf("\n");
    CUDA_CHECK(cudaFree(scratch));
    CUDA_CHECK(cudaFree(on_device));
    return 0;
}
