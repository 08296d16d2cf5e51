// Matrix products on tensor cores, from the plainest to a pipelined one. B is stored by columns.
#include "../timing.cuh"
#include <mma.h>

using namespace nvcuda;

enum { N = 1024 };

template <class T, class Stored, class Sum, int K>
__global__ void from_global(const Stored *a, const Stored *b, Sum *c)
{
    const int row = (blockIdx.y * 4 + threadIdx.x / 32) * 16, column = blockIdx.x * 16;
    wmma::fragment<wmma::matrix_a, 16, 16, K, T, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, K, T, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, K, Sum> sum;
    wmma::fill_fragment(sum, 0);
    for (int k = 0; k < N; k += K) {
        wmma::load_matrix_sync(left, a + row * N + k, N);
        wmma::load_matrix_sync(right, b + column * N + k, N);
        wmma::mma_sync(sum, left, right, sum);
    }
    wmma::store_matrix_sync(c + row * N + column, sum, N, wmma::mem_row_major);
}

/** Four warps, each with a square of Tiles x Tiles fragments. */
template <int Tiles, int Padding>
__global__ void from_shared(const half *a, const half *b, float *c)
{
    enum { SIDE = 32 * Tiles, DEPTH = 64 };
    __shared__ __align__(32) half as[SIDE][DEPTH + Padding], bs[SIDE][DEPTH + Padding];
    const int row = threadIdx.x / 64 * 16 * Tiles, column = threadIdx.x / 32 % 2 * 16 * Tiles;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left[Tiles];
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[Tiles][Tiles] = {};
    for (int start = 0; start < N; start += DEPTH) {
        for (int pass = 0; pass < SIDE / 16; pass++) {
            const int line = pass * 16 + threadIdx.x / 8, k = threadIdx.x % 8 * 8;
            *(uint4 *)&as[line][k] = *(const uint4 *)&a[(blockIdx.y * SIDE + line) * N + start + k];
            *(uint4 *)&bs[line][k] = *(const uint4 *)&b[(blockIdx.x * SIDE + line) * N + start + k];
        }
        __syncthreads();
        for (int k = 0; k < DEPTH; k += 16) {
            for (int i = 0; i < Tiles; i++)
                wmma::load_matrix_sync(left[i], &as[row + 16 * i][k], DEPTH + Padding);
            for (int j = 0; j < Tiles; j++) {
                wmma::load_matrix_sync(right, &bs[column + 16 * j][k], DEPTH + Padding);
                for (int i = 0; i < Tiles; i++)
                    wmma::mma_sync(sums[i][j], left[i], right, sums[i][j]);
            }
        }
        __syncthreads();
    }
    c += (blockIdx.y * SIDE + row) * N + blockIdx.x * SIDE + column;
    for (int i = 0; i < Tiles; i++)
        for (int j = 0; j < Tiles; j++)
            wmma::store_matrix_sync(c + 16 * i * N + 16 * j, sums[i][j], N, wmma::mem_row_major);
}

