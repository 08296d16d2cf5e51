#include "exercise.cuh"
#include "serial.cuh"

static __device__ void count_runs(int *scratch, int key, int valid, int *counts);

namespace driver {

enum { THREADS = 256, KEYS = 13000 };

static __global__ void run(const int *keys, int valid, int *counts)
{
    __shared__ int scratch[THREADS];
    count_runs(scratch, keys[threadIdx.x], valid, counts);
}

static void test(int valid, int longest_run, bool padding_repeats_last_key)
{
    check_case("%d valid keys in runs of up to %d, and padding that %s", valid, longest_run,
               padding_repeats_last_key ? "repeats the last key" : "is random");
    int *keys = check_random_values(THREADS, 0, KEYS - 1);
    int key = KEYS;
    for (int i = 0, left_in_run = 0; i < valid; ++i, --left_in_run) {
        if (left_in_run == 0) {
            left_in_run = check_size((longest_run + 3) / 4, longest_run);
            key -= longest_run == 1 ? 1 : check_random(1, 40);
        }
        keys[i] = key;
    }
    // In every other round the last key is 0, which an answer may have taken to mean "no key".
    const int lower_by = check_round() % 2 == 1 && valid > 0 ? key : 0;
    for (int i = 0; i < valid; ++i)
        keys[i] -= lower_by;
    for (int i = valid; padding_repeats_last_key && i < THREADS; ++i)
        keys[i] = key - lower_by;

    int *counts = zeros(KEYS);
    run<<<1, THREADS>>>(upload(keys, THREADS), valid, counts);
    check_array("counts", download(counts, KEYS),
                histogram_of(keys, check_is_judge() ? valid : 0, KEYS), KEYS);
    const simcc_cost cost = check_take_cost();
    check_budget("atomics", cost.shared_atomics + cost.global_atomics, 0);
    check_budget("memory requests", cost.shared_requests + cost.global_requests, 200);
}

} // namespace driver

void check_exercise(void)
{
    driver::test(256, 12, false);
    driver::test(256, 1, false);
    driver::test(256, 1024, false);
    driver::test(check_size(33, 255), 40, true);
    driver::test(check_size(33, 255), 12, false);
    driver::test(32 * check_size(1, 7), 40, true);
    driver::test(255, 3, true);
    driver::test(2, 1, true);
    driver::test(1, 1, true);
    driver::test(0, 1, false);
}
