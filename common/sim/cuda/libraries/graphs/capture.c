#include "cuda/libraries/graphs/capture.h"
#include "checks/calls/misuse.h"
#include "core/lookup.h"
#include "core/memory/regions.h"

/** A captured stream, or an event that was last recorded in one. */
struct member {
    struct sim_capture *capture; /**< Null once that has ended. */
    struct sim_nodes last;       /**< What its next node follows. */
    bool is_blocking;
};

static struct {
    struct sim_capture *captures;
    struct sim_lookup streams, events; /**< By timeline, and by handle. */
    unsigned long long begun;
} all;

static _Thread_local enum cudaStreamCaptureMode own_mode;

#define EACH_MEMBER(member, table)                                                                 \
    for (size_t slot = 0; slot < (table).capacity; slot++)                                         \
        for (struct member * (member) = (table).slots[slot].item; (member); (member) = NULL)

static struct member *captured(cudaStream_t stream)
{
    struct member *member =
        all.captures ? sim_lookup_get(&all.streams, (uintptr_t)sim_timeline_of(stream)) : NULL;
    return member && member->capture ? member : NULL;
}

static struct member *join(cudaStream_t stream, struct sim_capture *capture)
{
    unsigned flags = 0;
    cudaStreamGetFlags(stream, &flags);
    struct member *member =
        sim_lookup_item(&all.streams, (uintptr_t)sim_timeline_of(stream), sizeof *member);
    member->capture = capture;
    member->last.count = 0;
    member->is_blocking = flags != cudaStreamNonBlocking;
    return member;
}

static bool is_legacy(cudaStream_t stream)
{
    return sim_timeline_of(stream) == sim_default_timeline();
}

/* ---- What breaks a capture ---- */

static cudaError_t break_capture(struct sim_capture *capture, const char *call, cudaError_t status,
                                 enum sim_demand demand)
{
    if (capture->is_broken)
        sim_excuse_next_error();
    else
        sim_report_broken_capture(capture, call, status, demand);
    capture->is_broken = sim_capture_has_failed = true;
    return sim_fail(status);
}

static cudaError_t refuse_broken(void)
{
    sim_excuse_next_error();
    return sim_fail(cudaErrorStreamCaptureInvalidated);
}

/** The default stream waits for every blocking one. */
static cudaError_t use_legacy_stream(const char *call)
{
    EACH_MEMBER (member, all.streams)
        if (member->capture && member->is_blocking)
            return break_capture(member->capture, call, cudaErrorStreamCaptureImplicit, 0);
    return cudaSuccess;
}

static bool forbids_unsafe_calls(const struct sim_capture *capture)
{
    if (capture->mode == cudaStreamCaptureModeRelaxed || own_mode == cudaStreamCaptureModeRelaxed)
        return false;
    return capture->thread == &own_mode || (capture->mode == cudaStreamCaptureModeGlobal &&
                                            own_mode == cudaStreamCaptureModeGlobal);
}

static cudaError_t refuse_stale_event(void)
{
    sim_report_capture_call(
        "this event was last recorded in a capture, where it only joins streams: launching the "
        "graph does not record it",
        "record it before or after cudaGraphLaunch, or with cudaEventRecordWithFlags and "
        "cudaEventRecordExternal");
    return sim_fail(cudaErrorInvalidValue);
}

static cudaError_t permit(const char *call, enum sim_demand demand, void *handle)
{
    const bool of_stream = demand == SIM_WAITS_FOR_STREAM || demand == SIM_CANNOT_BE_CAPTURED;
    const struct member *member = of_stream ? captured(handle)
                                  : handle  ? sim_lookup_get(&all.events, (uintptr_t)handle)
                                            : NULL;
    if (member && !member->capture)
        return refuse_stale_event();
    if (member)
        return break_capture(member->capture, call,
                             of_stream ? cudaErrorStreamCaptureUnsupported : cudaErrorCapturedEvent,
                             demand);
    const cudaError_t status =
        all.captures && of_stream && is_legacy(handle) ? use_legacy_stream(call) : cudaSuccess;
    for (struct sim_capture *capture = all.captures; capture && !status; capture = capture->next)
        if (demand == SIM_WAITS_FOR_DEVICE ||
            (demand != SIM_CANNOT_BE_CAPTURED && forbids_unsafe_calls(capture)))
            return break_capture(capture, call, cudaErrorStreamCaptureUnsupported, demand);
    return status;
}

/* ---- Taking tasks ---- */

