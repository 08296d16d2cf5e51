#include "sweep.cuh"
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define H(...) printf("%s => %04x\n", #__VA_ARGS__, (unsigned)__half_as_ushort(__VA_ARGS__))
#define B(...) printf("%s => %04x\n", #__VA_ARGS__, (unsigned)__bfloat16_as_ushort(__VA_ARGS__))
#define h(x) __ushort_as_half(o((unsigned short)x))
__global__ void k()
{
    F(fminf(o(NAN), 1));
    F(fmaxf(o(1.f), NAN));
    F(fminf(o(0.f), o(-0.f)));
    F(fminf(o(-0.f), o(0.f)));
    F(fmaxf(o(0.f), o(-0.f)));
    F(fmaxf(o(-0.f), o(0.f)));
    F(min(o(NAN), 1.f));
    D(fmax(o(-0.), o(0.)));
    D(fmin(o(0.), o(-0.)));
    F(o(0.f) / o(0.f));
    F(sqrtf(o(-1.f)));
    F(o(INFINITY) - o(INFINITY));
    D(o(0.) / o(0.));
    F(logf(o(-1.f)));
    F(o(1e-38f) * o(0.01f));
    F(o(1.f) / o(3.f));
    F(sqrtf(o(2.f)));
    F(__saturatef(o(NAN)));
    F(__saturatef(o(-0.f)));
    F(__saturatef(o(2.f)));
    F(__fdividef(o(1e38f), o(1e38f)));
    F(__fdividef(o(1.f), o(0.f)));
    F(__fdividef(o(6.f), o(3.f)));
    F(__powf(o(-2.f), o(2.f)));
    F(__powf(o(-2.f), o(3.f)));
    F(__powf(o(0.f), o(0.f)));
    F(__powf(o(2.f), o(10.f)));
    F(powf(o(-2.f), o(2.f)));
    F(powf(o(10.f), o(2.f)));
    F(powf(o(5.f), o(3.f)));
    D(pow(o(10.), o(2.)));
    D(pow(o(5.), o(3.)));
    {
        int bad = 0;
        for (int e = 0; e < 24; e++)
            bad += (int)powf(o(2.f), o((float)e)) != 1 << e;
        printf("(int)powf(2, e) != 1 << e, count => %d\n", bad);
    }
    {
        int bad = 0;
        for (int e = 0; e < 31; e++)
            bad += (int)pow(o(2.), o((double)e)) != 1 << e;
        printf("(int)pow(2., e) != 1 << e, count => %d\n", bad);
    }
    {
        int bad = 0;
        for (int e = 0; e < 31; e++)
            bad += (int)pow(2, o(e)) != 1 << e;
        printf("(int)pow(2, int e) != 1 << e, count => %d\n", bad);
    }
    {
        int bad = 0;
        for (int e = 1; e < 1000; e++)
            bad += (int)powf(o((float)e), o(2.f)) != e * e;
        printf("(int)powf(n, 2) != n * n, count => %d\n", bad);
    }
    {
        int bad = 0;
        for (int e = 0; e < 31; e++)
            bad += log2f(o((float)(1 << e))) != e;
        printf("log2f(1 << e) != e, count => %d\n", bad);
    }
    {
        int bad = 0;
        for (int e = 0; e < 31; e++)
            bad += log2(o((double)(1 << e))) != e;
        printf("log2(1 << e) != e, count => %d\n", bad);
    }
    F(__expf(o(-100.f)));
    F(__expf(o(0.f)));
    F(__logf(o(1.f)));
    F(__log2f(o(8.f)));
    F(__sinf(o(1e6f)));
    F(__sinf(o(1e-7f)));
    F(__cosf(o(0.f)));
    F(sinpif(o(1.f)));
    F(cospif(o(0.5f)));
    D(sinpi(o(1.)));
    D(cospi(o(0.5)));
    F(rsqrtf(o(0.f)));
    F(rsqrtf(o(4.f)));
    F(rsqrtf(o(-0.f)));
    V(sizeof(rsqrt(o(4.f))));
    V(sizeof(sqrt(o(4.f))));
    V(sizeof(exp(o(4.f))));
    F(rcbrtf(o(8.f)));
    F(normcdff(o(0.f)));
    F(erfinvf(o(1.f)));
    F(norm3df(o(2.f), 3, 6));
    F(roundf(o(2.5f)));
    F(rintf(o(2.5f)));
    F(fmodf(o(-7.f), 2));
    F(fmaf(o(1.0000001f), o(0.9999999f), -1));
    F(o(1.0000001f) * o(0.9999999f) - 1);
    F(__fadd_rn(__fmul_rn(o(1.0000001f), o(0.9999999f)), -1));
    {
        float a = o(0.1f), b = o(0.1f), c = o(0.1f), d = o(0.1f);
        F(a * b - c * d);
    }
    V(__float2int_rn(o(2.5f)));
    V(__float2int_rn(o(NAN)));
    V(__float2int_ru(o(3e9f)));
    V(__float2uint_rd(o(-0.5f)));
    V(__float2uint_rn(o(NAN)));
    X(__float2ll_rn(o(NAN)));
    X(__float2ull_rz(o(NAN)));
    V(__double2int_rn(o((double)NAN)));
    V(__double2uint_rn(o((double)NAN)));
    X(__double2ull_rn(o(1e30)));
    F(__int2float_rn(o(16777217)));
    F(__uint2float_rn(o(~0u)));
    F(__double2float_rn(o(1e300)));
    V(__double2hiint(o(-2.)));
    D(__hiloint2double(o(0x40000000), 1));
    V(isnan(o(NAN)));
    V(isinf(o(-INFINITY)));
    V(signbit(o(-1.f)));
    H(__float2half(o(65520.f)));
    H(__float2half(o(65519.f)));
    H(__float2half_rz(o(1e9f)));
    H(__float2half_rd(o(-1e-10f)));
    H(__float2half_ru(o(1e-10f)));
    H(__float2half(o(2.98023224e-8f)));
    H(__float2half(o(NAN)));
    H(__float2half(o(2049.f)));
    H(__double2half(o(2049.0000001)));
    H(__int2half_rn(o(70000)));
    H(__int2half_rz(o(70000)));
    V(__half2int_rn(h(0x7c00)));
    V(__half2int_rn(h(0x7e00)));
    V(__half2short_rz(h(0x7bff)));
    V(__half2ushort_rz(h(0xbc00)));
    F(__half2float(h(0x0001)));
    F(__half2float(h(0xfe01)));
    V((int)h(0x7c00));
    V((unsigned char)h(0x5cb0));
    H(__hadd(h(0x7c00), h(0xfc00)));
    H(__hmax(h(0x8000), h(0)));
    H(__hmin(h(0x7e00), h(0x3c00)));
    H(__hneg(h(0x7e00)));
    H(__habs(h(0xfe00)));
    H(__hdiv(h(0x3c00), h(0x4200)));
    H(__hfma(h(0x3c01), h(0x3bfe), h(0xbc00)));
    H(h(0x3c01) * h(0x3bfe) + h(0xbc00));
    H(__hadd_sat(h(0x7e00), h(0)));
    H(hsqrt(h(0x4000)));
    H(hrint(h(0x4100)));
    V(__hisinf(h(0xfc00)));
    V(__hne(h(0x7e00), h(0)));
    V(h(0x7e00) != h(0));
    B(__float2bfloat16(o(1.00390625f)));
    B(__float2bfloat16(o(3.4e38f)));
    B(__float2bfloat16_rz(o(1.999f)));
    B(__float2bfloat16(o(1e-40f)));
    B(__hadd(__float2bfloat16(o(256.f)), __float2bfloat16(o(1.f))));
}
int main()
{
    L(k<<<1, 1>>>());
}
