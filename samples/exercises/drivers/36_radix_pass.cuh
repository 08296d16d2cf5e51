#include "exercise.cuh"

static __global__ void scatter(const unsigned *keys, int count, int shift, const int *starts,
                               unsigned *out);

namespace driver {

enum { TILE = 256, DIGITS = 16 };

/** @p digit_mask says which bits of the digit may be set, so that few digits can be made common. */
static void test(int count, int shift, unsigned digit_mask)
{
    check_case("%d keys, a shift of %d, and digits up to %u", count, shift, digit_mask);
    const int blocks = (count + TILE - 1) / TILE;
    unsigned *keys = random_array<unsigned>(count, 0, 0xffffffffU);
    for (int i = 0; i < count; ++i)
        keys[i] &= ~((DIGITS - 1 - digit_mask) << shift);
    int *starts = check_values(DIGITS * blocks);
    unsigned *expected = host_array<unsigned>(count);
    int place = 0;
    for (unsigned digit = 0; digit < DIGITS; ++digit)
        for (int i = 0; i < count; ++i) {
            if (i % TILE == 0)
                starts[digit * blocks + i / TILE] = place;
            if ((keys[i] >> shift) % DIGITS != digit)
                continue;
            expected[place++] = check_is_judge() ? keys[i] : 0;
        }

    unsigned *out = blank<unsigned>(count);
    scatter<<<blocks, TILE>>>(upload(keys, count), count, shift, upload(starts, DIGITS * blocks),
                              out);
    compare("out", download(out, count), expected, count);
    check_budget("units of work", check_take_cost().work, 64 * TILE * blocks);
}

} // namespace driver

void check_exercise(void)
{
    driver::test(256, 0, 15);
    driver::test(512 + check_size(33, 63), 28, 15);
    driver::test(300, 12, 1);
    driver::test(1, 4, 15);
    driver::test(512, 7, 0);
    driver::test(17 * 256 - 1, check_size(1, 27), 15);
}
