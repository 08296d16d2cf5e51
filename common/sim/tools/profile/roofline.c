/** @file
 *  Draws each kernel's rate of arithmetic against its arithmetic for each byte, under the card's
 *  limits. Both axes are logarithmic. */
#include "base/files.h"
#include "report/listing.h"
#include "tools/profile/profile.h"
#include "tools/profile/units.h"
#include "tools/svg/file.h"

enum { WIDTH = 720, MARGIN = 20, LEFT = 76, RIGHT = 696, TOP = 76, BOTTOM = 396 };
enum { ROW = 20, RADIUS = 9, MOST_KERNELS = 12, NAME_COLUMNS = 32 };
/* The ends of the axes, as powers of ten of flops for each byte, and of GFLOP/s. */
enum { LEAST_INTENSITY = -2, MOST_INTENSITY = 4, LEAST_RATE = -1, MOST_RATE = 6 };

/** All the launches of one kernel in one shape. */
struct kernel {
    const struct sim_profile *longest;
    double us, launches, flops, memory_bytes, l2_bytes;
};

static int place(double value, int least, int most, int start, int end)
{
    const double power = fmin(fmax(log10(value), least), most);
    return (int)lround(start + (end - start) * (power - least) / (most - least));
}

static int x_of(double intensity)
{
    return place(intensity, LEAST_INTENSITY, MOST_INTENSITY, LEFT, RIGHT);
}

static int y_of(double gigaflops)
{
    return place(gigaflops, LEAST_RATE, MOST_RATE, BOTTOM, TOP);
}

/* ---- The card ---- */

static void draw_axes(FILE *out)
{
    for (int power = LEAST_INTENSITY; power <= MOST_INTENSITY; power++) {
        const double value = pow(10, power);
        sim_svg_line(out, "rule", x_of(value), TOP, x_of(value), BOTTOM);
        sim_svg_text(out, "small faint middle", x_of(value), BOTTOM + 22,
                     sim_decimal(value, power < 0 ? -power : 0).text);
    }
    for (int power = LEAST_RATE; power <= MOST_RATE; power++) {
        const double value = pow(10, power);
        sim_svg_line(out, "rule", LEFT, y_of(value), RIGHT, y_of(value));
        sim_svg_text(out, "small faint end", LEFT - 12, y_of(value) + 4,
                     sim_decimal(value, power < 0 ? -power : 0).text);
    }
    sim_svg_text(out, "small", MARGIN, TOP - 12, "GFLOP/s");
    sim_svg_text(out, "small middle", (LEFT + RIGHT) / 2, BOTTOM + 40,
                 "floating-point operations for each byte moved");
}

static void draw_roofs(FILE *out, bool with_tensor_cores)
{
    const struct sim_gpu *gpu = sim_gpu();
    const double cycles = gpu->sms * gpu->clock_mhz / 1e3, least = pow(10, LEAST_INTENSITY);
    const double singles = 2 * gpu->float_lanes * cycles, doubles = 2 * gpu->double_lanes * cycles;
    const double memory = gpu->memory_gb_per_s, l2 = gpu->l2_read_bytes * cycles;
    sim_svg_line(out, "arrow", LEFT, y_of(least * memory), x_of(singles / memory), y_of(singles));
    sim_svg_line(out, "barrier", LEFT, y_of(least * l2), x_of(singles / l2), y_of(singles));
    sim_svg_line(out, "arrow", x_of(singles / l2), y_of(singles), RIGHT, y_of(singles));
    sim_svg_line(out, "arrow thin", x_of(doubles / memory), y_of(doubles), RIGHT, y_of(doubles));
    sim_svg_text(out, "small halo end", RIGHT - 14, y_of(singles) - 6,
                 ww_phrase("float: %.0f GFLOP/s", singles).text);
    sim_svg_text(out, "small halo end", RIGHT - 14, y_of(doubles) + 14,
                 ww_phrase("double: %.0f GFLOP/s", doubles).text);
    if (with_tensor_cores) {
        const double halves = 2 * gpu->tensor_lanes * cycles;
        sim_svg_line(out, "arrow", x_of(singles / memory), y_of(singles), x_of(halves / memory),
                     y_of(halves));
        sim_svg_line(out, "barrier", x_of(singles / l2), y_of(singles), x_of(halves / l2),
                     y_of(halves));
        sim_svg_line(out, "arrow", x_of(halves / l2), y_of(halves), RIGHT, y_of(halves));
        sim_svg_text(out, "small halo end", RIGHT - 14, y_of(halves) + 14,
                     ww_phrase("half, by mma: %.0f GFLOP/s", halves).text);
    }
    sim_svg_text(out, "small halo", LEFT + 6, y_of(least * memory) + 18,
                 ww_phrase("memory: %.0f GB/s", memory).text);
    sim_svg_text(out, "small halo end", x_of(0.3), y_of(0.3 * l2) - 8,
                 ww_phrase("L2: %.0f GB/s", l2).text);
}

/* ---- The kernels ---- */

static int compare_launches(const void *first, const void *second)
{
    const struct sim_profile *a = ((const struct kernel *)first)->longest;
    const struct sim_profile *b = ((const struct kernel *)second)->longest;
    return a->function != b->function ? (a->function < b->function ? -1 : 1)
           : a->blocks != b->blocks   ? (a->blocks < b->blocks ? -1 : 1)
                                      : (int)a->threads - (int)b->threads;
}

