#include "base/json.h"
#include "environment.h"
#include "report/writers.h"
#include <errno.h>

static const char closing[] = "]}\n";

static struct {
    const char *path;
    FILE *file;
    bool has_findings, is_pipe;
    const char *last_name;
    void (*write_last)(FILE *);
} report;

/** A file is closed after every finding, and the next one overwrites that closing. So it is whole
 *  even if the program is killed. A pipe is closed only at the end. */
static void flush(void)
{
    if (!report.is_pipe)
        fputs(closing, report.file);
    if (fflush(report.file) != 0)
        sim_give_up("cannot write %s (SIMCC_REPORT): %s", report.path, strerror(errno));
    if (!report.is_pipe)
        fseek(report.file, -(long)strlen(closing), SEEK_CUR);
}

/* A run with no findings must say so too, and not leave an earlier run's file in place. */
__attribute__((constructor(101))) static void open_report(void)
{
    report.path = sim_variable("SIMCC_REPORT");
    if (!report.path)
        return;
    // Several libraries may be in one process, so each has a file of its own.
    if (sim_library_name() && !ww_starts_with(report.path, "/dev/"))
        report.path = ww_format("%s.%s", report.path, sim_library_name());
    report.file = fopen(report.path, "we");
    if (!report.file)
        ww_fatal_now("simcc", 2, "cannot write %s (SIMCC_REPORT): %s", report.path,
                     strerror(errno));
    report.is_pipe = ftell(report.file) < 0;
    fputs("{\"format\": 1, \"findings\": [\n", report.file);
    flush();
}

void sim_end_json_with(const char *name, void (*write)(FILE *))
{
    report.last_name = name;
    report.write_last = write;
}

void sim_end_json(void)
{
    if (report.file && report.last_name) {
        fprintf(report.file, "], \"%s\": ", report.last_name);
        report.write_last(report.file);
        fputs("}\n", report.file);
    } else if (report.file && report.is_pipe) {
        fputs(closing, report.file);
    }
}

static void write_member(const char *name, const char *text)
{
    fprintf(report.file, "\"%s\": ", name);
    if (text)
        ww_write_json_string(report.file, text);
    else
        fputs("null", report.file);
    fputs(", ", report.file);
}

static void write_remark(struct sim_line line, const char *text)
{
    write_member("message", text);
    write_member("file", line.file);
    fprintf(report.file, "\"line\": %d", line.number);
}

void sim_write_as_json(const struct sim_message *message)
{
    if (!report.file)
        return;
    const struct sim_finding *finding = message->finding;
    fputs(report.has_findings ? ",{" : "{", report.file);
    report.has_findings = true;
    write_member("kind", message->kind);
    write_member("severity", message->severity);
    write_remark(message->line, finding->text);
    fputs(", \"notes\": [", report.file);
    for (int i = 0; i < message->note_count; i++) {
        fputs(i ? ", {" : "{", report.file);
        write_remark(message->notes[i].line, message->notes[i].text);
        fputc('}', report.file);
    }
    fputs("], ", report.file);
    write_member("advice", message->advice);
    write_member("kernel", sim_grid.launch ? sim_grid.launch->name : NULL);
    fprintf(report.file, "\"step_limit\": %s, \"seed\": %" PRIu64 "}\n",
            finding->at_step_limit ? "true" : "false", sim_settings.seed);
    flush();
}
