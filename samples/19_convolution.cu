/** @file
 *  Driver for lesson 19: each rung filters a picture of ones and then random pixels, and the
 * stencil does likewise. Or else it filters a photograph. */
#include "19_convolution.cuh"
#include "filter_ladder.cuh"

#include "filtered_picture.cuh"
#include "ladder_driver.cuh"

struct FilterOptions {
    size_t width = 260, height = 20;
    int effect = BLUR;
    const char *input = nullptr, *output = nullptr;
};

/** How many of the places up to @p radius from @p place are among the first @p length. */
static int places_near(int place, int radius, int length)
{
    return min(place, radius) + 1 + min(length - 1 - place, radius);
}

/** With ones for the pixels and the weights, each result counts the pixels that are near it. */
template <int Radius>
static void check_ones(Numbers<float> input, Numbers<float> output, Plane plane)
{
    Filter<Radius> filter;
    for (auto &row : filter.weights) {
        for (float &weight : row)
            weight = 1;
    }
    Reference reference = begin_reference(input.count);
    for (size_t index = 0; index < input.count; index++) {
        input.host[index] = 1;
        const int near = places_near(index % plane.width, Radius, plane.width) *
                         places_near(index / plane.width, Radius, plane.height);
        reference.items[reference.count++] = {index, static_cast<double>(near), 0};
    }
    send(input);
    for (const FilterRung<Radius> rung : FILTER_LADDER<Radius>) {
        spoil(output);
        show_rung(rung.name, rung.run, plane, output.device, filter, nullptr);
        check_reference(reference, output, rung.name);
    }
    add_numbers(output);
    free(reference.items);
}

/** Cell (x, y, z) holds x^2 + y^2 + z^2. Inside the box, its six neighbours add up to six times
 *  that, plus 6. */
static void check_stencil()
{
    constexpr int WIDTH = 35, HEIGHT = 5, LAYERS = 19;
    const Numbers<float> input = make_numbers<float>(WIDTH * HEIGHT * LAYERS),
                         output = make_numbers<float>(input.count);
    Reference reference = begin_reference(input.count);
    for (size_t index = 0; index < input.count; index++) {
        const int places[] = {static_cast<int>(index % WIDTH),
                              static_cast<int>(index / WIDTH % HEIGHT),
                              static_cast<int>(index / WIDTH / HEIGHT)};
        const int lengths[] = {WIDTH, HEIGHT, LAYERS};
        const int cell = places[0] * places[0] + places[1] * places[1] + places[2] * places[2];
        double result = 6;
        for (int axis = 0; axis < 3; axis++) { // A neighbour outside the box is 0 instead.
            result -= places[axis] == 0 ? cell + 1 : 0;
            result -= places[axis] == lengths[axis] - 1 ? cell + 2 * places[axis] + 1 : 0;
        }
        input.host[index] = cell;
        reference.items[reference.count++] = {index, result, 0};
    }
    send(input);
    for (const StencilRung rung : STENCIL_LADDER) {
        spoil(output);
        show_rung(rung.name, rung.run, Plane{input.device, WIDTH, HEIGHT}, LAYERS, output.device,
                  Stencil{-6, 1}, nullptr);
        check_reference(reference, output, rung.name);
    }
    free(reference.items);
    free_numbers(output);
    free_numbers(input);
}

template <int Radius>
static void climb_ladder(int width, int height)
{
    const size_t count = static_cast<size_t>(width) * height;
    require_device_memory(count, 2 * sizeof(float));
    require_host_memory(count, 2 * sizeof(float) + sizeof(Wanted));
    const Numbers<float> input = make_numbers<float>(count), output = make_numbers<float>(count);
    const Plane plane = {input.device, width, height};
    say("The picture is %d x %d, and the filter %d x %d. Both are all ones,\n"
        "so each result counts the pixels under the filter.\n\n",
        width, height, 2 * Radius + 1, 2 * Radius + 1);
    check_heading("the worst item");
    check_ones<Radius>(input, output, plane);
    check_stencil();

    Filter<Radius> filter;
    for (auto &row : filter.weights) {
        for (float &weight : row)
            weight = static_cast<float>(random_bits() % 2001) / 1000 - 1;
    }
    send_random(input, -1, 1);
    const Reference reference = filter_serially(input, width, height, filter);
    Ladder ladder = begin_ladder(count, "random pixels", "GB/s", on_gpu() ? "--n 64M" : "--n 1M");
    check_quietly(true);
    for (const FilterRung<Radius> rung : FILTER_LADDER<Radius>) {
        spoil(output);
        measure_rung(&ladder, rung.name, 2 * count * sizeof(float), rung.run, plane, output.device,
                     filter, nullptr);
        check_reference(reference, output, rung.name);
    }
    end_ladder(&ladder);
    check_quietly(false);
    free(reference.items);
    free_numbers(output);
    free_numbers(input);
}

template <int Radius>
static void run_lesson(FilterOptions options)
{
    if (!options.input && !options.output)
        return climb_ladder<Radius>(static_cast<int>(options.width),
                                    static_cast<int>(options.height));
    const picture image =
        options.input ? read_picture(options.input, device_memory_free()) : make_dunes();
    say("The picture is %d x %d, and the filter %d x %d.\n\n", image.width, image.height,
        2 * Radius + 1, 2 * Radius + 1);
    check_heading("the worst item");
    if (filter_picture<Radius>(image, static_cast<Effect>(options.effect)) && options.output) {
        write_picture(options.output, image);
        say("\nWrote %s\n", options.output);
    }
    if (image.wide)
        add_result(samples_of<unsigned short>(image), sample_count(image));
    else
        add_result(image.samples, sample_count(image));
    free(image.samples);
}

int main(int argc, char **argv)
{
    FilterOptions options;
    size_t pixels = 0;
    int radius = 1;
    option_size("width", &options.width, 0, 1 << 24, "pixels in a row");
    option_size("height", &options.height, 0, 1 << 24, "rows");
    option_size("n", &pixels, 1, MAX_ITEMS,
                "instead, the largest square of at most this many pixels");
    option_int("radius", &radius, 1, 3, "how far the filter reaches");
    option_file("input", &options.input, "instead, filter this PNG or JPEG; - is standard input");
    option_file("output", &options.output,
                "write that picture, or a built-in one, filtered, as a PNG");
    option_choice("filter", &options.effect, EFFECTS, "what to do to the picture");
    harness_start(argc, argv, "19_convolution", "each result is a weighted sum of its neighbours");
    option_conflict("n", "width");
    option_conflict("n", "height");
    const char *const SHAPES[] = {"width", "height", "n"};
    for (const char *name : SHAPES) {
        option_conflict("input", name);
        option_conflict("output", name);
    }
    if (option_given("filter") && !options.input && !options.output)
        bad_usage("--filter needs --input or --output");
    require_png_file("output", options.output);
    if (option_given("n"))
        options.width = options.height = static_cast<size_t>(sqrt(static_cast<double>(pixels)));

    constexpr void (*RUN[])(FilterOptions) = {run_lesson<1>, run_lesson<2>, run_lesson<3>};
    RUN[radius - 1](options);
    return harness_finish(
        "--radius 3 --cost    --input photo.jpg --output edges.png --filter edges");
}
