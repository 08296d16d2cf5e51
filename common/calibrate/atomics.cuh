/** @file
 *  The rates of atomics, by their type and by how widely they are spread. */
#pragma once
#include "measuring.cuh"

/** Each thread adds @p rounds times to one of the first `mask + 1` items. Neighbouring threads are
 *  @p stride items apart, or with a stride of 0 at random places. */
template <typename T>
__global__ void add_globally(T *items, unsigned mask, unsigned stride, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        const unsigned turn = round * gridDim.x * blockDim.x + thread_in_grid();
        atomicAdd(&items[(stride ? turn * stride : scramble(turn)) & mask], (T)(turn & 3));
    }
}

/** Cycles for each thread's atomic. */
template <typename T>
double global_atomic_cycles(unsigned items, unsigned stride, int rounds)
{
    return kernel_cycles(add_globally<T>, gpu.full_grid, THREADS, (T *)gpu.scratch, items - 1,
                         stride, rounds) /
           gpu.full_grid / THREADS / rounds;
}

/** The threads of a block share `mask + 1` items. */
template <typename T>
__global__ void add_in_shared(T *sums, unsigned mask, T value, int rounds)
{
    __shared__ T items[THREADS];
    items[threadIdx.x] = 0;
    __syncthreads();
    for (int round = 0; round < rounds; round++)
        atomicAdd(&items[(threadIdx.x + round) & mask], value);
    __syncthreads();
    sums[thread_in_grid()] = items[threadIdx.x];
}

/** An SM's cycles for each warp's atomic. */
template <typename T>
double shared_atomic_cycles(unsigned items)
{
    const int rounds = 256;
    return cycles_per_warp(add_in_shared<T>, (T *)gpu.scratch, items - 1, (T)3, rounds) / rounds;
}

static void measure_atomics()
{
    const unsigned many = bytes_in_l2() / sizeof(unsigned);
    heading("Global atomics: cycles for each on one address, and for each sector of one line");
    constant("integer_atomic_cycles", global_atomic_cycles<unsigned>(1, 1, 2));
    constant("float_atomic_cycles", global_atomic_cycles<float>(1, 1, 2));
    constant("sector_atomic_cycles", 8 * global_atomic_cycles<unsigned>(32, 1, 8));

    heading("Global atomics at random places: how many L2 serves in a cycle for each SM");
    constant("l2_atomic_sectors",
             1 / global_atomic_cycles<unsigned>(many, 0, 64) / gpu.sizes.multiProcessorCount);

    heading("Shared atomics: an SM's cycles for a warp, and for each lane that meets another");
    constant("shared_float_atomic_cycles", shared_atomic_cycles<float>(THREADS));
    constant("shared_double_atomic_cycles", shared_atomic_cycles<double>(THREADS));
    constant("shared_integer_collision_cycles", shared_atomic_cycles<unsigned>(1) / 32);
    constant("shared_float_collision_cycles", shared_atomic_cycles<float>(1) / 32);
    constant("shared_double_collision_cycles", shared_atomic_cycles<double>(1) / 32);
}
