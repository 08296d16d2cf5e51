/** @file
 *  Bit, integer and conversion intrinsics, vector types, and printf. */
#include "show.cuh"

#include <math.h>

__constant__ unsigned words[] = {0, 1, 0x80, 0x00ffffff, 0x12345678, 0x80000000, 0xdeadbeef, ~0u};
__constant__ float reals[] = {-2.5f, -0.5f, 0.3f, 1.5f, 2.5f, 3e9f, -1e30f, NAN};

__global__ void integers()
{
    const unsigned x = words[threadIdx.x], y = words[(threadIdx.x * 3 + 4) % 8];
    const unsigned long long wide = (unsigned long long)x << 32 | y;
    SHOW(__popc(x) + 100 * __popcll(wide));
    SHOW(__ffs(x) + 100 * __ffsll(wide << 32));
    SHOW(__clz(x) + 100 * __clzll(x));
    SHOW(__brev(x));
    SHOW(__brevll(wide));
    SHOW(__fns(x, 4, 2));
    SHOW(__fns(x, 20, -3));
    SHOW(__fns(x, 7, 0));
    SHOW(__byte_perm(x, y, 0x7250));
    SHOW(__byte_perm(x, y, words[6]));
    SHOW(__funnelshift_l(x, y, 37));
    SHOW(__funnelshift_lc(x, y, 37));
    SHOW(__funnelshift_r(x, y, 37));
    SHOW(__funnelshift_rc(x, y, 37));
    SHOW(__mul24(x, y));
    SHOW(__umul24(x, y));
    SHOW(__mulhi((int)x, (int)y));
    SHOW(__umulhi(x, y));
    SHOW(__mul64hi((long long)wide, (long long)wide));
    SHOW(__umul64hi(wide, wide));
    SHOW(__hadd((int)x, (int)y));
    SHOW(__rhadd(x, y));
    SHOW(__uhadd(x, y));
    SHOW(__urhadd(x, y));
    SHOW(__sad(x, y, 1));
    SHOW(__usad(x, y, 1));
    SHOW(__dp4a(x, y, 1u));
    SHOW(__dp4a((int)x, (int)y, 1));
    SHOW(min((int)x, (int)y));
    SHOW(max((int)x, y));
    SHOW(umin(x, y));
    SHOW(min((long long)wide, 5ll));
}

__global__ void conversions()
{
    const float x = reals[threadIdx.x];
    SHOW(__float2int_rn(x));
    SHOW(__float2int_rz(x));
    SHOW(__float2int_ru(x));
    SHOW(__float2uint_rd(x));
    SHOW(__float2ll_rn(x));
    SHOW(__float2ull_rz(x));
    SHOW(__double2int_rn(x));
    SHOW(__double2uint_rn(x));
    SHOW(__double2ll_rd(x));
    SHOW(__float_as_uint(__saturatef(x)));
    SHOW(__float_as_int(min(x, 1.0f)));
    SHOW(__float_as_int(max(abs(x), 1.0f)));
    const float number = isnan(x) ? 1 : x;
    SHOW(__double2hiint(number));
    SHOW(__double_as_longlong(__hiloint2double(__double2loint(number) >> 2, 5)));
    SHOW(__float_as_int(__fmaf_rn(number, 0.1f, __fdiv_rn(1, number))));
    SHOW(lrintf(1000 *
                (__sinf(threadIdx.x) + __expf(threadIdx.x * 0.25f) + rsqrtf(threadIdx.x + 1.0f))));
    SHOW(lrint(1000 * (sinpi(threadIdx.x / 8.0) + normcdf(threadIdx.x / 4.0))));
}

__global__ void print()
{
    const int none = printf("no arguments, 100%%\n");
    const int some = printf("%5d|%-6s|%c|%.2f|%llx\n", -3, "text", 'c', 1.5f, 1ull << 40);
    printf("printf returned %d and %d\n", none, some);
}

#define LAYOUT(name)                                                                               \
    printf("%s: %zu/%zu %zu/%zu %zu/%zu\n", #name, sizeof(name##2), alignof(name##2),              \
           sizeof(name##3), alignof(name##3), sizeof(name##4), alignof(name##4))

int main()
{
    integers<<<1, 8>>>();
    conversions<<<1, 8>>>();
    print<<<1, 1>>>();
    printf("The host's text comes first, since it has not waited for the device.\n");
    LAYOUT(uchar);
    LAYOUT(short);
    LAYOUT(int);
    LAYOUT(float);
    LAYOUT(double);
    LAYOUT(ulonglong);
    return finish();
}
