/** @file
 *  Events: marks in a stream, which the host and other streams can wait for. */
#include "checks/calls/timers.h"
#include "core/fatal.h"
#include "cuda/calls.h"
#include "cuda/child_queue.h"
#include "cuda/handles.h"

struct event {
    bool keeps_time;
    struct sim_event_time time;
    struct sim_mark mark;
    struct sim_work *running_kernel; /**< When it was recorded. */
};

static void release(void *object)
{
    struct event *event = object;
    sim_clear_mark(&event->mark);
    sim_release_work(event->running_kernel);
    free(event);
}

static struct sim_handles events = {"an event", .release = release};

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *handle, unsigned flags)
{
    SIM_HOST_CALL;
    const bool keeps_time = !(flags & cudaEventDisableTiming);
    if (!handle || flags >= 2 * cudaEventInterprocess ||
        (keeps_time && (flags & cudaEventInterprocess)))
        return sim_fail(cudaErrorInvalidValue);
    if (sim_current)
        return SIM_ANSWER(handle, sim_new_device_handle());
    struct event *event = ww_new(1, sizeof *event);
    event->keeps_time = keeps_time;
    *handle = sim_new_handle(&events, event);
    return sim_device_status();
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    SIM_HOST_CALL;
    return sim_current || sim_destroy_handle(&events, event)
               ? sim_device_status()
               : sim_fail(cudaErrorInvalidResourceHandle);
}

void sim_destroy_events(void)
{
    sim_destroy_handles(&events);
}

bool sim_is_recorded(cudaEvent_t handle)
{
    const struct event *event = sim_lookup_get(&events.live, (uintptr_t)handle);
    return event && event->mark.timeline;
}

static void record(struct event *event, struct sim_timeline *timeline)
{
    sim_set_mark(&event->mark, timeline);
    sim_hold_work(&event->running_kernel, sim_running_kernel());
    event->time = sim_time_event(timeline);
}

/** The only flag that these calls have is for a stream that is being captured into a graph. */
static cudaError_t use_in_stream(cudaEvent_t handle, cudaStream_t stream, unsigned flags,
                                 bool waits)
{
    SIM_HOST_CALL;
    struct event *event = sim_current ? NULL : sim_object_of(&events, handle);
    if (flags > cudaEventWaitExternal || (!event && !sim_current))
        return sim_fail(flags > cudaEventWaitExternal ? cudaErrorInvalidValue
                                                      : cudaErrorInvalidResourceHandle);
    SIM_RETURN_IF_DEFERRED(stream, sim_event_task(handle, waits, flags));
    if (flags || !event)
        return sim_fail(cudaErrorIllegalState);
    struct sim_timeline *timeline = sim_timeline_of(stream);
    if (waits) {
        sim_wait_for_mark(timeline, &event->mark);
        sim_time_stream_waits(timeline, event->time.reached);
    } else {
        record(event, timeline);
    }
    return sim_device_status();
}

static cudaError_t run_event_task(const struct sim_task *task, cudaStream_t stream)
{
    return use_in_stream(((const struct sim_event_task *)task)->event, stream, 0,
                         task->type == cudaGraphNodeTypeWaitEvent);
}

struct sim_task *sim_event_task(cudaEvent_t event, bool waits, bool is_external)
{
    return SIM_NEW_TASK(struct sim_event_task,
                        {waits ? "cudaStreamWaitEvent" : "cudaEventRecord",
                         waits ? cudaGraphNodeTypeWaitEvent : cudaGraphNodeTypeEventRecord,
                         .run = run_event_task},
                        event, is_external);
}

SIM_DEFINE_CALL(cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags),
                use_in_stream(event, stream, flags, false))
SIM_DEFINE_CALL(cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags),
                use_in_stream(event, stream, flags, true))

static cudaError_t wait_for(const struct event *event)
{
    sim_wait_for_mark(NULL, &event->mark);
    sim_time_wait_for_event(event->time.reached);
    return sim_after_waiting();
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle)
{
    SIM_HOST_CALL;
    const struct event *event = sim_object_of(&events, handle);
    if (!event)
        return sim_fail(cudaErrorInvalidResourceHandle);
    SIM_RETURN_IF_FORBIDDEN(__func__, SIM_WAITS_FOR_EVENT, handle);
    sim_flush_kernel_output();
    return wait_for(event);
}

cudaError_t cudaEventQuery(cudaEvent_t handle)
{
    SIM_HOST_CALL;
    const struct event *event = sim_object_of(&events, handle);
    if (!event)
        return sim_fail(cudaErrorInvalidResourceHandle);
    SIM_RETURN_IF_FORBIDDEN(__func__, SIM_WAITS_FOR_EVENT, handle);
    sim_note_query();
    return sim_is_ready(sim_unfinished_mark(&event->mark)) ? wait_for(event) : cudaErrorNotReady;
}

static bool has_time(const struct event *event)
{
    return event && event->keeps_time && event->mark.timeline;
}

/** cudaEventElapsedTime is a query too. */
static bool is_ready(const struct event *event)
{
    const uint64_t unfinished = sim_unfinished_mark(&event->mark);
    if (!sim_is_ready(unfinished)) {
        sim_report_early_timer(&event->mark);
        return false;
    }
    if (unfinished)
        wait_for(event);
    return true;
}

cudaError_t sim_time_between(float *milliseconds, cudaEvent_t start_handle, cudaEvent_t end_handle)
{
    SIM_HOST_CALL;
    if (!milliseconds)
        return sim_fail(cudaErrorInvalidValue);
    const struct event *start = sim_object_of(&events, start_handle);
    const struct event *end = sim_object_of(&events, end_handle);
    SIM_RETURN_IF_FORBIDDEN("cudaEventElapsedTime", SIM_WAITS_FOR_EVENT, start_handle);
    SIM_RETURN_IF_FORBIDDEN("cudaEventElapsedTime", SIM_WAITS_FOR_EVENT, end_handle);
    if (!has_time(start) || !has_time(end))
        return sim_fail(cudaErrorInvalidResourceHandle);
    if (!is_ready(end))
        return cudaErrorNotReady;
    // A start in another stream has long been reached, unless work is before it.
    if (start->mark.last_work > end->mark.last_work && !is_ready(start))
        return cudaErrorNotReady;
    sim_check_timed_events(&start->mark, &end->mark, end->running_kernel);
    *milliseconds = sim_elapsed_milliseconds(start->time.told, end->time.told);
    return sim_device_status();
}
