// Loops whose launches may be skipped as repeats, and loops whose launches must not be. Each case
// prints what it computed, and on standard error how many launches were skipped.
#include <mutex>
#include <simcc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <thread>

enum { THREADS = 32, BLOCKS = 4, N = THREADS * BLOCKS, BYTES = N * sizeof(int), LAPS = 100 };

__device__ int device_offset;
__constant__ int constant_offset;

static __device__ int rank()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void scale(int *to, const int *from, int factor)
{
    to[rank()] = from[rank()] * factor % 1000 + device_offset + constant_offset;
}

__global__ void accumulate(int *to, const int *from)
{
    to[rank()] = (to[rank()] + from[rank()]) % 1000;
}

__global__ void sum(int *total, const int *from)
{
    atomicAdd(total, from[rank()] % 7);
}

// It changes one word, where a glance at memory will not see it.
__global__ void count_in_corner(int *counters, int place, int modulus)
{
    if (rank() == 0)
        counters[place] = (counters[place] + 1) % modulus;
}

__global__ void follow(int *to, int *const *table)
{
    to[rank()] = table[0][rank()];
}

__global__ void speak()
{
    if (rank() == 0)
        printf("a");
}

__global__ void borrow(int *to)
{
    int *own = (int *)malloc(sizeof(int));
    *own = rank();
    to[rank()] = *own;
    free(own);
}

#define LAUNCH(kernel, ...) kernel<<<BLOCKS, THREADS>>>(__VA_ARGS__)
#define EACH_LAP for (int lap = 0; lap < LAPS; lap++)

static int *a, *b, *c;

static unsigned digest(const int *array)
{
    int host[N];
    cudaMemcpy(host, array, BYTES, cudaMemcpyDefault);
    unsigned hash = 0;
    for (int value : host)
        hash = hash * 31 + (unsigned)value;
    return hash;
}

// As fread does, this writes where the simulator cannot see it.
static void write_unseen(int *place, int value)
{
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    sscanf(text, "%d", place); // NOLINT(cert-err34-c)
}

/* ---- Seeded programs ---- */

static unsigned long long random_state;

static int below(int limit)
{
    random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (int)((random_state >> 33) % (unsigned)limit);
}

enum { ARRAYS = 5, FIRST_OF_HOST = 3, KINDS = 12 };

struct step {
    int kind, to, from, number, period;
};

static void take_step(step step, int lap, int *const *arrays, int **table)
{
    int *to = arrays[step.to], *from = arrays[step.from];
    int *of_host = arrays[FIRST_OF_HOST + step.to % 2];
    const int value = lap / step.period % 3, place = step.number * 37 % N;
    switch (step.kind) {
    case 0:
        LAUNCH(accumulate, to, from);
        break;
    case 1:
        LAUNCH(sum, to + place, from);
        break;
    case 2:
        LAUNCH(count_in_corner, to, place, step.period);
        break;
    case 3:
        cudaMemset(to, 0, step.number % 2 ? BYTES : BYTES / 2);
        break;
    case 4:
        cudaMemcpy(to, from, BYTES, cudaMemcpyDefault);
        break;
    case 5:
        cudaMemcpy(to + place, &value, sizeof value, cudaMemcpyDefault);
        break;
    case 6:
        cudaDeviceSynchronize();
        write_unseen(of_host + place, value);
        break;
    case 7:
        if (step.number % 2)
            cudaMemcpyToSymbol(device_offset, &value, sizeof value);
        else
            cudaMemcpyToSymbol(constant_offset, &value, sizeof value);
        break;
    case 8:
        LAUNCH(follow, arrays[step.to % FIRST_OF_HOST], table);
        break;
    default:
        LAUNCH(scale, to, from, step.number);
    }
}

