#include "cuda/child_queue.h"
#include "checks/calls/misuse.h"
#include "checks/race/parents.h"
#include "core/status.h"
#include "core/worker_lock.h"

/* The top two bits of a stream's number tell its kind. */
static const uint64_t of_block = 1ULL << 62, created = 2ULL << 62;

static struct {
    struct sim_child *children;
    size_t count, capacity;
    uint64_t handles;
} queue;

void *sim_new_device_handle(void)
{
    const uint64_t number = created + __atomic_add_fetch(&queue.handles, 1, __ATOMIC_RELAXED);
    return (void *)number; // NOLINT(performance-no-int-to-ptr)
}

static uint64_t number_of(cudaStream_t stream)
{
    if (stream == cudaStreamTailLaunch)
        return 0;
    if (stream == cudaStreamFireAndForget)
        return (uintptr_t)sim_new_device_handle();
    return (uintptr_t)stream > created ? (uintptr_t)stream : of_block + sim_current->block->rank;
}

cudaError_t sim_queue_child(struct sim_task *task, cudaStream_t stream)
{
    SIM_ALONE;
    if (task->refusal)
        return task->refusal;
    if ((uintptr_t)stream > (uintptr_t)cudaStreamFireAndForget && (uintptr_t)stream <= created) {
        sim_report_hosts_stream();
        return sim_fail(cudaErrorInvalidResourceHandle);
    }
    struct sim_child child = {task, number_of(stream), sim_current->block->rank,
                              .number = queue.count};
    if (child.stream && !sim_is_unchecked())
        child.before = sim_note_child();
    task->users++;
    WW_PUSH(queue.children, queue.count, queue.capacity, child);
    return cudaSuccess;
}

/** Blocks share no stream but the tail, and cores come to them in any order. */
static int compare_children(const void *first, const void *second)
{
    const struct sim_child *a = first, *b = second;
    if (!a->stream != !b->stream)
        return a->stream ? -1 : 1;
    return (a->block != b->block ? a->block < b->block : a->number < b->number) ? -1 : 1;
}

struct sim_child *sim_take_children(size_t *count)
{
    struct sim_child *children = queue.children;
    if ((*count = queue.count))
        qsort(children, queue.count, sizeof *children, compare_children);
    queue.children = NULL;
    queue.count = queue.capacity = 0;
    return children;
}
