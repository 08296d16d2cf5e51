#include "cuda/children.h"
#include "checks/calls/launches.h"
#include "checks/race/parents.h"
#include "cuda/child_queue.h"
#include "cuda/points.h"

/** Each generation takes some of the host's stack. */
enum { MOST_GENERATIONS = 1024 };

struct family {
    cudaStream_t parent_stream;
    struct sim_point start;
    struct sim_lookup branches, events;
    cudaStream_t *streams;
    size_t stream_count, stream_capacity;
};

static cudaStream_t branch_for(struct family *family, uint64_t number)
{
    cudaStream_t stream = sim_lookup_get(&family->branches, number);
    if (stream)
        return stream;
    stream = sim_new_branch();
    sim_follow_point(stream, &family->start);
    sim_lookup_put(&family->branches, number, stream);
    return WW_PUSH(family->streams, family->stream_count, family->stream_capacity, stream);
}

static void join_branches(struct family *family)
{
    for (size_t i = 0; i < family->stream_count; i++) {
        sim_follow_stream(family->parent_stream, family->streams[i]);
        sim_end_branch(family->streams[i]);
    }
    family->stream_count = 0;
}

static void run_child(struct family *family, const struct sim_child *child)
{
    if (!child->stream)
        join_branches(family);
    cudaStream_t stream = child->stream ? branch_for(family, child->stream) : family->parent_stream;
    const enum cudaGraphNodeType type = child->task->type;
    if (type != cudaGraphNodeTypeEventRecord && type != cudaGraphNodeTypeWaitEvent) {
        sim_descend_by(&child->before);
        sim_run_task(child->task, stream);
        return;
    }
    cudaEvent_t event = ((const struct sim_event_task *)child->task)->event;
    struct sim_point *point = sim_lookup_item(&family->events, (uintptr_t)event, sizeof *point);
    if (type == cudaGraphNodeTypeEventRecord)
        sim_set_point(point, stream);
    else
        sim_follow_point(stream, point);
}

static void free_point(void *point)
{
    sim_clear_mark(&((struct sim_point *)point)->mark);
    free(point);
}

void sim_run_children(cudaStream_t stream)
{
    static unsigned generation;
    size_t count;
    struct sim_child *children = sim_take_children(&count);
    if (!count)
        return;
    const struct sim_issuer outer = sim_issuer;
    sim_issuer = (struct sim_issuer){
        SIM_KERNEL_ISSUES, generation ? outer.family : sim_last_serial(), &children->task->place};
    if (++generation == MOST_GENERATIONS)
        sim_refuse_deep_launch(MOST_GENERATIONS);
    struct family family = {.parent_stream = stream};
    sim_set_point(&family.start, stream);
    sim_begin_generation();
    for (struct sim_child *child = children; child < children + count && !sim_sticky_error; child++)
        run_child(&family, child);
    join_branches(&family);
    sim_end_generation();
    generation--;
    sim_issuer = outer;

    for (struct sim_child *child = children; child < children + count; child++) {
        sim_drop_snapshot(&child->before);
        sim_release_task(child->task);
    }
    sim_clear_mark(&family.start.mark);
    sim_lookup_clear(&family.branches, NULL);
    sim_lookup_clear(&family.events, free_point);
    free(family.streams);
    free(children);
}
