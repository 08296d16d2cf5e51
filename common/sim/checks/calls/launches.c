#include "checks/calls/launches.h"
#include "core/host_lock.h"
#include "core/memory/shared.h"
#include "core/status.h"
#include "report/findings.h"

/** Where the GPU thread is that makes the launch, if one does. */
static struct sim_call parents_call;

static int refuse(const char *name, int status, struct ww_phrase problem, const char *advice)
{
    struct sim_finding *finding = sim_current
                                      ? sim_open_finding(SIM_BAD_LAUNCH, SIM_ERROR, parents_call)
                                      : sim_open_host_finding(SIM_BAD_LAUNCH, SIM_ERROR);
    sim_say(finding, "%s does not run: %s", name, problem.text);
    sim_advise(finding, "%s", advice);
    sim_print_findings();
    return sim_fail(sim_current ? cudaErrorInvalidConfiguration : status);
}

int sim_refuse_missing_kernel(const char *name)
{
    SIM_HOST_CALL;
    return refuse(name, cudaErrorInvalidDeviceFunction,
                  ww_phrase("it was not compiled for the device"),
                  "a kernel, and each launch of a template, must be there whether or not "
                  "__CUDA_ARCH__ is defined: keep that test inside functions of the device");
}

static int check_shape(const struct simcc_launch *launch)
{
    const struct simcc_dim grid = launch->grid, block = launch->block;
    const uint64_t threads = sim_volume(block);
    if (!sim_volume(grid) || !threads)
        return refuse(launch->name, cudaErrorInvalidValue,
                      ww_phrase("it has %s blocks of %s threads", sim_shape_name(grid).text,
                                sim_shape_name(block).text),
                      "round up, as in (n + threads - 1) / threads, and skip the launch if n is 0");
    if (threads > SIM_MAX_THREADS || block.z > 64)
        return refuse(launch->name, cudaErrorInvalidValue,
                      ww_phrase("its blocks have %s threads, and a block may have 1024 in all and "
                                "64 in z",
                                sim_shape_name(block).text),
                      "use smaller blocks and more of them; the order is <<<blocks, threads>>>");
    if (grid.x > INT32_MAX || grid.y > 65535 || grid.z > 65535)
        return refuse(launch->name, cudaErrorInvalidValue,
                      ww_phrase("its grid has %s blocks, and may have 2147483647 x 65535 x 65535",
                                sim_shape_name(grid).text),
                      "put the long side in x, and check that no size is negative");
    if (launch->max_threads && threads > launch->max_threads)
        return refuse(launch->name, cudaErrorInvalidValue,
                      ww_phrase("its blocks have %s threads, but its __launch_bounds__ allow %u",
                                sim_shape_name(block).text, launch->max_threads),
                      "use smaller blocks, or raise the kernel's __launch_bounds__");
    return cudaSuccess;
}

/** @p variable is one of those that make up the @p fixed bytes, or null. */
static void say_too_much_shared(struct sim_finding *finding, const struct simcc_variable *variable,
                                size_t fixed)
{
    const size_t dynamic = sim_grid.launch->shared_bytes;
    const size_t fixed_limit = simcc_card()->shared_per_block;
    sim_say(finding,
            "with %s a block needs %zu bytes of shared memory (%zu declared and %zu from the "
            "launch), but may have %zu",
            variable ? variable->name : "its __shared__ variables", fixed + dynamic, fixed, dynamic,
            fixed > fixed_limit ? fixed_limit : sim_grid.shared_limit);
    if (variable)
        sim_note(finding, &sim_grid.place, "the launch is here");
    sim_advise(finding,
               "use less, or %sraise the kernel's limit with cudaFuncSetAttribute and "
               "cudaFuncAttributeMaxDynamicSharedMemorySize",
               fixed > fixed_limit ? "make it extern __shared__ and " : "");
}

static int refuse_static_shared(const struct simcc_launch *launch)
{
    const struct simcc_declaration *largest = sim_largest_shared_declaration(launch->kernel);
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_LAUNCH, SIM_ERROR);
    if (largest)
        finding->place = (struct sim_place){{sim_code_of((const void *)largest->locate)}};
    say_too_much_shared(finding, largest ? &largest->variable : NULL, launch->static_shared_bytes);
    sim_print_findings();
    return sim_fail(cudaErrorInvalidValue);
}

static int refuse_dynamic_shared(const struct simcc_launch *launch, size_t limit)
{
    return refuse(launch->name, cudaErrorInvalidValue,
                  ww_phrase("it asks for %zu bytes of shared memory, and may have %zu",
                            launch->shared_bytes, limit),
                  "use less, or raise the kernel's limit with cudaFuncSetAttribute and "
                  "cudaFuncAttributeMaxDynamicSharedMemorySize");
}

int sim_check_early(const struct simcc_launch *launch, size_t dynamic_limit, struct sim_call call)
{
    parents_call = call;
    const int status = check_shape(launch);
    return status || launch->shared_bytes <= dynamic_limit
               ? status
               : refuse_dynamic_shared(launch, dynamic_limit);
}

void sim_refuse_deep_launch(int depth)
{
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_LAUNCH, SIM_ERROR);
    sim_say(finding, "kernels have launched each other %d deep, which is the simulator's limit",
            depth);
    sim_advise(finding, "check that the recursion ends, and launch a long chain from the host");
    sim_print_findings();
    sim_sticky_error = cudaErrorLaunchMaxDepthExceeded;
}

int sim_check_launch(const struct simcc_launch *launch, size_t dynamic_limit)
{
    const int status = check_shape(launch);
    if (status)
        return status;
    const size_t fixed = launch->static_shared_bytes;
    if (fixed > simcc_card()->shared_per_block ||
        (launch->shared_bytes <= sim_grid.shared_limit &&
         launch->shared_bytes + fixed > sim_grid.shared_limit))
        return refuse_static_shared(launch);
    if (launch->shared_bytes > dynamic_limit)
        return refuse_dynamic_shared(launch, dynamic_limit);
    const unsigned resident = sim_resident_blocks(launch);
    if (launch->cooperative && sim_volume(launch->grid) > resident)
        return refuse(launch->name, cudaErrorCooperativeLaunchTooLarge,
                      ww_phrase("a cooperative launch needs all %s blocks resident, and %u fit",
                                sim_shape_name(launch->grid).text, resident),
                      "size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor times "
                      "the number of SMs");
    return cudaSuccess;
}

static void report_uncooperative(const struct sim_fault *fault)
{
    struct sim_finding *finding = sim_open_finding(SIM_BAD_LAUNCH, SIM_ERROR, fault->call);
    sim_say(finding, "the grid synchronises, but its launch was not cooperative");
    sim_advise(finding, "only cudaLaunchCooperativeKernel keeps all blocks resident; "
                        "use it, or end the kernel here and launch a second one");
}

static void explain(const struct sim_fault *fault)
{
    if (fault->kind == SIM_TOO_MUCH_SHARED)
        say_too_much_shared(sim_open_finding(SIM_BAD_LAUNCH, SIM_ERROR, fault->call),
                            fault->variable, (size_t)fault->amount);
    else if (fault->kind == SIM_UNCOOPERATIVE_GRID)
        report_uncooperative(fault);
}

const struct sim_listener sim_launch_listener = {.fault = explain};
