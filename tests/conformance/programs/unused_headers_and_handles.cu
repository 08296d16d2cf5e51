// Nothing here is used, as in many course programs. Build with -lcublas -lcublasLt
#include <cstdio>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_fp8.h>
#include <mma.h>
int main()
{
    cublasHandle_t blas;
    cublasLtHandle_t light;
    cudaMemPool_t pool;
    printf("%d %d %d\n", cublasCreate(&blas), cublasLtCreate(&light),
           cudaDeviceGetDefaultMemPool(&pool, 0));
}
