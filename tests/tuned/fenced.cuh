/** @file
 *  What the tests of lessons 10 to 13 share: arrays that start anywhere and show a stray write. */
#pragma once
#include "../lessons/sweep.cuh"

#include <algorithm>

/** Random items between random margins, which no call may change. */
template <typename T>
struct Fenced {
    static constexpr size_t MARGIN = 64;
    Array<T> all;
    size_t first;
    T *device;
    T *expected; ///< The items on the host. Change them to what the device should come to hold.

    /** @p count items, the first of them @p offset past an aligned address. */
    Fenced(size_t count, size_t offset)
        : all(MARGIN + offset + count + MARGIN), first(MARGIN + offset), device(all.device + first),
          expected(all.host.data() + first)
    {
    }

    /** Ends the program with status 1 unless the device holds the expected items and margins. */
    void verify(const char *what)
    {
        const std::vector<T> wanted = all.host;
        const T *got = all.download();
        for (size_t index = 0; index < wanted.size(); index++)
            expect(wanted[index], got[index], what, index - first);
    }
};

/** Replaces the random bytes by small whole numbers, whose sums are exact in any order. */
template <typename T>
void make_exact(Fenced<T> &items)
{
    if (std::is_integral_v<T>)
        return;
    std::minstd_rand random(items.all.host.size());
    for (T &item : items.all.host)
        item = static_cast<T>(random() % 8);
    items.all.upload();
}

inline int cases_run;

/** Names the case for expect(), and counts it. */
inline void begin_case(const char *what, size_t item_bytes, size_t count, size_t offset)
{
    snprintf(current_case, sizeof current_case, "%s, %zu items of %zu bytes, offset %zu", what,
             count, item_bytes, offset);
    cases_run++;
}

inline int report_cases()
{
    printf("%d cases are right\n", cases_run);
    return 0;
}
