// expect: out-of-bounds
// A 16 by 16 fragment is loaded from a shared array that holds one row.
#include <cuda_runtime.h>
#include <mma.h>
#include <stdio.h>
using namespace nvcuda;

__global__ void row_times_matrix(float *out)
{
    __shared__ __align__(32) half weights[256];
#ifdef FIXED
    constexpr int HELD = 256;
#else
    constexpr int HELD = 16; // FAULT
#endif
    __shared__ __align__(32) half rows[HELD];
    for (int i = threadIdx.x; i < 256; i += 32)
        weights[i] = __float2half(2);
    for (int i = threadIdx.x; i < HELD; i += 32)
        rows[i] = __float2half(i < 16);
    __syncthreads();
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;
    wmma::fill_fragment(c, 0.f);
    wmma::load_matrix_sync(a, rows, 16); // FAULT
    wmma::load_matrix_sync(b, weights, 16);
    wmma::mma_sync(c, a, b, c);
    wmma::store_matrix_sync(out, c, 16, wmma::mem_row_major);
}

int main()
{
    float h[256], *out;
    cudaMalloc(&out, sizeof h);
    row_times_matrix<<<1, 32>>>(out);
    bool ok = cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 256; ++i)
        ok = ok && h[i] == (i < 16 ? 32 : 0);
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
