#include "simcc/object/variable_list.h"

#include "simcc/declarations.h"
#include "simcc/object/marks.h"
#include "simcc/object/plain_names.h"

enum { GAP_BYTES = 256 };

struct row_list find_variables(const struct object_file *object)
{
    struct row_list list = new_row_list(object, "simcc_variables", sizeof(struct simcc_listed));
    for (size_t symbol = 1; symbol < object->symbol_count; symbol++) {
        const enum simcc_space space = space_of_symbol(object, symbol);
        if (space == SIMCC_SHARED || (space == SIMCC_HOST && !is_declaration(object, symbol)))
            continue;
        struct simcc_listed *entry = add_row(&list, symbol);
        entry->bytes = object->symbols[symbol].st_size;
        entry->space = space;
        const size_t section = symbol_section(object, symbol);
        entry->is_zeroed = object->sections[section].sh_type == SHT_NOBITS;
        snprintf(entry->name, sizeof entry->name, "%s", last_part(plain_name(object, symbol)));
    }
    return list;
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

void make_room_for_variables(struct object_file *object, const struct row_list *list)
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
                    object->sections[section_of_list(object, list)].sh_name + strlen("simcc_");
            section->sh_flags |= SHF_WRITE;
        }
    }
}
