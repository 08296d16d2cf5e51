/** @file
 *  A graph: tasks, and which must follow which. */
#pragma once
#include "cuda/calls.h"
#include "cuda/tasks.h"

struct sim_nodes {
    cudaGraphNode_t *handles;
    size_t count, capacity;
};

struct sim_graph_node {
    cudaGraphNode_t handle;
    struct sim_task_graph *graph;
    struct sim_task *task;
    struct sim_nodes after;
    size_t position; /**< For whoever is going through the graph. */
};

struct sim_task_graph {
    cudaGraph_t handle;
    struct sim_nodes nodes; /**< In the order in which they were added. */
};

/* Each returns null for a handle that names none, and reports it. */
struct sim_task_graph *sim_graph_of(cudaGraph_t handle);
struct sim_graph_node *sim_graph_node_of(cudaGraphNode_t handle);

bool sim_has_node(const struct sim_nodes *nodes, cudaGraphNode_t handle);
/** Adds those of the @p count that are not there yet. */
void sim_include_nodes(struct sim_nodes *nodes, const cudaGraphNode_t *more, size_t count);

/** Gives the node its own hold on @p task. */
cudaError_t sim_add_node(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                         size_t count, struct sim_task *task);

/** Set once a capture has failed, since the null graph that it leaves is then no news. */
extern bool sim_capture_has_failed;

/** For a call that is given no @p noun, such as "graph". Returns its error. */
cudaError_t sim_refuse_null(const char *noun);
