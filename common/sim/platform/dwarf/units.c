#include "platform/dwarf/units.h"
#include "base/memory.h"

/* From sections 7.5 and 7.25 of the DWARF 5 standard. */
enum { UNIT_COMPILE = 1, UNIT_SKELETON = 4, TAG_INLINED_SUBROUTINE = 0x1d };
enum { STMT_LIST = 0x10, LOW_PC = 0x11, HIGH_PC = 0x12, COMP_DIR = 0x1b, RANGES = 0x55 };
enum { CALL_FILE = 0x58, CALL_LINE = 0x59, ADDR_BASE = 0x73, RNGLISTS_BASE = 0x74, ATTRIBUTES };
enum { FORM_ADDR = 0x01, FORM_IMPLICIT_CONST = 0x21, FORM_RNGLISTX = 0x23 };
enum { BASE_X = 1, START_X_END_X, START_X_LENGTH, OFFSET_PAIR, BASE, START_END, START_LENGTH };

/** Reads the fields of an abbreviation, and with them the values of an entry if there is one. */
static void read_fields(struct sim_reader *fields, struct sim_reader *entry,
                        struct sim_value *values)
{
    sim_skip(fields, 1); // Whether it has children
    for (uint64_t name; (name = sim_read_number(fields, false));) {
        struct sim_value value = {sim_read_number(fields, false), 0};
        if (value.form == FORM_IMPLICIT_CONST)
            value.number = sim_read_number(fields, true);
        else if (entry)
            value = sim_read_value(entry, value.form);
        if (values && name < ATTRIBUTES)
            values[name] = value;
    }
    sim_skip(fields, 1);
}

/** Reads the next entry. If it has this @p tag, or that is 0, returns true with its values. */
static bool read_entry(struct sim_unit *unit, uint64_t tag, struct sim_value *values)
{
    const uint64_t kind = sim_read_number(&unit->entries, false);
    if (kind == 0 || kind > unit->abbreviation_count)
        return false;
    struct sim_reader fields = unit->abbreviations[kind - 1];
    const bool wanted = sim_read_number(&fields, false) == tag || !tag;
    for (int name = 0; wanted && name < ATTRIBUTES; name++)
        values[name] = (struct sim_value){0};
    read_fields(&fields, &unit->entries, wanted ? values : NULL);
    return wanted;
}

static uint64_t address_at(const struct sim_unit *unit, uint64_t index)
{
    struct sim_reader addresses =
        sim_read_section(unit->entries.file, ".debug_addr", unit->addresses + 8 * index);
    return sim_read_fixed(&addresses, 8);
}

static uint64_t address_of(const struct sim_unit *unit, struct sim_value value)
{
    return value.form > FORM_ADDR ? address_at(unit, value.number) : value.number;
}

/** Reads a DWARF 5 list up to its next range, and returns false at its end. */
static bool next_range(const struct sim_unit *unit, struct sim_reader *list, uint64_t *base,
                       struct sim_row *row)
{
    for (uint64_t kind; (kind = sim_read_fixed(list, 1));) {
        const uint64_t first =
            kind >= BASE ? sim_read_fixed(list, 8) : sim_read_number(list, false);
        row->start = kind == OFFSET_PAIR
                         ? *base + first
                         : sim_linked_address(kind >= BASE ? first : address_at(unit, first));
        if (kind == BASE || kind == BASE_X) {
            *base = row->start;
            continue;
        }
        row->end = kind == START_END ? sim_read_fixed(list, 8) : sim_read_number(list, false);
        if (kind == START_X_END_X)
            row->end = address_at(unit, row->end);
        else if (kind != START_END)
            row->end += kind == OFFSET_PAIR ? *base : row->start;
        return true;
    }
    return false;
}

