#include "cuda/libraries/graphs/instance.h"
#include "checks/calls/misuse.h"
#include "checks/memory/history.h"
#include "cuda/handles.h"
#include "cuda/points.h"
#include "report/findings.h"

/** A chain of steps shares a stream. The first chain takes the one that the graph is launched in,
 *  and each other has a branch of its own. */
struct step {
    cudaGraphNode_t node;
    struct sim_task *task;
    size_t *after, after_count;
    size_t chain;
    bool is_continued, is_awaited, is_off;
    struct sim_point end; /**< If a step of another chain waits for it. */
};

struct instance {
    struct step *steps;
    size_t count;
    cudaStream_t *chains;
    size_t chain_count;
    bool frees_on_launch;
    struct sim_point end; /**< Of its latest launch, which the next one follows. */
};

static void release_instance(void *object)
{
    struct instance *instance = object;
    for (size_t i = 0; i < instance->count; i++) {
        sim_release_task(instance->steps[i].task);
        sim_clear_mark(&instance->steps[i].end.mark);
        free(instance->steps[i].after);
    }
    for (size_t chain = 1; instance->chains && chain < instance->chain_count; chain++)
        sim_end_branch(instance->chains[chain]);
    sim_clear_mark(&instance->end.mark);
    free(instance->steps);
    free(instance->chains);
    free(instance);
}

static struct sim_handles instances = {"an instantiated graph", .release = release_instance};

static struct instance *instance_of(cudaGraphExec_t handle)
{
    if (!handle)
        sim_refuse_null("instantiated graph");
    return sim_object_of(&instances, handle);
}

/* ---- Putting the nodes in order ---- */

static const size_t unplaced = SIZE_MAX;

static bool is_ready(const struct sim_graph_node *node)
{
    for (size_t i = 0; i < node->after.count; i++)
        if (sim_graph_node_of(node->after.handles[i])->position == unplaced)
            return false;
    return node->position == unplaced;
}

static void place(struct instance *instance, struct sim_graph_node *node)
{
    struct step *step = &instance->steps[node->position = instance->count++];
    *step = (struct step){node->handle, node->task, ww_new(node->after.count + 1, sizeof(size_t)),
                          node->after.count, .chain = unplaced};
    node->task->users++;
    for (size_t i = 0; i < node->after.count; i++) {
        step->after[i] = sim_graph_node_of(node->after.handles[i])->position;
        struct step *earlier = &instance->steps[step->after[i]];
        const bool continues = step->chain == unplaced && !earlier->is_continued;
        step->chain = continues ? earlier->chain : step->chain;
        *(continues ? &earlier->is_continued : &earlier->is_awaited) = true;
    }
    if (step->chain == unplaced)
        step->chain = instance->chain_count++;
}

static void report_circle(const struct sim_task_graph *graph)
{
    const struct sim_graph_node *node = NULL;
    for (size_t i = 0; !node || node->position != unplaced; i++)
        node = sim_graph_node_of(graph->nodes.handles[i]);
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_ERROR);
    sim_say(finding, "the graph's dependencies go round in a circle, so %s can never start",
            node->task->name);
    sim_note(finding, &node->task->place, "that node is added here");
    sim_advise(finding, "an edge goes from the node that runs first to the one that waits for it");
    sim_print_findings();
}