static int compare_times(const void *first, const void *second)
{
    const struct kernel *a = first, *b = second;
    return a->us != b->us ? (a->us < b->us ? 1 : -1) : compare_launches(a, b);
}

static void merge(struct kernel *sum, const struct kernel *more)
{
    *sum = (struct kernel){more->longest->estimate.us > sum->longest->estimate.us ? more->longest
                                                                                  : sum->longest,
                           sum->us + more->us,
                           sum->launches + more->launches,
                           sum->flops + more->flops,
                           sum->memory_bytes + more->memory_bytes,
                           sum->l2_bytes + more->l2_bytes};
}

/** Fills @p kernels, with the one that takes longest in all first. Returns how many there are. */
static size_t gather(const struct sim_profile *profiles, size_t count, struct kernel *kernels)
{
    for (size_t i = 0; i < count; i++) {
        const struct sim_profile *each = &profiles[i];
        const double times = (double)each->launches;
        kernels[i] = (struct kernel){each,
                                     times * each->estimate.us,
                                     times,
                                     times * (sim_all_flops(each)),
                                     times * each->memory_bytes,
                                     times * each->l2_bytes};
    }
    qsort(kernels, count, sizeof *kernels, compare_launches);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept && compare_launches(&kernels[kept - 1], &kernels[i]) == 0)
            merge(&kernels[kept - 1], &kernels[i]);
        else
            kernels[kept++] = kernels[i];
    }
    qsort(kernels, kept, sizeof *kernels, compare_times);
    return kept;
}

static void draw_mark(FILE *out, int x, int y, size_t number, bool is_filled)
{
    fprintf(out, "<circle class=\"box %s\" cx=\"%d\" cy=\"%d\" r=\"%d\"/>\n",
            is_filled ? "result" : "reader", x, y, RADIUS);
    sim_svg_text(out, is_filled ? "small middle result" : "small middle", x, y + 4,
                 ww_phrase("%zu", number).text);
}

static void draw_kernel(FILE *out, const struct kernel *kernel, size_t number, int row)
{
    const struct sim_profile *profile = kernel->longest;
    const int y = y_of(kernel->flops / kernel->us / 1e3);
    if (kernel->flops > 0)
        draw_mark(out, x_of(kernel->flops / kernel->l2_bytes), y, number, false);
    if (kernel->flops > 0 && kernel->memory_bytes > 0)
        draw_mark(out, x_of(kernel->flops / kernel->memory_bytes), y, number, true);
    sim_svg_text(out, "small end", MARGIN + 14, row, ww_phrase("%zu", number).text);
    sim_svg_text(out, "code", MARGIN + 24, row,
                 ww_phrase("%s<<<%" PRIu64 ", %u>>>",
                           sim_shortened(profile->kernel, NAME_COLUMNS).text, profile->blocks,
                           profile->threads)
                     .text);
    sim_svg_text(out, "small end", 440, row, sim_time_text(kernel->us / kernel->launches).text);
    sim_svg_text(out, "small", 454, row,
                 ww_phrase("%s%s", sim_limit_name(profile->estimate.limit),
                           kernel->flops > 0 ? "" : "; no flops")
                     .text);
}

void sim_save_roofline(const char *path, const struct sim_profile *profiles, size_t count)
{
    bool with_tensor_cores = false;
    for (size_t i = 0; i < count; i++)
        with_tensor_cores |= profiles[i].tensor_flops > 0;
    struct kernel *kernels = ww_new(count + 1, sizeof *kernels);
    count = gather(profiles, count, kernels);
    const size_t shown = count < MOST_KERNELS ? count : MOST_KERNELS;
    const int first_row = BOTTOM + 72, end = first_row + ROW * (int)shown;
    const struct ww_phrase title = ww_phrase("Roofline: estimates for the %s", sim_gpu()->name);
    struct ww_page page;
    FILE *out = ww_open_page(&page);
    sim_svg_begin(out, title.text,
                  "Each kernel's rate of arithmetic against its operations for each byte. The list "
                  "below gives its estimated time and its limit.",
                  WIDTH, end + (shown < count ? ROW : 0));
    sim_svg_text(out, "title", MARGIN, 30, title.text);
    draw_axes(out);
    draw_roofs(out, with_tensor_cores);
    draw_mark(out, 440, TOP - 22, 1, true);
    sim_svg_text(out, "small", 454, TOP - 18, "bytes of memory, if any");
    draw_mark(out, 612, TOP - 22, 1, false);
    sim_svg_text(out, "small", 626, TOP - 18, "bytes of L2");
    for (size_t i = 0; i < shown; i++)
        draw_kernel(out, &kernels[i], i + 1, first_row + ROW * (int)i);
    if (shown < count)
        sim_svg_text(out, "small faint", MARGIN + 24, end,
                     ww_phrase("and %zu more, which take less time", count - shown).text);
    fputs("</svg>\n", out);
    ww_save_text("simcc", "roofline", path, ww_close_page(&page));
    free(page.text);
    free(kernels);
}
