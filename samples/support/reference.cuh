/** @file
 *  How the drivers from lesson 18 on compare floats with a reference that was worked out in double.
 */
#pragma once
#include "driver.cuh"

#include <math.h>

/** Numbers of a float type T on the device, and the very same values on the host. */
template <typename T>
struct Numbers {
    size_t count; ///< How many there are.
    T *host;      ///< Set these, and then call send().
    T *device;    ///< What a kernel reads or writes.

    /** The host's number @p index. */
    double operator[](size_t index) const { return static_cast<float>(host[index]); }
};

/** Room for @p count numbers, to be given to free_numbers(). */
template <typename T>
Numbers<T> make_numbers(size_t count)
{
    return {count, host_array<T>(count), device_array<T>(count)};
}

/** Frees both copies. */
template <typename T>
void free_numbers(Numbers<T> numbers)
{
    device_free(numbers.device);
    free(numbers.host);
}

/** Copies the host's @p numbers to the device. */
template <typename T>
void send(Numbers<T> numbers)
{
    upload(numbers.device, numbers.host, numbers.count);
}

/** Sends random @p numbers from @p low to @p high. */
template <typename T>
void send_random(Numbers<T> numbers, float low, float high)
{
    for (size_t index = 0; index < numbers.count; index++)
        numbers.host[index] =
            low + (high - low) * static_cast<float>(random_bits() >> 40) * 0x1p-24F;
    send(numbers);
}

/** Overwrites the device's @p numbers with NaNs, which no check accepts. */
template <typename T>
void spoil(Numbers<T> numbers)
{
    require_cuda(cudaMemset(numbers.device, 0xff, numbers.count * sizeof(T)), "cudaMemset");
}

/** What one item of an output should be. */
struct Wanted {
    size_t index; ///< Which item.
    double value; ///< By the reference.
    double bound; ///< How far from that it may be.
};

/** What all of an output's items should be, or some of them. */
struct Reference {
    size_t count;  ///< Of those so far.
    Wanted *items; ///< To be given to `free`.
};

/** An empty reference, with room for so many @p items. */
inline Reference begin_reference(size_t items)
{
    return {0, host_array<Wanted>(items)};
}

/** A serial loop is far slower than a GPU. So of @p count results that take @p steps each, it makes
 *  only every so many, from the last back. The stride is odd, so they fall in every lane. */
inline size_t reference_stride(size_t count, double steps)
{
    const double too_many = static_cast<double>(count) * steps / (1 << 27);
    return too_many <= 1 ? 1 : 6 * static_cast<size_t>(too_many / 6) + 7;
}

/** Checks the device's @p output, and shows the item that uses the greatest share of its bound. */
template <typename T>
bool check_reference(Reference reference, Numbers<T> output, const char *name)
{
    if (reference.count == 0)
        return check_unsigned(0, output.count, "%s, items", name);
    download(output.host, output.device, output.count);
    Wanted worst = reference.items[0];
    double greatest = -1;
    for (size_t i = 0; i < reference.count; i++) {
        const Wanted wanted = reference.items[i];
        const double error = fabs(output[wanted.index] - wanted.value);
        const double share = isnan(error) ? INFINITY : error == 0 ? 0 : error / wanted.bound;
        if (share > greatest || (share == greatest && share == 0)) {
            greatest = share;
            worst = wanted;
        }
    }
    return check_float(worst.value, output[worst.index], worst.bound, "%s, item %zu", name,
                       worst.index);
}

/** Gives the start of the @p output, as the last check left it on the host, as the JSON result. */
template <typename T>
void add_numbers(Numbers<T> output)
{
    for (size_t index = 0; index < output.count && index <= 1 << 18; index++) {
        const float value = output.host[index];
        add_result(&value, 1);
    }
}
