// Which element of its tile each lane holds, as `row.column`: lane 6's, and a digest of all.
// Build with -arch=sm_90
#include "random.cuh"
#include <cuda_bf16.h>
#include <mma.h>
#include <stdio.h>
#include <type_traits>

using namespace nvcuda;

enum { STRIDE = 48, MOST = 16 };
static int *held;

static void show(const char *name, int count)
{
    int host[32 * MOST];
    cudaMemcpy(host, held, sizeof host, cudaMemcpyDeviceToHost);
    printf("%s: %08x", name, digest_of(host, sizeof host));
    for (int i = 6 * MOST; i < 6 * MOST + count; i++)
        printf(" %d.%d", host[i] / 100, host[i] % 100);
    printf("\n");
    cudaMemset(held, 0, sizeof host);
}

/** An element holds its row, and then its column, so that 8 bits are enough. */
template <class T>
__device__ void number(T *tile, bool by_columns, bool says_row)
{
    __syncwarp();
    for (int i = threadIdx.x; i < 32 * STRIDE; i += 32)
        tile[i] = (T)(float)(by_columns == says_row ? i % STRIDE : i / STRIDE);
    __syncwarp();
}

template <class Use, int M, int N, int K, class Input, class Layout>
__global__ void load_input(int *out)
{
    using Fragment = wmma::fragment<Use, M, N, K, Input, Layout>;
    using T = typename Fragment::storage_element_type;
    __shared__ __align__(32) T tile[32 * STRIDE];
    for (int scale = 100; scale; scale /= 100) {
        number(tile, std::is_same<Layout, wmma::col_major>::value, scale == 100);
        Fragment fragment;
        wmma::load_matrix_sync(fragment, tile, STRIDE);
        for (int i = 0; i < fragment.num_elements; i++)
            out[threadIdx.x * MOST + i] += scale * (int)(float)fragment.x[i];
    }
}

/** It goes through a store in the other layout, and a load in that. */
template <int M, int N, int K, class T>
__global__ void load_sums(int *out, wmma::layout_t first, wmma::layout_t second)
{
    __shared__ __align__(32) T tile[32 * STRIDE], copy[32 * STRIDE];
    for (int scale = 100; scale; scale /= 100) {
        number(tile, first == wmma::mem_col_major, scale == 100);
        wmma::fragment<wmma::accumulator, M, N, K, T> fragment;
        wmma::load_matrix_sync(fragment, tile, STRIDE, first);
        wmma::store_matrix_sync(copy, fragment, STRIDE, second);
        __syncwarp();
        wmma::load_matrix_sync(fragment, copy, STRIDE, second);
        for (int i = 0; i < fragment.num_elements; i++)
            out[threadIdx.x * MOST + i] += scale * (int)(float)fragment.x[i];
    }
}

#define INPUT(Use, Layout, ...)                                                                    \
    load_input<wmma::Use, __VA_ARGS__, wmma::Layout><<<1, 32>>>(held);                             \
    show(#__VA_ARGS__ " " #Use " " #Layout,                                                        \
         wmma::fragment<wmma::Use, __VA_ARGS__, wmma::Layout>::num_elements);
#define INPUTS(...)                                                                                \
    INPUT(matrix_a, row_major, __VA_ARGS__)                                                        \
    INPUT(matrix_a, col_major, __VA_ARGS__)                                                        \
    INPUT(matrix_b, row_major, __VA_ARGS__)                                                        \
    INPUT(matrix_b, col_major, __VA_ARGS__)
