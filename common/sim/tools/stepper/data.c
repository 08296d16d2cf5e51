#include "tools/stepper/data.h"
#include "base/json.h"
#include "tools/stepper/findings.h"
#include "tools/stepper/influence.h"
#include "tools/stepper/sums.h"
#include "tools/trace/words.h"

/* ---- Source ---- */

struct files {
    const char **names;
    size_t count, capacity;
};

static void note_file(struct files *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->names[i], name) == 0)
            return;
    WW_PUSH(files->names, files->count, files->capacity, name);
}

/** The line at @p place and its callers, from @p outward calls out. */
static void write_calls(FILE *out, const struct sim_place *place, int outward, struct files *files)
{
    fputs("\"calls\":[", out);
    struct sim_line line;
    for (int i = 0; (line = sim_line_at(place, outward + i)).file; i++) {
        fputs(i ? ",[" : "[", out);
        ww_write_json_string(out, line.file);
        fprintf(out, ",%d]", line.number);
        if (i == 0)
            note_file(files, line.file);
    }
    fputc(']', out);
}

static void write_file(FILE *out, const char *name)
{
    char *text = sim_read_source(name);
    fputc('[', out);
    ww_write_json_string(out, name);
    fputc(',', out);
    ww_write_json_string(out, text ? text : "");
    fputc(']', out);
    free(text);
}

/* ---- Rows ---- */

static void write_influence(FILE *out, const struct sim_influence *influence)
{
    bool begun = false;
    fputc('"', out);
    for (int word = (int)(sizeof influence->reads / sizeof *influence->reads); word-- > 0;) {
        if (begun || influence->reads[word])
            fprintf(out, "%0*" PRIx64, begun ? 16 : 1, influence->reads[word]);
        begun |= influence->reads[word] != 0;
    }
    fputc('"', out);
}

/** The value of each element that a wide access covers, as far as they were kept. */
static void write_parts(FILE *out, const struct sim_event *event, size_t item_bytes)
{
    const struct sim_region *region = sim_region_at(event->address);
    const enum simcc_type type =
        sim_element_at(region, (size_t)(event->address - region->start)).type;
    fputs("\"parts\":[", out);
    for (size_t at = 0; at < event->value.size && at + item_bytes <= sizeof event->value.bytes;
         at += item_bytes) {
        struct sim_value part = {.size = item_bytes, .type = type, .is_struct = !type};
        memcpy(part.bytes, event->value.bytes + at, item_bytes);
        fprintf(out, "%s\"%s\"", at ? "," : "", sim_value_text(&part).text);
    }
    fputs("],", out);
}

static void write_event(FILE *out, const struct sim_event *event, struct sim_arrays *arrays)
{
    const bool has_value = event->kind < SIM_SYNCED_WARP;
    fprintf(out, "[%u,\"%s\",[", sim_event_id(event),
            has_value ? sim_value_text(&event->value).text : "");
    for (size_t i = 0; i < event->giver_count; i++)
        fprintf(out, "%s%u", i ? "," : "", sim_event_id(event->givers[i]));
    fputs("],", out);
    const struct sim_influence influence = sim_influence_on(event);
    write_influence(out, &influence);

    fputs(",{", out);
    if (event->address) {
        const size_t bytes = event->value.size;
        const struct sim_cell cell =
            sim_cell_at(arrays, event->address, sim_block_of(event), bytes);
        sim_write_member(out, "element", sim_touched_name(event).text);
        if (event->kind == SIM_UPDATED)
            sim_write_member(out, "old", sim_value_text(&event->old_value).text);
        if (event->reads_other_block)
            fputs("\"changed\":1,", out);
        if (bytes > cell.item_bytes && bytes % cell.item_bytes == 0)
            write_parts(out, event, cell.item_bytes);
        fprintf(out, "\"at\":[%d,%lld,%zu]", cell.number, cell.bytes, bytes);
    }
    if (influence.unsure)
        fprintf(out, "%s\"unsure\":1", event->address ? "," : "");
    fputs("}]", out);
}

/** What the rows refer to, and what is written after them. */
struct tables {
    struct files files;
    struct sim_arrays arrays;
    struct sim_lookup instructions; /* The number of each. */
};

