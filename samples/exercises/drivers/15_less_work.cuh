#include "combine.cuh"
#include "exercise.cuh"
#include "serial.cuh"

static __global__ void scan_1024(const int *in, int *out);

void check_exercise(void)
{
    using namespace driver;
    const int items = 1024;
    const int threads = 256;
    const operation kinds[] = {SUM, COMPOSE};
    for (const operation kind : kinds) {
        check_case(kind == SUM ? "a sum" : "an operator for which the order matters");
        int *counts = zeros(threads);
        const int *values = choose_operation(kind, items, counts);
        int *expected = repeated(check_is_judge() ? values[0] : 0, items);
        for (int i = 1; check_is_judge() && i < items; ++i)
            expected[i] = apply(kind, expected[i - 1], values[i]);
        int *out = blank(items);
        scan_1024<<<1, threads>>>(upload(values, items), out);
        check_array("out", download(out, items), expected, items);
        const int *calls = download(counts, threads);
        check_budget("calls of combine", sum_of(calls, threads), 4608);
        check_budget("calls of combine in one thread", largest_of(calls, threads), 64);
    }
}
