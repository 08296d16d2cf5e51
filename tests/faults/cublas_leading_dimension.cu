// expect: bad-call
// A row-major matrix is given to cuBLAS with its row count as the leading dimension.
// Build with -lcublas
// advice: column-major
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <stdio.h>

int main()
{
    constexpr int M = 2, N = 3, K = 4;
    float ha[M * K], hb[K * N], hc[M * N], one = 1, zero = 0, *a, *b, *c;
    for (int i = 0; i < M * K; ++i)
        ha[i] = i;
    for (int i = 0; i < K * N; ++i)
        hb[i] = i % 5;
    cudaMalloc(&a, sizeof ha), cudaMalloc(&b, sizeof hb), cudaMalloc(&c, sizeof hc);
    cudaMemcpy(a, ha, sizeof ha, cudaMemcpyHostToDevice),
        cudaMemcpy(b, hb, sizeof hb, cudaMemcpyHostToDevice);
    cublasHandle_t blas;
    cublasCreate(&blas);
#ifdef FIXED
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, N, M, K, &one, b, N, a, K, &zero, c, N);
#else
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, N, M, K, &one, b, N, a, M, &zero, c, N); // FAULT
#endif
    bool ok = cudaMemcpy(hc, c, sizeof hc, cudaMemcpyDeviceToHost) == cudaSuccess;
    cublasDestroy(blas);
    for (int i = 0; i < M * N; ++i) {
        float want = 0;
        for (int k = 0; k < K; ++k)
            want += ha[i / N * K + k] * hb[k * N + i % N];
        ok = ok && hc[i] == want;
    }
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
