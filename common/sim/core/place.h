/** @file
 *  Where in the program something happened, as addresses. report/source.h turns them into lines. */
#pragma once
#include "core/settings.h"
#include "platform/program.h"

enum { SIM_PLACE_DEPTH = 24 };

/** A call stack, innermost first, ended by 0. It is cheap to take and is resolved only to print.
 *  Of a deeper stack it keeps both ends, since the middle is usually a library's. */
struct sim_place {
    uintptr_t pcs[SIM_PLACE_DEPTH];
};

/** Whether @p address is on a GPU thread's stack, of which @p stack is the low end. */
static inline bool sim_is_on_stack(const char *stack, const void *address)
{
    return (uintptr_t)address - (uintptr_t)stack < sim_settings.stack_bytes;
}

/** Whether all of @p frame is. Optimised code may leave any value where a frame is looked for. */
static inline bool sim_is_frame_on(const char *stack, const struct sim_frame *frame)
{
    return (uintptr_t)frame - (uintptr_t)stack < sim_settings.stack_bytes - sizeof *frame;
}

/** The calls on a GPU thread's @p stack at @p call. The thread must not have returned from that. */
struct sim_place sim_device_place(const char *stack, struct sim_call call);
/** The stack of the host code that is calling the simulator. */
struct sim_place sim_host_place(void);
/** A copy that lasts as long as the program. Equal places share one. */
const struct sim_place *sim_kept_place(struct sim_place place);

/** Who is giving work to the streams. Only the holder of the host's lock changes it. */
extern struct sim_issuer {
    enum { SIM_HOST_ISSUES, SIM_GRAPH_ISSUES, SIM_KERNEL_ISSUES } kind;
    uint64_t family; /**< The same for one launch of a graph, or all of a kernel's descendants. */
    const struct sim_place *place; /**< If set, sim_host_place() gives it outside a kernel. */
} sim_issuer;
