/** @file
 *  Drives lesson 14 on a file's picture, or on one whose new levels have a closed form. */
#include "14_equalize.cuh"

#include "picture_workload.cuh"

/** A second or so of the simulator's time. */
constexpr size_t STRIP_PIXELS = 1 << 20;

/** The strip of @p whole, a Pixels or a WidePixels, that starts at pixel @p first. */
template <typename View>
static View strip_at(View whole, size_t first)
{
    const size_t left = whole.count - first;
    return {whole.samples + first * whole.channels, left < STRIP_PIXELS ? left : STRIP_PIXELS,
            whole.channels};
}

/** equalize(), a strip at a time, so that a long run can say how far it has got. */
template <typename View, typename Work>
static void equalize_in_strips(View whole, Work work, size_t bins)
{
    unsigned *counts = host_array<unsigned>(bins), *strip_counts = host_array<unsigned>(bins);
    for (size_t first = 0; first < whole.count; first += STRIP_PIXELS) {
        progress("equalizing", first, 2 * whole.count);
        require_cuda(count_levels(strip_at(whole, first), work), "count_levels");
        download(strip_counts, work.counts, bins);
        for (size_t bin = 0; bin < bins; bin++)
            counts[bin] += strip_counts[bin];
    }
    upload(work.counts, counts, bins);
    require_cuda(plan_levels(whole, work), "plan_levels");
    for (size_t first = 0; first < whole.count; first += STRIP_PIXELS) {
        progress("equalizing", whole.count + first, 2 * whole.count);
        require_cuda(apply_levels(strip_at(whole, first), work), "apply_levels");
    }
    progress("equalizing", 1, 1);
    free(strip_counts);
    free(counts);
}

/** Equalizes @p pixels in place. @p middle is the workspace's second array, which this frees. */
template <typename Work, typename View, typename Middle>
static void run_lesson(View pixels, size_t levels, Middle *middle)
{
    const size_t bins = colours_of(pixels) * levels;
    const Work work = {device_array<unsigned>(bins), middle,
                       device_array<char>(device_scan_scratch_bytes<unsigned>(bins))};
    if (on_gpu() || pixels.count <= STRIP_PIXELS)
        require_cuda(equalize(pixels, work), "equalize");
    else
        equalize_in_strips(pixels, work, bins);
    finish_launch("equalize");
    device_free(work.scratch);
    device_free(middle);
    device_free(work.counts);
}

/** The equalized @p image. On the device it starts @p offset samples past an aligned address. */
template <typename Sample>
static picture equalize_on_device(picture image, size_t offset)
{
    Sample *memory = device_array<Sample>(offset + sample_count(image));
    Sample *samples = memory + offset;
    upload(samples, samples_of<Sample>(image), sample_count(image));
    if constexpr (sizeof(Sample) == 1)
        run_lesson<Workspace>(Pixels{samples, pixel_count(image), image.channels}, LEVELS,
                              device_array<unsigned char>(MAX_CHANNELS * LEVELS));
    else
        run_lesson<WideWorkspace>(WidePixels{samples, pixel_count(image), image.channels},
                                  WIDE_LEVELS, device_array<unsigned>(MAX_CHANNELS));
    image.samples = reinterpret_cast<unsigned char *>(to_host(samples, sample_count(image)));
    device_free(memory);
    return image;
}

template <typename Sample>
static bool check_serially(picture before, picture after, const char *name)
{
    Sample *expected = equalize_serially<Sample>(before);
    const bool same = check_array(expected, samples_of<Sample>(after), sample_count(before), {},
                                  "%s, against a serial loop", name);
    free(expected);
    return same;
}

static bool check_random_pixels()
{
    const picture before = {53, 41, 4, host_array<unsigned char>(53 * 41 * 4), false};
    fill_data(before.samples, sample_count(before), 1, DATA_SKEWED);
    const picture after = equalize_on_device<unsigned char>(before, 3);
    const bool same = check_serially<unsigned char>(before, after, "random RGBA");
    free(after.samples);
    free(before.samples);
    return same;
}

/** Draws the levels of all the colours together. */
template <typename Sample>
static void chart_levels(const char *title, picture image)
{
    size_t *counts = host_array<size_t>(LEVELS_OF<Sample>);
    for (int colour = 0; colour < colours_of(Pixels{nullptr, 0, image.channels}); colour++)
        count_serially<Sample>(image, colour, counts);
    chart_histogram(title, counts, LEVELS_OF<Sample>, 3);
    free(counts);
}

/** Equalizes @p before, draws both histograms, and gives the new samples as the result. */
template <typename Sample>
static picture show_equalized(picture before)
{
    static const char *const kinds[] = {"grey", "grey and alpha", "RGB", "RGBA"};
    say("Each level moves to its rank among the pixels (%d x %d, %s%s).\n", before.width,
        before.height, before.wide ? "16-bit " : "", kinds[before.channels - 1]);
    chart_levels<Sample>("before", before);
    show_begin();
    const picture after = equalize_on_device<Sample>(before, 0);
    show_end();
    chart_levels<Sample>("after", after);
    add_result(samples_of<Sample>(after), sample_count(after));
    return after;
}

int main(int argc, char **argv)
{
    const char *input = nullptr, *output = nullptr, *unchanged = nullptr;
    option_file("input", &input,
                "a PNG or JPEG; - is standard input (default: a built-in picture)");
    option_file("output", &output, "write the equalized picture, as a PNG");
    option_file("before", &unchanged, "write the picture as it was, as a PNG");
    option_note("A picture may have up to 134217728 (2^27) pixels. A 16-bit PNG stays 16-bit. "
                "Each colour is equalized on its own, and alpha is kept.");
    harness_start(argc, argv, "14_equalize",
                  "a histogram, a scan and a look-up bring out contrast");

    require_png_file("output", output);
    require_png_file("before", unchanged);
    const picture before = input ? read_picture(input, device_memory_free()) : make_dunes();
    const picture after = before.wide ? show_equalized<unsigned short>(before)
                                      : show_equalized<unsigned char>(before);

    check_heading("");
    if (!input)
        check_closed_form(before, after.samples);
    bool right = before.wide ? check_serially<unsigned short>(before, after, "the picture")
                             : check_serially<unsigned char>(before, after, "the picture");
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
