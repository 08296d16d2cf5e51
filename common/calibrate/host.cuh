/** @file
 *  The host's time in CUDA's calls, and copies over PCIe. */
#pragma once
#include "starts.cuh"
#include <vector>

/** The host's time for each call of @p work, which only queues something. */
template <typename Work>
double call_us(Work work)
{
    const int calls = 100;
    return median([&] {
        check(cudaDeviceSynchronize());
        return host_us([&] {
                   for (int call = 0; call < calls; call++)
                       work();
               }) /
               calls;
    });
}

static void measure_calls()
{
    heading("The host's time in a call");
    const double launch = call_us([] { do_nothing<<<1, 32>>>(); });
    constant("host_launch_us", launch);
    constant("host_call_us", call_us([] { check(cudaEventRecord(gpu.start)); }));
    const double launch_and_wait = call_us([] {
        do_nothing<<<1, 32>>>();
        check(cudaDeviceSynchronize());
    });
    constant("host_wait_us", launch_and_wait - launch - queued_us([] { do_nothing<<<1, 32>>>(); }));

    void *memory;
    const auto allocate = [&] { check(cudaMalloc(&memory, 16 << 20)); };
    const auto release = [&] { check(cudaFree(memory)); };
    constant("host_malloc_us", median([&] {
                 const double us = host_us(allocate);
                 release();
                 return us;
             }));
    constant("host_free_us", median([&] {
                 allocate();
                 return host_us(release);
             }));
}

static double copy_us(void *to, const void *from, size_t bytes)
{
    return event_us([&] { check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault)); });
}

static void measure_copies()
{
    const size_t bytes = 16 << 20;
    std::vector<char> pageable(bytes, 1);
    char *pinned;
    check(cudaMallocHost(&pinned, 2 * bytes));
    heading("Copies between the host and the GPU");
    constant("copy_engines", std::clamp(gpu.sizes.asyncEngineCount, 1, 2));
    constant("pinned_to_gpu_gb_per_s", 1e-3 * bytes / copy_us(gpu.scratch, pinned, bytes));
    constant("pinned_to_host_gb_per_s", 1e-3 * bytes / copy_us(pinned, gpu.scratch, bytes));
    cudaStream_t in, out;
    check(cudaStreamCreate(&in));
    check(cudaStreamCreate(&out));
    const double both_ways_us = event_us([&] {
        check(cudaMemcpyAsync(gpu.scratch, pinned, bytes, cudaMemcpyDefault, in));
        check(cudaMemcpyAsync(pinned + bytes, gpu.scratch + bytes, bytes, cudaMemcpyDefault, out));
    });
    constant("pinned_both_ways_gb_per_s", 2e-3 * bytes / both_ways_us);
    constant("pageable_to_gpu_gb_per_s",
             1e-3 * bytes / copy_us(gpu.scratch, pageable.data(), bytes));
    constant("pageable_to_host_gb_per_s",
             1e-3 * bytes / copy_us(pageable.data(), gpu.scratch, bytes));
    constant("pinned_copy_us",
             queued_us([&] { check(cudaMemcpyAsync(pinned, gpu.scratch, 4, cudaMemcpyDefault)); }));
    constant("pageable_copy_us", call_us([&] {
                 check(cudaMemcpy(pageable.data(), gpu.scratch, 4, cudaMemcpyDefault));
             }));
    check(cudaFreeHost(pinned));
}
