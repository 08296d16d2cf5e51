#include "sweep.cuh"
#define ALL 0xffffffffu
#define R(...)                                                                                     \
    do {                                                                                           \
        long long r_ = (long long)(__VA_ARGS__);                                                   \
        __syncthreads();                                                                           \
        row[threadIdx.x] = r_;                                                                     \
        __syncthreads();                                                                           \
        if (threadIdx.x == 0) {                                                                    \
            printf("%s =>", #__VA_ARGS__);                                                         \
            for (int i = 0; i < blockDim.x; i++)                                                   \
                printf(" %llx", row[i]);                                                           \
            printf("\n");                                                                          \
        }                                                                                          \
    } while (0)
__device__ unsigned mall(unsigned m, float v)
{
    int p;
    unsigned r = __match_all_sync(m, v, &p);
    return r ^ (p ? 0 : 0x55);
}
__global__ void k()
{
    __shared__ long long row[32];
    int l = threadIdx.x;
    R(__shfl_sync(ALL, l, o(33)));
    R(__shfl_sync(ALL, l, o(-1)));
    R(__shfl_sync(ALL, l, o(-1), 8));
    R(__shfl_sync(ALL, l, l + 1, 8));
    R(__shfl_sync(ALL, l, l - 1, 4));
    R(__shfl_sync(ALL, l, 5, 1));
    R(__shfl_up_sync(ALL, l, o(0)));
    R(__shfl_up_sync(ALL, l, o(3), 8));
    R(__shfl_up_sync(ALL, l, o(32)));
    R(__shfl_up_sync(ALL, l, o(33)));
    R(__shfl_up_sync(ALL, l, o(-1)));
    R(__shfl_up_sync(ALL, l, o(9), 8));
    R(__shfl_up_sync(ALL, l, l / 2));
    R(__shfl_down_sync(ALL, l, o(3), 8));
    R(__shfl_down_sync(ALL, l, o(32)));
    R(__shfl_down_sync(ALL, l, o(34)));
    R(__shfl_down_sync(ALL, l, o(-1)));
    R(__shfl_down_sync(ALL, l, o(16), 16));
    R(__shfl_down_sync(ALL, l, 32));
    R(__shfl_down_sync(ALL, l, 33));
    R(__shfl_xor_sync(ALL, l, o(8), 8));
    R(__shfl_xor_sync(ALL, l, o(33)));
    R(__shfl_xor_sync(ALL, l, o(-1)));
    R(__shfl_xor_sync(ALL, l, o(21), 4));
    R(__shfl_xor_sync(ALL, (long long)l << 40 | l, 1));
    R(__shfl_sync(ALL, (char)(l * 9), 31 - l));
    R(sizeof(__shfl_sync(ALL, (short)l, 0)));
    R(__shfl_sync(ALL, l > 3, 4));
    R(__ballot_sync(ALL, l % 3));
    R(__ballot_sync(l < 16 ? 0xffff : 0xffff0000, l & 1));
    R(__all_sync(ALL, l + 2));
    R(__any_sync(ALL, l == 31 ? -5 : 0));
    R(__uni_sync(ALL, l + 1));
    R(__uni_sync(ALL, l));
    R(__ballot_sync(1u << l, 1));
    R(__ballot_sync(ALL, 0.5f * l));
    R(__match_any_sync(ALL, l / 5));
    R(__match_any_sync(ALL, l & 1 ? 0.0f : -0.0f));
    R(__match_any_sync(ALL, o(NAN)));
    R(__match_any_sync(ALL, (long long)(l & 1) << 40));
    R(mall(ALL, 1));
    R(mall(ALL, l));
    R(mall(l < 8 ? 0xff : ~0xffu, l < 8 ? 1 : l));
    R(__reduce_add_sync(ALL, 0x7fffffffu + l));
    R(__reduce_min_sync(ALL, l - 5));
    R(__reduce_min_sync(ALL, (unsigned)l - 5));
    R(__reduce_max_sync(ALL, l - 50));
    R(__reduce_and_sync(ALL, (unsigned)l | 64));
    R(__reduce_xor_sync(l < 3 ? 7 : ~7u, (unsigned)l * l));
    R(__syncthreads_count(l % 3));
    R(__syncthreads_or(l == 3 ? 7 : 0));
    R(__syncthreads_and(l + 4));
    R(__activemask());
}
__global__ void partial()
{
    __shared__ long long row[32];
    int l = threadIdx.x;
    R(__activemask());
    R(__ballot_sync(ALL, 1));
    R(__all_sync(ALL, 1));
    R(__match_any_sync(ALL, 1));
    R(mall(ALL, 1));
    R(__reduce_add_sync(ALL, 1));
    R(__syncthreads_count(1));
    R(__shfl_up_sync(ALL, l, 1));
}
__device__ __noinline__ unsigned am()
{
    return __activemask();
}
__global__ void diverge(unsigned *out, int n)
{
    int l = threadIdx.x;
    unsigned *q = out + l;
    if (l & 1)
        q[0] = __activemask();
    else
        q[0] = 0;
    q[32] = __activemask();
    __syncwarp();
    if (l < 8) {
        q[64] = am();
        q[96] = 1;
    } else {
        q[96] = 2;
        q[64] = ~am();
    }
    __syncwarp();
    unsigned m = 0;
    for (int i = 0; i <= l % 4 + n; i++)
        m = __activemask();
    q[128] = m;
    q[160] = __activemask();
    __syncwarp();
    m = 0;
    for (int i = 0; i < 4 + n; i++) {
        if (i == l % 4)
            m = __activemask();
    }
    q[192] = m;
    __syncwarp();
    m = 0;
#pragma unroll 1
    for (int i = 0; i < 4 + n; i++) {
        if (i == l % 4) {
            m = __activemask();
            atomicAdd(out + 400 + i, 1);
        }
    }
    q[224] = m;
    __syncwarp();
    if (l % 4 == 0) {
        for (int i = 0; i < 200 + n; i++)
            atomicAdd(out + 410, 0);
    }
    q[256] = __activemask();
    __syncwarp();
    q[288] = 0;
    if (l >= 20)
        return;
    q[288] = __activemask();
}
int main()
{
    k<<<1, 32>>>();
    cudaDeviceSynchronize();
    printf("-- 20 threads\n");
    partial<<<1, 20>>>();
    cudaDeviceSynchronize();
    unsigned *d, h[512];
    cudaMalloc(&d, 2048);
    cudaMemset(d, 0, 2048);
    diverge<<<1, 32>>>(d, 0);
    cudaMemcpy(h, d, 2048, cudaMemcpyDeviceToHost);
    const char *n[] = {"in if",
                       "after if",
                       "noinline in two branches",
                       "-",
                       "last round of uneven loop",
                       "after uneven loop",
                       "if in loop",
                       "if in loop, not unrolled",
                       "after a long branch",
                       "after return"};
    for (int r = 0; r < 10; r++)
        printf("activemask %s => %08x %08x %08x %08x %08x\n", n[r], h[r * 32], h[r * 32 + 1],
               h[r * 32 + 2], h[r * 32 + 3], h[r * 32 + 9]);
}
