/** @file
 *  The work that a running kernel asks for. It is done when that kernel's last block has ended. */
#pragma once
#include "checks/race/order.h"
#include "cuda/tasks.h"

struct sim_child {
    struct sim_task *task;
    uint64_t stream; /**< The same for the work of one stream. 0 is the tail's. */
    uint64_t block, number;
    struct sim_snapshot before; /**< What its parent has done that is ordered before it. */
};

cudaError_t sim_queue_child(struct sim_task *task, cudaStream_t stream);

/** Hands over all that is queued, in an order in which it can run. The caller frees the array. */
struct sim_child *sim_take_children(size_t *count);

/** A stream or an event for a kernel's own use, which holds nothing until the children run. */
void *sim_new_device_handle(void);
