#include "cuda/libraries/graphs/graph.h"
#include "checks/calls/misuse.h"
#include "cuda/handles.h"
#include "report/findings.h"

bool sim_capture_has_failed;

static void release_node(void *object)
{
    struct sim_graph_node *node = object;
    sim_release_task(node->task);
    free(node->after.handles);
    free(node);
}

static struct sim_handles nodes = {"a graph's node", .release = release_node};

static void release_graph(void *object)
{
    struct sim_task_graph *graph = object;
    for (size_t i = 0; i < graph->nodes.count; i++)
        sim_destroy_handle(&nodes, graph->nodes.handles[i]);
    free(graph->nodes.handles);
    free(graph);
}

static struct sim_handles graphs = {"a graph", .release = release_graph};

cudaError_t sim_refuse_null(const char *noun)
{
    if (sim_capture_has_failed) {
        sim_excuse_next_error();
        return sim_fail(cudaErrorInvalidValue);
    }
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_WARNING);
    sim_say(finding, "this call is given a null %s", noun);
    sim_advise(finding, "check what the call that should have made it returned");
    sim_print_findings();
    sim_excuse_next_error();
    return sim_fail(cudaErrorInvalidValue);
}

struct sim_task_graph *sim_graph_of(cudaGraph_t handle)
{
    if (!handle)
        sim_refuse_null("graph");
    return sim_object_of(&graphs, handle);
}

struct sim_graph_node *sim_graph_node_of(cudaGraphNode_t handle)
{
    return sim_object_of(&nodes, handle);
}

/* ---- Lists of nodes ---- */

bool sim_has_node(const struct sim_nodes *list, cudaGraphNode_t handle)
{
    for (size_t i = list->count; i-- > 0;)
        if (list->handles[i] == handle)
            return true;
    return false;
}

void sim_include_nodes(struct sim_nodes *list, const cudaGraphNode_t *more, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!sim_has_node(list, more[i]))
            WW_PUSH(list->handles, list->count, list->capacity, more[i]);
}

static void remove_node(struct sim_nodes *list, cudaGraphNode_t handle)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->handles[i] != handle)
            list->handles[kept++] = list->handles[i];
    list->count = kept;
}

static bool is_in(const struct sim_task_graph *graph, cudaGraphNode_t handle)
{
    const struct sim_graph_node *node = sim_graph_node_of(handle);
    return node && node->graph == graph;
}

/* ---- Making and changing ---- */

cudaError_t cudaGraphCreate(cudaGraph_t *handle, unsigned flags)
{
    SIM_HOST_CALL;
    if (!handle || flags)
        return sim_fail(cudaErrorInvalidValue);
    struct sim_task_graph *graph = ww_new(1, sizeof *graph);
    *handle = graph->handle = sim_new_handle(&graphs, graph);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    SIM_HOST_CALL;
    return sim_graph_of(graph) && sim_destroy_handle(&graphs, graph)
               ? cudaSuccess
               : sim_fail(cudaErrorInvalidValue);
}

cudaError_t sim_add_node(cudaGraphNode_t *handle, cudaGraph_t graph_handle,
                         const cudaGraphNode_t *after, size_t count, struct sim_task *task)
{
    struct sim_task_graph *graph = sim_graph_of(graph_handle);
    struct sim_nodes earlier = {0};
    for (size_t i = 0; graph && after && i < count && is_in(graph, after[i]); i++)
        sim_include_nodes(&earlier, &after[i], 1);
    if (!handle || !graph || earlier.count != count) {
        free(earlier.handles);
        return sim_fail(cudaErrorInvalidValue);
    }
    struct sim_graph_node *node = ww_new(1, sizeof *node);
    *node = (struct sim_graph_node){sim_new_handle(&nodes, node), graph, task, .after = earlier};
    task->users++;
    *handle =
        WW_PUSH(graph->nodes.handles, graph->nodes.count, graph->nodes.capacity, node->handle);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t handle)
{
    SIM_HOST_CALL;
    const struct sim_graph_node *node = sim_graph_node_of(handle);
    if (!node)
        return sim_fail(cudaErrorInvalidValue);
    struct sim_nodes *all = &node->graph->nodes;
    remove_node(all, handle);
    for (size_t i = 0; i < all->count; i++)
        remove_node(&sim_graph_node_of(all->handles[i])->after, handle);
    sim_destroy_handle(&nodes, handle);
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t handle)
{
    SIM_HOST_CALL;
    const struct sim_task_graph *graph = sim_graph_of(handle);
    if (!graph || cudaGraphCreate(clone, 0) != cudaSuccess)
        return sim_fail(cudaErrorInvalidValue);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        struct sim_graph_node *node = sim_graph_node_of(graph->nodes.handles[i]);
        node->position = i;
        sim_add_node(&(cudaGraphNode_t){0}, *clone, NULL, 0, node->task);
    }
    const cudaGraphNode_t *copies = sim_graph_of(*clone)->nodes.handles;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct sim_nodes *after = &sim_graph_node_of(graph->nodes.handles[i])->after;
        for (size_t j = 0; j < after->count; j++)
            sim_include_nodes(&sim_graph_node_of(copies[i])->after,
                              &copies[sim_graph_node_of(after->handles[j])->position], 1);
    }
    return cudaSuccess;
}

static cudaError_t change_edges(cudaGraph_t handle, const cudaGraphNode_t *from,
                                const cudaGraphNode_t *to, size_t count, bool adds)
{
    SIM_HOST_CALL;
    const struct sim_task_graph *graph = sim_graph_of(handle);
    for (size_t i = 0; i < count; i++) {
        if (!graph || !from || !to || from[i] == to[i] || !is_in(graph, from[i]) ||
            !is_in(graph, to[i]) || sim_has_node(&sim_graph_node_of(to[i])->after, from[i]) == adds)
            return sim_fail(cudaErrorInvalidValue);
        if (adds)
            sim_include_nodes(&sim_graph_node_of(to[i])->after, &from[i], 1);
        else
            remove_node(&sim_graph_node_of(to[i])->after, from[i]);
    }
    return graph ? cudaSuccess : sim_fail(cudaErrorInvalidValue);
}

/* An edge's data can only let a kernel start sooner, which it need not do. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

SIM_DEFINE_CALL(cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                         const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                         size_t count),
                change_edges(graph, from, to, count, true))
SIM_DEFINE_CALL(cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                            const cudaGraphNode_t *to,
                                            const cudaGraphEdgeData *edges, size_t count),
                change_edges(graph, from, to, count, false))
