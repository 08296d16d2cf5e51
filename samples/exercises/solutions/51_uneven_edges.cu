// Exercise 51 (Trim, lesson 23): A few vertices have most of the edges
//
// Vertex v has edges to the vertices from targets[starts[v]] up to targets[starts[v + 1]]. Set
// parents[t] to the lowest vertex that has an edge to t. `parents` starts full of INT_MAX, which
// stays where there is no such vertex. There is at least one vertex and one edge, and a vertex may
// have no edges. The arrays are in device memory.
//
// The starter is right, but the whole GPU waits for the thread with the most edges.
//
// Budget: an estimated 14 microseconds on an H100, for 2000 vertices and 70,000 edges. One vertex
// has nine tenths of them.

// SOLUTION
__global__ void by_edges(const int *starts, const int *targets, int vertices, int edges,
                         int *parents)
{
    const int edge = blockIdx.x * blockDim.x + threadIdx.x;
    if (edge >= edges)
        return;
    int low = 0, high = vertices; // The edge is from starts[low] on, and before starts[high].
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (starts[middle] <= edge)
            low = middle;
        else
            high = middle;
    }
    atomicMin(&parents[targets[edge]], low);
}
// STARTER
// __global__ void by_vertices(const int *starts, const int *targets, int vertices, int *parents)
// {
//     const int vertex = blockIdx.x * blockDim.x + threadIdx.x;
//     if (vertex >= vertices)
//         return;
//     for (int edge = starts[vertex]; edge < starts[vertex + 1]; ++edge)
//         atomicMin(&parents[targets[edge]], vertex);
// }
// END

void find_parents(const int *starts, const int *targets, int vertices, int edges, int *parents)
{
    // SOLUTION
    by_edges<<<(edges + 255) / 256, 256>>>(starts, targets, vertices, edges, parents);
    // STARTER
    // by_vertices<<<(vertices + 255) / 256, 256>>>(starts, targets, vertices, parents);
    // END
}
