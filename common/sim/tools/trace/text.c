#include "tools/trace/text.h"
#include "tools/trace/words.h"

enum { LABEL_COLUMNS = 8, FIRST_THREADS = 48, LAST_THREADS = 16, SHOWN_READS = 3 };

/* The lines of a step's table. FROM and GOT come once for each read. */
enum { THREAD, FROM, GOT, INDEX = FROM + 2 * SHOWN_READS, VALUE, LINE_COUNT };

/** What one thread did in one step. */
struct column {
    struct ww_phrase lines[LINE_COUNT];
    unsigned reads;
};

struct table {
    struct column *columns;
    unsigned count;
    int width;
    unsigned most_reads;
};

static const char *label_of(int line)
{
    if (line == THREAD || line >= INDEX)
        return line == THREAD ? "thread" : line == INDEX ? "index" : "value";
    return (line - FROM) % 2 ? "got" : "from";
}

/** A thread's new value. In a block of one warp there is also room for an old one that it still
 *  has in the same variable. */
static const struct sim_event *value_in(const struct sim_step *step, unsigned thread)
{
    const struct sim_event *kept = step->fresh[thread] ? NULL : step->kept[thread];
    if (!kept || !kept->address || sim_kind_of(step->row) != SIM_STORED ||
        sim_grid.threads > SIM_WARP_SIZE)
        return step->fresh[thread];
    const bool same_variable = sim_region_at(kept->address) == sim_region_of(step->row);
    return same_variable ? kept : step->fresh[thread];
}

static void fill_columns(const struct sim_step *step, struct column *columns)
{
    for (size_t i = 0; i < step->arrow_count; i++) {
        const struct sim_event *read = step->arrows[i].read;
        struct column *column = &columns[read->thread];
        if (column->reads < SHOWN_READS) {
            column->lines[FROM + 2 * column->reads] = ww_phrase("%u", read->source->thread);
            column->lines[GOT + 2 * column->reads] = sim_value_text(&read->value);
        }
        column->reads++;
    }
    const bool indices = sim_needs_indices(step);
    for (unsigned thread = 0; thread < sim_grid.threads; thread++) {
        const struct sim_event *value = value_in(step, thread);
        if (value)
            columns[thread].lines[VALUE] = sim_value_text(&value->value);
        if (value && indices)
            columns[thread].lines[INDEX] = sim_index_text(value);
        if (value || columns[thread].reads)
            columns[thread].lines[THREAD] = ww_phrase("%u", thread);
    }
}

/** A column for each thread that takes part. */
static struct table table_of(const struct sim_step *step)
{
    struct table table = {.columns = ww_new(sim_grid.threads, sizeof *table.columns), .width = 4};
    fill_columns(step, table.columns);
    for (unsigned thread = 0; thread < sim_grid.threads; thread++) {
        const struct column *column = &table.columns[thread];
        for (int line = 0; line < LINE_COUNT; line++) {
            const int length = (int)strlen(column->lines[line].text);
            table.width = length >= table.width ? length + 1 : table.width;
        }
        table.most_reads = column->reads > table.most_reads ? column->reads : table.most_reads;
        if (*column->lines[THREAD].text)
            table.columns[table.count++] = *column;
    }
    return table;
}

/** Prints nothing if the line is empty in all these columns. */
static void print_line(FILE *out, const struct table *table, int line, unsigned first, unsigned end)
{
    bool used = false;
    for (unsigned i = first; i < end; i++)
        used |= *table->columns[i].lines[line].text != 0;
    if (!used)
        return;
    fprintf(out, "  %-*s", LABEL_COLUMNS - 2, label_of(line));
    for (unsigned i = first; i < end; i++) {
        const char *text = table->columns[i].lines[line].text;
        fprintf(out, "%*s", table->width, *text ? text : ".");
    }
    fputc('\n', out);
}

static void print_columns(FILE *out, const struct table *table, unsigned first, unsigned end)
{
    unsigned across = SIM_WARP_SIZE / 2;
    while (across > 1 && LABEL_COLUMNS + across * (unsigned)table->width > SIM_COLUMNS)
        across /= 2;
    for (unsigned start = first; start < end; start += across) {
        if (start > first)
            fputc('\n', out);
        for (int line = 0; line < LINE_COUNT; line++)
            print_line(out, table, line, start, start + across < end ? start + across : end);
    }
}

static void print_values(FILE *out, const struct sim_step *step)
{
    const struct table table = table_of(step);
    if (table.count <= FIRST_THREADS + LAST_THREADS) {
        print_columns(out, &table, 0, table.count);
    } else {
        print_columns(out, &table, 0, FIRST_THREADS);
        fprintf(out, "  ... %s left out (the limit is %d a step) ...\n",
                sim_count_of(table.count - FIRST_THREADS - LAST_THREADS, "thread").text,
                FIRST_THREADS + LAST_THREADS);
        print_columns(out, &table, table.count - LAST_THREADS, table.count);
    }
    if (table.most_reads > SHOWN_READS)
        fprintf(out, "  ... the first %d of up to %u reads by a thread\n", SHOWN_READS,
                table.most_reads);
    if (step->loads_left_out)
        fprintf(out, "  ... %s left out\n", sim_count_of(step->loads_left_out, "more load").text);
    free(table.columns);
}

static void print_heading(FILE *out, const char *lead, const char *title, const struct sim_row *row)
{
    const struct ww_phrase heading =
        ww_phrase("%-9s%s (%s)", lead, title, sim_line_name(sim_row_line(row)).text);
    fprintf(out, "%s\n", sim_shortened(heading.text, SIM_COLUMNS).text);
}

static void print_step(FILE *out, const struct sim_step *step, int number)
{
    const struct ww_phrase lead = ww_phrase("Step %d", number);
    fputc('\n', out);
    for (int i = 0; i < step->cause_count; i++)
        print_heading(out, i ? "" : lead.text, sim_cause_title(step->causes[i]).text,
                      step->causes[i]);
    const struct ww_phrase title =
        ww_phrase("%s%s", step->cause_count ? "then " : "", sim_step_title(step).text);
    print_heading(out, step->cause_count ? "" : lead.text, title.text, step->row);
    if (step->other_branch)
        print_heading(out, "", "or in the other branch", step->other_branch);
    print_values(out, step);
}

void sim_print_trace(const struct sim_trace *trace)
{
    struct ww_page page;
    FILE *out = ww_open_page(&page);
    fprintf(out, "%s\n", sim_launch_heading("Trace", sim_traced_block_text().text).text);
    if (trace->has_exchange)
        fputs("\"from\" is the thread that was read, and \"got\" is what came from it.\n", out);
    for (int step = 0; step < trace->step_count; step++)
        print_step(out, &trace->steps[step], step + 1);
    const struct ww_phrase ending = sim_trace_ending(trace);
    if (*ending.text)
        fprintf(out, "\n%s\n", ending.text);
    char *text = ww_close_page(&page);
    fflush(stdout);
    fprintf(sim_settings.report_stream, "%s\n", text);
    free(text);
}
