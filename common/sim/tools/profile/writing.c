/** @file
 *  A profile as text, and as JSON. */
#include "base/json.h"
#include "report/listing.h"
#include "tools/profile/profile.h"
#include "tools/profile/units.h"

/* ---- Text ---- */

enum { LABEL_COLUMNS = 19 };

/** Breaks @p text between words, to fit beside the labels. */
static void print_row(FILE *out, const char *label, const char *text)
{
    for (; *text; label = "") {
        int length = (int)strlen(text);
        if (length > SIM_COLUMNS - LABEL_COLUMNS)
            for (length = SIM_COLUMNS - LABEL_COLUMNS; length > 1 && text[length] != ' ';)
                length--;
        fprintf(out, "    %-*s%.*s\n", LABEL_COLUMNS - 4, label, length, text);
        text += length + (text[length] == ' ');
    }
}

static void print_limit(FILE *out, const char *label, const struct sim_profile *profile,
                        enum sim_limit limit)
{
    print_row(out, label,
              ww_phrase("%s, %.0f%% of the time", sim_limit_name(limit),
                        100 * sim_share_of(profile, limit))
                  .text);
}

static void print_occupancy(FILE *out, const struct sim_profile *profile)
{
    const struct sim_estimate *estimate = &profile->estimate;
    const double sms = sim_gpu()->sms;
    const struct ww_phrase spread =
        (double)profile->blocks < sms
            ? ww_phrase("on %" PRIu64 " of the %.0f SMs", profile->blocks, sms)
        : estimate->waves <= 1 ? ww_phrase("in one wave of blocks")
                               : ww_phrase("in %.1f waves of blocks", estimate->waves);
    print_row(
        out, "occupancy",
        ww_phrase("%.0f%% of an SM's warps, %s", 100 * estimate->occupancy, spread.text).text);
}

void sim_print_profile(FILE *out, const struct sim_profile *profile)
{
    const double us = profile->estimate.us;
    fprintf(out, "\n  Estimated for the %s: %s\n", sim_gpu()->name, sim_time_text(us).text);
    print_limit(out, "limit", profile, profile->estimate.limit);
    print_limit(out, "next limit", profile, profile->next_limit);
    print_occupancy(out, profile);
    print_row(out, "rates",
              ww_phrase("%.0f GB/s of memory, %.0f GB/s of L2, %.0f GFLOP/s",
                        profile->memory_bytes / us / 1e3, profile->l2_bytes / us / 1e3,
                        (sim_all_flops(profile)) / us / 1e3)
                  .text);
    for (int i = 0; i < profile->line_count; i++)
        fprintf(out, "    %-*s%3.0f%% %s\n", LABEL_COLUMNS - 4, i ? "" : "costliest",
                100 * profile->lines[i].share,
                sim_line_listing(profile->lines[i].line, SIM_COLUMNS - LABEL_COLUMNS - 5).text);
    print_row(out, "try", profile->advice);
}

/* ---- JSON ---- */

static void write_text(FILE *out, const char *name, const char *text)
{
    fprintf(out, "\"%s\": ", name);
    ww_write_json_string(out, text);
    fputs(", ", out);
}

static void write_number(FILE *out, const char *name, double number, const char *after)
{
    fprintf(out, "\"%s\": %s%s", name, sim_decimal(number, 3).text, after);
}

static void write_profile(FILE *out, const struct sim_profile *profile)
{
    const struct sim_estimate *estimate = &profile->estimate;
    write_text(out, "kernel", profile->kernel);
    write_text(out, "card", sim_gpu()->name);
    fprintf(out, "\"blocks\": %" PRIu64 ", \"threads\": %u, \"launches\": %" PRIu64 ", ",
            profile->blocks, profile->threads, profile->launches);
    write_number(out, "estimated_us", estimate->us, ", ");
    write_text(out, "limit", sim_limit_name(estimate->limit));
    write_number(out, "share", sim_share_of(profile, estimate->limit), ", ");
    write_number(out, "occupancy", estimate->occupancy, ", ");
    write_number(out, "waves", estimate->waves, ", ");
    fprintf(out, "\"flops\": %.0f, \"memory_bytes\": %.0f, \"l2_bytes\": %.0f, ",
            sim_all_flops(profile), profile->memory_bytes, profile->l2_bytes);
    write_text(out, "advice", profile->advice);
    fputs("\"limits_us\": {", out);
    for (enum sim_limit limit = 0; limit < SIM_LIMIT_COUNT; limit++)
        write_number(out, sim_limit_name(limit), estimate->limit_us[limit],
                     limit + 1 < SIM_LIMIT_COUNT ? ", " : "}, \"lines\": [");
    for (int i = 0; i < profile->line_count; i++) {
        fputs(i ? ", {" : "{", out);
        write_text(out, "file", profile->lines[i].line.file);
        fprintf(out, "\"line\": %d, ", profile->lines[i].line.number);
        write_number(out, "share", profile->lines[i].share, "}");
    }
    fputs("]}", out);
}

void sim_write_profiles(FILE *out, const struct sim_profile *profiles, size_t count)
{
    fputc('[', out);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ",\n{" : "\n{", out);
        write_profile(out, &profiles[i]);
    }
    fputc(']', out);
}
