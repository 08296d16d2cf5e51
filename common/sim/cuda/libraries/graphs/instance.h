/** @file
 *  An instance: a graph's tasks as they were at one time, in an order in which they can run. */
#pragma once
#include "cuda/libraries/graphs/graph.h"

/** Gives @p node this task in the instance alone. */
cudaError_t sim_change_instance(cudaGraphExec_t instance, cudaGraphNode_t node,
                                struct sim_task *task);

/** A task that runs all of @p graph as it now is, or null. */
struct sim_task *sim_graph_task(cudaGraph_t graph);
