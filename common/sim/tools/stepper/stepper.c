/** @file
 *  Chooses the launches and blocks that go on the stepper's page, and gathers what it shows. */
#include "base/files.h"
#include "base/json.h"
#include "environment.h"
#include "platform/mappings.h"
#include "platform/processes.h"
#include "simcc.h"
#include "tools/stepper/data.h"
#include "tools/stepper/findings.h"
#include "tools/stepper/influence.h"

enum { MOST_KERNELS = 4, MOST_LAUNCHES = 8, MOST_BLOCK_EVENTS = 1 << 17 };

#define EMBED(name, file) SIM_EMBED(sim_stepper_##name, "common/sim/tools/stepper/page/" file)
EMBED(style, "page.css");
EMBED(drawing_style, "drawing.css");
EMBED(body, "page.html");
EMBED(steps, "steps.js");
EMBED(words, "words.js");
EMBED(threads, "threads.js");
EMBED(memory, "memory.js");
EMBED(panels, "panels.js");
EMBED(view, "view.js");

static struct page {
    char *path;
    char *launches; /* As JSON, with commas between them. */
    unsigned launch_count, kernel_count;
    const void *kernels[MOST_KERNELS];
    bool has_error;
} page;

static bool wants_launches = true;
static uint64_t usual_block;

static struct sim_recording *recording; /* Of the running launch. */

/* A scout is a copy that runs the launch first, to see which blocks will have a finding. */
static struct scouting {
    unsigned block_count; /* 0 if there is none. */
    uint64_t blocks[SIM_RECORDED_BLOCKS];
} * scouting;

void simcc_set_html(const char *path)
{
    free(page.path);
    free(page.launches);
    page = (struct page){.path = path && *path ? ww_format("%s", path) : NULL};
}

void simcc_set_html_launches(int on)
{
    wants_launches = on;
}

/* The priority puts this before the program's own constructors, which may launch kernels. */
__attribute__((constructor(101))) static void read_environment(void)
{
    simcc_set_html(sim_variable("SIMCC_HTML"));
    usual_block = sim_number_variable("SIMCC_HTML_BLOCK");
}

static void save_page(const char *launches)
{
    const char *const scripts[] = {sim_stepper_steps,  sim_stepper_words,  sim_stepper_threads,
                                   sim_stepper_memory, sim_stepper_panels, sim_stepper_view};
    const char *note = sim_variable("SIMCC_HTML_NOTE");
    struct ww_page html;
    FILE *out = ww_open_page(&html);
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
            "<title>A kernel, step by step</title>\n<style>\n%s%s</style>\n</head>\n<body>\n%s"
            "<script type=\"application/json\" id=\"launches\">\n[%s]\n</script>\n"
            "<script type=\"application/json\" id=\"note-text\">\n",
            sim_stepper_style, sim_stepper_drawing_style, sim_stepper_body, launches);
    ww_write_json_string(out, note ? note : "");
    fputs("\n</script>\n", out);
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
        fprintf(out, "<script>\n%s</script>\n", scripts[i]);
    fputs("</body>\n</html>\n", out);
    char *text = ww_close_page(&html);
    ww_save_text("simcc", "page", page.path, text);
    free(text);
}

/** A page from an earlier run must not pass for this one's. */
__attribute__((destructor)) static void save_empty_page(void)
{
    if (page.path && !page.launches && !sim_is_copy)
        save_page("");
}

/* ---- Choosing ---- */

static bool is_wanted(void)
{
    for (unsigned i = 0; i < page.kernel_count; i++)
        if (page.kernels[i] == sim_grid.launch->kernel)
            return false;
    if (!wants_launches || page.kernel_count == MOST_KERNELS)
        return false;
    page.kernels[page.kernel_count++] = sim_grid.launch->kernel;
    return true;
}

static struct scouting scout(void)
{
    scouting = sim_share_with_copies(sizeof *scouting);
    if (sim_fork_copy())
        return *scouting;
    const struct scouting result = *scouting;
    sim_unmap_pages(scouting, sizeof *scouting);
    scouting = NULL;
    return result;
}

static bool begin_launch(void)
{
    if (!page.path || page.launch_count == MOST_LAUNCHES)
        return false;
    const bool wanted = is_wanted();
    struct scouting ahead = {0};
    if (wanted ? sim_grid.blocks > 1 : !page.has_error)
        ahead = scout();
    const unsigned blocks = ahead.block_count ? ahead.block_count : 1;
    if (!ahead.block_count)
        ahead.blocks[0] = usual_block < sim_grid.blocks ? usual_block : sim_grid.blocks - 1;
    const unsigned share = MOST_BLOCK_EVENTS / sim_grid.threads;
    if (!sim_is_copy && (wanted || ahead.block_count))
        recording = sim_record_blocks(ahead.blocks, blocks,
                                      share < SIM_TRACED_EVENTS ? share : SIM_TRACED_EVENTS);
    return sim_is_copy || recording;
}

static void end_launch(void)
{
    if (sim_is_copy)
        sim_end_copy();
    struct ww_page text;
    sim_write_stepper_data(ww_open_page(&text), recording);
    char *launch = ww_close_page(&text);
    ww_append(&page.launches, "%s%s", page.launch_count++ ? ",\n" : "", launch);
    free(launch);
    save_page(page.launches);
    sim_free_recording(recording);
    recording = NULL;
}

/* ---- Listening ---- */

static void open_finding(const struct sim_finding *finding)
{
    if (!sim_is_copy)
        sim_time_stepper_finding(finding, recording);
}

static struct scouting blocks_of(const struct sim_finding *finding)
{
    const uint64_t one = finding->parties[0].block;
    const uint64_t other = finding->parties[1].pc ? finding->parties[1].block : one;
    return (struct scouting){1 + (one != other),
                             {one < other ? one : other, one < other ? other : one}};
}

static void hear_message(const struct sim_message *message)
{
    if (scouting)
        *scouting = blocks_of(message->finding);
    if (sim_is_copy)
        sim_end_copy();
    page.has_error |= message->finding->severity == SIM_ERROR;
    sim_add_stepper_finding(message, recording);
}

static void begin_block(struct sim_block *block)
{
    const int which = sim_is_copy ? -1 : sim_recorded_block(recording, block->rank);
    if (which >= 0)
        sim_measure_influence(block, (unsigned)which, recording->most_events);
}

const struct sim_listener sim_stepper_listener = {
    .begin_launch = begin_launch,
    .end_launch = end_launch,
    .begin_block = begin_block,
    .finding = open_finding,
    .told = hear_message,
};
