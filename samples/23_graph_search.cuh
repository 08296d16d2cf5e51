/** @file
 *  Lesson 23, rung 3: a thread for each edge of the frontier, however the edges are shared out. */
#pragma once
#include "04_block_scan.cuh"
#include "parts/23_graph_search/1_by_levels.cuh"
#include "parts/23_graph_search/2_frontier.cuh"

//! [queue]
/** Counts vertices in its high half and their edges in its low half, so that one scan and one
 * atomic serve for both. */
using Tally = unsigned long long;
constexpr Tally ONE_VERTEX = 1ULL << 32; ///< What a vertex adds to a tally, beside its edges.

/** A vertex in the queue. All the queue's edges are numbered, in the queue's order. */
struct Queued {
    int edges_before; ///< The number of its first edge.
    int first_edge;   ///< Where that edge is in the graph.
};

/** Which of @p count vertices of the @p frontier owns the edge with this @p number. */
inline __device__ Queued owner_of(const Queued *frontier, int count, int number)
{
    int low = 0; // The last one whose edges start at `number` or before is in [low, low + count).
    while (count > 1) {
        const int half = count / 2;
        if (frontier[low + half].edges_before <= number)
            low += half;
        count -= half;
    }
    return frontier[low];
}
//! [queue]

/** Appends each thread's @p vertex to the @p queue, if it is new and has edges. It is lesson 13's
 *  compaction, and its scan also numbers the edges. All the block's threads must call it, once. */
//! [append]
inline __device__ void append(Graph graph, int vertex, bool is_new, Queued *queue, Tally *length)
{
    __shared__ Tally warp_totals[SEARCH_THREADS / WARP_SIZE], before_block;
    const int first_edge = is_new ? graph.starts[vertex] : 0;
    const int degree = is_new ? graph.starts[vertex + 1] - first_edge : 0;
    if (!__syncthreads_or(degree)) // In the later levels, most blocks find nothing.
        return;
    const Scanned<Tally> scan =
        block_exclusive_scan(degree > 0 ? ONE_VERTEX + degree : 0, Tally{0}, Sum{}, warp_totals);
    if (threadIdx.x == 0)
        before_block = atomicAdd(length, scan.total);
    __syncthreads(); // The block's place is stored before the other threads read it.
    const Tally before = before_block + scan.prefix;
    if (degree > 0)
        queue[before / ONE_VERTEX] = {static_cast<int>(before % ONE_VERTEX), first_edge};
}
//! [append]

/** Puts the @p source in an empty queue. Launch one block. */
template <typename Entry = Queued>
__global__ void queue_source(Graph graph, int source, Entry *queue, Tally *length)
{
    append(graph, source, threadIdx.x == 0, queue, length);
}

/** The frontier is the part of the queue from @p start up to @p end. */
//! [edges]
template <typename Level = int>
__global__ void __launch_bounds__(SEARCH_THREADS)
    visit_edges(Graph graph, Level *levels, int level, Tally start, Tally end, Queued *queue,
                Tally *length)
{
    const size_t number = start % ONE_VERTEX + search_rank();
    int target = 0;
    bool is_new = false;
    if (number < end % ONE_VERTEX) {
        const Queued owner =
            owner_of(queue + start / ONE_VERTEX, (end - start) / ONE_VERTEX, number);
        target = graph.targets[owner.first_edge + (number - owner.edges_before)];
        is_new = claim(levels, target, level + 1);
    }
    append(graph, target, is_new, queue, length);
}
//! [edges]

/** The scratch memory that device_graph_search() needs. */
inline size_t device_graph_search_scratch_bytes(int vertices)
{
    return sizeof(Tally) + vertices * sizeof(Queued);
}

/** Sets each vertex's item of @p levels to the fewest edges that lead to it from @p source, or to
 *  UNREACHED.
 *
 *  @p source is a vertex of the @p graph. All pointers are to device memory. @p scratch holds
 *  device_graph_search_scratch_bytes(), is aligned to 8 bytes, and need not be cleared. The host
 * waits for the @p stream after each level, so a graph with very many levels is slow. */
//! [launch]
inline cudaError_t device_graph_search(Graph graph, int source, int *levels, void *scratch,
                                       cudaStream_t stream = nullptr)
{
    Tally *length = static_cast<Tally *>(scratch), start = 0, end = 0;
    Queued *queue = reinterpret_cast<Queued *>(length + 1);
    if (const cudaError_t error = cudaMemsetAsync(length, 0, sizeof(Tally), stream))
        return error;
    start_levels<<<pieces(graph.vertices, SEARCH_THREADS), SEARCH_THREADS, 0, stream>>>(
        levels, graph.vertices, source);
    queue_source<<<1, SEARCH_THREADS, 0, stream>>>(graph, source, queue, length);
    cudaError_t error = read_back(&end, length, stream);
    for (int level = 0; error == cudaSuccess && start < end; level++) {
        const size_t blocks = pieces((end - start) % ONE_VERTEX, SEARCH_THREADS);
        visit_edges<<<blocks, SEARCH_THREADS, 0, stream>>>(graph, levels, level, start, end, queue,
                                                           length);
        start = end;
        error = read_back(&end, length, stream);
    }
    return error;
}
//! [launch]
