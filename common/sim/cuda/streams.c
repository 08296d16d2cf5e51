/** @file
 *  Streams and events. All work is done in the order of its calls. What a GPU would have left
 *  unordered is followed in checks/race/timeline.h. */
#include "checks/calls/misuse.h"
#include "checks/race/footprints.h"
#include "core/lookup.h"
#include "cuda/calls.h"

struct CUevent_st {
    bool keeps_time;
    sim_time time;
    struct sim_mark mark;
    const struct sim_place *destroyed_at;
};

enum { FIRST_HANDLE = 0x1001, GRAVES = 256 };

/** The streams and events that were destroyed last, to explain a later use. */
static struct grave {
    cudaStream_t stream;
    cudaEvent_t event;
    struct sim_place place;
} graves[GRAVES];

static const struct sim_place *bury(cudaStream_t stream, cudaEvent_t event)
{
    static size_t count;
    struct grave *grave = &graves[count++ % GRAVES];
    free(grave->event);
    *grave = (struct grave){stream, event, sim_host_place()};
    return &grave->place;
}

static void report_dead_stream(cudaStream_t stream)
{
    const struct grave *grave = graves;
    while (grave < graves + GRAVES && grave->stream != stream)
        grave++;
    sim_report_dead_handle("a stream", grave < graves + GRAVES ? &grave->place : NULL);
}

static bool is_dead(cudaEvent_t event)
{
    if (event && event->destroyed_at)
        sim_report_dead_handle("an event", event->destroyed_at);
    return !event || event->destroyed_at;
}

/** Each live stream's timeline, by its handle. A handle is a number that is never used again. */
static struct sim_lookup timelines;

static struct sim_timeline *add_stream(uintptr_t handle, bool is_blocking)
{
    struct sim_timeline *timeline = sim_new_timeline(is_blocking);
    sim_time_new_stream(timeline, is_blocking);
    sim_lookup_put(&timelines, handle, timeline);
    return timeline;
}

struct sim_timeline *sim_timeline_of(cudaStream_t stream)
{
    // If the files disagree, the legacy stream orders more, and so cannot give a false finding.
    if (!stream && &simcc_per_thread_default && !&simcc_legacy_default)
        stream = cudaStreamPerThread;
    struct sim_timeline *timeline = sim_lookup_get(&timelines, (uintptr_t)stream);
    if (!timeline && stream == cudaStreamPerThread)
        timeline = add_stream((uintptr_t)stream, true);
    if (!timeline && stream && stream != cudaStreamLegacy)
        report_dead_stream(stream);
    return timeline ? timeline : sim_default_timeline();
}

void sim_begin_call(cudaStream_t stream, const char *name)
{
    const struct sim_place place = sim_host_place();
    sim_begin_work(sim_timeline_of(stream), ww_phrase("%s", name), &place);
}

cudaError_t sim_after_waiting(void)
{
    sim_flush_kernel_output();
    sim_drop_finished_footprints();
    return sim_device_status();
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    SIM_HOST_CALL;
    static uintptr_t last_handle = FIRST_HANDLE - 1;
    if (!stream || flags > cudaStreamNonBlocking)
        return sim_fail(cudaErrorInvalidValue);
    *stream = (cudaStream_t)++last_handle;
    add_stream(last_handle, flags != cudaStreamNonBlocking);
    return sim_device_status();
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    SIM_HOST_CALL;
    struct sim_timeline *timeline = sim_lookup_get(&timelines, (uintptr_t)stream);
    if (!timeline && (uintptr_t)stream >= FIRST_HANDLE)
        report_dead_stream(stream);
    if (!timeline || stream == cudaStreamPerThread)
        return sim_fail(cudaErrorInvalidResourceHandle);
    bury(stream, NULL);
    sim_end_timeline(timeline);
    sim_lookup_remove(&timelines, (uintptr_t)stream);
    return sim_device_status();
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    SIM_HOST_CALL;
    sim_host_waits_for(sim_timeline_of(stream));
    sim_time_wait_for_stream(sim_timeline_of(stream));
    return sim_after_waiting();
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    SIM_HOST_CALL;
    (void)flags;
    if (is_dead(event))
        return sim_fail(cudaErrorInvalidResourceHandle);
    sim_wait_for_mark(sim_timeline_of(stream), &event->mark);
    sim_time_stream_waits(sim_timeline_of(stream), event->time);
    return sim_device_status();
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags)
{
    SIM_HOST_CALL;
    if (!callback || flags != 0)
        return sim_fail(cudaErrorInvalidValue);
    sim_run_host_in(sim_timeline_of(stream));
    callback(stream, sim_after_waiting(), data);
    sim_run_host_in(NULL);
    return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    SIM_HOST_CALL;
    if (!function)
        return sim_fail(cudaErrorInvalidValue);
    const cudaError_t status = sim_after_waiting();
    sim_run_host_in(sim_timeline_of(stream));
    if (status == cudaSuccess)
        function(data);
    sim_run_host_in(NULL);
    return status;
}

/* ---- Events ---- */

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    SIM_HOST_CALL;
    if (!event)
        return sim_fail(cudaErrorInvalidValue);
    *event = ww_new(1, sizeof **event);
    (*event)->keeps_time = !(flags & cudaEventDisableTiming);
    return sim_device_status();
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    SIM_HOST_CALL;
    if (is_dead(event))
        return sim_fail(cudaErrorInvalidResourceHandle);
    sim_clear_mark(&event->mark);
    event->destroyed_at = bury(NULL, event);
    return sim_device_status();
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    SIM_HOST_CALL;
    if (is_dead(event))
        return sim_fail(cudaErrorInvalidResourceHandle);
    sim_set_mark(&event->mark, sim_timeline_of(stream));
    event->time = sim_time_event(sim_timeline_of(stream));
    return sim_device_status();
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    SIM_HOST_CALL;
    if (is_dead(event))
        return sim_fail(cudaErrorInvalidResourceHandle);
    sim_wait_for_mark(NULL, &event->mark);
    sim_time_wait_for_event(event->time);
    return sim_after_waiting();
}

static bool has_time(cudaEvent_t event)
{
    return !is_dead(event) && event->keeps_time && event->mark.timeline;
}

cudaError_t sim_time_between(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    SIM_HOST_CALL;
    if (!milliseconds)
        return sim_fail(cudaErrorInvalidValue);
    if (!has_time(start) || !has_time(end))
        return sim_fail(cudaErrorInvalidResourceHandle);
    *milliseconds = sim_elapsed_milliseconds(start->time, end->time);
    return sim_device_status();
}
