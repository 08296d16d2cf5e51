// Exercise 50 (Hunt, lesson 23): Each vertex once
//
// This is one level of a breadth-first search, with a thread for each of the `count` vertices in
// `frontier`. Vertex v has edges to the vertices from targets[starts[v]] up to targets[starts[v +
// 1]]. Each of those whose level is -1 must get `level`, and be appended once to `next`, in any
// order. No other level may change. `*next_count` starts at 0, and must end as the number appended.
//
// The starter lists some vertices twice, and loses others.

__global__ void visit(const int *starts, const int *targets, int *levels, int level,
                      const int *frontier, int count, int *next, int *next_count)
{
    const int place = blockIdx.x * blockDim.x + threadIdx.x;
    if (place >= count)
        return;
    const int vertex = frontier[place];
    for (int edge = starts[vertex]; edge < starts[vertex + 1]; ++edge) {
        const int target = targets[edge];
        // SOLUTION
        if (atomicCAS(&levels[target], -1, level) == -1)
            next[atomicAdd(next_count, 1)] = target;
        // STARTER
        // if (levels[target] == -1) {
        //     levels[target] = level;
        //     next[*next_count] = target;
        //     atomicAdd(next_count, 1);
        // }
        // END
    }
}
