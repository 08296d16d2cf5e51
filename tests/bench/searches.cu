/** @file
 *  Lesson 23's search beside a thread for each vertex, and its ladder. */
#include "bench.h"
#include "graph_shapes.cuh"
#include "search_ladder.cuh"

static void search_graph(const char *name, GraphRecipe recipe)
{
    const size_t vertices = recipe.vertices, bytes = vertices * sizeof(int);
    std::vector<int> both(vertices + 1 + 2 * recipe.pairs), levels(vertices), queue(vertices);
    int *starts = both.data(), *targets = starts + vertices + 1;
    make_graph(recipe, starts, targets);
    search_serially(recipe.vertices, starts, targets, 0, levels.data(), queue.data());
    CUDA_CHECK(
        cudaMemcpy(workbench.input, starts, both.size() * sizeof(int), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(workbench.expected, levels.data(), bytes, cudaMemcpyHostToDevice));

    const size_t edges = starts[vertices];
    const Graph graph = {recipe.vertices, typed<int>(workbench.input),
                         typed<int>(workbench.input, vertices + 1)};
    Ladder ladder = {"search", name, edges, bytes, plain_read((vertices + edges) * sizeof(int))};
    std::vector<Call> calls;
    for (const SearchRung rung : SEARCH_LADDER) {
        calls.emplace_back([=] {
            return rung.run(graph, 0, typed<int>(workbench.output), workbench.scratch.memory,
                            nullptr);
        });
        require_right<unsigned>(calls.back(), 0, vertices, rung.name);
        report_rung(&ladder, rung.name, calls.back());
    }
    const auto times = time_calls({calls.back(), calls.front()}, bytes);
    report_learning({"search", name, edges, static_cast<double>(edges), "a thread per vertex",
                     times[0], times[1], NO_PEER});
}

static void bench_searches()
{
    search_graph("power-law", {GRAPH_POWER_LAW, 1 << 20, 1 << 24, 1});
    search_graph("uniform", {GRAPH_UNIFORM, 1 << 20, 1 << 24, 1});
    search_graph("grid", {GRAPH_GRID, 1 << 20, 1 << 21, 1});
}

static const bool SEARCHES = add_part("search", bench_searches, OTHER);
