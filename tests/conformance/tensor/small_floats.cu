// The 8-bit floats, and PTX's instructions for small floats: a digest of each over random operands.
// What a GPU only approximates is printed with few digits.
// Build with -arch=sm_90
#include "random.cuh"
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <stdio.h>
#include <string.h>

enum { CASES = 384, MOST = 128 };

template <class To, class From>
__host__ __device__ To as(From value)
{
    To to = To();
    memcpy((void *)&to, &value, sizeof to < sizeof value ? sizeof to : sizeof value);
    return to;
}

/** Operand @p i is a float, or a pair of halves or of bfloat16. Some floats are near a tie. */
struct Operands {
    unsigned f[3], h[3], b[3];
};

__device__ Operands operands_of(int number)
{
    Random random = {(uint64_t)number << 20};
    const int flavour = number % FLAVOURS;
    Operands made;
    for (int i = 0; i < 3; i++) {
        made.h[i] = made.b[i] = 0;
        for (int at = 0; at < 32; at += 16) {
            made.h[i] |= (unsigned)random_float(&random, flavour, 5, 10) << at;
            made.b[i] |= (unsigned)random_float(&random, flavour, 8, 7) << at;
        }
        made.f[i] = (unsigned)random_float(&random, flavour, 8, 23);
        if (number / FLAVOURS % 2)
            made.f[i] = (made.f[i] & 0x807c0000) | (115 + next(&random) % 30) << 23;
    }
    return made;
}

/* Operands 1 to 3 are words, and 4 to 6 their low halves. A 16-bit result goes to `r`. */
#define PTX(kind, text)                                                                            \
    asm("{ .reg .b16 r; mov.b16 r, 0; mov.b32 %0, 0;" text                                         \
        "; .reg .b32 w; cvt.u32.u16 w, r; or.b32 %0, %0, w; }"                                     \
        : "=r"(*out++)                                                                             \
        : "r"(x.kind[0]), "r"(x.kind[1]), "r"(x.kind[2]), "h"((unsigned short)x.kind[0]),          \
          "h"((unsigned short)x.kind[1]), "h"((unsigned short)x.kind[2]));
#define CALL(...) *out++ = as<unsigned>(__VA_ARGS__);

