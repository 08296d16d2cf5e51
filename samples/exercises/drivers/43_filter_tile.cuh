#include "exercise.cuh"

static __global__ void filter(const float *in, const float *weights, float *out, int width,
                              int height);

namespace driver {

static void test(int width, int height)
{
    check_case("a picture that is %d wide and %d high", width, height);
    const int count = width * height;
    const float *in = random_array<float>(count, -1, 1), *weights = random_array<float>(25, -1, 1);
    float *expected = host_array<float>(count);
    for (int pixel = 0; check_is_judge() && pixel < count; ++pixel) {
        double sum = 0;
        for (int i = 0; i < 25; ++i) {
            const int x = (pixel % width + i % 5 - 2 + 2 * width) % width;
            const int y = (pixel / width + i / 5 - 2 + 2 * height) % height;
            sum += (double)weights[i] * in[y * width + x];
        }
        expected[pixel] = (float)sum;
    }
    const dim3 grid((width + 31) / 32, (height + 7) / 8);
    float *out = blank<float>(count);
    filter<<<grid, dim3(32, 8)>>>(upload(in, count), upload(weights, 25), out, width, height);
    compare_2d("out", download(out, count), expected, height, width, {1e-4, 0});
    const simcc_cost cost = check_take_cost();
    check_budget("requests to global memory", cost.global_requests, 64 * grid.x * grid.y);
    check_budget("atomics", cost.global_atomics + cost.shared_atomics, 0);
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    test(32, 8);
    test(check_size(66, 70), check_size(9, 11));
    test(33, check_size(17, 23));
    test(1, 1);
    test(3, 2);
}