/** Null after it has said why. */
static struct instance *instantiate(cudaGraph_t handle)
{
    const struct sim_task_graph *graph = sim_graph_of(handle);
    if (!graph)
        return NULL;
    const struct sim_nodes *nodes = &graph->nodes;
    struct instance *instance = ww_new(1, sizeof *instance);
    instance->steps = ww_new(nodes->count + 1, sizeof *instance->steps);
    for (size_t i = 0; i < nodes->count; i++)
        sim_graph_node_of(nodes->handles[i])->position = unplaced;
    for (size_t placed = unplaced; placed != instance->count;) {
        placed = instance->count;
        for (size_t i = 0; i < nodes->count; i++)
            if (is_ready(sim_graph_node_of(nodes->handles[i])))
                place(instance, sim_graph_node_of(nodes->handles[i]));
    }
    if (instance->count == nodes->count)
        return instance;
    report_circle(graph);
    sim_capture_has_failed = true;
    release_instance(instance);
    return NULL;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *handle, cudaGraph_t graph,
                                          unsigned long long flags)
{
    SIM_HOST_CALL;
    if (!handle || flags >= 2 * cudaGraphInstantiateFlagUseNodePriority)
        return sim_fail(cudaErrorInvalidValue);
    struct instance *instance = instantiate(graph);
    *handle = instance ? sim_new_handle(&instances, instance) : NULL;
    if (!instance)
        return sim_fail(cudaErrorInvalidValue);
    instance->frees_on_launch = flags & cudaGraphInstantiateFlagAutoFreeOnLaunch;
    sim_time_instantiation(instance->count);
    return sim_device_status();
}

SIM_DEFINE_CALL(cudaGraphInstantiate(cudaGraphExec_t *instance, cudaGraph_t graph,
                                     unsigned long long flags),
                cudaGraphInstantiateWithFlags(instance, graph, flags))

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t instance)
{
    SIM_HOST_CALL;
    return instance_of(instance) && sim_destroy_handle(&instances, instance)
               ? cudaSuccess
               : sim_fail(cudaErrorInvalidValue);
}

/* ---- Launching ---- */

static void run_step(const struct instance *instance, struct step *step)
{
    cudaStream_t stream = instance->chains[step->chain];
    for (size_t i = 0; i < step->after_count; i++)
        sim_follow_point(stream, &instance->steps[step->after[i]].end);
    if (!step->is_off && step->task->run)
        sim_run_task(step->task, stream);
    if (step->is_awaited)
        sim_set_point(&step->end, stream);
}

static void run_steps(struct instance *instance, cudaStream_t stream)
{
    if (!instance->chains)
        instance->chains = ww_new(instance->chain_count + 1, sizeof(cudaStream_t));
    instance->chains[0] = stream;
    sim_follow_point(stream, &instance->end);
    for (size_t chain = 1; chain < instance->chain_count; chain++) {
        if (!instance->chains[chain])
            instance->chains[chain] = sim_new_branch();
        sim_follow_stream(instance->chains[chain], stream);
    }
    for (size_t i = 0; i < instance->count; i++)
        run_step(instance, &instance->steps[i]);
    for (size_t chain = 1; chain < instance->chain_count; chain++)
        sim_follow_stream(stream, instance->chains[chain]);
    sim_set_point(&instance->end, stream);
}

/** Whether memory that its last launch allocated is still there, which it then reports. */
static bool has_live_memory(const struct instance *instance)
{
    for (const struct step *step = instance->steps; step < instance->steps + instance->count;
         step++) {
        const struct sim_region *region = step->task->type == cudaGraphNodeTypeMemAlloc
                                              ? sim_region_at(step->task->memory[0])
                                              : NULL;
        if (!region || region->freed || !sim_history_of(region)->allocation)
            continue;
        struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_ERROR);
        sim_say(finding, "the graph is launched again, but what it allocated has not been freed");
        sim_note(finding, &step->task->place, "it allocates here");
        sim_advise(finding, "capture a cudaFreeAsync too, free it between launches, or instantiate "
                            "with cudaGraphInstantiateFlagAutoFreeOnLaunch");
        sim_print_findings();
        return true;
    }
    return false;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t handle, cudaStream_t stream)
{
    SIM_HOST_CALL;
    struct instance *instance = instance_of(handle);
    if (!instance || (!instance->frees_on_launch && has_live_memory(instance)))
        return sim_fail(cudaErrorInvalidValue);
    SIM_RETURN_IF_FORBIDDEN(__func__, SIM_CANNOT_BE_CAPTURED, stream);
    if (sim_sticky_error)
        return sim_device_status();
    sim_time_graph_launch(sim_timeline_of(stream));
    const struct sim_place place = sim_host_place();
    const cudaError_t earlier = sim_last_error(false);
    sim_issuer = (struct sim_issuer){SIM_GRAPH_ISSUES, sim_last_serial() + 1, &place};
    run_steps(instance, stream);
    sim_issuer = (struct sim_issuer){0};
    sim_last_error(true); // As for a kernel, a fault shows in a later call.
    sim_fail(earlier);
    return cudaSuccess;
}

