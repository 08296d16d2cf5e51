#include "simcc/object/line_table.h"

#include "platform/dwarf/line_program.h"

#include <limits.h>

/** Gives the sections of code addresses, one after another. The rest take no room. */
static void place_sections(struct line_table *table, const struct object_file *object)
{
    uint64_t address = 2; // See sim_linked_address().
    for (size_t i = 0; i < object->section_count; i++) {
        table->sections[i].address = address;
        if (object->sections[i].sh_flags & SHF_EXECINSTR)
            address += object->sections[i].sh_size + 1;
    }
}

/** Fills in what the linker would: addresses of code, and offsets of strings. */
static void relocate(const struct line_table *table, const struct object_file *object,
                     size_t section)
{
    char *bytes = section_bytes(object, section);
    EACH_REFERENCE (use, object, section) {
        const size_t symbol = ELF64_R_SYM(use->r_info), home = symbol_section(object, symbol);
        const bool is_code = object->sections[home].sh_flags & SHF_EXECINSTR;
        // Any upper half of an address is 0 already.
        const uint32_t value =
            (uint32_t)((is_code ? table->sections[home].address : 0) +
                       object->symbols[symbol].st_value + (uint64_t)use->r_addend);
        memcpy(bytes + use->r_offset, &value, sizeof value);
    }
}

static void add_row(void *data, struct sim_row row)
{
    struct line_table *table = data;
    size_t after = 0;
    for (size_t end = table->section_count; after < end;) {
        const size_t middle = (after + end) / 2;
        if (table->sections[middle].address <= row.start)
            after = middle + 1;
        else
            end = middle;
    }
    if (!after)
        return;
    struct line_rows *rows = &table->sections[after - 1];
    const struct line_row placed = {(size_t)(row.start - rows->address),
                                    (unsigned)table->file_count + row.file, row.line, row.column};
    WW_PUSH(rows->items, rows->count, rows->capacity, placed);
}

static void read_unit(struct sim_reader *section, struct line_table *table)
{
    struct sim_line_program program = {.compiled_in = "", .add_row = add_row, .table = table};
    sim_run_line_program(section, &program);
    for (size_t i = 0; i < program.files.count; i++)
        WW_PUSH(table->files, table->file_count, table->file_capacity,
                (struct table_file){.path = keep(program.files.items[i])});
    for (size_t i = 0; i < program.folders.count; i++)
        free(program.folders.items[i]);
    free(program.folders.items);
    free(program.files.items);
}

/* ---- From rows to tokens ---- */

/** How many folders and names two paths have in common, counting from the end. A compiler may
 *  drop or add the current folder. */
static int common_parts(const char *one, const char *other)
{
    int parts = 0;
    for (size_t i = strlen(one), j = strlen(other); i > 0 && j > 0 && one[i - 1] == other[j - 1];) {
        i--, j--;
        parts += (i == 0 || one[i - 1] == '/') && (j == 0 || other[j - 1] == '/');
    }
    return parts;
}

static struct table_file *file_of(const struct line_table *table, const struct place *place)
{
    char *path = file_name(place);
    struct table_file *best = NULL;
    int most = 0;
    for (size_t i = 1; i < table->file_count; i++) {
        const int parts = common_parts(path, table->files[i].path);
        if (parts > most)
            most = parts, best = &table->files[i];
    }
    // Two libraries may each have a `util.h`, of which only one has code.
    const char *plain = path + (ww_starts_with(path, "./") ? 2 : 0);
    const bool differs = best && most == 1 && strchr(plain, '/') && strchr(best->path, '/') &&
                         !strstr(path, "./") && !strstr(best->path, "./");
    return differs ? NULL : best;
}

static void find_runs(struct line_table *table)
{
    struct source *source = table->source;
    struct table_file *file = NULL;
    for (int from = 0, to; from < source->count; from = to) {
        const struct place *place = &source->tokens[from].place;
        for (to = from; to < source->count && source->tokens[to].place.file == place->file;)
            to++;
        if (!same_file(place, &token(source, from - 1)->place))
            file = file_of(table, place);
        if (file)
            WW_PUSH(file->runs, file->run_count, file->run_capacity, (struct token_run){from, to});
    }
}

static int first_on_line(const struct source *source, struct token_run run, unsigned line)
{
    while (run.from < run.to) {
        const int middle = (run.from + run.to) / 2;
        if (source->tokens[middle].place.line < line)
            run.from = middle + 1;
        else
            run.to = middle;
    }
    return run.from;
}

int token_of_row(const struct line_table *table, const struct line_row *row)
{
    if (row->file >= table->file_count)
        return NO_TOKEN;
    struct source *source = table->source;
    const struct table_file *file = &table->files[row->file];
    int best = NO_TOKEN, least = INT_MAX;
    // A macro or an edit may have cut the line into several runs.
    for (const struct token_run *run = file->runs; run < file->runs + file->run_count; run++) {
        if (source->tokens[run->to - 1].place.line < row->line)
            continue;
        const int first = first_on_line(source, *run, row->line);
        const char *wanted = token(source, first)->text - column_of(source, first) + row->column;
        for (int i = first; i < run->to && source->tokens[i].place.line == row->line; i++) {
            const int distance = abs((int)(source->tokens[i].text - wanted));
            if (distance <= least)
                least = distance, best = i;
            if (source->tokens[i].text >= wanted)
                break;
        }
    }
    return best;
}

struct line_table read_line_table(const struct object_file *object, struct source *source)
{
    struct line_table table = {.source = source,
                               .sections = new_kept(object->section_count, sizeof *table.sections),
                               .section_count = object->section_count};
    place_sections(&table, object);
    const Elf64_Ehdr *file = (const Elf64_Ehdr *)object->bytes;
    struct sim_reader lines = sim_read_section(file, ".debug_line", 0);
    for (size_t i = 0; i < object->section_count; i++)
        if (section_bytes(object, i) == lines.at && !(object->sections[i].sh_flags & SHF_ALLOC))
            relocate(&table, object, i);
    while (lines.at < lines.end)
        read_unit(&lines, &table);
    find_runs(&table);
    return table;
}

void free_line_table(struct line_table *table)
{
    for (size_t i = 0; i < table->section_count; i++)
        free(table->sections[i].items);
    for (size_t i = 0; i < table->file_count; i++)
        free(table->files[i].runs);
    free(table->files);
}
