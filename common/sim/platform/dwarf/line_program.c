#include "platform/dwarf/line_program.h"
#include "base/memory.h"
#include "base/text.h"
#include <limits.h>

/* From section 6.2 of the DWARF 5 standard: instructions, extended ones, and a file's fields. */
enum { EXTENDED, COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE, SET_COLUMN };
enum { CONST_ADD_PC = 8, FIXED_ADVANCE_PC = 9 };
enum { END_SEQUENCE = 1, SET_ADDRESS = 2 };
enum { FIELD_PATH = 1, FIELD_FOLDER = 2 };

struct machine {
    uint64_t instruction_bytes;
    unsigned line_base, line_range, first_special;
    const unsigned char *operand_counts;
    struct sim_row row, previous;
};

static const struct sim_row first_row = {.file = 1, .line = 1};

static void add_path(struct sim_paths *paths, const char *name, const struct sim_paths *folders,
                     uint64_t folder)
{
    const char *start = *name != '/' && folder < folders->count ? folders->items[folder] : "";
    WW_PUSH(paths->items, paths->count, paths->capacity,
            ww_format("%s%s%s", start, *start ? "/" : "", name));
}

/** DWARF 5 describes the fields of a list of folders or files, and then gives the list. */
static void read_paths(struct sim_reader *header, struct sim_paths *paths, struct sim_paths folders)
{
    const uint64_t field_count = sim_read_fixed(header, 1);
    const struct sim_reader description = *header;
    for (uint64_t i = 0; i < 2 * field_count; i++)
        sim_read_number(header, false);
    for (uint64_t left = sim_read_number(header, false); left && header->at < header->end; left--) {
        struct sim_reader fields = description;
        struct sim_value values[FIELD_FOLDER + 1] = {0};
        for (uint64_t i = 0; i < field_count; i++) {
            const uint64_t field = sim_read_number(&fields, false);
            values[field <= FIELD_FOLDER ? field : 0] =
                sim_read_value(header, sim_read_number(&fields, false));
        }
        add_path(paths, sim_text_of(header->file, values[FIELD_PATH]), &folders,
                 values[FIELD_FOLDER].number);
    }
}

/** Earlier versions have fixed fields, and leave out folder 0 and file 0. */
static void read_old_paths(struct sim_reader *header, struct sim_line_program *program)
{
    const struct sim_paths none = {0};
    add_path(&program->folders, program->compiled_in, &none, 0);
    for (const char *name; *(name = sim_read_string(header));)
        add_path(&program->folders, name, &none, 0);
    add_path(&program->files, "", &none, 0);
    for (const char *name; *(name = sim_read_string(header));) {
        add_path(&program->files, name, &program->folders, sim_read_number(header, false));
        sim_read_number(header, false); // When it was changed
        sim_read_number(header, false); // Its size
    }
}

static struct machine read_header(struct sim_reader *unit, struct sim_line_program *program)
{
    sim_skip(unit, unit->version >= 5 ? 2 : 0); // The sizes of an address and a segment
    const uint64_t length = sim_read_fixed(unit, unit->offset_bytes);
    struct sim_reader header = *unit;
    sim_skip(unit, length);
    struct machine machine = {.instruction_bytes = sim_read_fixed(&header, 1), .row = first_row};
    sim_skip(&header, unit->version >= 4 ? 2 : 1);
    machine.line_base = ((unsigned)sim_read_fixed(&header, 1) ^ 0x80) - 0x80;
    machine.line_range = (unsigned)sim_read_fixed(&header, 1);
    machine.first_special = (unsigned)sim_read_fixed(&header, 1);
    machine.operand_counts = header.at - 1;
    sim_skip(&header, machine.first_special - 1);
    if (header.version >= 5) {
        read_paths(&header, &program->folders, (struct sim_paths){0});
        read_paths(&header, &program->files, program->folders);
    } else {
        read_old_paths(&header, program);
    }
    return machine;
}

/** A row ends where the next starts, so each is handed over one late. */
static void start_row(struct machine *machine, const struct sim_line_program *program)
{
    machine->previous.end = machine->row.start;
    if (machine->previous.start)
        program->add_row(program->table, machine->previous);
    machine->previous = machine->row;
}

static void step(struct sim_reader *unit, struct machine *machine,
                 const struct sim_line_program *program)
{
    struct sim_row *row = &machine->row;
    const unsigned opcode = (unsigned)sim_read_fixed(unit, 1);
    if (opcode >= machine->first_special || opcode == CONST_ADD_PC) {
        const unsigned both =
            (opcode == CONST_ADD_PC ? UCHAR_MAX : opcode) - machine->first_special;
        row->start += both / machine->line_range * machine->instruction_bytes;
        if (opcode != CONST_ADD_PC) {
            row->line += machine->line_base + both % machine->line_range;
            start_row(machine, program);
        }
    } else if (opcode == EXTENDED) {
        const uint64_t length = sim_read_number(unit, false);
        struct sim_reader operands = *unit;
        sim_skip(unit, length);
        const uint64_t extended = sim_read_fixed(&operands, 1);
        if (extended == SET_ADDRESS)
            row->start = sim_linked_address(sim_read_fixed(&operands, (unsigned)length - 1));
        if (extended == END_SEQUENCE) {
            start_row(machine, program);
            machine->previous = *row = first_row;
        }
    } else if (opcode == COPY) {
        start_row(machine, program);
    } else if (opcode == ADVANCE_PC) {
        row->start += sim_read_number(unit, false) * machine->instruction_bytes;
    } else if (opcode == FIXED_ADVANCE_PC) {
        row->start += sim_read_fixed(unit, 2);
    } else if (opcode == ADVANCE_LINE) {
        row->line += (unsigned)sim_read_number(unit, true);
    } else if (opcode == SET_FILE) {
        row->file = (unsigned)sim_read_number(unit, false);
    } else if (opcode == SET_COLUMN) {
        row->column = (unsigned)sim_read_number(unit, false);
    } else {
        for (int i = 0; i < machine->operand_counts[opcode]; i++)
            sim_read_number(unit, false);
    }
}

void sim_run_line_program(struct sim_reader *section, struct sim_line_program *program)
{
    struct sim_reader unit = sim_read_unit(section);
    if (unit.version < 2 || unit.version > 5)
        return;
    struct machine machine = read_header(&unit, program);
    while (machine.line_range && unit.at < unit.end)
        step(&unit, &machine, program);
}
