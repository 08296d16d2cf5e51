#include "timed.cuh"

static void attention(const float *queries, const float *keys, const float *values, float *out,
                      int length, int window);

namespace driver {

enum { SIZE = 32 };

/** The scores are at most a few hundred, so a double holds their exponentials. */
static float *attend_serially(const float *queries, const float *keys, const float *values,
                              int length, int window)
{
    float *out = host_array<float>(length * SIZE);
    for (int query = 0; check_is_judge() && query < length; ++query) {
        double total = 0, sums[SIZE] = {};
        for (int key = query; key >= 0 && key > query - window; --key) {
            double dot = 0;
            for (int i = 0; i < SIZE; ++i)
                dot += (double)queries[query * SIZE + i] * keys[key * SIZE + i];
            const double weight = exp(dot / sqrt((double)SIZE));
            total += weight;
            for (int i = 0; i < SIZE; ++i)
                sums[i] += weight * values[key * SIZE + i];
        }
        for (int i = 0; i < SIZE; ++i)
            out[query * SIZE + i] = (float)(sums[i] / total);
    }
    return out;
}

/** The scores are near @p centre. */
static simcc_cost test(int length, int window, int centre = 0)
{
    check_case("length = %d, window = %d and scores near %d", length, window, centre);
    const int count = length * SIZE;
    float *queries = random_array<float>(count, -2, 2), *keys = random_array<float>(count, -2, 2);
    const float *values = random_array<float>(count, -1, 1);
    for (int i = 0; centre != 0 && i < count; i += SIZE) {
        queries[i] = sqrtf(SIZE);
        keys[i] += centre;
    }
    float *out = blank<float>(count);
    check_needs_kernel();
    attention(upload(queries, count), upload(keys, count), upload(values, count), out, length,
              window);
    compare_2d("out", download(out, count), attend_serially(queries, keys, values, length, window),
               length, SIZE, {0.001, 0});
    const simcc_cost cost = check_take_cost();
    check_budget("launches", cost.launches, 1);
    return cost;
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    check_use_all_sms();
    test(9, 4);
    test(1, 1);
    test(6, 100, 200);
    test(7, 3, -200);
    if (check_round() == 0)
        check_time(test(300, 16).estimated_ns, 12);
    if (check_round() == 1)
        test(103, 100);
    if (check_round() == 2)
        test(1030, 1);
}
