/** @file
 *  What the tests of lessons 18 to 22 share: fenced arrays of floats, halves or bfloat16s. */
#pragma once
#include "fenced.cuh"

#include <math.h>

/** Replaces the items by random ones from @p low to @p high, in steps of @p step. */
template <typename T>
void fill_reals(Fenced<T> &items, size_t count, float low, float high, float step)
{
    static std::minstd_rand random(2);
    for (size_t index = 0; index < count; index++)
        items.expected[index] = low + step * (random() % static_cast<int>((high - low) / step + 1));
    items.all.upload();
}

template <typename T>
double real_at(const Fenced<T> &items, size_t index)
{
    return static_cast<float>(items.expected[index]);
}

/** Ends the program with status 1 unless the margins are as they were, and each item is within
 *  @p absolute and a @p share of its size of the @p wanted one. */
template <typename T>
void verify_near(Fenced<T> &items, const std::vector<double> &wanted, double share, double absolute)
{
    CUDA_CHECK(cudaMemcpy(items.expected, items.device, wanted.size() * sizeof(T),
                          cudaMemcpyDeviceToHost));
    items.verify("a margin");
    for (size_t index = 0; index < wanted.size(); index++) {
        const double error = fabs(real_at(items, index) - wanted[index]);
        expect(true, error <= share * fabs(wanted[index]) + absolute, "the output", index);
    }
}