static void run_seeded_program(int seed)
{
    random_state = (unsigned)seed;
    int *arrays[ARRAYS], **table;
    for (int i = 0; i < FIRST_OF_HOST; i++)
        cudaMalloc(&arrays[i], BYTES);
    cudaMallocManaged(&arrays[FIRST_OF_HOST], BYTES);
    cudaMallocHost(&arrays[FIRST_OF_HOST + 1], BYTES);
    for (int *array : arrays)
        cudaMemcpy(array, a, BYTES, cudaMemcpyDefault);
    cudaMalloc(&table, sizeof *table);
    cudaMemcpy(table, &arrays[below(ARRAYS)], sizeof *table, cudaMemcpyHostToDevice);

    step steps[5];
    const int count = 1 + below(5);
    for (step &step : steps) {
        step = {below(KINDS), below(ARRAYS), 0, 1 + below(9), 2 + below(12)};
        step.from = (step.to + 1 + below(ARRAYS - 1)) % ARRAYS;
    }
    unsigned hash = 0;
    for (int lap = 0; lap < 30; lap++) {
        for (int i = 0; i < count; i++)
            take_step(steps[i], lap, arrays, table);
        for (int *array : arrays)
            hash = hash * 7 + digest(array);
    }
    printf("%d %u\n", seed, hash);
    for (int i = 0; i <= FIRST_OF_HOST; i++)
        cudaFree(arrays[i]);
    cudaFreeHost(arrays[FIRST_OF_HOST + 1]);
    cudaFree(table);
}

/* ---- Cases ---- */

static void race_with_last_lap()
{
    cudaStream_t one, other;
    cudaStreamCreate(&one), cudaStreamCreate(&other);
    EACH_LAP
    {
        cudaDeviceSynchronize();
        scale<<<BLOCKS, THREADS, 0, one>>>(b, a, 2);
    }
    cudaMemsetAsync(a, 0, BYTES, other); // stream_race
}

// The other thread could be writing the managed memory, or waiting for a kernel to write it.
static void share_with_a_thread(int *managed)
{
    std::mutex gate;
    gate.lock();
    std::thread other([&gate] { gate.lock(), gate.unlock(); });
    EACH_LAP
    LAUNCH(scale, managed, a, 2);
    gate.unlock();
    other.join();
}

static void run_case(const char *name)
{
    const auto is = [name](const char *other) { return strcmp(name, other) == 0; };
    int *managed;
    cudaMallocManaged(&managed, BYTES);
    memset(managed, 0, BYTES);
    EACH_LAP
    {
        if (is("same"))
            LAUNCH(scale, b, a, 2);
        if (is("chain"))
            LAUNCH(scale, b, a, 2), LAUNCH(scale, c, b, 3), LAUNCH(scale, b, c, 5);
        if (is("filled"))
            cudaMemset(b, 0, sizeof(int)), LAUNCH(sum, b, a);
        if (is("copied"))
            cudaMemcpy(b, a, BYTES, cudaMemcpyDeviceToDevice), LAUNCH(accumulate, b, a);
        if (is("managed"))
            *managed = 0, LAUNCH(sum, managed, a), cudaDeviceSynchronize();
        if (is("adds"))
            LAUNCH(sum, b, a);
        if (is("prints"))
            LAUNCH(speak);
        if (is("allocates"))
            LAUNCH(borrow, b);
    }
    if (is("stream_race"))
        race_with_last_lap();
    if (is("thread"))
        share_with_a_thread(managed);
    for (int seed = 0; is("seeded") && seed < 150; seed++)
        run_seeded_program(seed);
    printf("%u %u %u\n", digest(b), digest(c), digest(managed));
}

int main(int, char **arguments)
{
    int values[N];
    for (int i = 0; i < N; i++)
        values[i] = i * i % 101;
    for (int **array : {&a, &b, &c}) {
        cudaMalloc(array, BYTES);
        cudaMemcpy(*array, values, BYTES, cudaMemcpyHostToDevice);
    }
    const clock_t start = clock();
    run_case(arguments[1]);
    fprintf(stderr, "skipped %llu\n", simcc_take_skipped());
    return clock() < start;
}
