#include <11_device_scan.cuh>
#include <stdio.h>

int main()
{
    int items[] = {1, 2, 3, 4, 5}, *device = nullptr, *scratch = nullptr;
    cudaMalloc(&device, sizeof items);
    cudaMalloc(&scratch, device_scan_scratch_bytes<int>(5));
    cudaMemcpy(device, items, sizeof items, cudaMemcpyHostToDevice);
    device_inclusive_sum(device, device, 5, scratch);
    cudaMemcpy(items, device, sizeof items, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d %d\n", items[0], items[1], items[2], items[3], items[4]);
}
