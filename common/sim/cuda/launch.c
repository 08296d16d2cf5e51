/** @file
 *  Launches: from a call of the kernel to each of its threads.
 *
 *  simcc leaves each kernel a function that only calls simcc_start. So whatever the host wants of
 *  a kernel, it leaves a request here and calls it. */
#include "cuda/launch.h"
#include "checks/calls/launches.h"
#include "core/stopping.h"
#include "core/worker_lock.h"
#include "cuda/calls.h"
#include "cuda/kernel_settings.h"
#include "cuda/tasks.h"

#include <stdalign.h>

enum { ARGUMENT_ALIGNMENT = 64 };

struct request {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    void **arguments; /**< From cudaLaunchKernel. Null if the call itself passed them. */
    bool cooperative;
    enum { LAUNCH, QUESTION, TASK } purpose;
    const struct sim_thread *thread; /**< That makes it, or null for the host. */
    struct sim_call call;
    /* The kernel's reply: */
    bool answered;
    cudaError_t status;
    const struct simcc_code *code;
    struct sim_task *task;
};

/** Working out one launch's arguments may make another launch, or let another GPU thread run. */
static _Thread_local struct {
    struct request *items;
    size_t count, capacity;
} requests;

static void push_request(struct request request)
{
    // A launch that was stopped may have left its threads' behind.
    while (!sim_current && requests.count && requests.items[requests.count - 1].thread)
        requests.count--;
    request.thread = sim_current;
    WW_PUSH(requests.items, requests.count, requests.capacity, request);
}

/** The caller's latest, or null. */
static struct request *own_request(void)
{
    for (size_t i = requests.count; i-- > 0;)
        if (requests.items[i].thread == sim_current)
            return &requests.items[i];
    return NULL;
}

static struct request pop_request(void)
{
    struct request *own = own_request();
    const struct request request = *own;
    memmove(own, own + 1, (size_t)(requests.items + --requests.count - own) * sizeof *own);
    if (!requests.count) { // The host's thread may end.
        free(requests.items);
        requests.items = NULL;
        requests.capacity = 0;
    }
    return request;
}

/** Neither a rehearsal nor a trial can take a launch back. */
static void leave_experiments(void)
{
    if (sim_current) {
        sim_end_any_rehearsal();
        sim_end_any_trial();
    }
}

void simcc_configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
{
    leave_experiments();
    push_request((struct request){grid, block, shared_bytes, stream, .call = SIM_CALLER()});
}

void simcc_end_launch(void)
{
    if (!pop_request().answered)
        sim_give_up("a function that is not __global__ was launched with <<<...>>>");
}

/* ---- From the kernel to its threads ---- */

/** A launch's arguments, side by side. */
struct packed {
    const struct simcc_kernel *kernel;
    char *bytes;
    size_t size;
    size_t *offsets;
    void **addresses;
    /** A thread may change an object in place, and the checks see it copy a large value. */
    bool has_objects, has_large_values;
};

static const void *argument_address(const struct simcc_kernel *kernel,
                                    const struct request *request, int i)
{
    const struct simcc_argument *argument = &kernel->arguments[i];
    if (request->arguments)
        return request->arguments[i];
    return argument->passing == SIMCC_REFERENCE ? (const void *)&argument->address
                                                : (const void *)argument->address;
}

static void list_addresses(const struct packed *packed, char *bytes, void **addresses)
{
    for (int i = 0; i < packed->kernel->argument_count; i++) {
        addresses[i] = bytes + packed->offsets[i];
        if (packed->kernel->arguments[i].passing == SIMCC_REFERENCE)
            memcpy(&addresses[i], bytes + packed->offsets[i], sizeof addresses[i]);
    }
}

