/** @file
 *  Lesson 23, rung 2: a list of the vertices that the last level found, and a thread for each. */
#pragma once
#include "parts/23_graph_search/1_by_levels.cuh"

//! [frontier]
/** Each of @p count vertices of the @p frontier claims its neighbours, and appends them to the
 *  @p queue, which has @p length vertices so far. */
template <typename Level = int>
__global__ void visit_frontier(Graph graph, Level *levels, int level, const int *frontier,
                               int count, int *queue, int *length)
{
    if (search_rank() >= static_cast<size_t>(count))
        return;
    const int vertex = frontier[search_rank()];
    for (int edge = graph.starts[vertex]; edge < graph.starts[vertex + 1]; edge++) {
        const int target = graph.targets[edge];
        if (claim(levels, target, level + 1))
            queue[atomicAdd(length, 1)] = target;
    }
}

/** A vertex joins the queue once, so one array holds every frontier, each after the one before. */
inline cudaError_t search_by_frontier(Graph graph, int source, int *levels, void *scratch,
                                      cudaStream_t stream)
{
    int *length = static_cast<int *>(scratch), *queue = length + 1;
    const int first_entries[] = {1, source};
    start_levels<<<pieces(graph.vertices, SEARCH_THREADS), SEARCH_THREADS, 0, stream>>>(
        levels, graph.vertices, source);
    cudaError_t error = cudaMemcpyAsync(length, first_entries, sizeof first_entries,
                                        cudaMemcpyHostToDevice, stream);
    for (int level = 0, start = 0, end = 1; error == cudaSuccess && start < end; level++) {
        visit_frontier<<<pieces(end - start, SEARCH_THREADS), SEARCH_THREADS, 0, stream>>>(
            graph, levels, level, queue + start, end - start, queue, length);
        start = end;
        error = read_back(&end, length, stream);
    }
    return error;
}
//! [frontier]
