#include "exercise.cuh"

static __global__ void visit(const int *starts, const int *targets, int *levels, int level,
                             const int *frontier, int count, int *next, int *next_count);

namespace driver {

static int by_value(const void *left, const void *right)
{
    return (*(const int *)left > *(const int *)right) - (*(const int *)left < *(const int *)right);
}

/** Every third vertex is in the frontier, and a few others were reached before it. */
static void test(int count, int most_edges, int threads)
{
    check_case("a frontier of %d, with up to %d edges each, in blocks of %d", count, most_edges,
               threads);
    const int vertices = 3 * count + 2, level = check_size(2, 300);
    int *starts = host_array<int>(vertices + 1), *frontier = host_array<int>(count);
    int *before = host_array<int>(vertices);
    for (int vertex = 0; vertex < vertices; ++vertex) {
        starts[vertex + 1] =
            starts[vertex] + (vertex % 15 == 4 ? 0 : check_size(most_edges / 2, most_edges));
        before[vertex] = vertex % 7 == 2 ? check_random(0, 1) : -1;
    }
    for (int i = 0; i < count; ++i) {
        frontier[i] = 3 * (count - 1 - i) + 1;
        before[frontier[i]] = level - 1;
    }
    int *targets = random_array<int>(starts[vertices], 0, vertices - 1);
    targets[starts[1]] = 0;

    int *levels = upload(before, vertices), *next = blank<int>(vertices),
        *next_count = zeros<int>(1);
    visit<<<count / threads + 1, threads>>>(upload(starts, vertices + 1),
                                            upload(targets, starts[vertices]), levels, level,
                                            upload(frontier, count), count, next, next_count);

    int *after = before, *found = host_array<int>(vertices), length = 0;
    for (int i = 0; check_is_judge() && i < count; ++i) {
        for (int edge = starts[frontier[i]]; edge < starts[frontier[i] + 1]; ++edge) {
            if (after[targets[edge]] == -1)
                after[found[length++] = targets[edge]] = level;
        }
    }
    compare("levels", download(levels, vertices), check_is_judge() ? after : NULL, vertices);
    compare("next_count", download(next_count, 1), &length, 1);
    int *listed = download(next, vertices);
    qsort(found, length, sizeof(int), by_value);
    qsort(listed, length, sizeof(int), by_value);
    for (int i = 0; i < length; ++i) {
        if (listed[i] != found[i])
            check_fail("wrong-value", "once sorted, next[%d] is %d, but should be %d", i, listed[i],
                       found[i]);
    }
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    test(20, 6, 32);
    test(check_size(130, 190), 8, 64);
    test(1, 4, 32);
    test(check_size(400, 500), 40, 512);
    test(50, 2, 20);
}
