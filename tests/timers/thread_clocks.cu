// Prints what clock64() tells for several kinds of work: a name, and the cycles for each step.
#include <stdio.h>

constexpr int STEPS = 1000, BLOCKS = 300;

__global__ void multiply_add(long long *cycles, float *value)
{
    float x = *value;
    const long long start = clock64();
    for (int i = 0; i < STEPS; i++)
        x = x * 0.5f + 3;
    *value = x;
    *cycles = clock64() - start;
}

__global__ void chase(long long *cycles, const int *next, int *end)
{
    int at = 0;
    const long long start = clock64();
    for (int i = 0; i < STEPS; i++)
        at = next[at];
    *end = at;
    *cycles = clock64() - start;
}

__global__ void chase_shared(long long *cycles, int *end)
{
    __shared__ int next[32];
    next[threadIdx.x] = (threadIdx.x + 1) % 32;
    __syncthreads();
    int at = threadIdx.x;
    const long long start = clock64();
    for (int i = 0; i < STEPS; i++)
        at = next[at];
    end[blockIdx.x * 32 + threadIdx.x] = at;
    if (threadIdx.x == 0)
        cycles[blockIdx.x] = clock64() - start;
}

__global__ void meet(long long *cycles)
{
    const long long start = clock64();
    for (int i = 0; i < STEPS; i++)
        __syncthreads();
    if (threadIdx.x == 0)
        *cycles = clock64() - start;
}

__global__ void wait_for(long long cycles, long long *end)
{
    const long long start = clock64();
    while (clock64() - start < cycles) {
    }
    *end = clock64();
}

__global__ void read_clock(long long *now)
{
    *now = clock64();
}

static long long fetch(const long long *cycles)
{
    long long copy;
    cudaMemcpy(&copy, cycles, sizeof copy, cudaMemcpyDeviceToHost);
    return copy;
}

static void time_a_wait(long long *cycles)
{
    constexpr long long WAIT = 2000000;
    int kilohertz;
    cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, 0);
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    wait_for<<<1, 1>>>(1, cycles);
    cudaEventRecord(start);
    wait_for<<<1, 1>>>(WAIT, cycles);
    cudaEventRecord(stop);
    read_clock<<<1, 1>>>(cycles + 1);
    float milliseconds;
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&milliseconds, start, stop);
    printf("wait_percent %.0f\n", 100 * milliseconds * kilohertz / WAIT);
    printf("rises %d\n", fetch(cycles + 1) > fetch(cycles));
}

int main()
{
    static int next[64 * (STEPS + 1)];
    for (int i = 0; i < STEPS; i++)
        next[64 * i] = 64 * (i + 1);
    long long *cycles;
    int *device_next, *end;
    cudaMalloc(&cycles, BLOCKS * sizeof *cycles);
    cudaMalloc(&device_next, sizeof next);
    cudaMalloc(&end, BLOCKS * 32 * sizeof *end);
    cudaMemset(end, 0, sizeof *end);
    cudaMemcpy(device_next, next, sizeof next, cudaMemcpyHostToDevice);

    multiply_add<<<1, 1>>>(cycles, reinterpret_cast<float *>(end));
    printf("multiply_add %lld\n", fetch(cycles) / STEPS);
    chase<<<1, 1>>>(cycles, device_next, end);
    printf("l2 %lld\n", fetch(cycles) / STEPS);
    chase_shared<<<BLOCKS, 32>>>(cycles, end);
    printf("shared %lld\n", fetch(cycles) / STEPS);
    printf("shared_in_any_block %lld\n", fetch(cycles + BLOCKS / 2) / STEPS);
    meet<<<1, 128>>>(cycles);
    printf("barrier %lld\n", fetch(cycles) / STEPS);
    time_a_wait(cycles);
}
