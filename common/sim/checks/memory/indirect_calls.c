/** @file
 *  A call through a pointer or a virtual table that leads to the other side's code. Each side has
 *  its own copy of a `__host__ __device__` function, and of a class's virtual table. */
#include "core/host_lock.h"
#include "core/lookup.h"
#include "core/stopping.h"
#include "report/findings.h"
#include "simcc/declarations.h"

static struct sim_lookup functions;
/** Host code calls sim_check_call() only for an address between these two. */
uintptr_t sim_first_device_function = UINTPTR_MAX, sim_last_device_function;

__attribute__((constructor(101))) static void enter_functions(void)
{
    size_t count;
    const struct simcc_function *rows = sim_listed_functions(&count);
    for (const struct simcc_function *row = rows; row < rows + count; row++) {
        const uintptr_t address = (uintptr_t)row->address;
        if (row->is_device_code || !sim_lookup_get(&functions, address))
            sim_lookup_put(&functions, address, (void *)row);
        if (row->is_device_code && address < sim_first_device_function)
            sim_first_device_function = address;
        if (row->is_device_code && address > sim_last_device_function)
            sim_last_device_function = address;
    }
}

static void report_in_kernel(const void *target, struct sim_call call)
{
    const bool is_host_code = sim_is_constant(target);
    struct sim_finding *finding =
        sim_open_finding(is_host_code ? SIM_HOST_POINTER : SIM_CRASH, SIM_ERROR, call);
    sim_accuse(finding, "calls %s, through a virtual method or a function pointer",
               is_host_code ? "host code"
               : target     ? "an address that holds no function"
                            : "a null address");
    sim_advise(finding,
               "build an object that has virtual methods in a kernel, as in `new (place) Type`, "
               "and never copy it from the host; take a function's address in device code, as in "
               "`__device__ Function pointer = name;`");
    sim_stop_grid(cudaErrorIllegalAddress);
}

static void report_on_host(void)
{
    SIM_HOST_CALL;
    struct sim_finding *finding = sim_open_host_finding(SIM_HOST_POINTER, SIM_ERROR);
    sim_say(finding, "host code calls device code, through a virtual method or a function pointer");
    sim_advise(finding, "only kernels can use the virtual methods of an object that a kernel has "
                        "built, or a function's address that was taken in device code: give the "
                        "host an object or a pointer of its own");
    sim_print_findings();
    if (!sim_library_name())
        exit(1); // With a GPU, the program would crash here.
}

/** platform/linux/careful_hooks.c calls this before an indirect call. */
void sim_check_call(const void *target, struct sim_call call)
{
    const struct simcc_function *function = sim_lookup_get(&functions, (uintptr_t)target);
    if (!sim_current && function && function->is_device_code)
        report_on_host();
    else if (sim_current && !function && !sim_is_unchecked())
        report_in_kernel(target, call);
}
