/** @file
 *  Launches: from a call of the kernel to each of its threads.
 *
 *  simcc leaves each kernel a function that only calls simcc_start. So whatever the host wants of
 *  a kernel, it leaves a request here and calls it. */
#include "cuda/launch.h"
#include "checks/calls/launches.h"
#include "cuda/calls.h"

#include <stdalign.h>

enum { ARGUMENT_ALIGNMENT = 64, MAX_NESTING = 16 };

struct request {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    void **arguments; /**< From cudaLaunchKernel. Null if the call itself passed them. */
    bool cooperative, question_only;
    /* The kernel's reply: */
    bool answered;
    cudaError_t status;
    const struct simcc_code *code;
};

/** A stack, because working out one launch's arguments may make another launch. */
static _Thread_local struct request requests[MAX_NESTING];
static _Thread_local int request_count;

static void push_request(struct request request)
{
    if (request_count == MAX_NESTING)
        sim_give_up("launches are nested more than %d deep in each other's arguments", MAX_NESTING);
    requests[request_count++] = request;
}

void simcc_configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
{
    push_request((struct request){grid, block, shared_bytes, .stream = stream});
}

void simcc_end_launch(void)
{
    if (!requests[--request_count].answered)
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

static cudaError_t run_grid(const struct simcc_kernel *kernel, const struct request *request)
{
    const struct packed packed = pack(kernel, request);
    struct simcc_parameter pointers[kernel->argument_count + 1];
    const struct simcc_launch launch = {
        .grid = {request->grid.x, request->grid.y, request->grid.z},
        .block = {request->block.x, request->block.y, request->block.z},
        .shared_bytes = request->shared_bytes,
        .static_shared_bytes = kernel->code->shared.bytes,
        .cooperative = request->cooperative,
        .name = kernel->name,
        .kernel = kernel->code,
        .max_threads = kernel->code->max_threads,
        .run = packed.has_objects || packed.has_large_values ? run_thread_on_own_copy : run_thread,
        .arguments = &packed,
        .argument_values = packed.bytes,
        .argument_bytes = packed.size,
        .parameters = pointers,
        .parameter_count = list_pointers(&packed, pointers),
        .stream = request->stream,
        .body = kernel->code->body(),
        .arithmetic = kernel->code->arithmetic,
    };
    const cudaError_t status = simcc_launch(&launch);
    free(packed.bytes);
    free(packed.offsets);
    free(packed.addresses);
    return status;
}

void simcc_start(const struct simcc_kernel *kernel)
{
    if (request_count == 0 || requests[request_count - 1].answered)
        sim_give_up(
            "kernel %s was called like a function; launch it as %s<<<blocks, threads>>>(...)",
            kernel->name, kernel->name);
    struct request *request = &requests[request_count - 1];
    request->answered = true;
    request->code = kernel->code;
    if (!kernel->code->body)
        request->status = sim_refuse_missing_kernel(kernel->name);
    else if (!request->question_only)
        request->status = run_grid(kernel, request);
}

/* ---- Calls that name a kernel by its address ---- */

/** Calls the kernel with no arguments at all. It takes the addresses of its parameters and never
 *  reads them, because the request brings the real ones or asks for none. */
static struct request send(const void *kernel, struct request request)
{
    push_request(request);
    if (kernel)
        ((void (*)(void))kernel)();
    request = requests[--request_count];
    if (!request.answered)
        request.status = sim_fail(cudaErrorInvalidDeviceFunction);
    return request;
}

cudaError_t sim_find_code(const struct simcc_code **code, const void *kernel)
{
    const struct request reply = send(kernel, (struct request){.question_only = true});
    *code = reply.code;
    return reply.status;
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
