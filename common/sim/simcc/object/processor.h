/** @file
 *  What differs between the object files of x86-64, 64-bit Arm and WebAssembly. The last
 *  are made by common/web/toolchain/elf.js. */
#pragma once
#include "simcc/object/object_file.h"

static inline bool is_for_arm(const struct object_file *object)
{
    return ((const Elf64_Ehdr *)object->bytes)->e_machine == EM_AARCH64;
}

/** As REFERENCE in common/web/toolchain/objects.js has them. */
enum { WEB_POINTER = 1, WEB_CALL = 2 };

/** There a pointer has 32 bits, and on a GPU it has 64. */
#define RUNS_ON_WEB (UINTPTR_MAX == UINT32_MAX)

/** The type of relocation that fills a pointer with a symbol's address. */
static inline unsigned pointer_relocation(const struct object_file *object)
{
    return RUNS_ON_WEB ? WEB_POINTER : is_for_arm(object) ? R_AARCH64_ABS64 : R_X86_64_64;
}

/** What sends each indirect call through platform/linux/careful_hooks.c. In a kernel the jump of a
 *  `switch` would count as a call, so only host code keeps its tables. */
static inline const char *flags_for_indirect_calls(bool with_clang, bool is_host)
{
#if defined(__x86_64__)
    return with_clang ? "-mretpoline-external-thunk"
           : is_host  ? "-mindirect-branch=thunk-extern -mindirect-branch-register -fjump-tables"
                      : "-mindirect-branch=thunk-extern -mindirect-branch-register";
#else
    (void)with_clang, (void)is_host;
    return "";
#endif
}

/** Whether the instruction calls its symbol, as opposed to taking its address. */
static inline bool is_call(const struct object_file *object, size_t section, const Elf64_Rela *use)
{
    enum { X86_CALL = 0xe8, X86_JUMP = 0xe9 };
    const unsigned type = ELF64_R_TYPE(use->r_info);
    if (RUNS_ON_WEB)
        return type == WEB_CALL;
    if (is_for_arm(object))
        return type == R_AARCH64_CALL26 || type == R_AARCH64_JUMP26;
    const unsigned char before =
        ((unsigned char *)section_bytes(object, section))[use->r_offset - 1];
    return type == R_X86_64_PLT32 || before == X86_CALL || before == X86_JUMP;
}