static struct packed pack(const struct simcc_kernel *kernel, const struct request *request)
{
    const size_t room = (size_t)kernel->argument_count + 1;
    struct packed packed = {kernel, .offsets = ww_new(room, sizeof(size_t)),
                            .addresses = ww_new(room, sizeof(void *))};
    for (int i = 0; i < kernel->argument_count; i++) {
        // A type's alignment divides its size, so the size's lowest bit is enough.
        const size_t bytes = kernel->arguments[i].bytes;
        const size_t alignment = (bytes | ARGUMENT_ALIGNMENT) & -(bytes | ARGUMENT_ALIGNMENT);
        packed.offsets[i] =
            bytes ? (packed.size + alignment - 1) / alignment * alignment : packed.size;
        packed.size = packed.offsets[i] + bytes;
        packed.has_objects |= kernel->arguments[i].passing == SIMCC_OBJECT;
        packed.has_large_values |= bytes > sizeof(void *);
    }
    packed.bytes = ww_needed(aligned_alloc(
        ARGUMENT_ALIGNMENT, (packed.size / ARGUMENT_ALIGNMENT + 1) * ARGUMENT_ALIGNMENT));
    memset(packed.bytes, 0, packed.size);
    for (int i = 0; i < kernel->argument_count; i++) {
        if (kernel->arguments[i].bytes)
            memcpy(packed.bytes + packed.offsets[i], argument_address(kernel, request, i),
                   kernel->arguments[i].bytes);
    }
    list_addresses(&packed, packed.bytes, packed.addresses);
    return packed;
}

static inline void call(const struct simcc_kernel *kernel, void **addresses)
{
    if (sim_is_unchecked())
        kernel->code->call_unchecked(addresses);
    else
        kernel->code->call(addresses);
}

static void run_thread(const void *arguments)
{
    const struct packed *packed = arguments;
    call(packed->kernel, packed->addresses);
}

static void run_thread_on_own_copy(const void *arguments)
{
    const struct packed *packed = arguments;
    if (sim_is_unchecked() && !packed->has_objects) {
        run_thread(arguments);
        return;
    }
    alignas(ARGUMENT_ALIGNMENT) char own_copy[packed->size + 1];
    void *addresses[packed->kernel->argument_count + 1];
    memcpy(own_copy, packed->bytes, packed->size + 1);
    list_addresses(packed, own_copy, addresses);
    call(packed->kernel, addresses);
}

/** Fills @p pointers with the arguments that are pointers, and returns how many there are. */
static int list_pointers(const struct packed *packed, struct simcc_parameter *pointers)
{
    int count = 0;
    for (int i = 0; i < packed->kernel->argument_count; i++) {
        const struct simcc_argument *argument = &packed->kernel->arguments[i];
        if (argument->passing != SIMCC_POINTER)
            continue;
        void *value;
        memcpy(&value, packed->bytes + packed->offsets[i], sizeof value);
        pointers[count++] = (struct simcc_parameter){argument->name,
                                                     value,
                                                     argument->element_bytes,
                                                     argument->element_type,
                                                     argument->element_alignment,
                                                     argument->is_restricted};
    }
    return count;
}

static void free_packed(const struct packed *packed)
{
    free(packed->bytes);
    free(packed->offsets);
    free(packed->addresses);
}

/** It has no parameters yet. */
static struct simcc_launch describe(const struct packed *packed, const struct request *request)
{
    const struct simcc_kernel *kernel = packed->kernel;
    return (struct simcc_launch){
        .grid = {request->grid.x, request->grid.y, request->grid.z},
        .block = {request->block.x, request->block.y, request->block.z},
        .shared_bytes = request->shared_bytes,
        .static_shared_bytes = kernel->code->shared.bytes,
        .cooperative = request->cooperative,
        .name = kernel->name,
        .kernel = kernel->code,
        .max_threads = kernel->code->max_threads,
        .run =
            packed->has_objects || packed->has_large_values ? run_thread_on_own_copy : run_thread,
        .arguments = packed,
        .argument_values = packed->bytes,
        .argument_bytes = packed->size,
        .stream = request->stream,
        .body = kernel->code->body(),
        .arithmetic = kernel->code->arithmetic,
    };
}

static cudaError_t run_grid(const struct packed *packed, struct simcc_launch launch)
{
    struct simcc_parameter pointers[(unsigned)packed->kernel->argument_count + 1UL];
    launch.parameters = pointers;
    launch.parameter_count = list_pointers(packed, pointers);
    return simcc_launch(&launch);
}

/* ---- Launches that are kept for later ---- */

struct launch_task {
    struct sim_task task;
    struct simcc_kernel kernel;
    struct packed packed;
    struct simcc_launch launch;
    struct cudaKernelNodeParams node;
    struct ww_phrase name;
};

static cudaError_t run_task(const struct sim_task *task, cudaStream_t stream)
{
    const struct launch_task *kept = (const struct launch_task *)task;
    struct simcc_launch launch = kept->launch;
    launch.stream = stream;
    return run_grid(&kept->packed, launch);
}

static void release_task(struct sim_task *task)
{
    const struct launch_task *kept = (const struct launch_task *)task;
    free_packed(&kept->packed);
    free((void *)kept->kernel.arguments);
    free(kept->node.kernelParams);
}

