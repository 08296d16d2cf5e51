// It copies floats back, and compares them itself.
#include "driver.cuh"

static __global__ void halve(float *values);

void check_exercise(void)
{
    check_case("four floats");
    float values[] = {2, 4, 6, 8}, *device;
    cudaMalloc(&device, sizeof values);
    cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
    halve<<<1, 4>>>(device);
    cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 4; ++i)
        if (values[i] != i + 1)
            check_fail("wrong-value", "value %d is %g", i, values[i]);
}
