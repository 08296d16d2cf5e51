/** @file
 *  Drives lesson 14 on a file's picture, or on one whose new levels have a closed form. */
#include "14_equalize.cuh"

#include "driver.cuh"
#include "picture.h"

#include <strings.h>

constexpr int BINS = MAX_CHANNELS * LEVELS;

static size_t pixel_count(picture image)
{
    return static_cast<size_t>(image.width) * image.height;
}

/* ---- The built-in picture ---- */

constexpr int DARKEST = 96; ///< Its lowest level.
constexpr int STEPS = 32;   ///< It adds two gradients, each with this many levels.

/** Dunes in haze. Each pair of steps of the two gradients is as common as any other, so the
 *  histogram is a triangle, like that of two dice. */
static picture make_dunes()
{
    const picture image = {8 * STEPS, 6 * STEPS, 1, host_array<unsigned char>(48 * STEPS * STEPS)};
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            const int crest = x % 160 * (160 - x % 160) / 240 + x % 71 * (71 - x % 71) / 150;
            image.samples[y * image.width + x] = DARKEST + x / 8 + (y + crest) / 2 % STEPS;
        }
    return image;
}

/** The new level for the dunes' level DARKEST + @p sum. */
static int closed_form(int sum)
{
    const int pairs = STEPS * STEPS;
    const int brighter_sums = 2 * (STEPS - 1) - sum;
    const int no_brighter =
        sum < STEPS ? (sum + 1) * (sum + 2) / 2 : pairs - brighter_sums * (brighter_sums + 1) / 2;
    return (255 * (no_brighter - 1) + (pairs - 1) / 2) / (pairs - 1);
}

static void check_closed_form(picture before, const unsigned char *after)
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

/** Adds the pixels at each level of each channel to @p counts. */
static void count_serially(const unsigned char *samples, picture image, size_t *counts)
{
    const size_t pixels = pixel_count(image);
    for (size_t pixel = 0; pixel < pixels; pixel++)
        for (int channel = 0; channel < image.channels; channel++)
            counts[channel * LEVELS + *samples++]++;
}

static void make_table_serially(const size_t *counts, size_t pixels, unsigned char *table)
{
    int lowest = 0;
    while (counts[lowest] == 0)
        lowest++;
    const size_t rest = pixels - counts[lowest];
    size_t rank = 0;
    table[lowest] = rest > 0 ? 0 : lowest;
    for (int level = lowest + 1; level < LEVELS && rest > 0; level++) {
        rank += counts[level];
        table[level] = (255 * rank + rest / 2) / rest;
    }
}

static unsigned char *equalize_serially(picture image)
{
    const size_t pixels = pixel_count(image);
    size_t counts[BINS] = {};
    count_serially(image.samples, image, counts);
    unsigned char *result = host_array<unsigned char>(pixels * image.channels);
    for (int channel = 0; channel < image.channels; channel++) {
        const bool alpha = image.channels % 2 == 0 && channel == image.channels - 1;
        unsigned char table[LEVELS] = {};
        make_table_serially(counts + channel * LEVELS, pixels, table);
        for (size_t i = channel; i < pixels * image.channels; i += image.channels)
            result[i] = alpha ? image.samples[i] : table[image.samples[i]];
    }
    return result;
}

/* ---- Running the lesson ---- */

/** A second or so of the simulator's time. */
constexpr size_t STRIP_PIXELS = 1 << 20;

static Pixels strip_at(Pixels whole, size_t first)
{
    const size_t left = whole.count - first;
    return {whole.samples + first * whole.channels, left < STRIP_PIXELS ? left : STRIP_PIXELS,
            whole.channels};
}

/** equalize(), a strip at a time, so that a long run can say how far it has got. */
static void equalize_in_strips(Pixels whole, Workspace work)
{
    const int bins = colours_of(whole) * LEVELS;
    unsigned counts[BINS] = {}, strip_counts[BINS] = {};
    for (size_t first = 0; first < whole.count; first += STRIP_PIXELS) {
        progress("equalizing", first, 2 * whole.count);
        require_cuda(count_levels(strip_at(whole, first), work), "count_levels");
        download(strip_counts, work.counts, bins);
        for (int bin = 0; bin < bins; bin++)
            counts[bin] += strip_counts[bin];
    }
    upload(work.counts, counts, bins);
    require_cuda(plan_levels(whole, work), "plan_levels");
    for (size_t first = 0; first < whole.count; first += STRIP_PIXELS) {
        progress("equalizing", whole.count + first, 2 * whole.count);
        require_cuda(apply_levels(strip_at(whole, first), work), "apply_levels");
    }
    progress("equalizing", 1, 1);
}

