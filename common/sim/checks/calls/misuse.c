#include "checks/calls/misuse.h"
#include "checks/race/timeline.h"
#include "core/status.h"
#include "core/worker_lock.h"
#include "report/findings.h"

/** A failure tends to cause more, so only the first few lines are kept. */
enum { MOST_IGNORED = 4 };

static struct ignored {
    const char *call, *name, *meaning;
    cudaError_t status;
    struct sim_place place;
} ignored[MOST_IGNORED];
static int ignored_count;
static bool excuses_next;

void sim_excuse_next_error(void)
{
    excuses_next = true;
}

void sim_note_ignored_error(const char *call, cudaError_t status, const char *name,
                            const char *meaning)
{
    // If a finding has come since the last such call, it has explained this failure.
    static int explained;
    const bool is_explained =
        excuses_next || simcc_error_count() > (sim_sticky_error ? 0 : explained);
    excuses_next = false;
    explained = simcc_error_count();
    for (int i = 0; i < ignored_count; i++)
        if (ignored[i].call == call || (ignored[i].name == name && sim_sticky_error))
            return;
    if (!is_explained && ignored_count < MOST_IGNORED)
        ignored[ignored_count++] = (struct ignored){call, name, meaning, status, sim_host_place()};
}

void sim_forgive_ignored_errors(void)
{
    ignored_count = 0;
}

static const char *likely_cure(const struct ignored *error)
{
    if (error->status == cudaErrorInvalidSymbol)
        return "pass the __device__ or __constant__ variable itself, with no &, index or quotes";
    if (error->status == cudaErrorInvalidPitchValue)
        return "give pitches and the width in bytes, and no pitch less than the width";
    if (error->status == cudaErrorInvalidValue && strcmp(error->call, "cudaDeviceSetLimit") == 0)
        return "set the limit before the first launch, and to no more than the GPU has";
    if (error->status == cudaErrorInvalidValue && strcmp(error->call, "cudaFuncSetAttribute") == 0)
        return "ask for less: the kernel's __shared__ variables count towards the GPU's limit too";
    return "the call has done nothing, so check its arguments";
}

void sim_report_ignored_errors(void)
{
    for (int i = 0; i < ignored_count; i++) {
        struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_WARNING);
        finding->place = ignored[i].place;
        sim_say(finding, "%s fails with %s (%s), and the program never looks at the error",
                ignored[i].call, ignored[i].name, ignored[i].meaning);
        sim_advise(finding,
                   "%s; then compare what each call returns with cudaSuccess, or cast it to void "
                   "if it may fail",
                   likely_cure(&ignored[i]));
    }
    ignored_count = 0;
    sim_print_findings();
}

static void advise_on_fill(struct sim_finding *finding)
{
    sim_advise(finding, "it sets bytes, not elements: fill with any other value from a kernel, or "
                        "copy an array from the host");
    sim_print_findings();
}

void sim_check_fill_value(const char *call, int value)
{
    // 0x7f7f7f7f and its like mean just what they get.
    const unsigned byte = (unsigned char)value;
    if ((value >= SCHAR_MIN && value <= UCHAR_MAX) || (unsigned)value == byte * 0x01010101U ||
        (unsigned)value == byte * 0x0101U)
        return;
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_WARNING);
    sim_say(finding, "%s is given %d, which is not a byte, and sets every byte to 0x%02x", call,
            value, byte);
    advise_on_fill(finding);
}

void sim_report_fractional_fill(double value)
{
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_WARNING);
    sim_say(finding, "cudaMemset is given the floating-point value %g, which is not a byte", value);
    advise_on_fill(finding);
}

void sim_check_copy_overlap(const char *call, const char *to, const char *from, size_t bytes)
{
    const size_t distance = to > from ? (size_t)(to - from) : (size_t)(from - to);
    if (!distance || distance >= bytes)
        return;
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_WARNING);
    sim_say(finding,
            "%s's source and destination share %zu bytes, so a GPU may overwrite some before it "
            "has read them",
            call, bytes - distance);
    sim_advise(finding, "copy to a second array, and from there");
    sim_print_findings();
}

void sim_check_not_in_callback(void)
{
    if (!sim_is_in_callback())
        return;
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_ERROR);
    sim_say(finding, "a stream's host function makes a CUDA call, which on a GPU fails or hangs");
    sim_advise(
        finding,
        "put this call in the stream after the host function, from the code that launches that");
    sim_print_findings();
}

static void report_in_kernel(struct ww_phrase problem, const char *advice)
{
    static uint64_t launch;
    SIM_ALONE;
    if (launch == sim_grid.serial || sim_is_rehearsing() || sim_is_on_trial())
        return;
    launch = sim_grid.serial;
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_ERROR);
    sim_say(finding, "%s", problem.text);
    sim_advise(finding, "%s", advice);
}

void sim_report_wait_in_kernel(const char *call)
{
    report_in_kernel(ww_phrase("a kernel calls %s, which since CUDA 12 only the host can", call),
                     "a parent cannot wait for its children: put what follows in a kernel of its "
                     "own, and launch that in cudaStreamTailLaunch");
}

void sim_report_hosts_stream(void)
{
    report_in_kernel(ww_phrase("a kernel uses a stream that the host has made"),
                     "make one in the kernel, by cudaStreamCreateWithFlags with "
                     "cudaStreamNonBlocking");
}

void sim_report_dead_handle(const char *noun, const struct sim_place *destroyed_at)
{
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_ERROR);
    sim_say(finding, "this uses %s that %s", noun,
            destroyed_at ? "has been destroyed" : "does not exist");
    if (destroyed_at)
        sim_note(finding, destroyed_at, "it was destroyed here");
    sim_advise(finding, "on a GPU the call fails or crashes: create it before its first use, and "
                        "destroy it after its last");
    sim_print_findings();
}

void sim_report_lost_output(const char *kernel, const struct sim_place *launch,
                            const struct sim_place *call)
{
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_WARNING);
    finding->place = *launch;
    sim_say(finding, "the program ends without waiting for %s, so a GPU loses what it prints",
            kernel);
    sim_note(finding, call, "the printf is here");
    sim_advise(finding, "call cudaDeviceSynchronize() after the launch");
    sim_print_findings();
}
