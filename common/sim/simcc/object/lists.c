#include "simcc/object/lists.h"

#include "simcc/object/processor.h"

struct row_list new_row_list(const struct object_file *object, const char *section,
                             size_t row_bytes)
{
    return (struct row_list){section, new_kept(object->symbol_count, row_bytes), row_bytes,
                             .symbols = new_kept(object->symbol_count, sizeof(size_t))};
}

void *add_row(struct row_list *list, size_t symbol)
{
    list->symbols[list->count] = symbol;
    return (char *)list->rows + list->count++ * list->row_bytes;
}

size_t section_of_list(const struct object_file *object, const struct row_list *list)
{
    for (size_t section = 1; section < object->section_count; section++)
        if (strcmp(section_name(object, section), list->section) == 0)
            return section;
    fail("the C++ compiler has dropped the section %s", list->section);
}

void clear_list(struct object_file *object, const struct row_list *list)
{
    object->sections[section_of_list(object, list)].sh_size = 0;
    drop_references(object, section_of_list(object, list));
}

void fill_list(struct object_file *object, const struct row_list *list)
{
    Elf64_Rela *addresses = new_kept(list->count + 1, sizeof *addresses);
    for (size_t i = 0; i < list->count; i++)
        addresses[i] = (Elf64_Rela){i * list->row_bytes,
                                    ELF64_R_INFO(list->symbols[i], pointer_relocation(object)), 0};
    const size_t section = section_of_list(object, list);
    fill_section(object, section, list->rows, list->count * list->row_bytes);
    fill_section(object, object->relocations[section], addresses, list->count * sizeof *addresses);
}
