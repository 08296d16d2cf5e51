/** @file
 *  What we use of ELF, which WASI's C library leaves out. It is from the System V ABI. */
#pragma once

#include <stdint.h>

typedef uint32_t Elf64_Word;

typedef struct {
    unsigned char e_ident[16];
    uint16_t e_type, e_machine;
    uint32_t e_version;
    uint64_t e_entry, e_phoff, e_shoff;
    uint32_t e_flags;
    uint16_t e_ehsize, e_phentsize, e_phnum, e_shentsize, e_shnum, e_shstrndx;
} Elf64_Ehdr;

typedef struct {
    uint32_t sh_name, sh_type;
    uint64_t sh_flags, sh_addr, sh_offset, sh_size;
    uint32_t sh_link, sh_info;
    uint64_t sh_addralign, sh_entsize;
} Elf64_Shdr;

typedef struct {
    uint32_t st_name;
    unsigned char st_info, st_other;
    uint16_t st_shndx;
    uint64_t st_value, st_size;
} Elf64_Sym;

typedef struct {
    uint64_t r_offset, r_info;
    int64_t r_addend;
} Elf64_Rela;

#define ELFMAG "\177ELF"
#define ELF64_R_SYM(info) ((uint32_t)((info) >> 32))
#define ELF64_R_TYPE(info) ((uint32_t)(info))
#define ELF64_R_INFO(symbol, type) ((uint64_t)(symbol) << 32 | (type))
#define ELF64_ST_BIND(info) ((info) >> 4)
#define ELF64_ST_TYPE(info) ((info) % 16)
#define ELF64_ST_INFO(binding, type) ((binding) << 4 | (type))

enum { SELFMAG = 4, EI_CLASS = 4, ELFCLASS64 = 2, ET_REL = 1, EM_AARCH64 = 183, GRP_COMDAT = 1 };
enum { SHN_LORESERVE = 0xff00, SHN_XINDEX = 0xffff };
enum { SHT_PROGBITS = 1, SHT_SYMTAB, SHT_RELA = 4, SHT_NOTE = 7, SHT_NOBITS };
enum { SHT_GROUP = 17, SHT_SYMTAB_SHNDX };
enum { SHF_WRITE = 1, SHF_ALLOC = 2, SHF_EXECINSTR = 4, SHF_GROUP = 0x200, SHF_COMPRESSED = 0x800 };
enum { STB_LOCAL, STB_GLOBAL, STB_WEAK };
enum { STT_NOTYPE, STT_OBJECT, STT_FUNC, STT_SECTION, STT_TLS = 6 };
enum { STV_DEFAULT, STV_PROTECTED = 3 };
enum { R_X86_64_64 = 1, R_X86_64_PLT32 = 4 };
enum { R_AARCH64_ABS64 = 257, R_AARCH64_JUMP26 = 282, R_AARCH64_CALL26 };
