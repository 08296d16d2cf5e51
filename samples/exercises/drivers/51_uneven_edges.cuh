#include "timed.cuh"

#include <limits.h>

static void find_parents(const int *starts, const int *targets, int vertices, int edges,
                         int *parents);

namespace driver {

/** The @p hub has @p hub_edges of the edges, and the rest are spread at random. */
static void test(int vertices, int edges, int hub, int hub_edges)
{
    check_case("%d vertices and %d edges, with at least %d from vertex %d", vertices, edges,
               hub_edges, hub);
    int *starts = host_array<int>(vertices + 1);
    starts[hub + 1] = hub_edges;
    for (int edge = hub_edges; edge < edges; ++edge)
        ++starts[check_size(1, vertices)];
    for (int vertex = 0; vertex < vertices; ++vertex)
        starts[vertex + 1] += starts[vertex];
    int *targets = random_array<int>(edges, 0, vertices - 1);
    for (int edge = 0; edge < edges; ++edge) // Only the last edge leads to vertex 0.
        targets[edge] = edge == edges - 1 ? 0 : max(targets[edge], min(1, vertices - 1));

    int *expected = host_array<int>(vertices);
    for (int vertex = 0; vertex < vertices; ++vertex)
        expected[vertex] = INT_MAX;
    int *parents = upload(expected, vertices);
    for (int vertex = vertices - 1; check_is_judge() && vertex >= 0; --vertex) {
        for (int edge = starts[vertex]; edge < starts[vertex + 1]; ++edge)
            expected[targets[edge]] = vertex;
    }
    check_needs_kernel();
    find_parents(upload(starts, vertices + 1), upload(targets, edges), vertices, edges, parents);
    compare("parents", download(parents, vertices), check_is_judge() ? expected : NULL, vertices);
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    check_use_all_sms();
    test(12, 30, 0, 5);
    test(1, 1, 0, 1);
    test(check_size(1030, 1100), check_size(600, 700), 500, 300);
    test(300, 257, 299, 100);
    if (check_round() == 0) {
        test(2000, 70000, 1234, 63000);
        check_time(check_take_cost().estimated_ns, 14);
    }
}
