#include "exercise.cuh"

static __global__ void smooth(const float *in, float *out, int count);

namespace driver {

static void test(int count)
{
    check_case("a signal of %d values", count);
    const float *in = random_array<float>(count, -10, 10);
    float *expected = host_array<float>(count);
    for (int i = 0; check_is_judge() && i < count; ++i) {
        double sum = 0;
        for (int place = i - 4; place <= i + 4; ++place) {
            const int inside = place < 0 ? 0 : place < count ? place : count - 1;
            sum += (5 - (place < i ? i - place : place - i)) * (double)in[inside];
        }
        expected[i] = (float)(sum / 25);
    }

    const int blocks = (count + 127) / 128;
    float *out = blank<float>(count);
    smooth<<<blocks, 128>>>(upload(in, count), out, count);
    compare("out", download(out, count), expected, count, {1e-4, 0});
    const simcc_cost cost = check_take_cost();
    check_budget("requests to global memory", cost.global_requests, 12 * blocks);
    check_budget("atomics", cost.global_atomics + cost.shared_atomics, 0);
}

} // namespace driver

void check_exercise(void)
{
    driver::test(384);
    driver::test(256 + check_size(5, 120));
    driver::test(130);
    driver::test(1);
    driver::test(3);
    driver::test(128);
    driver::test(129);
    driver::test(255);
}
