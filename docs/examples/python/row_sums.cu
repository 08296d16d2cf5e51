// The sum of each row of a matrix, for check.py to call.
#include <stddef.h>

enum { THREADS = 128 };

/* One block adds up each row. */
__global__ void add_rows(const float *matrix, float *sums, int columns)
{
    __shared__ float partial[THREADS];
    const float *row = matrix + (size_t)blockIdx.x * columns;
    float sum = 0;
    for (int column = threadIdx.x; column < columns; column += THREADS)
        sum += row[column];
    partial[threadIdx.x] = sum;
    for (int half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads(); // The last round's sums are all stored.
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        sums[blockIdx.x] = partial[0];
}

//! [entry]
/* Takes host arrays. `extern "C"` keeps the name as it is, so that ctypes finds it. */
extern "C" cudaError_t row_sums(const float *matrix, float *sums, int rows, int columns)
{
    const size_t bytes = (size_t)rows * columns * sizeof(float);
    float *device_matrix, *device_sums;
    cudaMalloc(&device_matrix, bytes);
    cudaMalloc(&device_sums, rows * sizeof(float));
    cudaMemcpy(device_matrix, matrix, bytes, cudaMemcpyHostToDevice);
    add_rows<<<rows, THREADS>>>(device_matrix, device_sums, columns);
    cudaMemcpy(sums, device_sums, rows * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(device_matrix);
    cudaFree(device_sums);
    return cudaGetLastError();
}
//! [entry]
