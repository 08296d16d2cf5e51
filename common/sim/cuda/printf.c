/** @file
 *  printf and assert, which mean something else in a kernel. simcc sends a .cu file's calls here,
 *  and those made by host code are passed on. */
#include "checks/calls/misuse.h"
#include "core/stopping.h"
#include "core/threads/convergence.h"
#include "core/worker_lock.h"
#include "cuda/calls.h"
#include "cuda/formats.h"
#include "report/findings.h"

/* ---- printf. As on a GPU, the text appears when the host next waits for the device. ---- */

/** Past this much, text is printed early. */
enum { OUTPUT_LIMIT = 1 << 20 };
/** What one call takes of cudaLimitPrintfFifoSize, at the least. */
enum { BYTES_PER_CALL = 256 };

static struct {
    struct ww_page page;
    /* The printf that began this text: */
    struct sim_work *kernel;
    struct sim_place call;
    /* The last launch that has printed, or 0, and its calls: */
    uint64_t launch;
    size_t call_count;
} output;

bool sim_printf_size_is_fixed(void)
{
    return output.launch;
}

void sim_reset_printf(void)
{
    output.launch = 0;
}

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
    const bool is_lost = output.page.stream && !sim_sticky_error && !sim_grid.launch &&
                         !sim_is_finished(output.kernel);
    sim_flush_kernel_output();
    if (is_lost)
        sim_report_lost_output(output.kernel->name.text + strlen("kernel "), &output.kernel->place,
                               &output.call);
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
        sim_hold_work(&output.kernel, sim_current_work());
        output.call = sim_device_place(sim_current->stack, call);
    }
    return output.page.stream;
}

static void count_call(struct sim_call call)
{
    if (output.launch != sim_grid.serial)
        output.call_count = 0;
    output.launch = sim_grid.serial;
    const size_t most = sim_limit(cudaLimitPrintfFifoSize) / BYTES_PER_CALL;
    if (output.call_count++ != most)
        return;
    struct sim_finding *finding = sim_open_finding(SIM_BAD_CALL, SIM_WARNING, call);
    sim_say(finding,
            "this launch calls printf more than %zu times, so a GPU loses some of the text", most);
    sim_advise(finding,
               "print from fewer threads, or before the first launch call "
               "cudaDeviceSetLimit(cudaLimitPrintfFifoSize, bytes) with %d bytes for each call",
               BYTES_PER_CALL);
}

/** In a kernel, printf returns how many arguments it used. */
static int print(const char *types, const char *format, va_list *arguments, struct sim_call call)
{
    if (!sim_current)
        return vprintf(format, *arguments);
    if (!format)
        return -1;
    if (sim_is_rehearsing())
        return sim_count_arguments(format);
    sim_line_up_to_print(call);
    SIM_ALONE;
    if (sim_is_on_trial()) {
        struct ww_page page;
        sim_print_as_gpu(ww_open_page(&page), types, format, arguments, call);
        char *text = ww_close_page(&page);
        SIM_ANNOUNCE(print, (text, call));
        free(text);
    } else {
        count_call(call);
        sim_print_as_gpu(kernel_output(call), types, format, arguments, call);
    }
    return sim_count_arguments(format);
}

int simcc_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int result = print(NULL, format, &arguments, SIM_CALLER());
    va_end(arguments);
    return result;
}

int simcc_printf_of_types(const char *types, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int result = print(types, format, &arguments, SIM_CALLER());
    va_end(arguments);
    return result;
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
