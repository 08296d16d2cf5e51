// The 16-bit floating-point types. Each line folds one function's results on many operands:
// special values, and bit patterns from a fixed sequence.
#include "show.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <string.h>

enum { SPECIALS = 16, CASES = SPECIALS * SPECIALS + 1500 };

__constant__ unsigned short specials[SPECIALS] = {0x0000, 0x8000, 0x0001, 0x83ff, 0x3c00, 0xbc00,
                                                  0x3f80, 0x4100, 0x7bff, 0x7c00, 0xfc00, 0x7f7f,
                                                  0x7f80, 0xff80, 0x7fff, 0xffc1};

/** Every thread computes the same, but the compiler cannot know it beforehand. */
__device__ unsigned long long scramble(unsigned long long x)
{
    x = (x + threadIdx.x + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 31) * 0xbf58476d1ce4e5b9;
    return x ^ x >> 29;
}

template <class To, class From>
__device__ To as(From value)
{
    To result{};
    memcpy((void *)&result, &value, sizeof result < sizeof value ? sizeof result : sizeof value);
    return result;
}

template <class One>
__device__ One operand(int index, int which)
{
    if (index < SPECIALS * SPECIALS && which < 2)
        return as<One>(specials[which ? index / SPECIALS : index % SPECIALS]);
    // Half of the cases have operands of like size, where rounding matters most.
    const unsigned bits = (unsigned)scramble(3 * index + which);
    return as<One>((unsigned short)(index % 2 ? bits : (bits & 0x87ff) + 0x3c00));
}

#define SWEEP(...)                                                                                 \
    {                                                                                              \
        unsigned folded = 0;                                                                       \
        for (int i = 0; i < CASES; i++) {                                                          \
            const One a = operand<One>(i, 0), b = operand<One>(i, 1), c = operand<One>(i, 2);      \
            const Two p(a, b), q(b, c), r(c, a);                                                   \
            const long long n = (long long)scramble(i) >> i % 64;                                  \
            const float f = i % 2 ? as<float>(n) : (float)(n % 70000) / (1 << i % 31);             \
            (void)p, (void)q, (void)r, (void)f;                                                    \
            folded = digest(folded, as<unsigned long long>(__VA_ARGS__));                          \
        }                                                                                          \
        show(#__VA_ARGS__, folded);                                                                \
    }

template <class One, class Two>
__global__ void arithmetic()
{
    SWEEP(a + b);
    SWEEP(a - b);
    SWEEP(a * b);
    SWEEP(a / b);
    SWEEP(-a);
    SWEEP(__habs(a));
    SWEEP(__hfma(a, b, c));
    SWEEP(__hfma_sat(a, b, c));
    SWEEP(__hfma_relu(a, b, c));
    SWEEP(__hadd_sat(a, b));
    SWEEP(__hmul_sat(a, b));
    SWEEP(__hmax(a, b));
    SWEEP(__hmin(a, b));
    SWEEP(__hmax_nan(a, b));
    SWEEP(__hmin2_nan(p, q));
    SWEEP((a == b) + 2 * (a != b) + 4 * (a < b) + 8 * (a >= b) + 16 * __hne(a, b));
    SWEEP(__hequ(a, b) + 2 * __hltu(a, b) + 4 * __hgeu(a, b) + 8 * __hisnan(a) + 16 * __hisinf(a));
    SWEEP(p + q);
    SWEEP(p * q);
    SWEEP(__hfma2(p, q, r));
    SWEEP(__hcmadd(p, q, r));
    SWEEP(__hle2(p, q));
    SWEEP(__hgt2_mask(p, q));
    SWEEP((p != q) + 2 * (p < q));
    SWEEP(__lowhigh2highlow(p));
    SWEEP(hceil(a));
    SWEEP(hfloor(a));
    SWEEP(hrint(a));
    SWEEP(htrunc(a));
    SWEEP(hsqrt(a));
    SWEEP(hrcp(a));
    SWEEP(__hisnan(a) ? 0 : (float)a);
    SWEEP((int)a);
    SWEEP((unsigned char)a);
    SWEEP((long long)a);
    SWEEP((bool)a);
    SWEEP(One(f));
    SWEEP(One(f * 1.0000000001));
    SWEEP(One(n));
    SWEEP(One((unsigned)n));
}

__global__ void half_conversions()
{
    using One = __half;
    using Two = __half2;
    SWEEP(__float2half_rz(f));
    SWEEP(__float2half_rd(f));
    SWEEP(__float2half_ru(f));
    SWEEP(__int2half_rz((int)n));
    SWEEP(__ull2half_ru(n));
    SWEEP(__short2half_rd((short)n));
    SWEEP(__half2int_rn(a));
    SWEEP(__half2uint_ru(a));
    SWEEP(__half2short_rd(a));
    SWEEP(__half2ull_rn(a));
    SWEEP(__floats2half2_rn(f, -f));
    SWEEP(__half22float2(p));
    SWEEP(__highs2half2(p, q));
    SWEEP(__half2half2(a));
    SWEEP(__nv_bfloat16(a));
}

__global__ void bfloat16_conversions()
{
    using One = __nv_bfloat16;
    using Two = __nv_bfloat162;
    SWEEP(__float2bfloat16_rz(f));
    SWEEP(__float2bfloat16_rd(f));
    SWEEP(__float2bfloat16_ru(f));
    SWEEP(__int2bfloat16_rz((int)n));
    SWEEP(__ull2bfloat16_ru(n));
    SWEEP(__ll2bfloat16_rd(n));
    SWEEP(__bfloat162int_rn(a));
    SWEEP(__bfloat162uint_ru(a));
    SWEEP(__bfloat162short_rd(a));
    SWEEP(__bfloat162ull_rn(a));
    SWEEP(__bfloat1622float2(p));
    SWEEP(__half(a));
}

template <class One, class Two>
__global__ void together(Two *total)
{
    const One mine = (int)threadIdx.x;
    const Two both(mine, -mine);
    SHOW(__shfl_sync(~0u, mine, 3, 8));
    SHOW(__shfl_up_sync(~0u, mine, 2));
    SHOW(__shfl_down_sync(~0u, both, 5, 16).y);
    SHOW(__shfl_xor_sync(~0u, both, 1).x);
    __shared__ One count;
    if (threadIdx.x == 0)
        count = 0.5f;
    __syncthreads();
    atomicAdd(&count, One(1));
    atomicAdd(total, Two(2.0f, -0.25f));
    __syncthreads();
    SHOW(2 * (float)count);
    SHOW(__low2float(*total));
    SHOW(__high2float(__ldg(total + 1)) + __high2float(*total));
}

template <class One, class Two>
void run()
{
    Two *total;
    cudaMalloc(&total, 2 * sizeof *total);
    cudaMemset(total, 0, 2 * sizeof *total);
    arithmetic<One, Two><<<1, 1>>>();
    together<One, Two><<<1, 32>>>(total);
}

int main()
{
    printf("on the host: %g %g\n", (float)(__float2half(0.1f) * __half(3)),
           (float)(__float2bfloat16(0.1f) + __nv_bfloat16(3)));
    run<__half, __half2>();
    half_conversions<<<1, 1>>>();
    run<__nv_bfloat16, __nv_bfloat162>();
    bfloat16_conversions<<<1, 1>>>();
    return finish();
}
