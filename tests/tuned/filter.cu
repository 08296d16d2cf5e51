/** @file
 *  Lesson 19 against plain loops, on whole numbers: every rung, at shapes round each tile. */
#include "filter_ladder.cuh"
#include "reals.cuh"

static float cell_at(const Fenced<float> &cells, dim3 box, unsigned x, unsigned y, unsigned z = 0)
{
    return x < box.x && y < box.y && z < box.z ? cells.expected[(z * box.y + y) * box.x + x] : 0;
}

template <int Radius>
static void check_filter(FilterRung<Radius> rung, int width, int height, size_t offset = 0)
{
    const size_t count = static_cast<size_t>(width) * height;
    begin_case(rung.name, sizeof(float), count, offset);
    Fenced<float> input(count, 0), output(count, offset);
    fill_reals(input, count, -9, 9, 1);
    Filter<Radius> filter;
    std::fill_n(output.expected, count, 0);
    for (int down = 0; down <= 2 * Radius; down++) {
        for (int across = 0; across <= 2 * Radius; across++) {
            const float weight = filter.weights[down][across] = 1 + 10 * down + across;
            for (size_t i = 0; i < count; i++)
                output.expected[i] +=
                    weight * cell_at(input, dim3(width, height), i % width + across - Radius,
                                     i / width + down - Radius);
        }
    }
    CUDA_CHECK(rung.run({input.device, width, height}, output.device, filter, nullptr));
    output.verify("the output");
}

template <int Radius>
static void check_radius()
{
    const FilterRung<Radius> tuned = {"tuned", device_filter<Radius>};
    for (const int width : {127, 128, 129, 132})
        check_filter(tuned, width, width - 96);
    check_filter(tuned, 260, 16 + Radius); // The least that has a patch with no tests.
    check_filter(tuned, 256, 15 + Radius);
    check_filter(tuned, 132, 9, 1);
}

static void check_stencil(StencilRung rung, dim3 box)
{
    const size_t count = static_cast<size_t>(box.x) * box.y * box.z;
    begin_case(rung.name, sizeof(float), count, 0);
    Fenced<float> input(count, 0), output(count, 0);
    fill_reals(input, count, 1, 99, 1);
    for (size_t i = 0; i < count; i++) {
        const unsigned x = i % box.x, y = i / box.x % box.y, z = i / box.x / box.y;
        output.expected[i] = 5 * input.expected[i];
        for (const int step : {-1, 1})
            output.expected[i] +=
                2 * (cell_at(input, box, x + step, y, z) + cell_at(input, box, x, y + step, z) +
                     cell_at(input, box, x, y, z + step));
    }
    const Plane layer = {input.device, static_cast<int>(box.x), static_cast<int>(box.y)};
    CUDA_CHECK(rung.run(layer, box.z, output.device, {5, 2}, nullptr));
    output.verify("the output");
}

int main()
{
    for (const FilterRung<2> rung : FILTER_LADDER<2>) {
        for (const int width : {0, 1, 31, 32, 33}) {
            for (const int height : {0, 1, 15, 16, 17})
                check_filter(rung, width, height);
        }
    }
    check_radius<1>();
    check_radius<3>();
    check_radius<4>();
    for (const StencilRung rung : STENCIL_LADDER) {
        for (const dim3 box : {dim3(0, 2, 2), dim3(2, 2, 0), dim3(1, 1, 1), dim3(31, 17, 15),
                               dim3(32, 16, 16), dim3(33, 15, 17)})
            check_stencil(rung, box);
    }
    return report_cases();
}
