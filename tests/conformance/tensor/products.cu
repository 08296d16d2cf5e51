// Random products of every shape and type, as digests of their bits: one for each flavour of data.
// `products COUNT` makes so many of each form, in chains of one to three. `products COUNT FILE`
// also writes every lane's operands and result.
// Build with -arch=sm_90
#include "random.cuh"
#include <cuda_bf16.h>
#include <mma.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

using namespace nvcuda;

enum Type { F16, BF16, F32, F64, E4M3, E5M2, BITS };
enum { WORDS = 16 };

union Words {
    unsigned u[WORDS];
    double d[WORDS / 2];
};

struct Lane {
    Words a, b, c, d;
};

__device__ unsigned random_word(Random *random, int flavour, Type type)
{
    const int bits = type <= BF16 ? 16 : type == E4M3 || type == E5M2 ? 8 : 32;
    const int exponent_bits = type == F16 || type == E5M2 ? 5 : type == E4M3 ? 4 : 8;
    unsigned word = 0;
    for (int at = 0; at < 32 && type != BITS; at += bits)
        word |= (unsigned)random_float(random, flavour, exponent_bits, bits - 1 - exponent_bits)
                << at;
    // Integer sums start near the ends of their range, where they wrap or saturate.
    return type != BITS         ? word
           : flavour == SPECIAL ? 0x7fff0000 + next(random) % 0x20000
                                : next(random);
}

__device__ void fill(Words *words, Random *random, int flavour, Type type)
{
    for (int i = 0; i < WORDS / 2; i++) {
        if (type == F64)
            words->d[i] = __longlong_as_double(random_float(random, flavour, 11, 52));
        else
            words->u[i] = random_word(random, flavour, type);
    }
}

template <class Form>
__global__ void multiply(Lane *lanes, int flavour)
{
    const int thread = blockIdx.x * 32 + threadIdx.x;
    Random random = {(uint64_t)flavour << 32 | thread * 1000003U};
    Lane mine = {};
    fill(&mine.c, &random, flavour, Form::sum);
    mine.d = mine.c;
    for (unsigned step = 0; step <= blockIdx.x % 3; step++) {
        fill(&mine.a, &random, flavour, Form::left);
        fill(&mine.b, &random, flavour, Form::right);
        Form::step(mine.a, mine.b, mine.d);
    }
    lanes[thread] = mine;
}

static int warps;
static FILE *details;

template <class Form>
static void run(const char *name)
{
    const size_t count = 32 * (size_t)warps;
    Lane *device, *host = (Lane *)malloc(count * sizeof(Lane));
    Words *results = (Words *)malloc(count * sizeof(Words));
    cudaMalloc(&device, count * sizeof(Lane));
    printf("%s:", name);
    for (int flavour = 0; flavour < FLAVOURS; flavour++) {
        multiply<Form><<<warps, 32>>>(device, flavour);
        cudaMemcpy(host, device, count * sizeof(Lane), cudaMemcpyDeviceToHost);
        for (size_t i = 0; i < count; i++)
            results[i] = host[i].d;
        printf(" %08x", digest_of(results, count * sizeof(Words)));
        if (details)
            fwrite(host, sizeof(Lane), count, details);
    }
    printf("\n");
    cudaFree(device);
    free(host);
    free(results);
}

/* ---- PTX. The sums are operands 0 to 7, A's registers 8 to 15, and B's 16 to 19. ---- */

#define FOUR(kind, x, i) kind(x[i]), kind(x[i + 1]), kind(x[i + 2]), kind(x[i + 3])
#define D2 "{%0,%1}"
#define D4 "{%0,%1,%2,%3}"
#define D8 "{%0,%1,%2,%3,%4,%5,%6,%7}"
#define A1 "{%8}"
#define A2 "{%8,%9}"
#define A4 "{%8,%9,%10,%11}"
#define A8 "{%8,%9,%10,%11,%12,%13,%14,%15}"
#define B1 "{%16}"
#define B2 "{%16,%17}"
#define B4 "{%16,%17,%18,%19}"
#define FORM(Name, A_TYPE, B_TYPE, C_TYPE, ...)                                                    \
    struct Name {                                                                                  \
        static constexpr Type left = A_TYPE, right = B_TYPE, sum = C_TYPE;                         \
        static __device__ void step(const Words &a, const Words &b, Words &d) { __VA_ARGS__; }     \
    };
