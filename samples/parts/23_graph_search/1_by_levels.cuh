/** @file
 *  Lesson 23, rung 1: breadth-first search with a thread for each vertex, and a launch for each
 * level. */
#pragma once
#include "card.cuh"

#include <cuda/atomic>

//! [graph]
/** A directed graph in device memory, stored as lesson 15's sparse matrix is. */
struct Graph {
    int vertices;       ///< They are numbered from 0.
    const int *starts;  ///< Vertex v's edges are those from starts[v] up to starts[v + 1].
    const int *targets; ///< The vertex to which each edge leads.
};

constexpr int UNREACHED = -1;       ///< The level of a vertex to which no path is known.
constexpr int SEARCH_THREADS = 256; ///< Threads in a block.

/** Reads a level that another thread may be setting. Either value will do, so nothing is ordered.
 */
inline __device__ int peek_level(int *levels, size_t vertex)
{
    return cuda::atomic_ref<int, cuda::thread_scope_device>(levels[vertex])
        .load(cuda::memory_order_relaxed);
}

/** Gives a @p vertex this @p level, unless it has one. Of all the threads that reach it, one gets
 *  true. Most find it taken by a load, which costs far less than a swap. */
inline __device__ bool claim(int *levels, int vertex, int level)
{
    return peek_level(levels, vertex) == UNREACHED &&
           atomicCAS(&levels[vertex], UNREACHED, level) == UNREACHED;
}
//! [graph]

/** The calling thread's number in a one-dimensional grid. */
inline __device__ size_t search_rank()
{
    return static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
}

/** Makes @p source the only vertex with a level. */
template <typename Level = int>
__global__ void start_levels(Level *levels, int vertices, int source)
{
    const size_t vertex = search_rank();
    if (vertex < static_cast<size_t>(vertices))
        levels[vertex] = vertex == static_cast<size_t>(source) ? 0 : UNREACHED;
}

/** Copies @p from, in device memory, to the host once the @p stream has come this far. */
template <typename T>
cudaError_t read_back(T *to, const T *from, cudaStream_t stream)
{
    if (const cudaError_t error = cudaGetLastError())
        return error;
    if (const cudaError_t error =
            cudaMemcpyAsync(to, from, sizeof(T), cudaMemcpyDeviceToHost, stream))
        return error;
    return cudaStreamSynchronize(stream);
}

//! [levels]
/** Each vertex of this @p level claims its neighbours for the next, and notes that in @p deepest.
 */
template <typename Level = int>
__global__ void visit_level(Graph graph, Level *levels, int level, int *deepest)
{
    const size_t vertex = search_rank();
    if (vertex >= static_cast<size_t>(graph.vertices) || peek_level(levels, vertex) != level)
        return;
    bool has_claimed = false;
    for (int edge = graph.starts[vertex]; edge < graph.starts[vertex + 1]; edge++)
        has_claimed |= claim(levels, graph.targets[edge], level + 1);
    if (has_claimed)
        atomicMax(deepest, level + 1);
}

/** Its arguments are those of device_graph_search(). */
inline cudaError_t search_by_levels(Graph graph, int source, int *levels, void *scratch,
                                    cudaStream_t stream)
{
    const size_t blocks = pieces(graph.vertices, SEARCH_THREADS);
    int *deepest = static_cast<int *>(scratch);
    start_levels<<<blocks, SEARCH_THREADS, 0, stream>>>(levels, graph.vertices, source);
    cudaError_t error = cudaMemsetAsync(deepest, 0, sizeof(int), stream);
    for (int level = 0, reached = 0; error == cudaSuccess && level == reached; level++) {
        visit_level<<<blocks, SEARCH_THREADS, 0, stream>>>(graph, levels, level, deepest);
        error = read_back(&reached, deepest, stream);
    }
    return error;
}
//! [levels]
