#include "checks/calls/timers.h"
#include "core/host_lock.h"
#include "platform/clocks.h"
#include "report/findings.h"

/** Host code that takes this long between two readings is doing work, and not only printing. */
enum { WORK_NANOSECONDS = 250000 };

/** A reading of a clock while a kernel runs, if that was launched since the reading before. Which
 *  readings the program subtracts cannot be seen, so what it does next decides. */
struct suspect {
    struct sim_work *kernel; /**< Null if there is no suspect. */
    struct sim_place place;
    int readings;        /**< While the kernel runs, this one included. */
    int64_t first, last; /**< The thread's processor time at them. */
    uint64_t last_work;  /**< The serial of the current work then. */
};

static _Thread_local struct {
    bool has_read_clock;
    struct sim_work *kernel; /**< The last one that it has launched since it read a clock. */
    struct suspect suspect;
} thread;

static struct sim_work *last_kernel;

/* ---- The host's clocks ---- */

/** Whether the host seems to time work of its own, which it does while the kernel runs. */
static bool times_overlap(const struct suspect *suspect)
{
    const bool is_paired = suspect->readings % 2 == 0 || suspect->readings > 3;
    return is_paired && (suspect->last - suspect->first >= WORK_NANOSECONDS ||
                         suspect->last_work == sim_current_work()->serial);
}

static void drop_suspect(void)
{
    sim_hold_work(&thread.suspect.kernel, NULL);
}

void sim_report_timers(void)
{
    const struct sim_work *kernel = thread.suspect.kernel;
    if (!kernel)
        return;
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_WARNING);
    finding->place = thread.suspect.place;
    sim_say(finding,
            "host code reads a clock while %s may still be running: a timer that stops here "
            "misses the kernel, and one that starts here includes it",
            kernel->name.text);
    sim_note(finding, &kernel->place, "it is launched here");
    sim_advise(finding, "a launch returns at once: call cudaDeviceSynchronize() before this line, "
                        "or time the kernel with events");
    sim_print_findings();
    drop_suspect();
}

void sim_note_launch(void)
{
    if (thread.suspect.kernel && !times_overlap(&thread.suspect))
        sim_report_timers();
    sim_hold_work(&last_kernel, sim_current_work());
    if (thread.has_read_clock)
        sim_hold_work(&thread.kernel, last_kernel);
}

static void judge_reading(void)
{
    struct suspect *suspect = &thread.suspect;
    if (suspect->kernel && (thread.kernel || sim_is_finished(suspect->kernel))) {
        // Only now is there a reading at which the timer that began before the launch may stop.
        if (times_overlap(suspect))
            drop_suspect();
        sim_report_timers();
    }
    if (thread.kernel && !sim_is_finished(thread.kernel)) {
        *suspect = (struct suspect){.place = sim_host_place()};
        sim_hold_work(&suspect->kernel, thread.kernel);
    }
    sim_hold_work(&thread.kernel, NULL);
    if (!suspect->kernel)
        return;
    suspect->last = sim_real_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    suspect->last_work = sim_current_work()->serial;
    if (!suspect->readings++)
        suspect->first = suspect->last;
}

void sim_note_clock_read(void)
{
    thread.has_read_clock = true;
    // Another thread's kernel may be waiting for this one, which must not wait for that.
    const bool began = (thread.kernel || thread.suspect.kernel) && sim_begin_host_call(false);
    if (began)
        judge_reading();
    sim_end_host_call(&began);
}

void sim_note_query(void)
{
    sim_hold_work(&thread.kernel, NULL);
    if (thread.suspect.kernel && !sim_is_finished(thread.suspect.kernel))
        drop_suspect();
}

/* ---- Events ---- */

struct sim_work *sim_running_kernel(void)
{
    return last_kernel && !sim_is_finished(last_kernel) ? last_kernel : NULL;
}

void sim_check_timed_events(const struct sim_mark *start, const struct sim_mark *end,
                            const struct sim_work *running)
{
    if (!running || running->serial < start->serial || end->last_work > start->serial)
        return;
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_WARNING);
    finding->place = *end->place;
    sim_say(finding,
            "this event stops a timer, but does not wait for %s, which is in another "
            "stream",
            running->name.text);
    sim_note(finding, &running->place, "it is launched here");
    sim_advise(finding,
               "record both events in the kernel's stream: cudaEventRecord(event, stream)");
    sim_print_findings();
}

void sim_report_early_timer(const struct sim_mark *mark)
{
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_WARNING);
    sim_say(finding, "cudaEventElapsedTime returns cudaErrorNotReady and sets no time, because "
                     "nothing has waited for an event");
    sim_note(finding, mark->place, "the event is recorded here");
    sim_advise(finding,
               "cudaEventRecord returns at once: call cudaEventSynchronize() on that event "
               "before this line");
    sim_print_findings();
}