/** The equalized samples of @p image, which goes @p offset bytes past an aligned address. */
static unsigned char *equalize_on_device(picture image, size_t offset)
{
    const size_t bytes = pixel_count(image) * image.channels;
    unsigned char *memory = device_array<unsigned char>(offset + bytes);
    const Pixels pixels = {memory + offset, pixel_count(image), image.channels};
    const Workspace work = {device_array<unsigned>(BINS), device_array<unsigned char>(BINS),
                            device_array<char>(device_scan_scratch_bytes<unsigned>(BINS))};
    upload(pixels.samples, image.samples, bytes);
    if (on_gpu() || pixels.count <= STRIP_PIXELS)
        require_cuda(equalize(pixels, work), "equalize");
    else
        equalize_in_strips(pixels, work);
    finish_launch("equalize");

    unsigned char *result = to_host(pixels.samples, bytes);
    device_free(work.scratch);
    device_free(work.tables);
    device_free(work.counts);
    device_free(memory);
    return result;
}

static bool check_serially(picture image, const unsigned char *got, const char *name)
{
    unsigned char *expected = equalize_serially(image);
    const bool same = check_array(expected, got, pixel_count(image) * image.channels, {},
                                  "%s, against a serial loop", name);
    free(expected);
    return same;
}

static bool check_random_pixels()
{
    const picture image = {53, 41, 4, host_array<unsigned char>(53 * 41 * 4)};
    fill_data(image.samples, pixel_count(image) * image.channels, 1, DATA_SKEWED);
    unsigned char *got = equalize_on_device(image, 3);
    const bool same = check_serially(image, got, "random RGBA");
    free(got);
    free(image.samples);
    return same;
}

/** Draws the levels of all the colours together. */
static void chart_levels(const char *title, picture image)
{
    size_t counts[BINS] = {};
    count_serially(image.samples, image, counts);
    for (int bin = LEVELS; bin < BINS - LEVELS && image.channels >= 3; bin++)
        counts[bin % LEVELS] += counts[bin];
    chart_histogram(title, counts, LEVELS, 3);
}

static void require_png_file(const char *option, const char *path)
{
    if (!path)
        return;
    const char *ending = strrchr(path, '.');
    if (ending && (strcasecmp(ending, ".jpg") == 0 || strcasecmp(ending, ".jpeg") == 0))
        bad_usage("--%s writes a PNG, so '%s' should end in .png", option, path);
    require_writable(option, path);
}

int main(int argc, char **argv)
{
    const char *input = nullptr, *output = nullptr, *unchanged = nullptr;
    option_file("input", &input,
                "a PNG or JPEG; - is standard input (default: a built-in picture)");
    option_file("output", &output, "write the equalized picture, as a PNG");
    option_file("before", &unchanged, "write the picture as it was, as a PNG");
    option_note("A picture may have up to 134217728 (2^27) pixels. 16-bit samples are cut to 8. "
                "Each colour is equalized on its own, and alpha is kept.");
    harness_start(argc, argv, "14_equalize",
                  "a histogram, a scan and a look-up bring out contrast");

    require_png_file("output", output);
    require_png_file("before", unchanged);
    const picture before = input ? read_picture(input, device_memory_free()) : make_dunes();
    static const char *const kinds[] = {"grey", "grey and alpha", "RGB", "RGBA"};
    say("Each level moves to its rank among the pixels (%d x %d, %s).\n", before.width,
        before.height, kinds[before.channels - 1]);
    chart_levels("before", before);

    picture after = before;
    show_begin();
    after.samples = equalize_on_device(before, 0);
    show_end();
    chart_levels("after", after);
    add_result(after.samples, pixel_count(after) * after.channels);

    check_heading("");
    if (!input)
        check_closed_form(before, after.samples);
    bool right = check_serially(before, after.samples, "the picture");
    right &= check_random_pixels();

    if (unchanged)
        write_picture(unchanged, before);
    if (output && right) {
        write_picture(output, after);
        say("\nWrote %s\n", output);
    }
    free(after.samples);
    free(before.samples);
    return harness_finish(input ? nullptr : "--input photo.jpg --output equalized.png    --cost");
}
