/** @file
 *  The clock, and what it takes to start a kernel or a block. */
#pragma once
#include "measuring.cuh"

__global__ void do_nothing() {}

/** The other measurements need these two. */
static void measure_clock()
{
    const long long cycles = 20000000;
    gpu.clock_mhz = cycles / kernel_us(spend_cycles, gpu.full_grid, THREADS, cycles);
    gpu.empty_us = median([] { return event_us([] { do_nothing<<<1, 32>>>(); }); });
    constant("clock_mhz", gpu.clock_mhz);
}

/** What an empty kernel adds to a graph that is one chain. */
static double graph_node_us()
{
    const int nodes = 200;
    cudaGraph_t graph;
    cudaGraphExec_t chain;
    check(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
    for (int node = 0; node < nodes; node++)
        do_nothing<<<1, 32, 0, cudaStreamPerThread>>>();
    check(cudaStreamEndCapture(cudaStreamPerThread, &graph));
    check(cudaGraphInstantiateWithFlags(&chain, graph, 0));
    return queued_us([&] { cudaGraphLaunch(chain, 0); }, 10) / nodes;
}

static void measure_starts()
{
    const int blocks = 1 << 18;
    const double kernel = queued_us([] { do_nothing<<<1, 32>>>(); });
    heading("Starting a kernel and recording an event; an SM's cycles between two blocks' "
            "starts,\n# and from a block's end to the start of the next in its place");
    constant("kernel_us", kernel);
    const double queued_events = median([] {
        spend_cycles<<<1, 1>>>(100000);
        return time_once([] { do_nothing<<<1, 32>>>(); });
    });
    constant("event_us", std::max(0.0, queued_events - kernel));
    constant("graph_node_us", graph_node_us());
    constant("block_start_cycles",
             kernel_cycles(do_nothing, blocks, 32) * gpu.sizes.multiProcessorCount / blocks);

    // Blocks that each fill an SM's shared memory must follow one another.
    const int waves = 64, cycles = 2000, bytes = (int)gpu.sizes.sharedMemPerBlockOptin;
    const int grid = waves * gpu.sizes.multiProcessorCount;
    check(cudaFuncSetAttribute(spend_cycles, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    const double us = event_us([&] { spend_cycles<<<grid, THREADS, bytes>>>(cycles); });
    constant("block_latency", (us - gpu.empty_us) * gpu.clock_mhz / waves - cycles);
}
