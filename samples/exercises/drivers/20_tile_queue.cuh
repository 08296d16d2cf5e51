#include "exercise.cuh"

static void add_tiles(const int *in, int *out, int tiles, int *counter);

namespace driver {

static void test(const char *call, int tiles, int *counter)
{
    check_case("the %s call, on %d tiles", call, tiles);
    const int count = 64 * tiles;
    const int *values = check_random_values(count, -99999999, 99999999);
    const int *before = check_random_values(count, -99999999, 99999999);
    int *expected = check_values(count), *out = upload(before, count);
    for (int i = 0; check_is_judge() && i < count; ++i)
        expected[i] = before[i] + values[i];
    check_needs_kernel();
    add_tiles(upload(values, count), out, tiles, counter);
    check_array("out", download(out, count), expected, count);

    // A block may start on the tile of its own number, and so needs no ticket for that one.
    const simcc_cost cost = check_take_cost();
    const int tickets = (int)cost.global_atomics, spared = min((int)cost.blocks, tiles / 2);
    if (check_is_simulated() && tiles >= 20 && tickets + spared < tiles)
        check_fail("wrong-method", "%d tickets were taken for %d tiles: keep the queue", tickets,
                   tiles);
}

} // namespace driver

void check_exercise(void)
{
    const int sizes[][2] = {
        {check_size(20, 40), check_size(20, 40)}, {check_size(260, 300), 3}, {1, 9}};
    for (const int *tiles : sizes) {
        int *counter = driver::zeros(1);
        driver::test("first", tiles[0], counter);
        driver::test("second", tiles[1], counter);
    }
}