#define MMA(text, D, A, B, out, in, x)                                                             \
    asm volatile("mma.sync.aligned." text " " D "," A "," B "," D ";"                              \
                 : FOUR(out, d.x, 0), FOUR(out, d.x, 4)                                            \
                 : FOUR(in, a.x, 0), FOUR(in, a.x, 4), FOUR(in, b.x, 0))

// clang-format off
#define PTX_FORMS(X) \
    X(p01, "m16n8k16.row.col.f32.f16.f16.f32", F16, F16, F32, D4, A4, B2) \
    X(p02, "m16n8k16.row.col.f16.f16.f16.f16", F16, F16, F16, D2, A4, B2) \
    X(p03, "m16n8k8.row.col.f32.f16.f16.f32", F16, F16, F32, D4, A2, B1) \
    X(p04, "m16n8k8.row.col.f16.f16.f16.f16", F16, F16, F16, D2, A2, B1) \
    X(p05, "m16n8k16.row.col.f32.bf16.bf16.f32", BF16, BF16, F32, D4, A4, B2) \
    X(p06, "m16n8k8.row.col.f32.bf16.bf16.f32", BF16, BF16, F32, D4, A2, B1) \
    X(p07, "m16n8k8.row.col.f32.tf32.tf32.f32", F32, F32, F32, D4, A4, B2) \
    X(p08, "m16n8k4.row.col.f32.tf32.tf32.f32", F32, F32, F32, D4, A2, B1) \
    X(p09, "m8n8k16.row.col.s32.s8.s8.s32", BITS, BITS, BITS, D2, A1, B1) \
    X(p10, "m16n8k16.row.col.s32.u8.s8.s32", BITS, BITS, BITS, D4, A2, B1) \
    X(p11, "m16n8k32.row.col.s32.s8.u8.s32", BITS, BITS, BITS, D4, A4, B2) \
    X(p12, "m16n8k32.row.col.satfinite.s32.s8.s8.s32", BITS, BITS, BITS, D4, A4, B2) \
    X(p13, "m8n8k32.row.col.s32.s4.u4.s32", BITS, BITS, BITS, D2, A1, B1) \
    X(p14, "m16n8k64.row.col.s32.u4.s4.s32", BITS, BITS, BITS, D4, A4, B2) \
    X(p15, "m16n8k256.row.col.s32.b1.b1.s32.and.popc", BITS, BITS, BITS, D4, A4, B2) \
    X(p16, "m16n8k32.row.col.f32.e4m3.e4m3.f32", E4M3, E4M3, F32, D4, A4, B2) \
    X(p17, "m16n8k32.row.col.f32.e5m2.e4m3.f32", E5M2, E4M3, F32, D4, A4, B2) \
    X(p18, "m16n8k32.row.col.f16.e4m3.e5m2.f16", E4M3, E5M2, F16, D2, A4, B2) \
    X(p19, "m8n8k4.row.col.f32.f16.f16.f32", F16, F16, F32, D8, A2, B2) \
    X(p20, "m8n8k4.col.row.f32.f16.f16.f32", F16, F16, F32, D8, A2, B2) \
    X(p21, "m8n8k4.row.row.f16.f16.f16.f16", F16, F16, F16, D4, A2, B2)
#define DOUBLE_FORMS(X) \
    X(d1, "m8n8k4.row.col.f64.f64.f64.f64", D2, A1, B1) \
    X(d2, "m16n8k4.row.col.f64.f64.f64.f64", D4, A2, B1) \
    X(d3, "m16n8k16.row.col.f64.f64.f64.f64", D4, A8, B4)
// clang-format on

#define DEFINE_PTX(Name, text, A_TYPE, B_TYPE, C_TYPE, D, A, B)                                    \
    FORM(Name, A_TYPE, B_TYPE, C_TYPE, MMA(text, D, A, B, "+r", "r", u))
#define DEFINE_DOUBLE(Name, text, D, A, B)                                                         \
    FORM(Name, F64, F64, F64, MMA(text, D, A, B, "+d", "d", d))
PTX_FORMS(DEFINE_PTX)
DOUBLE_FORMS(DEFINE_DOUBLE)