/** The same for earlier versions. */
static bool next_old_range(struct sim_reader *list, unsigned bytes, uint64_t *base,
                           struct sim_row *row)
{
    uint64_t start;
    while ((start = sim_read_fixed(list, bytes)) == (bytes == 4 ? UINT32_MAX : UINT64_MAX))
        *base = sim_linked_address(sim_read_fixed(list, bytes));
    const uint64_t end = sim_read_fixed(list, bytes);
    row->start = *base + start;
    row->end = *base + end;
    return start || end;
}

static void add_ranges(const struct sim_unit *unit, const struct sim_value *values,
                       sim_add_row *add_range, void *table)
{
    struct sim_row row = {.file = (unsigned)values[CALL_FILE].number,
                          .line = (unsigned)values[CALL_LINE].number};
    if (values[HIGH_PC].form) {
        row.start = sim_linked_address(address_of(unit, values[LOW_PC]));
        row.end = values[HIGH_PC].number + (values[HIGH_PC].form == FORM_ADDR ? 0 : row.start);
        add_range(table, row);
    }
    if (!values[RANGES].form)
        return;
    const struct sim_reader *entries = &unit->entries;
    const bool is_old = entries->version < 5;
    const char *section = is_old ? ".debug_ranges" : ".debug_rnglists";
    uint64_t offset = values[RANGES].number, base = unit->base;
    if (values[RANGES].form == FORM_RNGLISTX) {
        struct sim_reader offsets = sim_read_section(
            entries->file, section, unit->range_lists + offset * entries->offset_bytes);
        offset = unit->range_lists + sim_read_fixed(&offsets, entries->offset_bytes);
    }
    struct sim_reader list = sim_read_section(entries->file, section, offset);
    while (is_old ? next_old_range(&list, entries->address_bytes, &base, &row)
                  : next_range(unit, &list, &base, &row))
        add_range(table, row);
}

/** Compilers number them in order. */
static void read_abbreviations(struct sim_unit *unit, uint64_t offset)
{
    struct sim_reader list = sim_read_section(unit->entries.file, ".debug_abbrev", offset);
    for (size_t capacity = 0; sim_read_number(&list, false) == unit->abbreviation_count + 1;) {
        WW_PUSH(unit->abbreviations, unit->abbreviation_count, capacity, list);
        sim_read_number(&list, false);
        read_fields(&list, NULL, NULL);
    }
}

struct sim_unit sim_open_unit(struct sim_reader *section, sim_add_row *add_range, void *table)
{
    struct sim_unit unit = {.entries = sim_read_unit(section)};
    struct sim_reader *header = &unit.entries;
    // DWARF 5 puts the unit's type and the size of an address first. Before, that size came last.
    const uint64_t type = header->version == 5 ? sim_read_fixed(header, 2) & 0xff : UNIT_COMPILE;
    if (header->version > 5 || (type != UNIT_COMPILE && type != UNIT_SKELETON))
        return unit;
    read_abbreviations(&unit, sim_read_fixed(header, header->offset_bytes));
    // Only WebAssembly has short addresses, and simcc asks for DWARF 4.
    header->address_bytes = header->version < 5 ? (unsigned)sim_read_fixed(header, 1) : 8;
    sim_skip(header, type == UNIT_SKELETON ? 8 : 0);
    struct sim_value values[ATTRIBUTES];
    if (!read_entry(&unit, 0, values) || !values[STMT_LIST].form)
        return unit;
    unit.addresses = values[ADDR_BASE].number;
    unit.range_lists = values[RNGLISTS_BASE].number;
    unit.base = address_of(&unit, values[LOW_PC]);
    unit.line_program = values[STMT_LIST].number;
    unit.compiled_in = sim_text_of(header->file, values[COMP_DIR]);
    add_ranges(&unit, values, add_range, table);
    return unit;
}

void sim_read_inlined_calls(struct sim_unit *unit, sim_add_row *add_range, void *table)
{
    struct sim_value values[ATTRIBUTES];
    while (unit->entries.at < unit->entries.end)
        if (read_entry(unit, TAG_INLINED_SUBROUTINE, values))
            add_ranges(unit, values, add_range, table);
}