SIM_PER_THREAD(cudaGraphLaunch, (cudaGraphExec_t instance, cudaStream_t stream), (instance, stream))

cudaError_t cudaGraphUpload(cudaGraphExec_t instance, cudaStream_t stream)
{
    SIM_HOST_CALL;
    (void)stream;
    return instance_of(instance) ? sim_device_status() : sim_fail(cudaErrorInvalidValue);
}

struct nested {
    struct sim_task task;
    struct instance *instance;
};

static cudaError_t run_nested(const struct sim_task *task, cudaStream_t stream)
{
    run_steps(((const struct nested *)task)->instance, stream);
    return cudaSuccess;
}

static void release_nested(struct sim_task *task)
{
    release_instance(((struct nested *)task)->instance);
}

struct sim_task *sim_graph_task(cudaGraph_t graph)
{
    struct instance *instance = instantiate(graph);
    return instance ? SIM_NEW_TASK(struct nested,
                                   {"a child graph", cudaGraphNodeTypeGraph, run_nested,
                                    .release = release_nested},
                                   instance)
                    : NULL;
}

/* ---- Changing one ---- */

static struct step *step_for(cudaGraphExec_t handle, cudaGraphNode_t node)
{
    const struct instance *instance = instance_of(handle);
    for (size_t i = 0; instance && i < instance->count; i++)
        if (instance->steps[i].node == node)
            return &instance->steps[i];
    return NULL;
}

static void replace_task(struct step *step, struct sim_task *task)
{
    task->users++;
    sim_release_task(step->task);
    step->task = task;
}

cudaError_t sim_change_instance(cudaGraphExec_t instance, cudaGraphNode_t node,
                                struct sim_task *task)
{
    struct step *step = step_for(instance, node);
    if (!step || step->task->type != task->type)
        return sim_fail(cudaErrorInvalidValue);
    replace_task(step, task);
    return cudaSuccess;
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t instance, cudaGraphNode_t node, unsigned on)
{
    SIM_HOST_CALL;
    struct step *step = step_for(instance, node);
    if (!step || step->task->type > cudaGraphNodeTypeMemset)
        return sim_fail(cudaErrorInvalidValue);
    step->is_off = !on;
    return cudaSuccess;
}

static cudaGraphExecUpdateResultInfo compare(const struct instance *old, const struct instance *new)
{
    if (old->count != new->count)
        return (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateErrorTopologyChanged};
    for (size_t i = 0; i < old->count; i++) {
        const struct step *a = &old->steps[i], *b = &new->steps[i];
        if (a->after_count != b->after_count ||
            memcmp(a->after, b->after, a->after_count * sizeof *a->after) != 0)
            return (cudaGraphExecUpdateResultInfo){cudaGraphExecUpdateErrorTopologyChanged,
                                                   .errorNode = b->node};
        if (a->task->type != b->task->type)
            return (cudaGraphExecUpdateResultInfo){cudaGraphExecUpdateErrorNodeTypeChanged,
                                                   .errorNode = b->node};
    }
    return (cudaGraphExecUpdateResultInfo){0};
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t handle, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome)
{
    SIM_HOST_CALL;
    // Programs try an update before they have an instance, and instantiate if it fails.
    struct instance *old = handle && outcome ? instance_of(handle) : NULL;
    struct instance *new = old ? instantiate(graph) : NULL;
    if (outcome)
        *outcome = new ? compare(old, new)
                       : (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateError};
    if (outcome && outcome->result) // The program reads that, and not the status.
        sim_excuse_next_error();
    if (!new)
        return sim_fail(cudaErrorInvalidValue);
    for (size_t i = 0; !outcome->result && i < old->count; i++)
        replace_task(&old->steps[i], new->steps[i].task);
    release_instance(new);
    return sim_fail(outcome->result ? cudaErrorGraphExecUpdateFailure : cudaSuccess);
}
