#include "timed.cuh"

#include <limits.h>

static void merge(const int *a, int a_count, const int *b, int b_count, int *merged, int *sources);

namespace driver {

static int by_value(const void *left, const void *right)
{
    return (*(const int *)left > *(const int *)right) - (*(const int *)left < *(const int *)right);
}

static int *sorted_keys(int count, int low, int high)
{
    int *keys = random_array<int>(count, low, high);
    qsort(keys, count, sizeof(int), by_value);
    return keys;
}

static void test(const int *a, int a_count, const int *b, int b_count, const char *what)
{
    check_case("%d and %d keys, %s", a_count, b_count, what);
    const int count = a_count + b_count;
    int *keys = host_array<int>(count), *places = host_array<int>(count);
    for (int i = 0, j = 0; check_is_judge() && i + j < count;) {
        const int k = i + j;
        const bool from_b = i == a_count || (j < b_count && b[j] < a[i]);
        keys[k] = from_b ? b[j] : a[i];
        places[k] = from_b ? a_count + j++ : i++;
    }
    int *merged = blank<int>(count), *sources = blank<int>(count);
    check_needs_kernel();
    merge(upload(a, a_count), a_count, upload(b, b_count), b_count, merged, sources);
    compare("merged", download(merged, count), keys, count);
    compare("sources", download(sources, count), places, count);
}

static void test_range(int a_count, int b_count, int low, int high, const char *what)
{
    const int *a = sorted_keys(a_count, low, high);
    test(a, a_count, sorted_keys(b_count, low, high), b_count, what);
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    check_use_all_sms();
    test_range(5, 8, -99, 99, "all small");
    test_range(check_size(1025, 1100), check_size(30, 50), -3, 3, "many of them equal");
    test_range(check_size(30, 50), check_size(1025, 1100), INT_MIN, INT_MAX, "of any size");
    test_range(21, 34, INT_MAX - 2, INT_MAX, "up to INT_MAX");
    test_range(34, 21, INT_MIN, INT_MIN + 2, "down to INT_MIN");
    const int *low = sorted_keys(70, -99, -1), *high = sorted_keys(70, 1, 99);
    test(low, 70, high, 65, "with all of a below b");
    test(high, 64, low, 70, "with all of b below a");
    test(low, 0, high, 3, "so a is empty");
    test(low, 1, high, 0, "so b is empty");
    if (check_round() == 0) {
        test_range(30000, 40000, 0, 99999, "all random");
        check_time(check_take_cost().estimated_ns, 15);
    }
}
