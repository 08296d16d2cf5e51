// Integers and uniform values are compared bit for bit, and normal values to a few digits.
// Build with -lcurand
#include "data.cuh"
#include <curand.h>
#include <curand_kernel.h>

template <class State>
__device__ void draw_from(State *state, unsigned *bits, double *reals)
{
    *bits++ = curand(state);
    *bits++ = __float_as_uint(curand_uniform(state));
    const double uniform = curand_uniform_double(state);
    *bits++ = __double2hiint(uniform) ^ __double2loint(uniform);
    *reals++ = curand_normal(state);
    *reals++ = curand_normal_double(state);
    *reals++ = curand_normal(state);
    *reals++ = curand_normal2(state).y;
    *reals++ = curand_normal_double(state);
    *reals++ = curand_normal2_double(state).y;
    *reals++ = curand_log_normal(state, 0.5F, 0.25F);
    *reals++ = curand_log_normal_double(state, 0.5, 0.25);
    skipahead(12345678901ULL, state);
    *bits++ = curand(state);
    skipahead_sequence(77, state);
    *bits++ = curand(state);
}

__device__ void draw_four(curandState *, unsigned *, double *) {}

__device__ void draw_four(curandStatePhilox4_32_10_t *state, unsigned *bits, double *reals)
{
    const uint4 four = curand4(state);
    *bits++ = four.x + 3 * four.y + 5 * four.z + 7 * four.w;
    *bits++ = __float_as_uint(curand_uniform4(state).z);
    *bits++ = __double2loint(curand_uniform2_double(state).y);
    *reals = curand_normal4(state).w;
}

template <class State>
__global__ void start(State *states, unsigned long long seed)
{
    const unsigned long long i = threadIdx.x;
    curand_init(seed, i < 32 ? i : i * 0x0123456789abcdefULL, i % 8 + (i % 3 / 2 << i), &states[i]);
}

template <class State>
__global__ void draw(State *states, unsigned *bits, double *reals)
{
    State state = states[threadIdx.x];
    draw_from(&state, bits + 8 * threadIdx.x, reals + 9 * threadIdx.x);
    draw_four(&state, bits + 8 * threadIdx.x + 5, reals + 9 * threadIdx.x + 8);
}

template <class State>
static void in_kernels(unsigned long long seed)
{
    State *states;
    cudaMalloc(&states, 64 * sizeof(State));
    unsigned *bits = to_device(std::vector<unsigned>(ITEMS));
    double *reals = to_device(std::vector<double>(ITEMS));
    start<<<1, 64>>>(states, seed);
    draw<<<1, 64>>>(states, bits, reals);
    printf("%zu bytes, seed %llu: %08x", sizeof(State), seed, digest_on_device(bits));
    for (double real : to_host(reals + 9 * 41, 9))
        printf(" %.3f", real);
    printf("\n");
}

/* ---- The host's calls ---- */

enum { MOST = 600000 };
static void *room;

template <class T>
static void show(const char *call, curandStatus_t status, size_t count, bool is_exact)
{
    printf("%s => %d", call, status);
    if (status == CURAND_STATUS_SUCCESS && count) {
        const std::vector<T> got = to_host((T *)room, count);
        if (is_exact)
            printf(" %08x", digest_of(got.data(), count * sizeof(T)));
        for (size_t at : {(size_t)0, count / 2, count - 1})
            printf(" %.3f", (double)got[at]);
    }
    printf("\n");
}

#define G(T, call, count) show<T>(#call " " #count, call(g, (T *)room, count), count, true)
#define NORMAL(T, call, count)                                                                     \
    show<T>(#call " " #count, call(g, (T *)room, count, 1, 0.5), count, false)

static void on_host(curandRngType_t type)
{
    curandGenerator_t g;
    V(curandCreateGenerator(&g, type));
    G(unsigned, curandGenerate, 5);
    V(curandSetPseudoRandomGeneratorSeed(g, 1234));
    G(unsigned, curandGenerate, 7);
    G(unsigned, curandGenerate, 300001);
    G(float, curandGenerateUniform, 10001);
    G(float, curandGenerateUniform, 0);
    for (unsigned long long offset : {0ULL, 3ULL, 5000ULL, 10000000001ULL}) {
        V(curandSetGeneratorOffset(g, offset));
        G(float, curandGenerateUniform, 270000);
        V(curandSetGeneratorOffset(g, offset));
        G(double, curandGenerateUniformDouble, 140001);
        G(double, curandGenerateUniformDouble, 6);
        V(curandSetGeneratorOffset(g, offset));
        NORMAL(float, curandGenerateNormal, 270002);
        NORMAL(float, curandGenerateNormal, 10);
        V(curandSetGeneratorOffset(g, offset));
        NORMAL(double, curandGenerateNormalDouble, 140002);
        NORMAL(double, curandGenerateNormalDouble, 10);
    }
    // Calls of different kinds follow each other.
    V(curandSetGeneratorOffset(g, 0));
    G(float, curandGenerateUniform, 1001);
    NORMAL(float, curandGenerateNormal, 5002);
    G(unsigned, curandGenerate, 9001);
    G(double, curandGenerateUniformDouble, 5003);
    NORMAL(double, curandGenerateNormalDouble, 302);
    NORMAL(float, curandGenerateLogNormal, 6);
    NORMAL(double, curandGenerateLogNormalDouble, 6);
    G(unsigned, curandGenerate, 9001);
    V(curandSetPseudoRandomGeneratorSeed(g, 1234));
    G(unsigned, curandGenerate, 7);
    V(curandSetGeneratorOffset(g, 9));
    G(unsigned, curandGenerate, 7);
    V(curandSetPseudoRandomGeneratorSeed(g, 99));
    V(curandGenerateSeeds(g));
    G(unsigned, curandGenerate, 7);
    NORMAL(float, curandGenerateNormal, 7);
    NORMAL(double, curandGenerateLogNormalDouble, 7);
    G(unsigned long long, curandGenerateLongLong, 4);
    V(curandSetQuasiRandomGeneratorDimensions(g, 2));
    for (int ordering : {100, 101, 103, 201}) {
        V(curandSetGeneratorOrdering(g, (curandOrdering_t)ordering));
        V(curandSetGeneratorOffset(g, 0));
        G(unsigned, curandGenerate, 300000);
    }
    V(curandDestroyGenerator(g));

    unsigned host[5000];
    V(curandCreateGeneratorHost(&g, type));
    V(curandGenerate(g, host, 5000));
    X(digest_of(host, sizeof host));
    V(curandDestroyGenerator(g));
}

int main()
{
    for (unsigned long long seed : {0ULL, 1234ULL, 0xfedcba9876543210ULL}) {
        in_kernels<curandState>(seed);
        in_kernels<curandStatePhilox4_32_10_t>(seed);
    }
    cudaMalloc(&room, MOST * sizeof(double));
    on_host(CURAND_RNG_PSEUDO_DEFAULT);
    on_host(CURAND_RNG_PSEUDO_PHILOX4_32_10);
    curandGenerator_t g;
    V(curandCreateGenerator(&g, (curandRngType_t)7));
    V(curandGenerate(NULL, (unsigned *)room, 4));
    V(curandDestroyGenerator(NULL));
}
