/** @file
 *  Driver for lesson 23: each rung searches a grid, and then a generated graph or a file's. */
#include "23_graph_search.cuh"
#include "search_ladder.cuh"

#include "formats/matrix_market.h"
#include "graph_shapes.cuh"
#include "ladder_driver.cuh"

#include <limits.h>

/** A graph on both sides, with room for a search. */
struct Search {
    Graph host, device;
    int *levels;
    void *scratch;
};

/** It takes over the two host arrays. */
static Search begin_search(Graph host)
{
    const size_t vertices = host.vertices, edges = host.starts[vertices];
    require_device_memory(4 * vertices + edges, sizeof(int));
    return {host,
            {host.vertices, to_device(host.starts, vertices + 1), to_device(host.targets, edges)},
            device_array<int>(vertices),
            device_array<char>(device_graph_search_scratch_bytes(host.vertices))};
}

static void end_search(Search search)
{
    device_free(search.scratch);
    device_free(search.levels);
    device_free(const_cast<int *>(search.device.targets));
    device_free(const_cast<int *>(search.device.starts));
    free(const_cast<int *>(search.host.targets));
    free(const_cast<int *>(search.host.starts));
}

static Graph generate(GraphShape shape, size_t vertices, int degree)
{
    const size_t pairs = shape == GRAPH_GRID ? 2 * vertices : vertices * degree / 2;
    require_device_memory(4 * vertices + 2 * pairs, sizeof(int));
    require_host_memory(4 * vertices + 2 * pairs, sizeof(int));
    if (2 * pairs > INT_MAX)
        bad_usage("the graph would have %zu edges, and the limit is %d", 2 * pairs, INT_MAX);
    int *starts = host_array<int>(vertices + 1), *targets = host_array<int>(2 * pairs);
    make_graph({shape, static_cast<int>(vertices), pairs, random_bits()}, starts, targets);
    return {static_cast<int>(vertices), starts, targets};
}

/** An entry in row r and column c, unless it is 0, is an edge from r to c. */
static Graph read_graph(const char *path)
{
    const host_matrix matrix = read_matrix_market(path, device_memory_free());
    if (matrix.rows != matrix.columns || matrix.rows == 0)
        bad_usage(
            "--input '%s': a graph's matrix must be square and not empty, but this is %zu x %zu",
            path, matrix.rows, matrix.columns);
    int entry = 0, edges = 0;
    for (size_t row = 0; row < matrix.rows; row++) {
        for (; entry < matrix.offsets[row + 1]; entry++) {
            if (matrix.values[entry] != 0)
                matrix.entry_columns[edges++] = matrix.entry_columns[entry];
        }
        matrix.offsets[row + 1] = edges;
    }
    free(matrix.values);
    return {static_cast<int>(matrix.rows), matrix.offsets, matrix.entry_columns};
}

static void check_levels(Search search, const int *expected, const char *name)
{
    int *got = to_host(search.levels, search.host.vertices);
    check_array(expected, got, search.host.vertices, {}, "%s", name);
    free(got);
}

static void search_grid()
{
    constexpr int SIDE = 6;
    const Search search = begin_search(generate(GRAPH_GRID, SIDE * SIDE, 0));
    int expected[SIDE * SIDE];
    for (int vertex = 0; vertex < SIDE * SIDE; vertex++)
        expected[vertex] = vertex % SIDE + vertex / SIDE;
    say("On a grid, vertex (x, y) is x + y edges from the corner.\n\n");
    check_heading("a grid of 6 x 6");
    for (const SearchRung rung : SEARCH_LADDER) {
        poison(search.levels, SIDE * SIDE);
        require_cuda(rung.run(search.device, 0, search.levels, search.scratch, nullptr), rung.name);
        check_levels(search, expected, rung.name);
    }
    end_search(search);
}

/** Says how many vertices each of the first levels has. */
static void describe(Graph graph, const int *levels)
{
    constexpr int SHOWN = 6;
    int sizes[SHOWN] = {}, reached = 0, deepest = 0, degree = 0;
    for (int vertex = 0; vertex < graph.vertices; vertex++) {
        degree = max(degree, graph.starts[vertex + 1] - graph.starts[vertex]);
        deepest = max(deepest, levels[vertex]);
        reached += levels[vertex] != UNREACHED;
        if (levels[vertex] != UNREACHED && levels[vertex] < SHOWN)
            sizes[levels[vertex]]++;
    }
    say("\nVertices: %d. Edges: %d, and at most %d from one vertex.\n", graph.vertices,
        graph.starts[graph.vertices], degree);
    say("The search reaches %d, in levels 0 to %d. They have", reached, deepest);
    for (int level = 0; level <= deepest && level < SHOWN; level++)
        say("%s %d", level > 0 ? "," : "", sizes[level]);
    say("%s\n", deepest >= SHOWN ? "..." : ".");
}

static void climb_ladder(Graph graph, int source)
{
    const Search search = begin_search(graph);
    int *expected = host_array<int>(graph.vertices), *queue = host_array<int>(graph.vertices);
    search_serially(graph.vertices, graph.starts, graph.targets, source, expected, queue);
    describe(graph, expected);

    check_quietly(true);
    for (const SearchRung rung : SEARCH_LADDER) {
        poison(search.levels, graph.vertices);
        show_rung(rung.name, rung.run, search.device, source, search.levels, search.scratch,
                  nullptr);
        check_levels(search, expected, rung.name);
    }
    check_quietly(false);
    download(queue, search.levels, graph.vertices);
    add_result(queue, graph.vertices);

    const size_t edges = graph.starts[graph.vertices];
    Ladder ladder = begin_ladder(edges, "edges", "edges/ns", on_gpu() ? "--n 1M" : "--n 128K");
    for (const SearchRung rung : SEARCH_LADDER)
        measure_rung(&ladder, rung.name, edges, rung.run, search.device, source, search.levels,
                     search.scratch, nullptr);
    end_ladder(&ladder);
    free(queue);
    free(expected);
    end_search(search);
}

int main(int argc, char **argv)
{
    size_t vertices = 1024, source = 0;
    int shape = GRAPH_POWER_LAW, degree = 20;
    const char *input = nullptr;
    option_size("n", &vertices, 1, 1 << 30, "vertices");
    option_int("degree", &degree, 0, 4096, "edges for each vertex, on average");
    option_choice("graph", &shape, GRAPH_SHAPES, "how the edges are spread");
    option_file("input", &input, "instead, search this Matrix Market file's graph");
    option_size("source", &source, 0, INT_MAX, "the vertex to start from, counted from 0");
    option_note("In a file, an entry of row r and column c that is not 0 is an edge from vertex r "
                "- 1 to vertex c - 1.");
    harness_start(argc, argv, "23_graph_search", "a scan and a compaction find each next level");
    option_conflict("input", "n");
    option_conflict("input", "degree");
    option_conflict("input", "graph");
    if (shape == GRAPH_GRID && option_given("degree"))
        bad_usage("--degree is not for --graph grid, whose vertices have four edges");

    const Graph graph =
        input ? read_graph(input) : generate(static_cast<GraphShape>(shape), vertices, degree);
    if (source >= static_cast<size_t>(graph.vertices))
        bad_usage("--source is %zu, but the vertices are 0 to %d", source, graph.vertices - 1);
    search_grid();
    climb_ladder(graph, static_cast<int>(source));
    return harness_finish("--graph grid    --input FILE.mtx    --source 5    --cost");
}
