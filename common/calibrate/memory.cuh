/** @file
 *  The bandwidth and latency of each level of memory. */
#pragma once
#include "measuring.cuh"

enum Access { READ, WRITE, COPY };

/** Each thread makes @p rounds accesses among the first `mask + 1` items. Neighbouring threads are
 *  @p stride items apart, or with a stride of 0 at random places. */
template <typename T, Access How>
__global__ void sweep(T *items, unsigned mask, unsigned stride, int rounds)
{
    float sum = 0;
#pragma unroll 4
    for (int round = 0; round < rounds; round++) {
        const unsigned turn = round * gridDim.x * blockDim.x + thread_in_grid();
        T *item = items + ((stride ? turn * stride : scramble(turn)) & mask);
        if (How == WRITE) {
            __stwb(item, T{});
        } else if (How == COPY) {
            item[mask + 1] = __ldg(item);
        } else {
            const T value = __ldcg(item); // It goes past L1.
            for (unsigned word = 0; word * sizeof sum < sizeof value; word++)
                sum += ((const float *)&value)[word];
        }
    }
    if (sum == -1) // Never so, but the compiler must keep the loads.
        *(float *)items = sum;
}

/** Threads' accesses in a cycle, to the first @p bytes of the scratch memory. */
template <typename T, Access How>
double accesses(size_t bytes, unsigned stride, int blocks = gpu.full_grid, int threads = THREADS)
{
    const int rounds = 1024;
    const unsigned mask = bytes / sizeof(T) - 1;
    return (double)blocks * threads * rounds /
           kernel_cycles(sweep<T, How>, blocks, threads, (T *)gpu.scratch, mask, stride, rounds);
}

/** Reads the first @p count items. Each @p pass gives an item to another SM. */
__global__ void read_again(float4 *items, unsigned count, unsigned pass)
{
    const unsigned threads = gridDim.x * blockDim.x;
    float sum = 0;
#pragma unroll 8
    for (unsigned i = (thread_in_grid() + 37 * THREADS * pass) % threads; i < count; i += threads) {
        const float4 item = __ldcg(&items[i]);
        sum += item.x + item.y + item.z + item.w;
    }
    if (sum == -1)
        items->x = sum;
}

static double reading_us(double bytes)
{
    const unsigned count = (unsigned)(bytes / sizeof(float4));
    unsigned pass = 0;
    return queued_us(
        [&] { read_again<<<gpu.full_grid, THREADS>>>((float4 *)gpu.scratch, count, pass++); }, 20);
}

/** The share of L2 that data can fill and still be found there: the last size that is read at a
 *  speed nearer to that of a small array than to that of one far larger than L2. */
static double usable_share_of_l2()
{
    const double empty_us = reading_us(0);
    const auto us_per_share = [&](double share) {
        return (reading_us(share * gpu.sizes.l2CacheSize) - empty_us) / share;
    };
    const double middle = (us_per_share(0.25) + us_per_share(3)) / 2, step = 0.05;
    double share = 0.25;
    while (share < 1 - step / 2 && us_per_share(share + step) < middle)
        share += step;
    return share;
}

/** A warp loads one of these at a time. Each lane's word points to its word of the next. */
struct Link {
    Link *words[32];
};

/** Makes a ring of @p count links, in an order that no prefetcher can guess. */
__global__ void make_ring(Link *links, size_t count)
{
    const size_t link = thread_in_grid() / 32;
    if (link < count)
        links[link].words[threadIdx.x % 32] = links + (link * 1664525 + 1013904223) % count;
}

__device__ Link *last_link;

/** Goes on round the ring from where the last launch stopped, unless it is given a @p start. */
__global__ void follow_links(Link *start, int count)
{
    Link *link = start ? start : last_link;
    for (int i = 0; i < count; i++)
        link = (Link *)__ldca((const unsigned long long *)&link->words[threadIdx.x]);
    last_link = link;
}

