// Lesson 18: the softmax of each row of a matrix, with a warp for each row.
// Build it with nvcc, or with simcc if you have no GPU.
#include <cuda_runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

//! [kernel]
// Each block is one warp, and takes one row.
__global__ void softmax(const float *input, float *output, int columns)
{
    input += blockIdx.x * columns;
    output += blockIdx.x * columns;

    // The first reduction finds the greatest score. Every lane gets the result.
    float most = -INFINITY;
    for (int column = threadIdx.x; column < columns; column += 32)
        most = fmaxf(most, input[column]);
    for (int distance = 1; distance < 32; distance *= 2)
        most = fmaxf(most, __shfl_xor_sync(0xffffffff, most, distance));

    // The second adds up the exponentials. None is above 1, so none can overflow.
    float total = 0;
    for (int column = threadIdx.x; column < columns; column += 32)
        total += expf(input[column] - most);
    for (int distance = 1; distance < 32; distance *= 2)
        total += __shfl_xor_sync(0xffffffff, total, distance);

    for (int column = threadIdx.x; column < columns; column += 32)
        output[column] = expf(input[column] - most) / total;
}
//! [kernel]

// Ends the program with a message if a CUDA call failed.
void check(cudaError_t status, const char *what)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
        exit(1);
    }
}

//! [main]
int main()
{
    cudaDeviceProp gpu;
    check(cudaGetDeviceProperties(&gpu, 0), "cudaGetDeviceProperties");
    printf("Running on %s\n", gpu.name);

    // Score c is log(c + 1), plus an amount for the row. exp(100) is too large for a float.
    const int ROWS = 3, COLUMNS = 100;
    float input[ROWS][COLUMNS], output[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++)
            input[row][column] = logf(column + 1) + 100 * row;
    }

    float *device_input, *device_output;
    check(cudaMalloc(&device_input, sizeof input), "cudaMalloc");
    check(cudaMalloc(&device_output, sizeof output), "cudaMalloc");
    check(cudaMemcpy(device_input, input, sizeof input, cudaMemcpyHostToDevice), "cudaMemcpy");

    softmax<<<ROWS, 32>>>(device_input, device_output, COLUMNS);
    check(cudaGetLastError(), "the launch");
    check(cudaMemcpy(output, device_output, sizeof output, cudaMemcpyDeviceToHost), "cudaMemcpy");

    // The row's amount cancels, which leaves (c + 1) / (1 + 2 + ... + 100).
    int wrong = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++)
            wrong += !(fabs(output[row][column] - (column + 1) / 5050.0) < 1e-6);
    }

    check(cudaFree(device_input), "cudaFree");
    check(cudaFree(device_output), "cudaFree");
    printf("%s: %d of %d items are wrong\n", wrong == 0 ? "PASS" : "FAIL", wrong, ROWS * COLUMNS);
    return wrong == 0 ? 0 : 1;
}
//! [main]
