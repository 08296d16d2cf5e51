#include "exercise.cuh"
#include "serial.cuh"

static __device__ void rotate_up(int *scratch, int items[4]);
static __device__ void rotate_down(int *scratch, int items[4]);

namespace driver {

enum { ITEMS = 4 };

static __global__ void run(int *sequence, bool up)
{
    extern __shared__ int scratch[];
    int items[ITEMS];
    for (int i = 0; i < ITEMS; ++i)
        items[i] = sequence[ITEMS * threadIdx.x + i];
    if (up)
        rotate_up(scratch, items);
    else
        rotate_down(scratch, items);
    for (int i = 0; i < ITEMS; ++i)
        sequence[ITEMS * threadIdx.x + i] = items[i];
}

static void test(bool up, int threads)
{
    check_case("%s and a block of %d threads", up ? "rotate_up" : "rotate_down", threads);
    const int count = ITEMS * threads;
    const int *values = random_payloads(count);
    int *expected = check_values(count);
    for (int i = 0; check_is_judge() && i < count; ++i)
        expected[i] = values[wrapped(up ? i - 1 : i + 1, count)];
    int *sequence = upload(values, count);
    run<<<1, threads, threads * sizeof(int)>>>(sequence, up);
    check_threads(download(sequence, count), expected, threads, ITEMS);
    const simcc_cost cost = check_take_cost();
    check_no_global_memory(cost, threads, 2 * ITEMS);
    check_budget("writes to shared memory", cost.shared_writes + cost.shared_atomics, threads);
}

} // namespace driver

void check_exercise(void)
{
    const int sizes[] = {32, 2, 1, 33, check_size(34, 300), 1024};
    for (const int threads : sizes) {
        driver::test(true, threads);
        driver::test(false, threads);
    }
}
