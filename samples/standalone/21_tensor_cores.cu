// Lesson 21: the product of two matrices of halves, on tensor cores.
// Build it with nvcc, or with simcc if you have no GPU.
#include <cuda_runtime.h>
#include <mma.h>
#include <stdio.h>
#include <stdlib.h>

//! [kernel]
using namespace nvcuda;

// C = A * B, where A has k columns and B has n. Each block is one warp, and makes 16 x 16 items of
// C.
__global__ void multiply(const half *a, const half *b, float *c, int n, int k)
{
    // A fragment is a small matrix that is spread over the registers of all 32 lanes.
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> of_a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> of_b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    const int top = blockIdx.y * 16, left = blockIdx.x * 16;

    wmma::fill_fragment(sums, 0);
    for (int first = 0; first < k; first += 16) {
        // Every lane gives the same corner, and the length of a row of the whole matrix.
        wmma::load_matrix_sync(of_a, a + top * k + first, k);
        wmma::load_matrix_sync(of_b, b + first * n + left, n);
        wmma::mma_sync(sums, of_a, of_b, sums);
    }
    wmma::store_matrix_sync(c + top * n + left, sums, n, wmma::mem_row_major);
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

    // A fragment always moves whole, so every size must be a multiple of 16.
    const int M = 32, N = 48, K = 64;
    half a[M][K], b[K][N];
    float c[M][N];
    for (int term = 0; term < K; term++) {
        for (int row = 0; row < M; row++)
            a[row][term] = row + term;
        for (int column = 0; column < N; column++)
            b[term][column] = column;
    }

    half *device_a, *device_b;
    float *device_c;
    check(cudaMalloc(&device_a, sizeof a), "cudaMalloc");
    check(cudaMalloc(&device_b, sizeof b), "cudaMalloc");
    check(cudaMalloc(&device_c, sizeof c), "cudaMalloc");
    check(cudaMemcpy(device_a, a, sizeof a, cudaMemcpyHostToDevice), "cudaMemcpy");
    check(cudaMemcpy(device_b, b, sizeof b, cudaMemcpyHostToDevice), "cudaMemcpy");

    multiply<<<dim3(N / 16, M / 16), 32>>>(device_a, device_b, device_c, N, K);
    check(cudaGetLastError(), "the launch");
    check(cudaMemcpy(c, device_c, sizeof c, cudaMemcpyDeviceToHost), "cudaMemcpy");

    // Row i of A adds up to K * i + (0 + 1 + ... + K - 1), and column j of B holds only j.
    int wrong = 0;
    for (int i = 0; i < M; i++) {
        for (int j = 0; j < N; j++)
            wrong += c[i][j] != (K * i + K * (K - 1) / 2.0) * j;
    }

    check(cudaFree(device_a), "cudaFree");
    check(cudaFree(device_b), "cudaFree");
    check(cudaFree(device_c), "cudaFree");
    printf("%s: %d of %d items are wrong\n", wrong == 0 ? "PASS" : "FAIL", wrong, M * N);
    return wrong == 0 ? 0 : 1;
}
//! [main]