#define SUM(first, second, ...)                                                                    \
    load_sums<__VA_ARGS__><<<1, 32>>>(held, wmma::first, wmma::second);                            \
    show(#__VA_ARGS__ " " #first, wmma::fragment<wmma::accumulator, __VA_ARGS__>::num_elements);
#define SUMS(...)                                                                                  \
    SUM(mem_row_major, mem_col_major, __VA_ARGS__) SUM(mem_col_major, mem_row_major, __VA_ARGS__)
#define SHAPE(...)                                                                                 \
    INPUTS(__VA_ARGS__, half)                                                                      \
    INPUTS(__VA_ARGS__, __nv_bfloat16)                                                             \
    INPUTS(__VA_ARGS__, signed char)                                                               \
    SUMS(__VA_ARGS__, half) SUMS(__VA_ARGS__, float) SUMS(__VA_ARGS__, int)

template <class Use, int K, class Input, class Layout>
__global__ void load_packed(int *out)
{
    using Fragment = wmma::fragment<Use, 8, 8, K, Input, Layout>;
    __shared__ __align__(32) typename Fragment::storage_element_type tile[32 * STRIDE];
    for (int scale = 100; scale; scale /= 100) {
        number(tile, false, scale == 100);
        Fragment fragment;
        wmma::load_matrix_sync(fragment, tile, STRIDE * K / 4);
        out[threadIdx.x * MOST] += scale * (int)fragment.x[0];
    }
}

/* ---- PTX. Here a row is the lane that gave its address. ---- */

#define ROWS(name, text)                                                                           \
    __global__ void name(int *out)                                                                 \
    {                                                                                              \
        __shared__ __align__(16) short tile[32][24];                                               \
        unsigned r[4];                                                                             \
        for (int i = 0; i < 8; i++)                                                                \
            tile[31 - threadIdx.x][i] = (short)(100 * threadIdx.x + i);                            \
        for (int i = 0; i < 4; i++)                                                                \
            r[i] = (5000 + 100 * threadIdx.x + 2 * i) * 0x10001 + 0x10000;                         \
        __syncwarp();                                                                              \
        short *row = tile[31 - threadIdx.x];                                                       \
        asm volatile(text                                                                          \
                     : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3])                              \
                     : "r"((unsigned)__cvta_generic_to_shared(row)), "l"(row)                      \
                     : "memory");                                                                  \
        __syncwarp();                                                                              \
        for (int i = 0; i < 8; i++) {                                                              \
            out[threadIdx.x * MOST + i] = r[i / 2] >> i % 2 * 16 & 0xffff;                         \
            out[threadIdx.x * MOST + 8 + i] = row[i];                                              \
        }                                                                                          \
    }

#define EACH_PTX(X)                                                                                \
    X(load_1, "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%4];")                              \
    X(load_2, "ldmatrix.sync.aligned.x2.trans.m8n8.shared::cta.b16 {%0, %1}, [%4];")               \
    X(load_4, "ldmatrix.sync.aligned.m8n8.x4.b16 {%0, %1, %2, %3}, [%5];")                         \
    X(load_across, "ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];")       \
    X(store_1, "stmatrix.sync.aligned.m8n8.x1.trans.shared.b16 [%4], {%0};")                       \
    X(store_2, "stmatrix.sync.aligned.m8n8.x2.shared.b16 [%4], {%0, %1};")                         \
    X(store_4, "stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%4], {%0, %1, %2, %3};")           \
    X(transpose, "movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;")
EACH_PTX(ROWS)

int main()
{
    cudaMalloc(&held, 32 * MOST * sizeof(int));
    cudaMemset(held, 0, 32 * MOST * sizeof(int));
    SHAPE(16, 16, 16)
    SHAPE(32, 8, 16)
    SHAPE(8, 32, 16)
    INPUTS(16, 16, 8, wmma::precision::tf32)
    SUMS(16, 16, 8, float)
    INPUTS(8, 8, 4, double)
    SUMS(8, 8, 4, double)
    SUMS(8, 8, 32, int)
    namespace small = wmma::experimental::precision;
    load_packed<wmma::matrix_a, 32, small::u4, wmma::row_major><<<1, 32>>>(held);
    show("words of u4", 1);
    load_packed<wmma::matrix_b, 128, small::b1, wmma::col_major><<<1, 32>>>(held);
    show("words of b1", 1);
#define RUN(name, text) name<<<1, 32>>>(held), show(#name, MOST);
    EACH_PTX(RUN)
    return cudaDeviceSynchronize() != cudaSuccess;
}
