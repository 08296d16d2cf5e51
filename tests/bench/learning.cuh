/** @file
 *  What the benchmarks of lessons 18 to 22 share: random numbers of any float type, and a check
 *  against sums made in double. */
#pragma once
#include "bench.h"
#include "card.cuh"

template <typename T>
static __global__ void spread(const unsigned *bits, T *items, size_t count, float reach)
{
    const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (index < count)
        items[index] = static_cast<int>(bits[index]) * 0x1p-31F * reach;
}

/** Fills the start of the input with @p count values from -@p reach to @p reach. */
template <typename T>
T *random_input(size_t count, float reach)
{
    fill_input(UNIFORM);
    spread<<<pieces(count, 256), 256>>>(typed<unsigned>(workbench.input, LARGEST),
                                        typed<T>(workbench.input), count, reach);
    CUDA_CHECK(cudaGetLastError());
    return typed<T>(workbench.input);
}

/** What one item of an output should be. */
struct Wanted {
    double value, bound;
};

template <typename T, typename Rule>
static __global__ void count_wrong(const T *output, size_t count, size_t stride, Rule rule,
                                   unsigned *wrong)
{
    const size_t back = (size_t{blockIdx.x} * blockDim.x + threadIdx.x) * stride;
    if (back >= count)
        return;
    const Wanted wanted = rule(count - 1 - back);
    if (!(fabs(static_cast<float>(output[count - 1 - back]) - wanted.value) <= wanted.bound))
        atomicAdd(wrong, 1U);
}

/** Runs @p call once on a poisoned output of @p count items, and returns it. Exits with status 1
 *  unless @p samples of them, spread evenly, are what `rule(index)` wants. */
template <typename T, typename Rule>
Call checked_by(Rule rule, size_t samples, size_t count, const std::string &name, const Call &call)
{
    poison_output(count * sizeof(T));
    CUDA_CHECK(call());
    unsigned wrong = 0, *counter = typed<unsigned>(workbench.expected);
    CUDA_CHECK(cudaMemset(counter, 0, sizeof wrong));
    const size_t stride = count / samples / 6 * 6 + 1;
    count_wrong<<<pieces(pieces(count, stride), 32), 32>>>(typed<T>(workbench.output), count,
                                                           stride, rule, counter);
    CUDA_CHECK(cudaMemcpy(&wrong, counter, sizeof wrong, cudaMemcpyDeviceToHost));
    if (wrong > 0) {
        fprintf(stderr, "bench: %s gave a wrong result; no file was written\n", name.c_str());
        exit(1);
    }
    return call;
}