static double load_cycles(size_t bytes)
{
    const int count = 16384;
    Link *links = (Link *)gpu.scratch;
    make_ring<<<bytes / sizeof(void *) / THREADS, THREADS>>>(links, bytes / sizeof(Link));
    follow_links<<<1, 32>>>(links, (int)(std::min(bytes, bytes_in_l2()) / sizeof(Link)));
    const double cycles = kernel_cycles(follow_links, 1, 32, (Link *)nullptr, count);
    check(cudaMemset(gpu.scratch, 0, bytes));
    return cycles / count;
}

/** All the lanes of a warp read different words of one bank. */
__global__ void read_one_bank(float *sums, int rounds)
{
    __shared__ float words[32 * 32];
    for (int i = threadIdx.x; i < 32 * 32; i += THREADS)
        words[i] = i;
    __syncthreads();
    float sum = 0;
    for (int round = 0; round < rounds; round++)
        sum += words[(32 * threadIdx.x + round) % (32 * 32)];
    sums[thread_in_grid()] = sum;
}

__global__ void follow_shared_links(int *end, int links)
{
    __shared__ int next[32];
    next[threadIdx.x] = (threadIdx.x + 1) % 32;
    __syncthreads();
    int place = threadIdx.x;
    for (int link = 0; link < links; link++)
        place = next[place];
    end[threadIdx.x] = place;
}

__constant__ float table[64];

/** Each lane of a warp reads another address. */
__global__ void read_constants(float *sums, int rounds)
{
    float sum = 0;
    for (int round = 0; round < rounds; round++)
        sum += table[(round + threadIdx.x) % 64];
    sums[thread_in_grid()] = sum;
}

static void measure_memory()
{
    const size_t in_l1 = 8 << 10, in_l2 = bytes_in_l2();
    const int sms = gpu.sizes.multiProcessorCount, rounds = 256, links = 8192;
    const double peak = 1e3 * gpu.memory_gb_per_s / gpu.clock_mhz;
    check(cudaMemset(gpu.scratch, 0, SCRATCH_BYTES));

    heading("The share of memory_gb_per_s that reads, a copy, and reads of lone sectors reach");
    constant("memory_read_share", 16 * accesses<float4, READ>(SCRATCH_BYTES, 1) / peak);
    constant("memory_copy_share", 32 * accesses<float4, COPY>(SCRATCH_BYTES / 2, 1) / peak);
    constant("memory_scattered_share", 32 * accesses<float, READ>(SCRATCH_BYTES, 0) / peak);

    heading("What L2 serves in a cycle for each SM: bytes, or requests for lone sectors");
    constant("l2_read_bytes", 16 * accesses<float4, READ>(in_l2, 1) / sms);
    constant("l2_write_bytes", 16 * accesses<float4, WRITE>(in_l2, 1) / sms);
    constant("l2_read_requests", accesses<float, READ>(in_l2, 0) / sms);
    constant("l2_write_requests", accesses<float, WRITE>(in_l2, 0) / sms);

    heading("The same for an SM that runs alone");
    constant("sm_read_bytes", 16 * accesses<float4, READ>(in_l2, 1, 1, 1024));
    constant("sm_write_bytes", 16 * accesses<float4, WRITE>(in_l2, 1, 1, 1024));
    constant("sm_read_requests", accesses<float, READ>(in_l2, 0, 1, 1024));
    constant("sm_write_requests", accesses<float, WRITE>(in_l2, 0, 1, 1024));

    heading("The share of L2 that keeps data for every SM");
    constant("l2_usable_share", usable_share_of_l2());

    heading("An SM's cycles for a pass over its banks, and for an address in constant memory");
    constant("bank_cycles",
             cycles_per_warp(read_one_bank, (float *)gpu.scratch, rounds) / rounds / 32);
    constant("constant_cycles",
             cycles_per_warp(read_constants, (float *)gpu.scratch, rounds) / rounds / 32);

    heading("Cycles until a load's value can be used");
    constant("shared_latency",
             kernel_cycles(follow_shared_links, 1, 32, (int *)gpu.scratch, links) / links);
    constant("l1_latency", load_cycles(in_l1));
    constant("l2_latency", load_cycles(in_l2));
    constant("memory_latency", load_cycles(SCRATCH_BYTES));
}
