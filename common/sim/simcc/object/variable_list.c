#include "simcc/object/variable_list.h"

#include "simcc/object/marks.h"
#include "simcc/object/plain_names.h"
#include "simcc/object/processor.h"

enum { GAP_BYTES = 256 };

struct variable_list find_variables(const struct object_file *object)
{
    struct variable_list list = {new_kept(object->symbol_count, sizeof *list.entries),
                                 new_kept(object->symbol_count, sizeof *list.symbols), 0};
    for (size_t symbol = 1; symbol < object->symbol_count; symbol++) {
        const enum simcc_space space = space_of_symbol(object, symbol);
        if (space == SIMCC_SHARED || (space == SIMCC_HOST && !is_declaration(object, symbol)))
            continue;
        struct simcc_listed *entry = &list.entries[list.count];
        list.symbols[list.count++] = symbol;
        entry->bytes = object->symbols[symbol].st_size;
        entry->space = space;
        const size_t section = symbol_section(object, symbol);
        entry->is_zeroed = object->sections[section].sh_type == SHT_NOBITS;
        snprintf(entry->name, sizeof entry->name, "%s", last_part(plain_name(object, symbol)));
    }
    return list;
}

static size_t list_section(const struct object_file *object)
{
    for (size_t section = 1; section < object->section_count; section++)
        if (strcmp(section_name(object, section), "simcc_variables") == 0)
            return section;
    fail("the C++ compiler has dropped the list of device variables");
}

/** Every thread of the host zeroes the gaps of shared variables, so the more there are the smaller.
 */
static size_t shared_gap(const struct object_file *object)
{
    size_t count = 4;
    for (size_t symbol = 1; symbol < object->symbol_count; symbol++)
        count += space_of_symbol(object, symbol) == SIMCC_SHARED;
    return SIMCC_SHARED_GAP * (1 + 128 / count);
}

static void make_room(struct object_file *object)
{
    const size_t gap = shared_gap(object);
    for (size_t symbol = 1; symbol < object->symbol_count; symbol++) {
        const enum simcc_space space = space_of_symbol(object, symbol);
        Elf64_Sym *variable = &object->symbols[symbol];
        Elf64_Shdr *section = &object->sections[symbol_section(object, symbol)];
        if (space == SIMCC_SHARED) {
            // No initial value is ever used, so the variable may move.
            section->sh_type = SHT_NOBITS;
            variable->st_value = gap;
            section->sh_size = variable->st_size + 2 * gap;
        } else if (space != SIMCC_HOST) {
            section->sh_size = variable->st_size + GAP_BYTES; // With what follows it in the file.
            // The host may copy into a constant. The linker goes by a section's name, and knows
            // nothing of the one that the list's name ends with.
            if (is_read_only(object, symbol_section(object, symbol)))
                section->sh_name =
                    object->sections[list_section(object)].sh_name + strlen("simcc_");
            section->sh_flags |= SHF_WRITE;
        }
    }
}

void clear_variable_list(struct object_file *object)
{
    object->sections[list_section(object)].sh_size = 0;
    drop_references(object, list_section(object));
}

void add_variable_list(struct object_file *object, struct variable_list list)
{
    make_room(object);
    Elf64_Rela *addresses = new_kept(list.count + 1, sizeof *addresses);
    for (size_t i = 0; i < list.count; i++)
        addresses[i] = (Elf64_Rela){i * sizeof *list.entries,
                                    ELF64_R_INFO(list.symbols[i], pointer_relocation(object)), 0};
    const size_t section = list_section(object);
    fill_section(object, section, list.entries, list.count * sizeof *list.entries);
    fill_section(object, object->relocations[section], addresses, list.count * sizeof *addresses);
}