__device__ void multiply(float *d, const unsigned *a, const unsigned *b)
{
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, "
                 "{%8,%9}, {%0,%1,%2,%3};"
                 : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

__device__ void load_rows(unsigned *r, const uint4 *row)
{
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"((unsigned)__cvta_generic_to_shared(row)));
}

__device__ void copy_later(uint4 *to, const half *from)
{
    asm volatile(
        "cp.async.cg.shared.global [%0], [%1], 16;" ::"r"((unsigned)__cvta_generic_to_shared(to)),
        "l"(from));
}

/** Four warps, each with 32 x 32 results, and two stages of copies. */
template <int Swizzle>
__global__ void pipelined(const half *a, const half *b, float *c)
{
    __shared__ uint4 as[2][64][8], bs[2][64][8];
    const int lane = threadIdx.x % 32, row = threadIdx.x / 64 * 32,
              column = threadIdx.x / 32 % 2 * 32;
    float sums[2][4][4] = {};
    for (int step = 0; step <= N / 64; step++) {
        for (int pass = 0; pass < 4 && step < N / 64; pass++) {
            const int line = pass * 16 + threadIdx.x / 8, k = threadIdx.x % 8;
            const int from = line * N + step * 64 + k * 8, place = k ^ (line & Swizzle);
            copy_later(&as[step % 2][line][place], a + blockIdx.y * 64 * N + from);
            copy_later(&bs[step % 2][line][place], b + blockIdx.x * 64 * N + from);
        }
        asm volatile("cp.async.commit_group; cp.async.wait_group 1;");
        __syncthreads();
        for (int k = 0; k < 8 && step; k += 2) {
            unsigned left[2][4], right[2][4];
            for (int i = 0; i < 2; i++) {
                const int stage = (step - 1) % 2, swizzle = lane & Swizzle;
                load_rows(left[i], &as[stage][row + 16 * i + lane % 16][(k + lane / 16) ^ swizzle]);
                load_rows(right[i], &bs[stage][column + 16 * i + lane / 16 * 8 + lane % 8]
                                       [(k + lane / 8 % 2) ^ swizzle]);
            }
            for (int i = 0; i < 2; i++)
                for (int j = 0; j < 4; j++)
                    multiply(sums[i][j], left[i], &right[j / 2][j % 2 * 2]);
        }
        __syncthreads();
    }
    c += (blockIdx.y * 64 + row + lane / 4) * N + blockIdx.x * 64 + column + lane % 4 * 2;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            *(float2 *)&c[8 * i * N + 8 * j] = {sums[i / 2][j][i % 2 * 2],
                                                sums[i / 2][j][i % 2 * 2 + 1]};
}

template <class T, class Stored, class Sum, int K, int Chains>
__global__ void in_registers(const Stored *a, Sum *c, int steps)
{
    wmma::fragment<wmma::matrix_a, 16, 16, K, T, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, K, T, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, K, Sum> sums[Chains];
    wmma::load_matrix_sync(left, a, 16);
    wmma::load_matrix_sync(right, a, 16);
    for (int i = 0; i < Chains; i++)
        wmma::fill_fragment(sums[i], i);
    for (int step = 0; step < steps; step++)
        for (auto &sum : sums)
            wmma::mma_sync(sum, left, right, sum);
    for (int i = 0; i < Chains; i++)
        wmma::store_matrix_sync(c + (global_index() / 32 * Chains + i) * 256, sums[i], 16,
                                wmma::mem_row_major);
}

using tf32 = wmma::precision::tf32;

static half *halves()
{
    return device_array<half>(N * N, [](unsigned i) { return (half)(scramble(i) % 64 / 64.0F); });
}

static void products()
{
    const half *a = halves(), *b = halves();
    const float *wide = fractions(N * N);
    float *c = zeros<float>(N * N);
    const dim3 strips(N / 16, N / 64), small(N / 32, N / 32), large(N / 64, N / 64);
    TIME("from-global", from_global<half, half, float, 16><<<strips, 128>>>(a, b, c));
    TIME("tf32-from-global", from_global<tf32, float, float, 8><<<strips, 128>>>(wide, wide, c));
    TIME("one-fragment", from_shared<1, 0><<<small, 128>>>(a, b, c));
    TIME("one-fragment-padded", from_shared<1, 8><<<small, 128>>>(a, b, c));
    TIME("four-fragments", from_shared<2, 0><<<large, 128>>>(a, b, c));
    TIME("four-fragments-padded", from_shared<2, 8><<<large, 128>>>(a, b, c));
    TIME("pipelined", pipelined<0><<<large, 128>>>(a, b, c));
    TIME("pipelined-swizzled", pipelined<7><<<large, 128>>>(a, b, c));
}

static void rates()
{
    const half *a = halves();
    float *c = zeros<float>(N * N);
    const signed char *bytes = zeros<signed char>(256);
    const float *wide = fractions(256);
    TIME("half", in_registers<half, half, float, 16, 4><<<132, 128>>>(a, c, 300));
    TIME("tf32", in_registers<tf32, float, float, 8, 4><<<132, 128>>>(wide, c, 300));
    TIME("bytes",
         in_registers<signed char, signed char, int, 16, 4><<<132, 128>>>(bytes, (int *)c, 300));
    TIME("one-chain", in_registers<half, half, float, 16, 1><<<1, 32>>>(a, c, 3000));
}

int main(int, char **arguments)
{
    family(arguments, "products", products);
    family(arguments, "rates", rates);
}
