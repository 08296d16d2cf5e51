#include "exercise.cuh"

static void spread_heat(float *cells, float *spare, dim3 size, int steps);

namespace driver {

static float *step_serially(const float *before, int width, int height, int depth)
{
    const int area = width * height;
    float *after =
        (float *)memcpy(host_array<float>(area * depth), before, sizeof(float) * area * depth);
    for (int z = 1; z + 1 < depth; ++z) {
        for (int y = 1; y + 1 < height; ++y) {
            for (int i = z * area + y * width + 1; i % width + 1 < width; ++i)
                after[i] = (before[i - 1] + before[i + 1] + before[i - width] + before[i + width] +
                            before[i - area] + before[i + area]) /
                           6;
        }
    }
    return after;
}

static void test(int width, int height, int depth, int steps)
{
    check_case("a box of %d x %d x %d, and steps = %d", width, height, depth, steps);
    const int count = width * height * depth;
    const float *before = random_array<float>(count, -100, 100);
    const float *expected = check_is_judge() ? before : NULL;
    float *cells = upload(before, count);
    for (int step = 0; check_is_judge() && step < steps; ++step)
        expected = step_serially(expected, width, height, depth);
    if (steps > 0 && depth > 2)
        check_needs_kernel();
    spread_heat(cells, fresh<float>(count), dim3(width, height, depth), steps);
    compare("cells", download(cells, count), expected, count, {0.001, 0});
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    test(5, 4, 6, 2);
    test(check_size(33, 37), 7, 5, 1);
    test(3, check_size(17, 21), 19, 3);
    test(7, 6, 5, 4);
    test(4, 4, 4, 0);
    test(4, 3, 1, 1);
    test(5, 5, 41, 1);
    if (check_round() == 0)
        test(41, 43, 39, 1);
}
