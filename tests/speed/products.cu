// Prints the rows of docs/pages/speed.md on large matrix products. Build with -lcublas
#include <chrono>
#include <cublas_v2.h>
#include <mma.h>
#include <stdio.h>
#include <stdlib.h>
#include <vector>

using namespace nvcuda;

enum { N = 1024, TILE = 16, WARPS = 4 };

__global__ void multiply(const half *a, const half *b, float *c)
{
    wmma::fragment<wmma::matrix_a, TILE, TILE, TILE, half, wmma::row_major> a_tile;
    wmma::fragment<wmma::matrix_b, TILE, TILE, TILE, half, wmma::row_major> b_tile;
    wmma::fragment<wmma::accumulator, TILE, TILE, TILE, float> sums;
    const size_t row = (size_t)blockIdx.y * TILE,
                 column = (size_t)(blockIdx.x * WARPS + threadIdx.y) * TILE;
    wmma::fill_fragment(sums, 0.0F);
    for (size_t k = 0; k < N; k += TILE) {
        wmma::load_matrix_sync(a_tile, a + row * N + k, N);
        wmma::load_matrix_sync(b_tile, b + k * N + column, N);
        wmma::mma_sync(sums, a_tile, b_tile, sums);
    }
    wmma::store_matrix_sync(c + row * N + column, sums, N, wmma::mem_row_major);
}

template <class T>
static T *on_device(const std::vector<T> &items)
{
    T *copy;
    cudaMalloc(&copy, items.size() * sizeof(T));
    cudaMemcpy(copy, items.data(), items.size() * sizeof(T), cudaMemcpyHostToDevice);
    return copy;
}

/** Times @p work, which must leave @p expected in @p c. */
template <class Work>
static void row(const char *name, float *c, float expected, Work work)
{
    cudaMemset(c, 0, sizeof *c);
    const auto start = std::chrono::steady_clock::now();
    work();
    float got;
    cudaMemcpy(&got, c, sizeof got, cudaMemcpyDeviceToHost);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    printf("| %s | %.1f |\n", name, taken.count());
    if (got != expected)
        exit(1);
}

int main()
{
    std::vector<float> items((size_t)N * N);
    for (size_t i = 0; i < items.size(); i++)
        items[i] = (float)(i % 7) - 3;
    float corner = 0;
    for (size_t k = 0; k < N; k++)
        corner += items[k] * items[k * N];
    float *floats = on_device(items), *c = on_device(items);
    half *halves = on_device(std::vector<half>(items.begin(), items.end()));
    const float one = 1, zero = 0;
    const cublasOperation_t plain = CUBLAS_OP_N;
    cublasHandle_t blas;
    cublasCreate(&blas);
    puts("| A product of 1024 × 1024 matrices | Seconds on the clock |\n|---|---|");
    row("`cublasSgemm`", c, corner,
        [&] { cublasSgemm(blas, plain, plain, N, N, N, &one, floats, N, floats, N, &zero, c, N); });
    row("`cublasSgemmEx` of halves", c, corner, [&] {
        cublasSgemmEx(blas, plain, plain, N, N, N, &one, halves, CUDA_R_16F, N, halves, CUDA_R_16F,
                      N, &zero, c, CUDA_R_32F, N);
    });
    row("A kernel on tensor cores, under `none`", c, corner, [&] {
        multiply<<<dim3(N / TILE / WARPS, N / TILE), dim3(32, WARPS)>>>(halves, halves, c);
    });
}
