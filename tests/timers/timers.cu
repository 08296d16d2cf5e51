// Times the same work in every way that a program can. Each line is a name and microseconds.
#include <chrono>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

constexpr int N = 1 << 22, THREADS = 256, CHUNKS = 4;
constexpr size_t BYTES = N * sizeof(float);

static float *on_gpu, *pinned, *pageable;
static cudaStream_t streams[CHUNKS];

__global__ void iterate(float *values, int count, int laps)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        float x = values[i];
        for (int lap = 0; lap < laps; lap++)
            x = x * 0.5f + 1;
        values[i] = x;
    }
}

template <typename Work>
static void by_events(const char *name, Work work)
{
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    work();
    cudaDeviceSynchronize();
    cudaEventRecord(start);
    work();
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float milliseconds;
    cudaEventElapsedTime(&milliseconds, start, stop);
    printf("%s %.0f\n", name, 1000 * milliseconds);
}

static void long_launch()
{
    iterate<<<1, 32>>>(on_gpu, 32, 200000);
}

template <typename Clock>
static void by_clock(const char *name, Clock microseconds, bool waits = true)
{
    cudaDeviceSynchronize();
    const double start = microseconds();
    long_launch();
    if (waits)
        cudaDeviceSynchronize();
    printf("%s %.0f\n", name, microseconds() - start);
}

static double steady()
{
    static const auto origin = std::chrono::steady_clock::now();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - origin)
        .count();
}

static void time_clocks()
{
    by_events("events", long_launch);
    by_clock("chrono", steady);
    by_clock("clock", [] { return 1e6 * static_cast<double>(clock()) / CLOCKS_PER_SEC; });
    by_clock("clock_gettime", [] {
        timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        return 1e6 * static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e3;
    });
    by_clock("gettimeofday", [] {
        timeval now;
        gettimeofday(&now, nullptr);
        return 1e6 * static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_usec);
    });
    const double start = steady();
    usleep(3000);
    printf("sleep %.0f\n", steady() - start);
}

static void copy_in_and_out(int stream_count)
{
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        cudaStream_t stream = streams[chunk % stream_count];
        const int first = chunk * (N / CHUNKS);
        cudaMemcpyAsync(on_gpu + first, pinned + first, BYTES / CHUNKS, cudaMemcpyDefault, stream);
        iterate<<<N / CHUNKS / THREADS, THREADS, 0, stream>>>(on_gpu + first, N / CHUNKS, 8);
        cudaMemcpyAsync(pinned + first, on_gpu + first, BYTES / CHUNKS, cudaMemcpyDefault, stream);
    }
}

static void small_kernels(int stream_count)
{
    for (int chunk = 0; chunk < CHUNKS; chunk++)
        iterate<<<1, 32, 0, streams[chunk % stream_count]>>>(on_gpu + 32 * chunk, 32, 50000);
}

static void time_streams()
{
    by_events("pinned", [] { cudaMemcpy(on_gpu, pinned, BYTES, cudaMemcpyHostToDevice); });
    by_events("pageable", [] { cudaMemcpy(on_gpu, pageable, BYTES, cudaMemcpyHostToDevice); });
    by_events("copies_in_turn", [] { copy_in_and_out(1); });
    by_events("copies_at_once", [] { copy_in_and_out(CHUNKS); });
    by_events("kernels_in_turn", [] { small_kernels(1); });
    by_events("kernels_at_once", [] { small_kernels(CHUNKS); });
}

static void time_grids()
{
    int sms;
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    printf("sms %d\n", sms);
    by_events("by_sms", [=] { iterate<<<8 * sms, THREADS>>>(on_gpu, N, 64); });
    by_events("by_items", [] { iterate<<<N / THREADS, THREADS>>>(on_gpu, N, 64); });
    by_events("four_blocks", [] { iterate<<<4, THREADS>>>(on_gpu, N / 64, 64); });
}

int main(int argc, char **argv)
{
    cudaMalloc(&on_gpu, BYTES);
    cudaMemset(on_gpu, 0, BYTES);
    cudaMallocHost(&pinned, BYTES);
    cudaMemcpy(pinned, on_gpu, BYTES, cudaMemcpyDeviceToHost);
    pageable = static_cast<float *>(calloc(N, sizeof(float)));
    for (cudaStream_t &stream : streams)
        cudaStreamCreate(&stream);
    const char which = argc > 1 ? argv[1][0] : 'c';
    if (which == 'c')
        time_clocks();
    else if (which == 'n')
        by_clock("no_wait", steady, false);
    else if (which == 's')
        time_streams();
    else
        time_grids();
    cudaDeviceSynchronize();
}
