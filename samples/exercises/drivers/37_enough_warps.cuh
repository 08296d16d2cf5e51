#include "timed.cuh"

static void follow_links(const int *next, int *paths, int count, int hops);

namespace driver {

static void test(const int *next, int count, int hops)
{
    int *expected = host_array<int>(count * hops);
    for (int i = 0; check_is_judge() && i < count * hops; ++i)
        expected[i] = next[i % hops == 0 ? i / hops : expected[i - 1]];
    int *paths = blank<int>(count * hops);
    check_needs_kernel();
    follow_links(upload(next, count), paths, count, hops);
    compare_2d("paths", download(paths, count * hops), expected, count, hops);
}

static void test_random(int count, int hops)
{
    check_case("count = %d and hops = %d", count, hops);
    test(random_array<int>(count, 0, count - 1), count, hops);
}

static void test_speed(int count, int hops)
{
    check_case("count = %d and hops = %d", count, hops);
    const int distance = 32 * check_random(300, 900);
    int *next = host_array<int>(count);
    for (int vertex = 0; vertex < count; ++vertex)
        next[vertex] = (vertex + distance) % count;
    test(next, count, hops);
    check_time(check_take_cost().estimated_ns, 5);
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    check_use_all_sms();
    test_random(check_size(33, 63), 3);
    test_random(1, 1);
    test_random(check_size(1025, 1100), 16);
    if (check_round() == 0)
        test_speed(70000, 7);
}
