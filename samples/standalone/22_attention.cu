// Lesson 22: causal attention in one kernel, which never stores a score.
// Build it with nvcc, or with simcc if you have no GPU.
#include <cuda_runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

//! [kernel]
const int SIZE = 32; // Items in a query, a key or a value.

// Each block is one warp, and takes one query. Each lane holds one item of it, and of its output.
__global__ void attend(const float *queries, const float *keys, const float *values, float *output)
{
    const int query = blockIdx.x, lane = threadIdx.x;
    const float wanted = queries[query * SIZE + lane] / sqrtf(SIZE);
    float most = -INFINITY, total = 0, sum = 0;
    for (int key = 0; key <= query; key++) {
        // The score is a dot product, which the lanes add up together.
        float score = wanted * keys[key * SIZE + lane];
        for (int distance = 1; distance < 32; distance *= 2)
            score += __shfl_xor_sync(0xffffffff, score, distance);

        // If the maximum rises, all that the earlier keys gave is scaled down to match.
        const float new_most = fmaxf(most, score);
        const float shrink = expf(most - new_most), weight = expf(score - new_most);
        total = total * shrink + weight;
        sum = sum * shrink + weight * values[key * SIZE + lane];
        most = new_most;
    }
    output[query * SIZE + lane] = sum / total;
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

    // Key t scores log(t + 1), so its weight is t + 1. Item i of its value is i / (t + 1).
    const int LENGTH = 20;
    float inputs[3][LENGTH][SIZE], output[LENGTH][SIZE];
    for (int t = 0; t < LENGTH; t++) {
        for (int i = 0; i < SIZE; i++) {
            inputs[0][t][i] = 1;
            inputs[1][t][i] = logf(t + 1) / sqrtf(SIZE);
            inputs[2][t][i] = i / (t + 1.0F);
        }
    }

    float *queries, *device_output;
    check(cudaMalloc(&queries, sizeof inputs), "cudaMalloc");
    check(cudaMalloc(&device_output, sizeof output), "cudaMalloc");
    check(cudaMemcpy(queries, inputs, sizeof inputs, cudaMemcpyHostToDevice), "cudaMemcpy");
    const float *keys = queries + LENGTH * SIZE, *values = keys + LENGTH * SIZE;

    attend<<<LENGTH, SIZE>>>(queries, keys, values, device_output);
    check(cudaGetLastError(), "the launch");
    check(cudaMemcpy(output, device_output, sizeof output, cudaMemcpyDeviceToHost), "cudaMemcpy");

    // Query t sums i for each of its t + 1 keys, and its weights add up to (t + 1)(t + 2) / 2.
    int wrong = 0;
    for (int t = 0; t < LENGTH; t++) {
        for (int i = 0; i < SIZE; i++)
            wrong += !(fabs(output[t][i] - 2.0 * i / (t + 2)) < 1e-4);
    }

    check(cudaFree(queries), "cudaFree");
    check(cudaFree(device_output), "cudaFree");
    printf("%s: %d of %d items are wrong\n", wrong == 0 ? "PASS" : "FAIL", wrong, LENGTH * SIZE);
    return wrong == 0 ? 0 : 1;
}
//! [main]
