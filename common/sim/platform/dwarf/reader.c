#include "platform/dwarf/reader.h"
#include <string.h>

enum { FORM_STRING = 0x08, FORM_STRP = 0x0e, FORM_LINE_STRP = 0x1f };

/** How each form is stored, from section 7.5.6 of the DWARF 5 standard. A number up to 16 is a size
 *  in bytes. A block follows its own size, which BLOCK + 2, say, stores in two bytes. */
enum { UNKNOWN = 17, LEB, OFFSET, ADDRESS, STRING, BLOCK };
// clang-format off
static const unsigned char storage[] = {
    /* 0x00 */ UNKNOWN, ADDRESS, UNKNOWN,   BLOCK + 2, BLOCK + 4, 2,      4,       8,
    /* 0x08 */ STRING,  BLOCK, BLOCK + 1, 1,         1,         LEB,    OFFSET,  LEB,
    /* 0x10 */ OFFSET,  1,     2,         4,         8,         LEB,    UNKNOWN, OFFSET,
    /* 0x18 */ BLOCK,   0,     LEB,       LEB,       4,         OFFSET, 16,      OFFSET,
    /* 0x20 */ 8,       0,     LEB,       LEB,       8,         1,      2,       3,
    /* 0x28 */ 4,       1,     2,         3,         4};
// clang-format on

static const Elf64_Shdr *sections_of(const Elf64_Ehdr *file)
{
    return (const Elf64_Shdr *)((const char *)file + file->e_shoff);
}

size_t sim_section_count(const Elf64_Ehdr *file)
{
    // A number that is too large for the header is kept in section 0.
    return file->e_shnum || !file->e_shoff ? file->e_shnum : sections_of(file)->sh_size;
}

const char *sim_section_name(const Elf64_Ehdr *file, size_t section)
{
    const Elf64_Shdr *sections = sections_of(file);
    const size_t names = file->e_shstrndx == SHN_XINDEX ? sections->sh_link : file->e_shstrndx;
    return (const char *)file + sections[names].sh_offset + sections[section].sh_name;
}

struct sim_reader sim_read_section(const Elf64_Ehdr *file, const char *name, uint64_t offset)
{
    const unsigned char *bytes = (const unsigned char *)file;
    for (size_t i = sim_section_count(file); i-- > 0;) {
        const Elf64_Shdr *section = &sections_of(file)[i];
        if (offset < section->sh_size && !(section->sh_flags & SHF_COMPRESSED) &&
            strcmp(sim_section_name(file, i), name) == 0)
            return (struct sim_reader){.file = file,
                                       .at = bytes + section->sh_offset + offset,
                                       .end = bytes + section->sh_offset + section->sh_size};
    }
    return (struct sim_reader){.file = file, .at = bytes, .end = bytes};
}

struct sim_reader sim_read_unit(struct sim_reader *section)
{
    uint64_t length = sim_read_fixed(section, 4);
    section->offset_bytes = length == UINT32_MAX ? 8 : 4;
    if (length == UINT32_MAX)
        length = sim_read_fixed(section, 8);
    struct sim_reader unit = *section;
    sim_skip(section, length);
    unit.end = section->at;
    unit.version = (unsigned)sim_read_fixed(&unit, 2);
    return unit;
}

void sim_skip(struct sim_reader *reader, uint64_t bytes)
{
    reader->at = bytes < (size_t)(reader->end - reader->at) ? reader->at + bytes : reader->end;
}

uint64_t sim_read_fixed(struct sim_reader *reader, unsigned bytes)
{
    uint64_t value = 0;
    for (unsigned i = 0; i < bytes && reader->at < reader->end; i++)
        value |= (uint64_t)*reader->at++ << 8 * i % 64;
    return value;
}

uint64_t sim_read_number(struct sim_reader *reader, bool is_signed)
{
    uint64_t value = 0, weight = 1, byte;
    do {
        byte = sim_read_fixed(reader, 1);
        value += (byte & 0x7f) * weight;
        weight <<= 7;
    } while (byte & 0x80);
    return is_signed && (byte & 0x40) ? value - weight : value;
}

const char *sim_read_string(struct sim_reader *reader)
{
    const char *text = (const char *)reader->at;
    const size_t room = (size_t)(reader->end - reader->at), length = strnlen(text, room);
    sim_skip(reader, length + 1);
    return length < room ? text : "";
}

struct sim_value sim_read_value(struct sim_reader *reader, uint64_t form)
{
    const unsigned how = form < sizeof storage ? storage[form] : UNKNOWN;
    struct sim_value value = {form, 0};
    if (how == UNKNOWN)
        reader->at = reader->end;
    else if (how == STRING)
        value.number = (uintptr_t)sim_read_string(reader);
    else if (how == LEB || how == BLOCK)
        value.number = sim_read_number(reader, false);
    else if (how == OFFSET || how == ADDRESS)
        value.number =
            sim_read_fixed(reader, how == OFFSET ? reader->offset_bytes : reader->address_bytes);
    else
        value.number = sim_read_fixed(reader, how > BLOCK ? how - BLOCK : how);
    if (how >= BLOCK)
        sim_skip(reader, value.number);
    return value;
}

const char *sim_text_of(const Elf64_Ehdr *file, struct sim_value value)
{
    if (value.form != FORM_STRP && value.form != FORM_LINE_STRP)
        return value.form == FORM_STRING ? (const char *)(uintptr_t)value.number : "";
    struct sim_reader strings = sim_read_section(
        file, value.form == FORM_STRP ? ".debug_str" : ".debug_line_str", value.number);
    return sim_read_string(&strings);
}
