#include "simcc/object/function_list.h"

#include "simcc/declarations.h"
#include "simcc/object/processor.h"

static bool is_code(const struct object_file *object, size_t section)
{
    return object->sections[section].sh_flags & SHF_EXECINSTR;
}

/** Nothing says whether an undefined symbol is a function, and it does no harm to list others. */
static bool may_be_function(const struct object_file *object, size_t symbol)
{
    const size_t section = symbol_section(object, symbol);
    if (!section)
        return symbol && symbol_type(object, symbol) != STT_TLS;
    // The linker may drop a group, and the symbols that are local to it.
    return is_code(object, section) && (symbol_binding(object, symbol) != STB_LOCAL ||
                                        !(object->sections[section].sh_flags & SHF_GROUP));
}

struct row_list find_functions(const struct object_file *object, const struct reach *reach)
{
    struct row_list list = new_row_list(object, "simcc_functions", sizeof(struct simcc_function));
    bool *has_row = new_kept(object->symbol_count, sizeof *has_row);
    for (size_t section = 1; section < object->section_count; section++) {
        if (!reach[section].is_reached)
            continue;
        EACH_REFERENCE (use, object, section) {
            const size_t symbol = ELF64_R_SYM(use->r_info);
            if (has_row[symbol] || !may_be_function(object, symbol) ||
                (is_code(object, section) && is_call(object, section, use)))
                continue;
            has_row[symbol] = true;
            struct simcc_function *row = add_row(&list, symbol);
            row->is_device_code = symbol_section(object, symbol) != 0;
        }
    }
    return list;
}