// clang-format off
#define EACH(PTX, CALL) \
    PTX(h, "add.f16 r, %4, %5") PTX(h, "sub.rn.f16x2 %0, %1, %2") PTX(h, "mul.ftz.sat.f16x2 %0, %1, %2") \
    PTX(h, "fma.rn.f16x2 %0, %1, %2, %3") PTX(h, "fma.rn.relu.f16 r, %4, %5, %6") \
    PTX(h, "neg.f16x2 %0, %1") PTX(h, "abs.f16 r, %4") PTX(h, "max.f16x2 %0, %1, %2") \
    PTX(h, "min.NaN.f16x2 %0, %1, %2") PTX(b, "add.bf16x2 %0, %1, %2") PTX(b, "mul.rn.bf16 r, %4, %5") \
    PTX(b, "fma.rn.bf16x2 %0, %1, %2, %3") PTX(b, "min.bf16x2 %0, %1, %2") PTX(b, "neg.bf16 r, %4") \
    PTX(h, ".reg .pred p; setp.lt.f16 p, %4, %5; selp.b32 %0, 1, 2, p") \
    PTX(f, "cvt.rn.f16.f32 r, %1") PTX(f, "cvt.rz.f16.f32 r, %1") PTX(f, "cvt.rn.bf16.f32 r, %1") \
    PTX(f, "cvt.rn.f16x2.f32 %0, %1, %2") PTX(f, "cvt.rn.relu.bf16x2.f32 %0, %1, %2") \
    PTX(f, "cvt.rn.satfinite.f16x2.f32 %0, %1, %2") PTX(f, "cvt.rna.tf32.f32 %0, %1") \
    PTX(f, "cvt.rn.tf32.f32 %0, %1") PTX(f, "cvt.rz.tf32.f32 %0, %1") \
    PTX(h, "cvt.f32.f16 %0, %4") PTX(b, "cvt.f32.bf16 %0, %4") PTX(h, "cvt.rni.s32.f16 %0, %4") \
    PTX(h, "cvt.rn.f16.s16 r, %4") PTX(f, "cvt.rni.s32.f32 %0, %1") PTX(f, "cvt.rzi.u32.f32 %0, %1") \
    PTX(f, "cvt.rmi.f32.f32 %0, %1") PTX(f, "cvt.rni.sat.s8.f32 %0, %1") PTX(f, "cvt.sat.f32.f32 %0, %1") \
    PTX(f, "cvt.rz.f32.s32 %0, %1") PTX(f, "cvt.sat.u8.s32 %0, %1") \
    PTX(f, "cvt.rn.satfinite.e4m3x2.f32 r, %1, %2") PTX(f, "cvt.rn.satfinite.e5m2x2.f32 r, %1, %2") \
    PTX(h, "cvt.rn.satfinite.relu.e4m3x2.f16x2 r, %1") PTX(h, "cvt.rn.f16x2.e4m3x2 %0, %4") \
    PTX(h, "cvt.rn.f16x2.e5m2x2 %0, %4") PTX(f, "abs.f32 %0, %1") PTX(f, "add.ftz.f32 %0, %1, %2") \
    PTX(f, "fma.rn.ftz.f32 %0, %1, %2, %3") PTX(f, "max.NaN.f32 %0, %1, %2") \
    PTX(f, "div.rn.f32 %0, %1, %2") PTX(f, "sqrt.rn.f32 %0, %1") PTX(f, "rcp.rn.f32 %0, %1") \
    PTX(f, "dp4a.s32.s32 %0, %1, %2, %3") PTX(f, "dp4a.u32.s32 %0, %1, %2, %3") \
    PTX(f, "mul.hi.u32 %0, %1, %2") PTX(f, "mul.hi.s32 %0, %1, %2") PTX(f, "abs.s32 %0, %1") \
    CALL(__nv_fp8_e4m3(f)) CALL(__nv_fp8_e5m2(f)) CALL(__nv_fp8_e4m3(1.0000000001 * f)) \
    CALL(__nv_fp8_e5m2(h.x)) CALL(__nv_fp8_e4m3(b.x)) CALL(__nv_fp8_e4m3((int)x.h[0] >> 21)) \
    CALL(__nv_cvt_float_to_fp8(f, __NV_NOSAT, __NV_E4M3)) CALL(__nv_cvt_float_to_fp8(f, __NV_NOSAT, __NV_E5M2)) \
    CALL(__nv_cvt_float2_to_fp8x2(make_float2(f, g), __NV_SATFINITE, __NV_E4M3)) \
    CALL(__nv_cvt_halfraw2_to_fp8x2(h, __NV_SATFINITE, __NV_E5M2)) \
    CALL(__nv_cvt_bfloat16raw_to_fp8(b.y, __NV_NOSAT, __NV_E4M3)) \
    CALL(__nv_cvt_fp8x2_to_halfraw2(x.h[1], __NV_E4M3)) CALL(__nv_cvt_fp8_to_halfraw(number, __NV_E5M2)) \
    CALL((float)as<__nv_fp8_e4m3>(number)) CALL((float)as<__nv_fp8_e5m2>(number)) \
    CALL((half)as<__nv_fp8_e4m3>(number)) CALL((__nv_bfloat16)as<__nv_fp8_e5m2>(number)) \
    CALL((int)as<__nv_fp8_e5m2>(number)) CALL((unsigned char)as<__nv_fp8_e4m3>(number)) \
    CALL((bool)as<__nv_fp8_e4m3>(number)) CALL(__nv_fp8x2_e4m3(h)) CALL(__nv_fp8x2_e5m2(make_float2(f, g))) \
    CALL(((float2)as<__nv_fp8x2_e4m3>(x.h[0])).y) CALL((half2)as<__nv_fp8x2_e5m2>(x.h[0])) \
    CALL(__nv_fp8x4_e4m3(make_float4(f, g, -g, -f))) CALL(__nv_fp8x4_e5m2(h, __hneg2(h))) \
    CALL(((float4)as<__nv_fp8x4_e4m3>(x.h[0])).z)
