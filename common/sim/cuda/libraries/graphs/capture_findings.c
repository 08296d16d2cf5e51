#include "core/memory/regions.h"
#include "cuda/libraries/graphs/capture.h"
#include "report/findings.h"

struct explanation {
    const char *problem, *advice;
};

static struct explanation explain_demand(enum sim_demand demand)
{
    if (demand == SIM_ALLOCATES)
        return (struct explanation){"allocates or frees memory",
                                    "do that before or after the capture, or use cudaMallocAsync "
                                    "and cudaFreeAsync in the captured stream"};
    if (demand == SIM_CANNOT_BE_CAPTURED)
        return (struct explanation){"cannot be a graph's node",
                                    "call it after cudaStreamEndCapture. For host code use "
                                    "cudaLaunchHostFunc, and for a graph a child graph node"};
    return (struct explanation){"waits for the GPU, or asks how far it is",
                                "captured work does not run until the graph is launched: wait "
                                "after cudaGraphLaunch"};
}

static struct explanation explain(cudaError_t status, enum sim_demand demand)
{
    switch (status) {
    case cudaErrorStreamCaptureImplicit:
        return (struct explanation){"uses the default stream, which waits for the captured one",
                                    "give it the captured stream: use the Async form of a copy or "
                                    "a fill, <<<blocks, threads, 0, stream>>>, or cublasSetStream"};
    case cudaErrorStreamCaptureIsolation:
        return (struct explanation){"waits for an event from outside the capture",
                                    "wait for it before the capture begins, or record it in a "
                                    "captured stream"};
    case cudaErrorStreamCaptureMerge:
        return (struct explanation){"waits for an event of another capture",
                                    "begin a capture in one stream only: the others join it when "
                                    "they wait for one of its events"};
    case cudaErrorStreamCaptureUnmatched:
        return (struct explanation){"is given a stream that has only joined the capture",
                                    "end it in the stream in which it began"};
    case cudaErrorStreamCaptureWrongThread:
        return (struct explanation){"is called by another thread than began the capture",
                                    "end it in that thread, or use cudaStreamCaptureModeRelaxed"};
    default:
        return explain_demand(demand);
    }
}

void sim_report_broken_capture(const struct sim_capture *capture, const char *call,
                               cudaError_t status, enum sim_demand demand)
{
    const struct explanation why = explain(status, demand);
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_ERROR);
    sim_say(finding, "%s breaks a stream capture, since it %s", call, why.problem);
    sim_note(finding, &capture->place, "the capture begins here, and will give no graph");
    sim_advise(finding, "%s", why.advice);
    sim_print_findings();
}

void sim_report_unjoined(const struct sim_task *last)
{
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_ERROR);
    sim_say(finding, "the capture ends with no graph, since its stream has not waited for %s",
            last->name);
    sim_note(finding, &last->place, "that is captured here, in another stream");
    sim_advise(finding, "join each stream before the end: cudaEventRecord(event, that stream), "
                        "then cudaStreamWaitEvent(this stream, event)");
    sim_print_findings();
}

static bool share_memory(const struct sim_task *one, const struct sim_task *other)
{
    for (int i = 0; i < SIM_TASK_POINTERS; i++) {
        const struct sim_region *region = sim_region_at(one->memory[i]);
        for (int j = 0; region && j < SIM_TASK_POINTERS; j++)
            if (sim_region_holds(region, other->memory[j], 1))
                return true;
    }
    return false;
}

/** Work in a named stream may be meant to run at once, unless it has to do with the graph's. */
static bool is_left_out(const struct sim_escape *escape, const struct sim_nodes *nodes)
{
    bool is_related = escape->in_default_stream || !nodes->count;
    for (size_t i = 0; i < nodes->count && !is_related; i++)
        is_related = share_memory(escape->task, sim_graph_node_of(nodes->handles[i])->task);
    return is_related;
}

void sim_report_escapes(const struct sim_capture *capture)
{
    for (size_t i = 0; i < capture->escape_count; i++) {
        const struct sim_escape *escape = &capture->escapes[i];
        if (!is_left_out(escape, &sim_graph_of(capture->graph)->nodes))
            continue;
        struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_WARNING);
        finding->place = escape->task->place;
        sim_say(finding,
                "%s is in %s, which is not being captured: it runs once, now, and is not "
                "in the graph",
                escape->task->name,
                escape->in_default_stream ? "the default stream" : "another stream");
        sim_note(finding, &capture->place, "the capture begins here");
        sim_advise(finding,
                   "give it the captured stream, or let its stream join the capture by "
                   "waiting for an event; if it is to run once, move it before the capture");
    }
    sim_print_findings();
}

void sim_report_capture_call(const char *problem, const char *advice)
{
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_ERROR);
    sim_say(finding, "%s", problem);
    sim_advise(finding, "%s", advice);
    sim_print_findings();
}
