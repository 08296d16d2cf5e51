// Lesson 23: breadth-first search, with a thread for each vertex of the frontier.
// Build it with nvcc, or with simcc if you have no GPU.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

//! [kernel]
const int VERTICES = 100, UNREACHED = -1;

// Vertex v has edges to the vertices from targets[starts[v]] up to targets[starts[v + 1]].
struct Search {
    int starts[VERTICES + 1], targets[2 * VERTICES];
    int levels[VERTICES];        // The fewest edges that lead from vertex 0 to each vertex.
    int queue[VERTICES], length; // The vertices that have a level, in the order of their levels.
};

// The frontier is the queue from `start` up to `end`. Its new neighbours get this level.
__global__ void visit(Search *search, int start, int end, int level)
{
    const int place = start + blockIdx.x * blockDim.x + threadIdx.x;
    if (place >= end)
        return;
    const int vertex = search->queue[place];
    for (int edge = search->starts[vertex]; edge < search->starts[vertex + 1]; edge++) {
        // Several threads may reach one vertex. Only the one that finds it unreached appends it.
        const int target = search->targets[edge];
        if (atomicCAS(&search->levels[target], UNREACHED, level) == UNREACHED)
            search->queue[atomicAdd(&search->length, 1)] = target;
    }
}
//! [kernel]

// Ends the program with a message if a CUDA call failed.
void check(cudaError_t status, const char *what)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
        exit(1);
    }
}

//! [main]
int main()
{
    cudaDeviceProp gpu;
    check(cudaGetDeviceProperties(&gpu, 0), "cudaGetDeviceProperties");
    printf("Running on %s\n", gpu.name);

    // The vertices make a grid of 10 x 10, and each has edges to the right and down.
    Search search = {};
    for (int vertex = 0, edges = 0; vertex < VERTICES; vertex++) {
        if (vertex % 10 < 9)
            search.targets[edges++] = vertex + 1;
        if (vertex / 10 < 9)
            search.targets[edges++] = vertex + 10;
        search.starts[vertex + 1] = edges;
        search.levels[vertex] = vertex == 0 ? 0 : UNREACHED;
    }
    search.length = 1; // The queue holds vertex 0.

    Search *device;
    check(cudaMalloc(&device, sizeof search), "cudaMalloc");
    check(cudaMemcpy(device, &search, sizeof search, cudaMemcpyHostToDevice), "cudaMemcpy");

    // One launch makes each level. The host needs the queue's length to size the next launch.
    for (int level = 1, start = 0, end = 1; start < end; level++) {
        visit<<<(end - start + 31) / 32, 32>>>(device, start, end, level);
        check(cudaGetLastError(), "the launch");
        start = end;
        check(cudaMemcpy(&end, &device->length, sizeof end, cudaMemcpyDeviceToHost), "cudaMemcpy");
    }
    check(cudaMemcpy(&search, device, sizeof search, cudaMemcpyDeviceToHost), "cudaMemcpy");

    // Vertex (x, y) is x + y edges from the corner.
    int wrong = 0;
    for (int vertex = 0; vertex < VERTICES; vertex++)
        wrong += search.levels[vertex] != vertex % 10 + vertex / 10;

    check(cudaFree(device), "cudaFree");
    printf("%s: %d of %d levels are wrong\n", wrong == 0 ? "PASS" : "FAIL", wrong, VERTICES);
    return wrong == 0 ? 0 : 1;
}
//! [main]