// clang-format on

__global__ void compute(unsigned *out)
{
    const int number = blockIdx.x * blockDim.x + threadIdx.x;
    const Operands x = operands_of(number);
    const float f = as<float>(x.f[0]), g = as<float>(x.f[1]);
    const half2 h = as<half2>(x.h[0]);
    const __nv_bfloat162 b = as<__nv_bfloat162>(x.b[0]);
    out += number * MOST;
    EACH(PTX, CALL)
}

#define ROUGH(text)                                                                                \
    asm(text : "=f"(y) : "f"(x));                                                                  \
    printf("%s of %g: %.4g\n", text, x, y);
#define ROUGH_PAIR(text, type)                                                                     \
    ROUGH("{ .reg .b32 p; .reg .b16 l, h; cvt.rn." type "x2.f32 p, %1, %1; " text "." type         \
          "x2 p, p; mov.b32 {l, h}, p; cvt.f32." type " %0, h; }")

__global__ void approximate(float x)
{
    float y;
    ROUGH("ex2.approx.ftz.f32 %0, %1;")
    ROUGH("lg2.approx.f32 %0, %1;")
    ROUGH("rcp.approx.ftz.f32 %0, %1;")
    ROUGH("rsqrt.approx.f32 %0, %1;")
    ROUGH("sqrt.approx.f32 %0, %1;")
    ROUGH("sin.approx.f32 %0, %1;")
    ROUGH("cos.approx.ftz.f32 %0, %1;")
    ROUGH("tanh.approx.f32 %0, %1;")
    ROUGH("div.approx.f32 %0, 3.0, %1;")
    ROUGH("div.full.f32 %0, %1, 7.0;")
    ROUGH_PAIR("ex2.approx", "f16")
    ROUGH_PAIR("tanh.approx", "f16")
}

__global__ void add_atomically(unsigned *sums)
{
    asm volatile("red.global.add.noftz.f16x2 [%0], %1;" ::"l"(sums), "r"(0x3c004000));
    unsigned short old;
    asm volatile("atom.add.noftz.bf16 %0, [%1], %2;"
                 : "=h"(old)
                 : "l"(sums + 1), "h"((short)0x3f80));
}

int main(int argc, char **)
{
    static unsigned host[CASES][MOST], column[CASES];
    unsigned *device;
    cudaMalloc(&device, sizeof host);
    cudaMemset(device, 0, sizeof host);
    compute<<<CASES / 32, 32>>>(device);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
#define NAME_PTX(kind, text) text,
#define NAME_CALL(...) #__VA_ARGS__,
    const char *const names[] = {EACH(NAME_PTX, NAME_CALL)};
    for (size_t name = 0; name < sizeof names / sizeof *names; name++) {
        for (int i = 0; i < CASES; i++) {
            column[i] = host[i][name];
            if (argc > 1) // For finding the case that differs.
                printf("%s %d %08x\n", names[name], i, column[i]);
        }
        printf("%s => %08x\n", names[name], digest_of(column, sizeof column));
    }
    approximate<<<1, 1>>>(2);
    cudaMemset(device, 0, 8);
    add_atomically<<<2, 32>>>(device);
    cudaMemcpy(column, device, 8, cudaMemcpyDeviceToHost);
    printf("atomics: %08x %08x\n", column[0], column[1]);
    printf("host: %g %g\n", (float)__nv_fp8_e4m3(1000.0f), (float)__nv_fp8_e5m2(0.3));
    return cudaDeviceSynchronize() != cudaSuccess;
}