static cudaError_t add(struct member *stream, struct sim_task *task)
{
    if (task->host_waits)
        return break_capture(stream->capture, task->name, cudaErrorStreamCaptureUnsupported,
                             SIM_WAITS_FOR_STREAM);
    if (task->refusal) { // It has been reported.
        stream->capture->is_broken = sim_capture_has_failed = true;
        return task->refusal;
    }
    const struct sim_region *freed =
        task->type == cudaGraphNodeTypeMemFree ? sim_region_at(task->memory[0]) : NULL;
    if (task->type == cudaGraphNodeTypeMemFree && (!freed || freed->origin != SIM_FROM_GRAPH)) {
        sim_report_capture_call("a graph can free only what a graph has allocated",
                                "free this memory after the capture, or allocate it within");
        return sim_fail(cudaErrorInvalidValue);
    }
    cudaGraphNode_t node;
    const cudaError_t status =
        sim_add_node(&node, stream->capture->graph, stream->last.handles, stream->last.count, task);
    stream->last.count = 0;
    sim_include_nodes(&stream->last, &node, status == cudaSuccess);
    return status;
}

static void free_member(void *member)
{
    if (member)
        free(((struct member *)member)->last.handles);
    free(member);
}

static void record_event(const struct member *stream, cudaEvent_t handle)
{
    struct member *event = sim_lookup_item(&all.events, (uintptr_t)handle, sizeof *event);
    event->capture = stream->capture;
    event->last.count = 0;
    sim_include_nodes(&event->last, stream->last.handles, stream->last.count);
}

static cudaError_t wait_for_event(const char *call, struct member *stream, cudaStream_t handle,
                                  const struct member *event)
{
    if (event && !event->capture)
        return refuse_stale_event();
    if (!event || (stream && stream->capture != event->capture))
        return break_capture(stream->capture, call,
                             event ? cudaErrorStreamCaptureMerge : cudaErrorStreamCaptureIsolation,
                             0);
    if (is_legacy(handle))
        return break_capture(event->capture, call, cudaErrorStreamCaptureImplicit, 0);
    stream = stream ? stream : join(handle, event->capture);
    sim_include_nodes(&stream->last, event->last.handles, event->last.count);
    return cudaSuccess;
}

static bool take_event(struct sim_task *task, struct member *stream, cudaStream_t handle,
                       cudaError_t *status)
{
    const struct sim_event_task *use = (const struct sim_event_task *)task;
    const struct member *event = sim_lookup_get(&all.events, (uintptr_t)use->event);
    const bool waits = task->type == cudaGraphNodeTypeWaitEvent;
    if (!waits && (!stream || use->is_external))
        free_member(sim_lookup_remove(&all.events, (uintptr_t)use->event));
    if (stream && use->is_external)
        *status = add(stream, task);
    else if (waits && (stream || event))
        *status = event || sim_is_recorded(use->event)
                      ? wait_for_event(task->name, stream, handle, event)
                      : cudaSuccess;
    else if (stream)
        record_event(stream, use->event);
    return stream || (waits && event);
}

static void note_escape(struct sim_task *task, bool in_default_stream)
{
    enum { MOST_ESCAPES = 64 };
    for (struct sim_capture *capture = all.captures; capture; capture = capture->next) {
        if (capture->thread != &own_mode || capture->escape_count == MOST_ESCAPES ||
            task->type > cudaGraphNodeTypeHost)
            continue;
        task->users++;
        WW_PUSH(capture->escapes, capture->escape_count, capture->escape_capacity,
                (struct sim_escape){task, in_default_stream});
    }
}

static bool take(struct sim_task *task, cudaStream_t handle, cudaError_t *status)
{
    struct member *stream = captured(handle);
    const bool in_legacy = all.captures && is_legacy(handle);
    *status = stream && stream->capture->is_broken ? refuse_broken()
              : in_legacy                          ? use_legacy_stream(task->name)
                                                   : cudaSuccess;
    if (*status)
        return true;
    if (task->type == cudaGraphNodeTypeEventRecord || task->type == cudaGraphNodeTypeWaitEvent)
        return take_event(task, stream, handle, status);
    if (stream)
        *status = add(stream, task);
    else if (!(*status = task->refusal))
        note_escape(task, in_legacy);
    return stream || *status;
}

/* ---- Beginning and ending ---- */

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
{
    SIM_HOST_CALL;
    static const struct sim_capturer capturer = {take, permit};
    if ((unsigned)mode > cudaStreamCaptureModeRelaxed)
        return sim_fail(cudaErrorInvalidValue);
    if (is_legacy(stream)) {
        sim_report_capture_call(
            "the default stream cannot be captured",
            "make a stream with cudaStreamCreate, and give all the work to that");
        sim_capture_has_failed = true;
        return sim_fail(cudaErrorStreamCaptureUnsupported);
    }
    if (captured(stream)) {
        sim_report_capture_call("this stream is being captured already",
                                "call cudaStreamEndCapture before the next capture begins");
        return sim_fail(cudaErrorIllegalState);
    }
    struct sim_capture *capture = ww_new(1, sizeof *capture);
    *capture = (struct sim_capture){NULL,      ++all.begun,      sim_timeline_of(stream), mode,
                                    &own_mode, sim_host_place(), .next = all.captures};
    cudaGraphCreate(&capture->graph, 0);
    join(stream, all.captures = capture);
    sim_capturer = &capturer;
    return cudaSuccess;
}

