#include "tools/profile/time_line.h"
#include "base/files.h"
#include "core/gpu.h"
#include "core/settings.h"
#include "report/listing.h"
#include "tools/profile/units.h"
#include "tools/svg/file.h"

enum { WIDTH = 720, MARGIN = 20, LEFT = 90, RIGHT = 690, TOP = 76, ROW = 30, BAR = 22 };
enum { MOST_BARS = 2000, MOST_ROWS = 32, CHARACTER_WIDTH = 7 };

static const struct {
    const char *name, *classes, *text_classes;
} looks[] = {
    [SIM_KERNEL] = {"kernel", "box result", "small result"},
    [SIM_COPY_TO_GPU] = {"to the GPU", "box reader", "small"},
    [SIM_COPY_TO_HOST] = {"to the host", "box", "small"},
    [SIM_COPY_ON_GPU] = {"copy on the GPU", "box kept", "small"},
    [SIM_FILL] = {"fill", "box kept", "small"},
};

static struct {
    struct bar {
        struct sim_interval when;
        enum sim_activity activity;
        int row;
        char *name;
    } * bars;
    size_t count, capacity, left_out;
    unsigned streams[MOST_ROWS];
    int rows;
    struct sim_interval whole;
} line;

void sim_note_activity(unsigned stream, enum sim_activity activity, const char *name,
                       struct sim_interval when)
{
    if (!sim_settings.time_line_path)
        return;
    int row = 0;
    while (row < line.rows && line.streams[row] != stream)
        row++;
    if (row == MOST_ROWS || line.count == MOST_BARS) {
        line.left_out++;
        return;
    }
    line.streams[row] = stream;
    line.rows += row == line.rows;
    if (!line.count || when.start < line.whole.start)
        line.whole.start = when.start;
    line.whole.end = sim_later(line.whole.end, when.end);
    WW_PUSH(
        line.bars, line.count, line.capacity,
        ((struct bar){when, activity, row, ww_format("%s", name ? name : looks[activity].name)}));
}

static int x_of(sim_time time)
{
    const double length = fmax(1, (double)(line.whole.end - line.whole.start));
    return LEFT + (int)lround((RIGHT - LEFT) * (double)(time - line.whole.start) / length);
}

static void draw_ticks(FILE *out, int bottom)
{
    const double length = fmax(10, (double)(line.whole.end - line.whole.start));
    double step = pow(10, floor(log10(length / 2)));
    step *= length / step > 14 ? 5 : length / step > 7 ? 2 : 1;
    for (sim_time time = 0; time <= line.whole.end - line.whole.start; time += (sim_time)step) {
        const int x = x_of(line.whole.start + time);
        sim_svg_line(out, "rule", x, TOP - 4, x, bottom);
        sim_svg_text(out, "small faint middle", x, bottom + 14,
                     time ? sim_time_text((double)time / SIM_MICROSECOND).text : "0");
    }
}

static void draw_box(FILE *out, enum sim_activity activity, int x, int y, int width,
                     const char *name)
{
    fprintf(out, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
            looks[activity].classes, x, y, width ? width : 1, BAR);
    if (width > 7 * CHARACTER_WIDTH)
        sim_svg_text(out, looks[activity].text_classes, x + 4, y + 15,
                     sim_shortened(name, width / CHARACTER_WIDTH).text);
}

void sim_save_time_line(const char *path)
{
    enum { KEY_WIDTH = 90 };
    const int bottom = TOP + ROW * line.rows;
    const struct ww_phrase title = ww_phrase("Streams: estimates for the %s", sim_gpu()->name);
    struct ww_page page;
    FILE *out = ww_open_page(&page);
    sim_svg_begin(out, title.text, "A row for each stream, and a bar for each kernel or copy.",
                  WIDTH, bottom + 2 * ROW + BAR);
    sim_svg_text(out, "title", MARGIN, 30, title.text);
    const double us = (double)(line.whole.end - line.whole.start) / SIM_MICROSECOND;
    const struct ww_phrase rest = ww_phrase(". %zu later ones are left out", line.left_out);
    sim_svg_text(out, "faint", MARGIN, 52,
                 ww_phrase("Kernels and copies: %zu, in %s%s.", line.count, sim_time_text(us).text,
                           line.left_out ? rest.text : "")
                     .text);
    draw_ticks(out, bottom);
    for (int row = 0; row < line.rows; row++)
        sim_svg_text(out, "small", MARGIN, TOP + ROW * row + 15,
                     line.streams[row] ? ww_phrase("stream %u", line.streams[row]).text
                                       : "default");
    for (const struct bar *bar = line.bars; bar < line.bars + line.count; bar++)
        draw_box(out, bar->activity, x_of(bar->when.start), TOP + ROW * bar->row,
                 x_of(bar->when.end) - x_of(bar->when.start), bar->name);
    for (enum sim_activity activity = 0; activity <= SIM_COPY_ON_GPU; activity++)
        draw_box(out, activity, LEFT + (KEY_WIDTH + 10) * (int)activity, bottom + ROW + 4,
                 KEY_WIDTH, activity == SIM_COPY_ON_GPU ? "copy or fill" : looks[activity].name);
    fputs("</svg>\n", out);
    ww_save_text("simcc", "time line", path, ww_close_page(&page));
    free(page.text);
}
