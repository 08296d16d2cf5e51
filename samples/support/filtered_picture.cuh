/** @file
 *  For lesson 19's driver: the filters that it can apply to a picture, a colour at a time. */
#pragma once
#include "19_convolution.cuh"
#include "picture_workload.cuh"
#include "reference.cuh"

/** The effects in order, for option_choice(). */
constexpr const char *EFFECTS = "blur|sharpen|edges";

/** What a filter does to a picture. */
enum Effect { BLUR, SHARPEN, EDGES };

/** A blur's weights are a row of Pascal's triangle times itself. What the blur takes away is the
 *  picture's edges, and adding more of those sharpens it. */
template <int Radius>
Filter<Radius> filter_for(Effect effect)
{
    float shares[2 * Radius + 1] = {1};
    for (int round = 0; round < 2 * Radius; round++) {
        for (int i = 2 * Radius; i >= 0; i--)
            shares[i] = (shares[i] + (i > 0 ? shares[i - 1] : 0)) / 2;
    }
    Filter<Radius> filter;
    for (int y = 0; y <= 2 * Radius; y++) {
        for (int x = 0; x <= 2 * Radius; x++) {
            const float blur = shares[y] * shares[x], same = x == Radius && y == Radius;
            filter.weights[y][x] = effect == BLUR      ? blur
                                   : effect == SHARPEN ? 3 * same - 2 * blur
                                                       : 8 * (same - blur);
        }
    }
    return filter;
}

/** Each of a pixel's additions may lose 2^-23 of the sum of its terms' sizes. */
template <int Radius>
Reference filter_serially(Numbers<float> input, int width, int height, const Filter<Radius> &filter)
{
    constexpr int TERMS = (2 * Radius + 1) * (2 * Radius + 1);
    const size_t stride = reference_stride(input.count, TERMS);
    Reference reference = begin_reference(pieces(input.count, stride));
    for (size_t back = 0; back < input.count; back += stride) {
        const size_t index = input.count - 1 - back;
        const int x = index % width, y = index / width;
        double sum = 0, sizes = 0;
        for (int row = max(y - Radius, 0); row <= min(y + Radius, height - 1); row++) {
            for (int column = max(x - Radius, 0); column <= min(x + Radius, width - 1); column++) {
                const double term = filter.weights[Radius + row - y][Radius + column - x] *
                                    input[static_cast<size_t>(row) * width + column];
                sum += term;
                sizes += fabs(term);
            }
        }
        reference.items[reference.count++] = {index, sum, 0x1p-23 * TERMS * sizes};
    }
    return reference;
}

/** Sample @p index of @p image. */
inline float sample_at(picture image, size_t index)
{
    return image.wide ? samples_of<unsigned short>(image)[index] : image.samples[index];
}

/** Sets that sample to the nearest level to @p value. */
inline void set_sample(picture image, size_t index, double value)
{
    const double level = fmin(fmax(round(value), 0), image.wide ? 65535 : 255);
    if (image.wide)
        samples_of<unsigned short>(image)[index] = static_cast<unsigned short>(level);
    else
        image.samples[index] = static_cast<unsigned char>(level);
}

/** Filters @p image in place, and returns whether that was right. Alpha is kept.
 *
 *  The kernels take zeros outside a picture, which would darken its edges. So each colour gets a
 *  margin that repeats them. */
template <int Radius>
bool filter_picture(picture image, Effect effect)
{
    const Filter<Radius> filter = filter_for<Radius>(effect);
    const int width = pieces(image.width + 2 * Radius, PATCH_WIDTH) * PATCH_WIDTH,
              height = image.height + 2 * Radius;
    const size_t count = static_cast<size_t>(width) * height;
    require_device_memory(count, 2 * sizeof(float));
    const Numbers<float> input = make_numbers<float>(count), output = make_numbers<float>(count);
    const double grey = effect != EDGES ? 0 : image.wide ? 32768 : 128;
    const int colours = image.channels < 3 ? 1 : 3;
    bool is_right = true;
    for (int colour = 0; colour < colours; colour++) {
        progress("filtering", colour, colours);
        for (size_t index = 0; index < count; index++) {
            const size_t x = min(max(static_cast<int>(index % width) - Radius, 0), image.width - 1);
            const size_t y =
                min(max(static_cast<int>(index / width) - Radius, 0), image.height - 1);
            input.host[index] = sample_at(image, (y * image.width + x) * image.channels + colour);
        }
        send(input);
        spoil(output);
        show_begin();
        require_cuda(device_filter({input.device, width, height}, output.device, filter),
                     "device_filter");
        finish_launch("device_filter");
        show_end();
        const Reference reference = filter_serially(input, width, height, filter);
        is_right &= check_reference(reference, output,
                                    colours == 1  ? "grey"
                                    : colour == 0 ? "red"
                                    : colour == 1 ? "green"
                                                  : "blue");
        free(reference.items);
        for (size_t pixel = 0; pixel < pixel_count(image); pixel++) {
            const size_t index =
                (pixel / image.width + Radius) * width + pixel % image.width + Radius;
            set_sample(image, pixel * image.channels + colour, grey + output[index]);
        }
    }
    progress("filtering", 1, 1);
    free_numbers(output);
    free_numbers(input);
    return is_right;
}