/** The latest node that @p origin's next would not come after, or null. */
static const struct sim_graph_node *unjoined_node(const struct member *origin)
{
    const struct sim_nodes *nodes = &sim_graph_of(origin->capture->graph)->nodes;
    for (size_t i = 0; i < nodes->count; i++)
        sim_graph_node_of(nodes->handles[i])->position =
            sim_has_node(&origin->last, nodes->handles[i]);
    for (size_t i = nodes->count; i-- > 0;) {
        const struct sim_graph_node *node = sim_graph_node_of(nodes->handles[i]);
        if (!node->position)
            return node;
        for (size_t j = 0; j < node->after.count; j++)
            sim_graph_node_of(node->after.handles[j])->position = true;
    }
    return NULL;
}

static void end(struct sim_capture *capture)
{
    EACH_MEMBER (member, all.streams)
        member->capture = member->capture == capture ? NULL : member->capture;
    EACH_MEMBER (member, all.events)
        member->capture = member->capture == capture ? NULL : member->capture;
    struct sim_capture **link = &all.captures;
    while (*link != capture)
        link = &(*link)->next;
    *link = capture->next;
    for (size_t i = 0; i < capture->escape_count; i++)
        sim_release_task(capture->escapes[i].task);
    free(capture->escapes);
    free(capture);
}

static cudaError_t refuse_end(void)
{
    if (sim_capture_has_failed)
        sim_excuse_next_error();
    else
        sim_report_capture_call("this stream is not being captured",
                                "call cudaStreamBeginCapture first, with the same stream");
    sim_capture_has_failed = true;
    return sim_fail(cudaErrorIllegalState);
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t *graph)
{
    SIM_HOST_CALL;
    const struct member *stream = captured(handle);
    if (graph)
        *graph = NULL;
    if (!stream)
        return refuse_end();
    struct sim_capture *capture = stream->capture;
    if (capture->origin != sim_timeline_of(handle))
        return break_capture(capture, __func__, cudaErrorStreamCaptureUnmatched, 0);
    const struct sim_graph_node *unjoined = unjoined_node(stream);
    cudaError_t status = capture->is_broken ? refuse_broken() : cudaSuccess;
    if (!status && capture->thread != &own_mode && capture->mode != cudaStreamCaptureModeRelaxed) {
        status = break_capture(capture, __func__, cudaErrorStreamCaptureWrongThread, 0);
    } else if (!status && unjoined) {
        sim_report_unjoined(unjoined->task);
        sim_capture_has_failed = true;
        status = sim_fail(cudaErrorStreamCaptureUnjoined);
    } else if (!status) {
        sim_report_escapes(capture);
    }
    if (graph && !status)
        *graph = capture->graph;
    else
        cudaGraphDestroy(capture->graph);
    end(capture);
    return status;
}

/* ---- Asking about one ---- */

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t handle, enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **last, const cudaGraphEdgeData **edges,
                                     size_t *count)
{
    SIM_HOST_CALL;
    const struct member *stream = captured(handle);
    if (!stream || stream->capture->is_broken)
        return SIM_ANSWER(status, stream ? cudaStreamCaptureStatusInvalidated
                                         : cudaStreamCaptureStatusNone);
    if (id)
        *id = stream->capture->id;
    if (graph)
        *graph = stream->capture->graph;
    if (last)
        *last = stream->last.handles;
    if (edges)
        *edges = NULL;
    if (count)
        *count = stream->last.count;
    return SIM_ANSWER(status, cudaStreamCaptureStatusActive);
}

SIM_DEFINE_CALL(cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status),
                cudaStreamGetCaptureInfo(stream, status, NULL, NULL, NULL, NULL, NULL))

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t handle, cudaGraphNode_t *last,
                                                const cudaGraphEdgeData *edges, size_t count,
                                                unsigned flags)
{
    SIM_HOST_CALL;
    (void)edges;
    struct member *stream = captured(handle);
    if (!stream || (count && !last) || flags > cudaStreamSetCaptureDependencies)
        return sim_fail(stream ? cudaErrorInvalidValue : cudaErrorIllegalState);
    if (flags == cudaStreamSetCaptureDependencies)
        stream->last.count = 0;
    sim_include_nodes(&stream->last, last, count);
    return cudaSuccess;
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode)
{
    if (!mode || (unsigned)*mode > cudaStreamCaptureModeRelaxed)
        return sim_fail(cudaErrorInvalidValue);
    const enum cudaStreamCaptureMode old = own_mode;
    own_mode = *mode;
    *mode = old;
    return cudaSuccess;
}

SIM_PER_THREAD(cudaStreamBeginCapture, (cudaStream_t stream, enum cudaStreamCaptureMode mode),
               (stream, mode))
SIM_PER_THREAD(cudaStreamEndCapture, (cudaStream_t stream, cudaGraph_t *graph), (stream, graph))
SIM_PER_THREAD(cudaStreamIsCapturing, (cudaStream_t stream, enum cudaStreamCaptureStatus *status),
               (stream, status))
