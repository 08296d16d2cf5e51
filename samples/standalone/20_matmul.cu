// Lesson 20: the product of two matrices, through tiles in shared memory.
// Build it with nvcc, or with simcc if you have no GPU.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

//! [kernel]
const int TILE = 16;

// C = A * B, where A is m x k and B is k x n. Each block of 16 x 16 threads makes one tile of C.
__global__ void multiply(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int first = 0; first < k; first += TILE) {
        // Each thread loads two items. Past an edge they are zeros, which add nothing.
        a_tile[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
        b_tile[y][x] = first + y < k && column < n ? b[(first + y) * n + column] : 0;
        __syncthreads(); // Both tiles are stored before any thread reads them.
        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        __syncthreads(); // Every thread has read them before the next round overwrites them.
    }
    if (row < m && column < n)
        c[row * n + column] = sum;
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

    // No size is a multiple of 16, so the tiles at the edges are partial.
    const int M = 20, N = 35, K = 40;
    float a[M][K], b[K][N];
    float c[M][N];
    for (int term = 0; term < K; term++) {
        for (int row = 0; row < M; row++)
            a[row][term] = row + term;
        for (int column = 0; column < N; column++)
            b[term][column] = column;
    }

    float *device_a, *device_b, *device_c;
    check(cudaMalloc(&device_a, sizeof a), "cudaMalloc");
    check(cudaMalloc(&device_b, sizeof b), "cudaMalloc");
    check(cudaMalloc(&device_c, sizeof c), "cudaMalloc");
    check(cudaMemcpy(device_a, a, sizeof a, cudaMemcpyHostToDevice), "cudaMemcpy");
    check(cudaMemcpy(device_b, b, sizeof b, cudaMemcpyHostToDevice), "cudaMemcpy");

    const dim3 grid((N + TILE - 1) / TILE, (M + TILE - 1) / TILE);
    multiply<<<grid, dim3(TILE, TILE)>>>(device_a, device_b, device_c, M, N, K);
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
