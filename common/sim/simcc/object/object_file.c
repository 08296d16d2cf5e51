#include "simcc/object/object_file.h"

#include "platform/dwarf/reader.h"
#include "simcc/base/system.h"

static Elf64_Ehdr *header_of(const struct object_file *object)
{
    return (Elf64_Ehdr *)object->bytes;
}

/** The first section of this type, or 0. */
static size_t section_of_type(const struct object_file *object, Elf64_Word type)
{
    for (size_t i = 1; i < object->section_count; i++)
        if (object->sections[i].sh_type == type)
            return i;
    return 0;
}

static void *copy_of(const struct object_file *object, size_t section)
{
    const size_t size = object->sections[section].sh_size;
    return memcpy(ww_new(size + 1, 1), section_bytes(object, section), size);
}

struct object_file load_object(const char *path)
{
    struct object_file object = {0};
    object.bytes = read_file(path, &object.length);
    const Elf64_Ehdr *header = header_of(&object);
    if (object.length < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_type != ET_REL)
        fail("the C++ compiler must make 64-bit ELF object files");
    object.sections = (Elf64_Shdr *)(object.bytes + header->e_shoff);
    object.section_count = sim_section_count(header);
    const size_t symbols = section_of_type(&object, SHT_SYMTAB);
    const size_t names = object.sections[symbols].sh_link;
    const size_t far_sections = section_of_type(&object, SHT_SYMTAB_SHNDX);
    object.symbols = copy_of(&object, symbols);
    object.symbol_count = object.symbol_capacity =
        object.sections[symbols].sh_size / sizeof(Elf64_Sym);
    object.names = copy_of(&object, names);
    object.names_length = object.names_capacity = object.sections[names].sh_size;
    object.far_sections = far_sections ? copy_of(&object, far_sections) : NULL;
    object.relocations = new_kept(object.section_count, sizeof *object.relocations);
    for (size_t i = 1; i < object.section_count; i++)
        if (object.sections[i].sh_type == SHT_RELA)
            object.relocations[object.sections[i].sh_info] = i;
    return object;
}

void fill_section(struct object_file *object, size_t section, const void *bytes, size_t size)
{
    const size_t offset = (object->length + 7) / 8 * 8;
    object->bytes = ww_resize(object->bytes, offset + size, 1);
    memset(object->bytes + object->length, 0, offset - object->length);
    memcpy(object->bytes + offset, bytes, size);
    object->length = offset + size;
    object->sections = (Elf64_Shdr *)(object->bytes + header_of(object)->e_shoff);
    object->sections[section].sh_offset = offset;
    object->sections[section].sh_size = size;
}

void save_object(struct object_file *object, const char *path)
{
    const size_t symbols = section_of_type(object, SHT_SYMTAB);
    fill_section(object, symbols, object->symbols, object->symbol_count * sizeof(Elf64_Sym));
    fill_section(object, object->sections[symbols].sh_link, object->names, object->names_length);
    if (object->far_sections)
        fill_section(object, section_of_type(object, SHT_SYMTAB_SHNDX), object->far_sections,
                     object->symbol_count * sizeof(Elf64_Word));
    FILE *file = create_file(path);
    fwrite(object->bytes, 1, object->length, file);
    close_file(file, path);
}

void free_object(struct object_file *object)
{
    free(object->bytes);
    free(object->symbols);
    free(object->names);
    free(object->far_sections);
}

void *section_bytes(const struct object_file *object, size_t section)
{
    return object->bytes + object->sections[section].sh_offset;
}

const char *section_name(const struct object_file *object, size_t section)
{
    return sim_section_name(header_of(object), section);
}

bool is_read_only(const struct object_file *object, size_t section)
{
    return !(object->sections[section].sh_flags & SHF_WRITE) ||
           ww_starts_with(section_name(object, section), ".data.rel.ro");
}

Elf64_Rela *references_from(const struct object_file *object, size_t section)
{
    return section_bytes(object, object->relocations[section]);
}

Elf64_Rela *references_end(const struct object_file *object, size_t section)
{
    const size_t holder = object->relocations[section];
    return references_from(object, section) +
           (holder ? object->sections[holder].sh_size / sizeof(Elf64_Rela) : 0);
}

void drop_references(struct object_file *object, size_t section)
{
    if (object->relocations[section])
        object->sections[object->relocations[section]].sh_size = 0;
}

const char *symbol_name(const struct object_file *object, size_t symbol)
{
    return object->names + object->symbols[symbol].st_name;
}

bool has_in_name(const struct object_file *object, size_t symbol, const char *part)
{
    return strstr(symbol_name(object, symbol), part) != NULL;
}

size_t symbol_section(const struct object_file *object, size_t symbol)
{
    const size_t section = object->symbols[symbol].st_shndx;
    if (section == SHN_XINDEX)
        return object->far_sections[symbol];
    return section < SHN_LORESERVE ? section : 0;
}

void rename_symbol(struct object_file *object, size_t symbol, const char *name)
{
    const size_t bytes = strlen(name) + 1;
    if (object->names_length + bytes > object->names_capacity) {
        object->names_capacity = 2 * (object->names_length + bytes);
        object->names = ww_resize(object->names, object->names_capacity, 1);
    }
    memcpy(object->names + object->names_length, name, bytes);
    object->symbols[symbol].st_name = (Elf64_Word)object->names_length;
    object->names_length += bytes;
}

size_t add_symbol(struct object_file *object, const char *name, size_t same_as, int type)
{
    const size_t symbol = object->symbol_count++;
    object->symbols = ww_grow(object->symbols, symbol, &object->symbol_capacity, sizeof(Elf64_Sym));
    object->symbols[symbol] = object->symbols[same_as];
    object->symbols[symbol].st_info = ELF64_ST_INFO(STB_GLOBAL, type);
    if (object->far_sections) {
        object->far_sections =
            ww_resize(object->far_sections, object->symbol_capacity, sizeof(Elf64_Word));
        object->far_sections[symbol] = object->far_sections[same_as];
    }
    rename_symbol(object, symbol, name);
    return symbol;
}
