/** @file
 *  What the drivers of the one-block lessons share, beyond driver.cuh. */
#pragma once
#include "driver.cuh"
#include "operators.cuh"

/** Device memory for a kernel's output, holding no earlier answer. Give it to collect(). */
template <typename T>
T *output_array(size_t count)
{
    T *device = device_array<T>(count);
    poison(device, count);
    return device;
}

/** Copies a device array to @p host, and frees it. */
template <typename T>
void collect(T *host, T *device, size_t count)
{
    download(host, device, count);
    device_free(device);
}

/** Fills with random maps. Their scales are odd, or a long product of them would be zero and the
 *  early maps would leave no trace in it. */
inline void fill_affine_maps(Affine *maps, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        const unsigned long long bits = random_bits();
        maps[index] = {static_cast<unsigned>(bits) | 1, static_cast<unsigned>(bits >> 32)};
    }
}

/** Prints one line: @p label, then the first few of @p count values and the last. */
inline void say_values(const char *label, const int *values, int count)
{
    constexpr int COLUMNS = 8;
    const int leading = count <= COLUMNS ? count : COLUMNS - 2;
    say("  %-13s", label);
    for (int index = 0; index < leading; index++)
        say(" %6d", values[index]);
    if (leading < count)
        say(" %6s %6d", "...", values[count - 1]);
    say("\n");
}