/* ---- WMMA, with each lane's part of a fragment set directly ---- */

struct Plainly {
    template <class D, class A, class B, class C>
    static __device__ void multiply(D &d, const A &a, const B &b, const C &c)
    {
        wmma::mma_sync(d, a, b, c);
    }
};

struct Saturating {
    template <class D, class A, class B>
    static __device__ void multiply(D &d, const A &a, const B &b, const D &c)
    {
        wmma::mma_sync(d, a, b, c, true);
    }
};

struct Differences {
    template <class D, class A, class B>
    static __device__ void multiply(D &d, const A &a, const B &b, const D &c)
    {
        wmma::bmma_sync(d, a, b, c);
    }
};

template <int M, int N, int K, class Input, class Sum, class Result = Sum, class How = Plainly,
          class LayoutA = wmma::row_major, class LayoutB = wmma::col_major>
__device__ void step_wmma(const Words &left, const Words &right, Words &sums)
{
    wmma::fragment<wmma::matrix_a, M, N, K, Input, LayoutA> a;
    wmma::fragment<wmma::matrix_b, M, N, K, Input, LayoutB> b;
    wmma::fragment<wmma::accumulator, M, N, K, Sum> c;
    wmma::fragment<wmma::accumulator, M, N, K, Result> d;
    memcpy((void *)a.x, &left, sizeof a.x);
    memcpy((void *)b.x, &right, sizeof b.x);
    memcpy((void *)c.x, &sums, sizeof c.x);
    How::multiply(d, a, b, c);
    memcpy(&sums, d.x, sizeof d.x);
}

namespace small = wmma::experimental::precision;
using bfloat = __nv_bfloat16;
using wmma::col_major;
using wmma::row_major;

#define WMMA_FORMS(X)                                                                              \
    X(w01, F16, F32, 16, 16, 16, half, float)                                                      \
    X(w02, F16, F32, 16, 16, 16, half, float, float, Plainly, col_major, row_major)                \
    X(w03, F16, F16, 16, 16, 16, half, half)                                                       \
    X(w04, F16, F16, 16, 16, 16, half, half, float)                                                \
    X(w05, F16, F32, 16, 16, 16, half, float, half)                                                \
    X(w06, F16, F32, 32, 8, 16, half, float)                                                       \
    X(w07, F16, F16, 8, 32, 16, half, half)                                                        \
    X(w08, BF16, F32, 16, 16, 16, bfloat, float)                                                   \
    X(w09, BF16, F32, 32, 8, 16, bfloat, float)                                                    \
    X(w10, BF16, F32, 8, 32, 16, bfloat, float)                                                    \
    X(w11, F32, F32, 16, 16, 8, wmma::precision::tf32, float)                                      \
    X(w12, BITS, BITS, 16, 16, 16, signed char, int)                                               \
    X(w13, BITS, BITS, 32, 8, 16, unsigned char, int, int, Saturating)                             \
    X(w14, BITS, BITS, 8, 32, 16, signed char, int)                                                \
    X(w15, F64, F64, 8, 8, 4, double, double)                                                      \
    X(w16, BITS, BITS, 8, 8, 32, small::s4, int)                                                   \
    X(w17, BITS, BITS, 8, 8, 128, small::b1, int, int, Differences)

#define DEFINE_WMMA(Name, INPUT, SUM, ...)                                                         \
    FORM(Name, INPUT, INPUT, SUM, step_wmma<__VA_ARGS__>(a, b, d))
WMMA_FORMS(DEFINE_WMMA)

int main(int argc, char **argv)
{
    warps = ((argc > 1 ? atoi(argv[1]) : 36) + FLAVOURS - 1) / FLAVOURS;
    details = argc > 2 ? fopen(argv[2], "wb") : NULL;
#define RUN_PTX(Name, text, ...) run<Name>(text);
#define RUN_WMMA(Name, INPUT, SUM, ...) run<Name>(#__VA_ARGS__);
    PTX_FORMS(RUN_PTX)
    DOUBLE_FORMS(RUN_PTX)
    WMMA_FORMS(RUN_WMMA)
    return cudaDeviceSynchronize() != cudaSuccess || (details && fclose(details) != 0);
}
