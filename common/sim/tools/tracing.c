/** @file
 *  Chooses the launches whose trace is printed or drawn. */
#include "core/events.h"
#include "platform/processes.h"
#include "tools/svg/drawing.h"
#include "tools/trace/steps.h"
#include "tools/trace/text.h"

enum { TRACED_LAUNCHES = 16 };

static struct sim_recording *recording;
static bool prints;
static unsigned printed_launches, launches_without_exchange;

static bool begin_launch(void)
{
    prints = sim_settings.trace && printed_launches++ < TRACED_LAUNCHES;
    if (sim_settings.trace && printed_launches == TRACED_LAUNCHES + 1) {
        fflush(stdout);
        fprintf(sim_settings.report_stream,
                "The trace is cut here: it shows the first %d launches.\n", TRACED_LAUNCHES);
    }
    if (!prints && !sim_settings.svg_path)
        return false;
    recording = sim_record_blocks(&(uint64_t){0}, 1, SIM_TRACED_EVENTS);
    return true;
}

/** Many programs start with a kernel that only fills memory. Its picture is kept only until a
 *  launch comes in which threads exchange values. */
static void draw(const struct sim_trace *trace)
{
    if (trace->has_exchange || launches_without_exchange == 0)
        sim_save_svg(trace, sim_settings.svg_path);
    if (trace->has_exchange || ++launches_without_exchange == TRACED_LAUNCHES) {
        launches_without_exchange = 0;
        simcc_set_svg(NULL);
    }
}

static void end_launch(void)
{
    if (sim_is_copy)
        return;
    struct sim_trace *trace = sim_arrange_trace(recording);
    if (prints)
        sim_print_trace(trace);
    if (sim_settings.svg_path)
        draw(trace);
    sim_free_trace(trace);
    sim_free_recording(recording);
}

const struct sim_listener sim_trace_listener = {.begin_launch = begin_launch,
                                                .end_launch = end_launch};
