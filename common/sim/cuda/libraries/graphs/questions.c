/** @file
 *  The calls that ask what a graph holds. */
#include "cuda/libraries/graphs/graph.h"

/** Gives as many of @p found as there is room for, and frees it. With no room, it only counts. */
static cudaError_t answer(struct sim_nodes found, cudaGraphNode_t *nodes, cudaGraphEdgeData *edges,
                          size_t *count)
{
    for (size_t i = 0; count && nodes && i < *count; i++) {
        nodes[i] = i < found.count ? found.handles[i] : NULL;
        if (edges)
            edges[i] = (cudaGraphEdgeData){0};
    }
    free(found.handles);
    return SIM_ANSWER(count, nodes && *count < found.count ? *count : found.count);
}

static void push(struct sim_nodes *list, cudaGraphNode_t handle)
{
    WW_PUSH(list->handles, list->count, list->capacity, handle);
}

static cudaError_t list_nodes(cudaGraph_t handle, bool only_roots, cudaGraphNode_t *nodes,
                              size_t *count)
{
    SIM_HOST_CALL;
    const struct sim_task_graph *graph = sim_graph_of(handle);
    if (!graph)
        return sim_fail(cudaErrorInvalidValue);
    struct sim_nodes found = {0};
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (!only_roots || !sim_graph_node_of(graph->nodes.handles[i])->after.count)
            push(&found, graph->nodes.handles[i]);
    return answer(found, nodes, NULL, count);
}

SIM_DEFINE_CALL(cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count),
                list_nodes(graph, false, nodes, count))
SIM_DEFINE_CALL(cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count),
                list_nodes(graph, true, nodes, count))

/** One end of each edge. If @p other_end is not null, only of the edges that have that. */
static struct sim_nodes ends_of_edges(const struct sim_task_graph *graph, bool starts,
                                      cudaGraphNode_t other_end)
{
    struct sim_nodes found = {0};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct sim_graph_node *to = sim_graph_node_of(graph->nodes.handles[i]);
        for (size_t j = 0; j < to->after.count; j++)
            if (!other_end || other_end == (starts ? to->handle : to->after.handles[j]))
                push(&found, starts ? to->after.handles[j] : to->handle);
    }
    return found;
}

cudaError_t cudaGraphGetEdges(cudaGraph_t handle, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              cudaGraphEdgeData *edges, size_t *count)
{
    SIM_HOST_CALL;
    const struct sim_task_graph *graph = sim_graph_of(handle);
    if (!graph || !count || !from != !to)
        return sim_fail(cudaErrorInvalidValue);
    answer(ends_of_edges(graph, true, NULL), from, NULL, &(size_t){*count});
    return answer(ends_of_edges(graph, false, NULL), to, edges, count);
}

static cudaError_t list_neighbours(cudaGraphNode_t handle, bool earlier, cudaGraphNode_t *nodes,
                                   cudaGraphEdgeData *edges, size_t *count)
{
    SIM_HOST_CALL;
    const struct sim_graph_node *node = sim_graph_node_of(handle);
    return node ? answer(ends_of_edges(node->graph, earlier, handle), nodes, edges, count)
                : sim_fail(cudaErrorInvalidValue);
}

SIM_DEFINE_CALL(cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                             cudaGraphEdgeData *edges, size_t *count),
                list_neighbours(node, true, nodes, edges, count))
SIM_DEFINE_CALL(cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                               cudaGraphEdgeData *edges, size_t *count),
                list_neighbours(node, false, nodes, edges, count))

#define ASK(name, Answer, condition, value)                                                        \
    cudaError_t name(cudaGraphNode_t handle, __typeof__(Answer) *place)                            \
    {                                                                                              \
        SIM_HOST_CALL;                                                                             \
        const struct sim_graph_node *node = sim_graph_node_of(handle);                             \
        return node && (condition) ? SIM_ANSWER(place, value) : sim_fail(cudaErrorInvalidValue);   \
    }
ASK(cudaGraphNodeGetType, enum cudaGraphNodeType, true, node->task->type)
ASK(cudaGraphKernelNodeGetParams, struct cudaKernelNodeParams, sim_launch_of(node->task),
    *sim_launch_of(node->task))
ASK(cudaGraphHostNodeGetParams, struct cudaHostNodeParams,
    node->task->type == cudaGraphNodeTypeHost, ((const struct sim_host_task *)node->task)->call)
ASK(cudaGraphMemsetNodeGetParams, struct cudaMemsetParams, sim_fill_of(node->task),
    *sim_fill_of(node->task))

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t handle, const char *path, unsigned flags)
{
    SIM_HOST_CALL;
    (void)flags;
    const struct sim_task_graph *graph = sim_graph_of(handle);
    FILE *out = graph && path ? fopen(path, "w") : NULL;
    if (!out)
        return sim_fail(graph && path ? cudaErrorOperatingSystem : cudaErrorInvalidValue);
    fputs("digraph dot {\n", out);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct sim_graph_node *node = sim_graph_node_of(graph->nodes.handles[i]);
        fprintf(out, "    \"%p\" [label=\"%s\"];\n", (void *)node->handle, node->task->name);
        for (size_t j = 0; j < node->after.count; j++)
            fprintf(out, "    \"%p\" -> \"%p\";\n", (void *)node->after.handles[j],
                    (void *)node->handle);
    }
    fputs("}\n", out);
    return fclose(out) == 0 ? cudaSuccess : sim_fail(cudaErrorOperatingSystem);
}
