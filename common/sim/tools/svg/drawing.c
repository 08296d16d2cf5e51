#include "tools/svg/drawing.h"
#include "base/files.h"
#include "tools/svg/file.h"
#include "tools/svg/panel.h"
#include "tools/trace/words.h"

enum { LEAST_WIDTH = 520, LINE_HEIGHT = 20, CODE_HEIGHT = 16, KEY_WIDTH = 30 };

/** The picture so far, which grows downwards. */
struct sheet {
    FILE *out;
    int y, width;
    unsigned marks;
};

static void add_line(struct sheet *sheet, const char *classes, int height, const char *text)
{
    sheet->y += height;
    sim_svg_text(sheet->out, classes, SIM_MARGIN, sheet->y, text);
}

static void add_panel(struct sheet *sheet, const struct sim_trace *trace, bool whole)
{
    struct sim_panel *panel = ww_new(1, sizeof *panel);
    sim_lay_out(panel, trace, sheet->y + SIM_MARGIN, whole);
    sheet->marks |= sim_draw_panel(sheet->out, panel, trace);
    sheet->y = panel->bottom + SIM_MARGIN / 2;
    if (panel->right + SIM_MARGIN > sheet->width)
        sheet->width = panel->right + SIM_MARGIN;
    free(panel);
}

static void add_panels(struct sheet *sheet, const struct sim_trace *trace)
{
    if (sim_grid.threads > SIM_WARP_SIZE) {
        add_line(sheet, "cause", 3 * LINE_HEIGHT / 2, "The whole block");
        add_line(
            sheet, "faint small", CODE_HEIGHT,
            ww_phrase("A line starts each warp. A step with over %d reads shows a sample of them.",
                      2 * SIM_ARROWS_IN_WHOLE)
                .text);
        add_panel(sheet, trace, true);
        add_line(sheet, "cause", 3 * LINE_HEIGHT / 2, "Some threads, with their values");
    }
    add_panel(sheet, trace, false);
}

static void draw_mark(FILE *out, enum sim_mark mark, int middle)
{
    const int left = SIM_MARGIN, right = left + KEY_WIDTH - 8;
    if (mark == SIM_MARK_ARROW)
        sim_draw_arrow(out, "", left, middle - 9, right - 4, middle + 10);
    else if (mark == SIM_MARK_STUB)
        sim_svg_text(out, "cause small", left, middle + 4, "12");
    else if (mark == SIM_MARK_DOT)
        sim_draw_dot(out, (left + right) / 2.0, middle);
    else if (mark == SIM_MARK_KEPT || mark == SIM_MARK_RESULT)
        sim_draw_box(out, mark == SIM_MARK_KEPT ? "kept" : "result", left, middle - 7, right - left,
                     14);
    else
        sim_draw_barrier(out, mark == SIM_MARK_WARP_BARRIER, left, right, middle);
}

static void add_key(struct sheet *sheet)
{
    static const char *const meanings[] = {
        "one thread reads another's value",
        "the thread that it reads, out of view (+ if there are more)",
        "the thread keeps what it read, and stores nothing here",
        "an earlier value that is still to be read",
        "a result",
        "block barrier",
        "warp or tile barrier",
    };
    for (unsigned bit = 0; bit < sizeof meanings / sizeof *meanings; bit++) {
        if (!(sheet->marks >> bit & 1))
            continue;
        sheet->y += LINE_HEIGHT;
        draw_mark(sheet->out, (enum sim_mark)(1 << bit), sheet->y - 4);
        sim_svg_text(sheet->out, "faint", SIM_MARGIN + KEY_WIDTH, sheet->y, meanings[bit]);
    }
}

struct listed_lines {
    struct sim_line lines[SIM_TRACED_STEPS * (SIM_STEP_CAUSES + 2)];
    int count;
};

static void list_once(struct sheet *sheet, struct listed_lines *listed, const struct sim_row *row)
{
    enum { CODE_CHARACTER = 67 }; // In tenths of a pixel.
    const struct sim_line line = sim_row_line(row);
    for (int i = 0; i < listed->count; i++)
        if (sim_same_line(listed->lines[i], line))
            return;
    listed->lines[listed->count++] = line;
    const int columns = (sheet->width - 2 * SIM_MARGIN) * 10 / CODE_CHARACTER;
    if (*sim_line_text(line).text)
        add_line(sheet, "code", CODE_HEIGHT, sim_line_listing(line, columns).text);
}

/** The code of each line that the steps name, in the order in which they come. */
static void add_listing(struct sheet *sheet, const struct sim_trace *trace)
{
    struct listed_lines listed = {.count = 0};
    sheet->y += SIM_MARGIN / 2;
    for (const struct sim_step *step = trace->steps; step < trace->steps + trace->step_count;
         step++) {
        for (int i = 0; i < step->cause_count; i++)
            list_once(sheet, &listed, step->causes[i]);
        list_once(sheet, &listed, step->row);
        if (step->other_branch)
            list_once(sheet, &listed, step->other_branch);
    }
}

/** The picture in words, for a reader who cannot see it. The caller frees it. */
static char *describe(const struct sim_trace *trace)
{
    struct ww_page page;
    FILE *out = ww_open_page(&page);
    fprintf(out, "A column for each thread (%s) and a row for each step.",
            sim_traced_block_text().text);
    for (int number = 0; number < trace->step_count; number++) {
        const struct sim_step *step = &trace->steps[number];
        fprintf(out, " Step %d:", number + 1);
        for (int i = 0; i < step->cause_count; i++)
            fprintf(out, " %s,", sim_cause_title(step->causes[i]).text);
        fprintf(out, " %s", sim_step_title(step).text);
        int listed = 0;
        for (unsigned thread = 0; thread < sim_grid.threads && listed <= SIM_WARP_SIZE; thread++) {
            if (!step->fresh[thread])
                continue;
            fputs(listed++ ? " " : ": ", out);
            fputs(listed > SIM_WARP_SIZE ? "and so on"
                                         : sim_value_text(&step->fresh[thread]->value).text,
                  out);
        }
        fputc('.', out);
    }
    const struct ww_phrase ending = sim_trace_ending(trace);
    fprintf(out, "%s%s", *ending.text ? " " : "", ending.text);
    return ww_close_page(&page);
}

void sim_save_svg(const struct sim_trace *trace, const char *path)
{
    enum { TITLE_COLUMNS = 44 };
    struct ww_page page;
    struct sheet sheet = {ww_open_page(&page), SIM_MARGIN, LEAST_WIDTH, 0};
    add_line(&sheet, "title", CODE_HEIGHT,
             sim_shortened(sim_grid.launch->name, TITLE_COLUMNS).text);
    add_line(&sheet, "faint", LINE_HEIGHT,
             ww_phrase("Who read from whom: %s", sim_traced_block_text().text).text);
    add_panels(&sheet, trace);
    const struct ww_phrase ending = sim_trace_ending(trace);
    if (*ending.text)
        add_line(&sheet, "cause", LINE_HEIGHT, ending.text);
    add_key(&sheet);
    add_listing(&sheet, trace);

    char *shapes = ww_close_page(&page), *description = describe(trace);
    const struct ww_phrase title =
        ww_phrase("Which thread read from which in %s", sim_grid.launch->name);
    sim_svg_begin(ww_open_page(&page), title.text, description, sheet.width, sheet.y + SIM_MARGIN);
    fprintf(page.stream, "%s</svg>\n", shapes);
    ww_save_text("simcc", "picture", path, ww_close_page(&page));
    free(page.text);
    free(shapes);
    free(description);
}