static struct sim_task *make_task(const struct simcc_kernel *kernel, const struct request *request)
{
    SIM_ALONE;
    struct launch_task *kept = (struct launch_task *)SIM_NEW_TASK(
        struct launch_task, {NULL, cudaGraphNodeTypeKernel, run_task, .release = release_task},
        .kernel = *kernel, .name = ww_phrase("kernel %.60s", kernel->name));
    const size_t room = (size_t)kernel->argument_count + 1;
    kept->task.name = kept->name.text;
    kept->kernel.arguments = memcpy(ww_new(room, sizeof *kernel->arguments), kernel->arguments,
                                    (room - 1) * sizeof *kernel->arguments);
    kept->packed = pack(&kept->kernel, request);
    kept->launch = describe(&kept->packed, request);
    kept->node = (struct cudaKernelNodeParams){
        (void *)sim_function_holding(kernel->entered_from), request->grid, request->block,
        (unsigned)request->shared_bytes, .kernelParams = ww_new(room, sizeof(void *))};
    for (int i = 0, pointers = 0; i < kernel->argument_count; i++) {
        void *value = kept->node.kernelParams[i] = kept->packed.bytes + kept->packed.offsets[i];
        if (kernel->arguments[i].passing == SIMCC_POINTER && pointers < SIM_TASK_POINTERS)
            memcpy(&kept->task.memory[pointers++], value, sizeof(void *));
    }
    kept->task.refusal =
        sim_check_early(&kept->launch, sim_dynamic_shared_limit(kernel->code), request->call);
    return &kept->task;
}

const struct cudaKernelNodeParams *sim_launch_of(const struct sim_task *task)
{
    return task->run == run_task ? &((const struct launch_task *)task)->node : NULL;
}

static cudaError_t launch(const struct simcc_kernel *kernel, const struct request *request)
{
    SIM_HOST_CALL;
    SIM_RETURN_IF_DEFERRED(request->stream, make_task(kernel, request));
    const struct packed packed = pack(kernel, request);
    const cudaError_t status = run_grid(&packed, describe(&packed, request));
    free_packed(&packed);
    return status;
}

void simcc_start(const struct simcc_kernel *kernel)
{
    leave_experiments();
    if (!own_request() || own_request()->answered)
        sim_give_up(
            "kernel %s was called like a function; launch it as %s<<<blocks, threads>>>(...)",
            kernel->name, kernel->name);
    own_request()->answered = true;
    struct request request = *own_request(); // The list may move while the kernel runs.
    request.code = kernel->code;
    if (!kernel->code->body)
        request.status = sim_refuse_missing_kernel(kernel->name);
    else if (request.purpose == LAUNCH)
        request.status = launch(kernel, &request);
    else if (request.purpose == TASK && (request.arguments || !kernel->argument_count))
        request.task = make_task(kernel, &request);
    *own_request() = request;
}

/* ---- Calls that name a kernel by its address ---- */

/** Calls the kernel with no arguments at all. It takes the addresses of its parameters and never
 *  reads them, because the request brings the real ones or asks for none. */
static struct request send(const void *kernel, struct request request)
{
    push_request(request);
    if (kernel)
        sim_call_without_arguments(kernel);
    request = pop_request();
    if (!request.answered)
        request.status = sim_fail(cudaErrorInvalidDeviceFunction);
    return request;
}

cudaError_t sim_find_code(const struct simcc_code **code, const void *kernel)
{
    const struct request reply = send(kernel, (struct request){.purpose = QUESTION});
    *code = reply.code;
    return reply.status;
}

struct sim_task *sim_kernel_task(const struct cudaKernelNodeParams *node, cudaError_t *status)
{
    const struct request reply =
        send(node->func, (struct request){node->gridDim, node->blockDim, node->sharedMemBytes,
                                          .arguments = node->kernelParams, .purpose = TASK});
    *status = reply.status ? reply.status
              : reply.task ? reply.task->refusal
                           : cudaErrorInvalidValue;
    if (*status)
        sim_release_task(reply.task);
    return *status ? NULL : reply.task;
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream)
{
    const struct request request = {grid, block, shared_bytes, stream, .arguments = arguments};
    return send(kernel, request).status;
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream)
{
    struct request request = {grid, block, shared_bytes, stream, arguments, .cooperative = true};
    return send(kernel, request).status;
}
