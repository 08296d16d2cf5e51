/** @file
 *  The library calls that mean something else in a kernel. simcc sends a .cu file's calls here,
 *  and those made by host code are passed on. */
#include "checks/calls/misuse.h"
#include "core/stopping.h"
#include "core/threads/convergence.h"
#include "core/worker_lock.h"
#include "cuda/calls.h"
#include "report/findings.h"

#include <stdarg.h>

/* ---- printf. As on a GPU, the text appears when the host next waits for the device. ---- */

/** Past this much, text is printed early. A GPU would lose it. */
enum { OUTPUT_LIMIT = 1 << 20 };

static struct {
    struct ww_page page;
    /* The printf that began this text: */
    const char *kernel;
    struct sim_place launch, call;
} output;

void sim_flush_kernel_output(void)
{
    if (!output.page.stream)
        return;
    char *text = ww_close_page(&output.page);
    output.page.stream = NULL;
    fwrite(text, 1, output.page.bytes, stdout);
    fflush(stdout);
    free(text);
}

/** The text is shown all the same, since it may explain why the program ended. */
static void flush_at_exit(void)
{
    const bool is_lost = output.page.stream && !sim_sticky_error && !sim_grid.launch;
    sim_flush_kernel_output();
    if (is_lost)
        sim_report_lost_output(output.kernel, &output.launch, &output.call);
}

static FILE *kernel_output(struct sim_call call)
{
    static bool flushes_at_exit;
    if (!flushes_at_exit)
        flushes_at_exit = atexit(flush_at_exit) == 0;
    if (output.page.stream && ftell(output.page.stream) > OUTPUT_LIMIT)
        sim_flush_kernel_output();
    if (!output.page.stream) {
        ww_open_page(&output.page);
        output.kernel = sim_grid.launch->name;
        output.launch = sim_grid.place;
        output.call = sim_device_place(sim_current->stack, call);
    }
    return output.page.stream;
}

static int count_conversions(const char *format)
{
    int count = 0;
    for (const char *at = strchr(format, '%'); at && at[1]; at = strchr(at + 2, '%'))
        count += at[1] != '%';
    return count;
}

/** In a kernel, printf returns how many arguments it used. */
int simcc_printf(const char *format, ...)
{
    const bool in_kernel = simcc_in_kernel();
    if (in_kernel && !format)
        return -1;
    if (in_kernel && sim_is_rehearsing())
        return count_conversions(format);
    if (in_kernel)
        sim_line_up_to_print(SIM_CALLER());
    SIM_ALONE;
    va_list arguments;
    va_start(arguments, format);
    if (in_kernel && sim_is_on_trial()) {
        char *text = ww_format_list(format, arguments);
        SIM_ANNOUNCE(print, (text, SIM_CALLER()));
        free(text);
        va_end(arguments);
        return count_conversions(format);
    }
    const int length =
        vfprintf(in_kernel ? kernel_output(SIM_CALLER()) : stdout, format, arguments);
    va_end(arguments);
    return in_kernel ? count_conversions(format) : length;
}

void simcc_assert_fail(const char *condition, const char *file, unsigned line, const char *function)
{
    sim_end_any_rehearsal();
    SIM_ALONE;
    if (simcc_in_kernel() && sim_is_on_trial()) {
        sim_open_finding(SIM_CRASH, SIM_ERROR, SIM_CALLER());
        sim_end_any_trial();
    }
    sim_flush_kernel_output();
    if (!simcc_in_kernel())
        sim_host_assert_fail(condition, file, line, function);
    fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
            file, line, function, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y,
            threadIdx.z, condition);
    struct sim_finding *finding = sim_open_finding(SIM_CRASH, SIM_ERROR, SIM_CALLER());
    sim_accuse(finding, "fails assert(%s)", condition);
    sim_advise(finding, "the kernel stops here, and every later CUDA call returns cudaErrorAssert");
    simcc_trap(cudaErrorAssert);
}

/* ---- The heap. A kernel's comes from global memory. ---- */

#define HEAP(allocate, release, host_allocate, host_release)                                       \
    void *allocate(size_t bytes)                                                                   \
    {                                                                                              \
        void *pointer;                                                                             \
        if (!simcc_in_kernel())                                                                    \
            return host_allocate(bytes);                                                           \
        return sim_allocate(&pointer, bytes, SIMCC_GLOBAL) == cudaSuccess ? pointer : NULL;        \
    }                                                                                              \
    void release(void *pointer)                                                                    \
    {                                                                                              \
        if (simcc_in_kernel())                                                                     \
            sim_free(pointer, SIMCC_GLOBAL);                                                       \
        else                                                                                       \
            host_release(pointer);                                                                 \
    }
HEAP(simcc_malloc, simcc_libc_free, malloc, free)
HEAP(simcc_new, simcc_delete, sim_cxx_new, sim_cxx_delete)
