/** @file
 *  Streams. All work is done in the order of its calls. What a GPU would have left unordered is
 *  followed in checks/race/timeline.h. */
#include "checks/calls/misuse.h"
#include "checks/calls/timers.h"
#include "checks/race/footprints.h"
#include "cuda/child_queue.h"
#include "cuda/handles.h"
#include "cuda/pools.h"
#include "report/findings.h"

enum { LEAST_PRIORITY = 0, GREATEST_PRIORITY = -5 };

struct stream {
    struct sim_timeline *timeline;
    unsigned flags;
    int priority;
};

_Thread_local bool sim_zero_is_per_thread;

static void release(void *stream)
{
    sim_end_timeline(((struct stream *)stream)->timeline);
    free(stream);
}

static struct sim_handles streams = {"a stream", .release = release};

static struct sim_timeline *new_timeline(bool is_blocking)
{
    struct sim_timeline *timeline = sim_new_timeline(is_blocking);
    sim_time_new_stream(timeline, is_blocking);
    return timeline;
}

static struct stream stream_of(cudaStream_t handle)
{
    static _Thread_local struct sim_timeline *per_thread;
    if (handle == cudaStreamPerThread || (!handle && sim_zero_is_per_thread)) {
        if (!per_thread)
            per_thread = new_timeline(true);
        return (struct stream){.timeline = per_thread};
    }
    const struct stream *stream = sim_object_of(&streams, handle);
    return stream ? *stream : (struct stream){.timeline = sim_default_timeline()};
}

struct sim_timeline *sim_timeline_of(cudaStream_t stream)
{
    sim_check_not_in_callback();
    return stream_of(stream).timeline;
}

void sim_begin_call(cudaStream_t stream, const char *name)
{
    const struct sim_place place = sim_host_place();
    sim_begin_work(sim_timeline_of(stream), ww_phrase("%s", name), &place);
}

/* ---- Making them ---- */

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *handle, unsigned flags, int priority)
{
    SIM_HOST_CALL;
    if (!handle || flags > cudaStreamNonBlocking)
        return sim_fail(cudaErrorInvalidValue);
    if (sim_current)
        return SIM_ANSWER(handle, sim_new_device_handle());
    struct stream *stream = ww_new(1, sizeof *stream);
    *stream = (struct stream){new_timeline(flags != cudaStreamNonBlocking), flags,
                              priority > LEAST_PRIORITY      ? LEAST_PRIORITY
                              : priority < GREATEST_PRIORITY ? GREATEST_PRIORITY
                                                             : priority};
    *handle = sim_new_handle(&streams, stream);
    return sim_device_status();
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = LEAST_PRIORITY;
    if (greatest)
        *greatest = GREATEST_PRIORITY;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    SIM_HOST_CALL;
    return SIM_ANSWER(priority, stream_of(stream).priority);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
{
    SIM_HOST_CALL;
    return SIM_ANSWER(flags, stream_of(stream).flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    SIM_HOST_CALL;
    return sim_current || sim_destroy_handle(&streams, stream)
               ? sim_device_status()
               : sim_fail(cudaErrorInvalidResourceHandle);
}

cudaStream_t sim_new_branch(void)
{
    struct stream *stream = ww_new(1, sizeof *stream);
    *stream = (struct stream){new_timeline(false), .flags = cudaStreamNonBlocking};
    return sim_new_handle(&streams, stream);
}

void sim_end_branch(cudaStream_t branch)
{
    struct stream *stream = sim_lookup_remove(&streams.live, (uintptr_t)branch);
    if (stream)
        release(stream);
}

void sim_destroy_streams(void)
{
    sim_destroy_handles(&streams);
}

/* ---- Waiting ---- */

cudaError_t sim_after_waiting(void)
{
    sim_print_findings(); // One about the host's own read may have waited for an excuse.
    sim_drop_finished_footprints();
    sim_trim_pools();
    if (sim_all_is_finished())
        sim_forget_queries();
    return sim_device_status();
}

cudaError_t sim_wait_for_stream(struct sim_timeline *timeline)
{
    sim_host_waits_for(timeline);
    sim_time_wait_for_stream(timeline);
    return sim_after_waiting();
}

cudaError_t sim_wait_for_device(void)
{
    sim_check_not_in_callback();
    sim_flush_kernel_output();
    sim_host_waits_for_all();
    sim_time_wait_for_all();
    return sim_after_waiting();
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    SIM_HOST_CALL;
    SIM_RETURN_IF_FORBIDDEN(__func__, SIM_WAITS_FOR_STREAM, stream);
    sim_flush_kernel_output();
    return sim_wait_for_stream(sim_timeline_of(stream));
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    SIM_HOST_CALL;
    SIM_RETURN_IF_FORBIDDEN(__func__, SIM_WAITS_FOR_STREAM, stream);
    struct sim_timeline *timeline = sim_timeline_of(stream);
    sim_note_query();
    return sim_is_ready(sim_unfinished_in(timeline)) ? sim_wait_for_stream(timeline)
                                                     : cudaErrorNotReady;
}

/* ---- Host code in a stream ---- */

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags)
{
    SIM_HOST_CALL;
    if (!callback || flags != 0)
        return sim_fail(cudaErrorInvalidValue);
    SIM_RETURN_IF_FORBIDDEN(__func__, SIM_CANNOT_BE_CAPTURED, stream);
    sim_flush_kernel_output();
    sim_run_host_in(sim_timeline_of(stream));
    callback(stream, sim_device_status(), data);
    sim_run_host_in(NULL);
    return cudaSuccess;
}

static cudaError_t call_in_stream(struct cudaHostNodeParams call, cudaStream_t stream)
{
    sim_flush_kernel_output();
    sim_run_host_in(sim_timeline_of(stream));
    const struct sim_place *place = sim_issuer.place;
    sim_issuer.place = NULL; // Its own lines are the ones to name.
    if (!sim_sticky_error)
        call.fn(call.userData);
    sim_issuer.place = place;
    sim_run_host_in(NULL);
    return sim_device_status();
}

static cudaError_t run_host_task(const struct sim_task *task, cudaStream_t stream)
{
    return call_in_stream(((const struct sim_host_task *)task)->call, stream);
}

struct sim_task *sim_host_task(struct cudaHostNodeParams call)
{
    return SIM_NEW_TASK(struct sim_host_task,
                        {"a host function", cudaGraphNodeTypeHost, .run = run_host_task}, call);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    SIM_HOST_CALL;
    if (!function)
        return sim_fail(cudaErrorInvalidValue);
    const struct cudaHostNodeParams call = {function, data};
    SIM_RETURN_IF_DEFERRED(stream, sim_host_task(call));
    return call_in_stream(call, stream);
}
