// The device functions that few programs use. An exact one is tried on many awkward operands, and
// its line has a digest of all the results.
#include <cmath>
#include <cstdio>
#include <cstring>

struct Digests {
    unsigned long long sums[256];
    int next;
    bool prints;
};

__device__ __noinline__ void add(Digests *digests, const char *name, unsigned long long value)
{
    unsigned long long &sum = digests->sums[digests->next++];
    sum = (sum ^ sum >> 29) * 0x9e3779b97f4a7c15 + value;
    if (digests->prints)
        printf("%s => %016llx\n", name, sum);
}

__device__ __noinline__ unsigned long long bits_of(double value)
{
    return isnan(value) ? 1 : (unsigned long long)__double_as_longlong(value);
}

#define WHOLE(name, ...) add(digests, #name, (unsigned long long)name(__VA_ARGS__))
#define PACKED(name, ...) WHOLE(name##2, __VA_ARGS__), WHOLE(name##4, __VA_ARGS__)
#define SIGNS(name, ...) PACKED(name##s, __VA_ARGS__), PACKED(name##u, __VA_ARGS__)
#define RELU(name, ...) WHOLE(name, __VA_ARGS__), WHOLE(name##_relu, __VA_ARGS__)
#define OF_THREE(name)                                                                             \
    RELU(name##_s32, (int)a, (int)b, (int)c), RELU(name##_s16x2, a, b, c),                         \
        WHOLE(name##_u32, a, b, c), WHOLE(name##_u16x2, a, b, c)
#define FLAGGED(name, ...) WHOLE(name, __VA_ARGS__), add(digests, "its flags", 2 * high + low)
#define OF_TWO(which)                                                                              \
    WHOLE(__vi##which##_s32_relu, (int)a, (int)b), WHOLE(__vi##which##_s16x2_relu, a, b),          \
        FLAGGED(__vib##which##_s32, (int)a, (int)b, &low),                                         \
        FLAGGED(__vib##which##_u32, a, b, &low), FLAGGED(__vib##which##_s16x2, a, b, &high, &low), \
        FLAGGED(__vib##which##_u16x2, a, b, &high, &low)

__device__ void try_integers(Digests *digests, unsigned a, unsigned b, unsigned c)
{
    PACKED(__vabs, a), PACKED(__vabsss, a), PACKED(__vneg, a), PACKED(__vnegss, a);
    PACKED(__vadd, a, b), PACKED(__vaddss, a, b), PACKED(__vaddus, a, b);
    PACKED(__vsub, a, b), PACKED(__vsubss, a, b), PACKED(__vsubus, a, b);
    SIGNS(__vabsdiff, a, b), SIGNS(__vsad, a, b), SIGNS(__vavg, a, b), PACKED(__vhaddu, a, b);
    SIGNS(__vmin, a, b), SIGNS(__vmax, a, b);
    PACKED(__vcmpeq, a, b), PACKED(__vcmpne, a, b), PACKED(__vseteq, a, b), PACKED(__vsetne, a, b);
    SIGNS(__vcmplt, a, b), SIGNS(__vcmple, a, b), SIGNS(__vcmpgt, a, b), SIGNS(__vcmpge, a, b);
    SIGNS(__vsetlt, a, b), SIGNS(__vsetle, a, b), SIGNS(__vsetgt, a, b), SIGNS(__vsetge, a, b);

    bool high = false, low = false;
    OF_THREE(__vimax3), OF_THREE(__vimin3), OF_THREE(__viaddmax), OF_THREE(__viaddmin);
    OF_TWO(max), OF_TWO(min);

    WHOLE(__dp2a_lo, a, b, c), WHOLE(__dp2a_lo, (int)a, (int)b, (int)c);
    WHOLE(__dp2a_hi, a, b, c), WHOLE(__dp2a_hi, (int)a, (int)b, (int)c);
    const char4 bytes = make_char4((signed char)a, (signed char)b, (signed char)c, -3);
    const uchar4 unsigned_bytes = make_uchar4((unsigned char)a, (unsigned char)b, 200, 7);
    WHOLE(__dp4a, bytes, bytes, (int)c), WHOLE(__dp4a, unsigned_bytes, unsigned_bytes, c);
    WHOLE(__dp2a_lo, make_short2((short)a, (short)b), bytes, (int)c);
    WHOLE(__dp2a_hi, make_ushort2((unsigned short)a, (unsigned short)b), unsigned_bytes, c);
    WHOLE(__nv_bswap16, (unsigned short)a), WHOLE(__nv_bswap32, a), WHOLE(__nv_bswap64, a);
}

#define REAL(name, ...) add(digests, #name, bits_of(name(__VA_ARGS__)))
#define ROUNDED(name, ...)                                                                         \
    REAL(name##_rn, __VA_ARGS__), REAL(name##_rz, __VA_ARGS__), REAL(name##_ru, __VA_ARGS__),      \
        REAL(name##_rd, __VA_ARGS__)

__device__ void try_roundings(Digests *digests, unsigned a, unsigned b, unsigned c)
{
    const float x = __uint_as_float(a), y = __uint_as_float(b), z = __uint_as_float(c);
    ROUNDED(__fadd, x, y), ROUNDED(__fsub, x, y), ROUNDED(__fmul, x, y), ROUNDED(__fdiv, x, y);
    ROUNDED(__frcp, x), ROUNDED(__fsqrt, x), ROUNDED(__fmaf, x, y, z);
    ROUNDED(__fmaf_ieee, x, y, z);

    const double p = __hiloint2double((int)a, (int)b), q = __hiloint2double((int)b, (int)c);
    ROUNDED(__dadd, p, q), ROUNDED(__dsub, p, q), ROUNDED(__dmul, p, q), ROUNDED(__ddiv, p, q);
    ROUNDED(__drcp, p), ROUNDED(__dsqrt, p), ROUNDED(__fma, p, q, (double)z);

    const unsigned long long wide = (unsigned long long)a << 32 | b;
    ROUNDED(__double2float, p), ROUNDED(__int2float, (int)a), ROUNDED(__uint2float, a);
    ROUNDED(__ll2float, (long long)wide), ROUNDED(__ull2float, wide);
    ROUNDED(__ll2double, (long long)wide), ROUNDED(__ull2double, wide);
    REAL(dadd, p, q, cudaRoundPosInf), REAL(dsub, p, q, cudaRoundZero), REAL(dmul, p, q);
    WHOLE(double2int, p), WHOLE(double2uint, p, cudaRoundPosInf), WHOLE(double2ll, p);
    WHOLE(double2ull, p, cudaRoundNearest), REAL(ll2double, (long long)wide, cudaRoundMinInf);
    REAL(ull2double, wide), REAL(int2double, (int)a), REAL(uint2double, a), REAL(float2double, x);
}

template <void (*try_them)(Digests *, unsigned, unsigned, unsigned)>
__global__ void try_exact(const unsigned *operands, int count)
{
    Digests digests = {};
    for (int i = 0; i < count * count; i++) {
        digests.next = 0;
        digests.prints = i == count * count - 1;
        try_them(&digests, operands[i / count], operands[i % count], operands[i * 7 / 3 % count]);
    }
}

#define NEAR(name, ...)                                                                            \
    printf("%s(%g) => %.4g %.10g\n", #name, x, name##f(__VA_ARGS__), name((double)__VA_ARGS__))

__global__ void try_approximate(float x)
{
    NEAR(cyl_bessel_i0, x), NEAR(cyl_bessel_i1, x), NEAR(erfcx, x), NEAR(sinpi, x), NEAR(cospi, x);
    NEAR(rhypot, x, 2.f), NEAR(norm3d, x, 2.f, 3.f), NEAR(rnorm3d, x, 2.f, 3.f);
    NEAR(norm4d, x, 2.f, 3.f, 4.f), NEAR(rnorm4d, x, 2.f, 3.f, 4.f), NEAR(fdivide, x, 7.f);
    float floats[] = {x, 1, 2};
    double doubles[] = {x, 1, 2};
    printf("%.4g %.4g %.10g %.10g\n", normf(3, floats), rnormf(3, floats), norm(3, doubles),
           rnorm(3, doubles));
    sincospif(x, &floats[0], &floats[1]);
    sincospi((double)x, &doubles[0], &doubles[1]);
    printf("%.4g %.4g %.10g %.10g %.2g\n", floats[0], floats[1], doubles[0], doubles[1],
           __tanhf(x));
}

__constant__ int fixed_value = 5;

__global__ void try_the_rest(const unsigned *global)
{
    int local = 3;
    __shared__ int shared;
    __prof_trigger(0);
    __barrier_sync(0);
    const int odd = syncthreads_count(threadIdx.x % 2);
    const bool every = syncthreads_and(threadIdx.x < 40), some = syncthreads_or(threadIdx.x == 9);
    if (threadIdx.x != 0)
        return;
    printf("barriers => %d %d %d\n", odd, every, some);
    printf("spaces => %u %u %u %u\n", __isLocal(&local), __isLocal(global), __isCtaShared(&shared),
           __isCtaShared(global));
    printf("and back => %d %d\n", *(int *)__cvta_local_to_generic(__cvta_generic_to_local(&local)),
           *(int *)__cvta_constant_to_generic(__cvta_generic_to_constant(&fixed_value)));
    printf("classes => %d %d %d %d %d %d\n", __isnanf(NAN) != 0, __isinff(INFINITY) != 0,
           __finitef(1) != 0, __signbitf(-1) != 0, __isnan(1) != 0, __finite(1) != 0);
}

int main()
{
    const unsigned values[] = {0,          1,          0xffffffff, 0x80000000, 0x7fffffff,
                               0x80808080, 0x7f7f7f7f, 0x80007fff, 0x7fff8000, 0x01ff807f,
                               0xfe03fd02, 0x12345678, 0x3f800001, 0xbfb504f3, 0x40490fdb,
                               0x7f800000, 0x00800000, 0x41e00000, 0xc0123457, 0x3ff00001};
    const int count = sizeof values / sizeof *values;
    unsigned *operands;
    cudaMalloc(&operands, sizeof values);
    cudaMemcpy(operands, values, sizeof values, cudaMemcpyHostToDevice);
    try_exact<try_integers><<<1, 1>>>(operands, count);
    try_exact<try_roundings><<<1, 1>>>(operands, count);
    for (float x : {-3.5f, -1.f, 0.f, 0.3f, 2.f, 30.25f})
        try_approximate<<<1, 1>>>(x);
    try_the_rest<<<1, 64>>>(operands);
    return cudaDeviceSynchronize() != cudaSuccess;
}
