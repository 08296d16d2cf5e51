// C = A * B for 256 x 256 halves, on tensor cores and then by cuBLAS. Build with -lcublas
#include <cublas_v2.h>
#include <mma.h>
#include <stdio.h>

using namespace nvcuda;

enum { N = 256, TILE = 16 };

//! [kernel]
/* A block is one warp, which makes one tile of C. All three matrices are row-major. */
__global__ void multiply(const half *a, const half *b, float *c)
{
    wmma::fragment<wmma::matrix_a, TILE, TILE, TILE, half, wmma::row_major> a_tile;
    wmma::fragment<wmma::matrix_b, TILE, TILE, TILE, half, wmma::row_major> b_tile;
    wmma::fragment<wmma::accumulator, TILE, TILE, TILE, float> sums;
    const int row = blockIdx.y * TILE, column = blockIdx.x * TILE;
    wmma::fill_fragment(sums, 0.0F);
    for (int k = 0; k < N; k += TILE) {
        wmma::load_matrix_sync(a_tile, a + row * N + k, N);
        wmma::load_matrix_sync(b_tile, b + k * N + column, N);
        wmma::mma_sync(sums, a_tile, b_tile, sums);
    }
    wmma::store_matrix_sync(c + row * N + column, sums, N, wmma::mem_row_major);
}
//! [kernel]

int main()
{
    static half inputs[2 * N * N];
    static float results[2 * N * N];
    for (int i = 0; i < 2 * N * N; i++)
        inputs[i] = i % 7 - 3;
    half *a;
    float *ours;
    cudaMalloc(&a, sizeof inputs);
    cudaMalloc(&ours, sizeof results);
    cudaMemcpy(a, inputs, sizeof inputs, cudaMemcpyHostToDevice);
    const half *b = a + N * N;
    float *theirs = ours + N * N;
    multiply<<<dim3(N / TILE, N / TILE), 32>>>(a, b, ours);

    //! [cublas]
    // cuBLAS is column-major, so it sees each matrix transposed. Hence ask for B * A.
    cublasHandle_t blas;
    cublasCreate(&blas);
    const float one = 1, zero = 0;
    cublasSgemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, &one, b, CUDA_R_16F, N, a, CUDA_R_16F, N,
                  &zero, theirs, CUDA_R_32F, N);
    //! [cublas]

    cudaMemcpy(results, ours, sizeof results, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int i = 0; i < N * N; i++)
        wrong += results[i] != results[N * N + i];
    printf("%d of %d elements differ from cuBLAS's\n", wrong, N * N);
    cublasDestroy(blas);
    cudaFree(a);
    cudaFree(ours);
    return wrong != 0;
}
