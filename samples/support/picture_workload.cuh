/** @file
 *  Pictures for the drivers of lessons 14 and 19: a built-in one, and what lesson 14 should make of
 * any. */
#pragma once
#include "driver.cuh"
#include "formats/picture.h"

#include <string.h>
#include <strings.h>

inline size_t pixel_count(picture image)
{
    return static_cast<size_t>(image.width) * image.height;
}

inline size_t sample_count(picture image)
{
    return pixel_count(image) * image.channels;
}

/** The values that a Sample can have. */
template <typename Sample>
constexpr size_t LEVELS_OF = size_t{1} << 8 * sizeof(Sample);

template <typename Sample>
Sample *samples_of(picture image)
{
    return reinterpret_cast<Sample *>(image.samples);
}

/** Exits with status 2 unless the @p path, if there is one, can be written and suits a PNG. */
inline void require_png_file(const char *option, const char *path)
{
    if (!path)
        return;
    const char *ending = strrchr(path, '.');
    if (ending && (strcasecmp(ending, ".jpg") == 0 || strcasecmp(ending, ".jpeg") == 0))
        bad_usage("--%s writes a PNG, so '%s' should end in .png", option, path);
    require_writable(option, path);
}

/* ---- The built-in picture ---- */

constexpr int DARKEST = 96; ///< Its lowest level.
constexpr int STEPS = 32;   ///< It adds two gradients, each with this many levels.

/** Dunes in haze. Each pair of steps of the two gradients is as common as any other, so the
 *  histogram is a triangle, like that of two dice. */
inline picture make_dunes()
{
    const picture image = {8 * STEPS, 6 * STEPS, 1, host_array<unsigned char>(48 * STEPS * STEPS),
                           false};
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            const int crest = x % 160 * (160 - x % 160) / 240 + x % 71 * (71 - x % 71) / 150;
            image.samples[y * image.width + x] = DARKEST + x / 8 + (y + crest) / 2 % STEPS;
        }
    return image;
}

/** The new level for the dunes' level DARKEST + @p sum. */
inline int closed_form(int sum)
{
    const int pairs = STEPS * STEPS;
    const int brighter_sums = 2 * (STEPS - 1) - sum;
    const int no_brighter =
        sum < STEPS ? (sum + 1) * (sum + 2) / 2 : pairs - brighter_sums * (brighter_sums + 1) / 2;
    return (255 * (no_brighter - 1) + (pairs - 1) / 2) / (pairs - 1);
}

inline void check_closed_form(picture before, const unsigned char *after)
{
    const int sums[] = {0, STEPS / 2, 2 * (STEPS - 1)};
    for (const int sum : sums) {
        size_t pixel = 0;
        while (before.samples[pixel] != DARKEST + sum)
            pixel++;
        check_int(closed_form(sum), after[pixel], "level %d becomes", DARKEST + sum);
    }
}

/* ---- The same job as a serial loop ---- */

/** Adds the pixels at each level of one @p channel to @p counts. */
template <typename Sample>
void count_serially(picture image, int channel, size_t *counts)
{
    for (size_t index = channel; index < sample_count(image); index += image.channels)
        counts[samples_of<Sample>(image)[index]]++;
}

template <typename Sample>
void make_table_serially(const size_t *counts, size_t pixels, Sample *table)
{
    size_t lowest = 0;
    while (counts[lowest] == 0)
        lowest++;
    const size_t rest = pixels - counts[lowest];
    size_t rank = 0;
    table[lowest] = rest > 0 ? 0 : lowest;
    for (size_t level = lowest + 1; level < LEVELS_OF<Sample> && rest > 0; level++) {
        rank += counts[level];
        table[level] = ((LEVELS_OF<Sample> - 1) * rank + rest / 2) / rest;
    }
}

/** The equalized samples of @p image, to be given to `free`. */
template <typename Sample>
Sample *equalize_serially(picture image)
{
    const Sample *samples = samples_of<Sample>(image);
    Sample *result = host_array<Sample>(sample_count(image));
    for (int channel = 0; channel < image.channels; channel++) {
        const bool alpha = image.channels % 2 == 0 && channel == image.channels - 1;
        size_t *counts = host_array<size_t>(LEVELS_OF<Sample>);
        Sample *table = host_array<Sample>(LEVELS_OF<Sample>);
        count_serially<Sample>(image, channel, counts);
        make_table_serially(counts, pixel_count(image), table);
        for (size_t index = channel; index < sample_count(image); index += image.channels)
            result[index] = alpha ? samples[index] : table[samples[index]];
        free(table);
        free(counts);
    }
    return result;
}