static void write_row(FILE *out, const struct sim_row *row, struct tables *tables)
{
    static const char *const kinds[] = {
        [SIM_LOADED] = "load",         [SIM_STORED] = "store",        [SIM_UPDATED] = "atomic",
        [SIM_PASSED] = "pass",         [SIM_RECEIVED] = "receive",    [SIM_VOTED] = "vote",
        [SIM_SYNCED_WARP] = "barrier", [SIM_SYNCED_BLOCK] = "barrier"};
    struct sim_instruction *instruction = row->events[0]->instruction;
    size_t *number = sim_lookup_item(&tables->instructions, (uintptr_t)instruction, sizeof *number);
    *number = *number ? *number : tables->instructions.count;
    fprintf(out, "{\"instruction\":%zu,", *number);
    sim_write_member(out, "kind", kinds[sim_kind_of(row)]);
    sim_write_member(out, "title", sim_row_title(row).text);
    write_calls(out, &instruction->place,
                !sim_same_line(sim_row_line(row), sim_line_of(instruction)), &tables->files);
    fputs(",\"events\":[", out);
    for (size_t i = 0; i < row->count; i++) {
        fputs(i ? "," : "", out);
        write_event(out, row->events[i], &tables->arrays);
    }
    fputs("]}", out);
}

/** Returns whether the recording is cut. */
static bool write_rows(FILE *out, const struct sim_recording *recording, struct tables *tables)
{
    sim_let_sums_commute(recording);
    struct sim_lineup lineup = sim_line_up(recording);
    for (const struct sim_row *row = lineup.first; row; row = row->next)
        qsort(row->events, row->count, sizeof(struct sim_event *), sim_compare_times);
    sim_redo_sums(&lineup);
    for (const struct sim_row *row = lineup.first; row; row = row->next) {
        fputs(row == lineup.first ? "\n" : ",\n", out);
        write_row(out, row, tables);
    }
    sim_lookup_clear(&tables->instructions, free);
    sim_free_lineup(&lineup);
    return lineup.is_cut;
}

/* ---- The launch ---- */

static void write_blocks(FILE *out, const struct sim_recording *recording)
{
    const struct simcc_dim shape = sim_grid.launch->block;
    fprintf(out, "\"shape\":[%u,%u,%u],\"grid\":%" PRIu64 ",\"blocks\":[", shape.x, shape.y,
            shape.z, sim_grid.blocks);
    for (unsigned i = 0; i < recording->block_count; i++)
        fprintf(out, "%s\"%s\"", i ? "," : "", sim_block_name(recording->block_ranks[i]).text);
    fputs("],\"cut\":[", out);
    const char *comma = "";
    for (unsigned thread = 0; thread < recording->threads; thread++) {
        const struct sim_history *history = &recording->histories[thread];
        if (history->cut || (history->count && !history->events[history->count - 1]->row)) {
            fprintf(out, "%s%u", comma, thread);
            comma = ",";
        }
    }
    fputc(']', out);
}

void sim_write_stepper_data(FILE *out, const struct sim_recording *recording)
{
    struct tables tables = {0};
    fputs("{\"rows\":[", out);
    const bool cut = write_rows(out, recording, &tables);
    fputs("],\n\"findings\":[", out);
    for (const struct sim_place *place; (place = sim_write_stepper_finding(out, &tables.arrays));) {
        write_calls(out, place, 0, &tables.files);
        fputc('}', out);
    }
    fputs("],\n\"arrays\":[", out);
    sim_write_arrays(out, &tables.arrays);
    fputs("],\n\"files\":[", out);
    for (size_t i = 0; i < tables.files.count; i++) {
        fputs(i ? "," : "", out);
        write_file(out, tables.files.names[i]);
    }
    fputs("],\n", out);
    free(tables.files.names);

    const char *finished =
        recording->block_count > 1 ? "Both blocks have finished." : "The block has finished.";
    sim_write_member(out, "kernel", sim_grid.launch->name);
    sim_write_member(out, "ending",
                     cut ? ww_phrase("The record is cut here, at %u operations of a thread.",
                                     recording->most_events)
                               .text
                     : sim_grid.stopped ? "A fault stopped the launch."
                                        : finished);
    write_blocks(out, recording);
    fputc('}', out);
}
