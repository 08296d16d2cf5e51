#include "cuda/tasks.h"
#include "checks/calls/misuse.h"
#include "core/status.h"
#include "core/stopping.h"
#include "cuda/child_queue.h"

const struct sim_capturer *sim_capturer;

struct sim_task *sim_new_task(const struct sim_task *task, size_t bytes)
{
    sim_end_any_rehearsal();
    sim_end_any_trial();
    struct sim_task *kept = memcpy(ww_resize(NULL, 1, bytes), task, bytes);
    kept->users = 1;
    kept->place = sim_host_place();
    return kept;
}

void sim_release_task(struct sim_task *task)
{
    if (!task || --task->users)
        return;
    if (task->release)
        task->release(task);
    free(task);
}

cudaError_t sim_run_task(const struct sim_task *task, cudaStream_t stream)
{
    const struct sim_place *outer = sim_issuer.place;
    sim_issuer.place = &task->place;
    const cudaError_t status = task->run(task, stream);
    sim_issuer.place = outer;
    return status;
}

bool sim_defer(struct sim_task *task, cudaStream_t stream, cudaError_t *status)
{
    if (sim_current)
        *status = sim_queue_child(task, stream);
    const bool is_taken = sim_current || sim_capturer->take(task, stream, status);
    sim_release_task(task);
    return is_taken;
}

cudaError_t sim_permit(const char *call, enum sim_demand demand, void *handle)
{
    if (sim_current) {
        sim_report_wait_in_kernel(call);
        return sim_fail(cudaErrorNotSupported);
    }
    return sim_may_defer() ? sim_capturer->permit(call, demand, handle) : cudaSuccess;
}
