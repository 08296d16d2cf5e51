/** @file
 *  The sections of a 64-bit ELF file in memory, and the values that DWARF stores in them. simcc
 *  reads object files with this, and a program reads itself. */
#pragma once
#include <elf.h>
#include <stdbool.h>
#include <stddef.h>

/** Reading past the end gives zeros and empty strings. */
struct sim_reader {
    const Elf64_Ehdr *file;
    const unsigned char *at, *end;
    unsigned version, offset_bytes, address_bytes; /**< Those of the unit that is being read. */
};

/** An attribute's value. Its form says what the number means, and is 0 if there is no value. */
struct sim_value {
    uint64_t form, number;
};

size_t sim_section_count(const Elf64_Ehdr *file);
const char *sim_section_name(const Elf64_Ehdr *file, size_t section);
/** Starts at @p offset. There is nothing to read if the section is missing or compressed. */
struct sim_reader sim_read_section(const Elf64_Ehdr *file, const char *name, uint64_t offset);
/** Steps over the next unit of @p section, and returns a reader for what follows its version. */
struct sim_reader sim_read_unit(struct sim_reader *section);

void sim_skip(struct sim_reader *reader, uint64_t bytes);
uint64_t sim_read_fixed(struct sim_reader *reader, unsigned bytes);
/** A LEB128 number. */
uint64_t sim_read_number(struct sim_reader *reader, bool is_signed);
const char *sim_read_string(struct sim_reader *reader);
struct sim_value sim_read_value(struct sim_reader *reader, uint64_t form);
/** The string that @p value stands for, or an empty one. */
const char *sim_text_of(const Elf64_Ehdr *file, struct sim_value value);
