/** @file
 *  How a declaration's CUDA qualifier reaches the object file. The rewrite turns it into an
 *  alignment that no program asks for, and the compiler gives that to each variable that the
 *  declaration defines, in whatever form or template. Each variable has a section to itself. */
#pragma once
#include "simcc/core.h"
#include "simcc/object/object_file.h"

/** Of two on one declaration, as in `__device__ __managed__`, the compiler keeps the larger. */
enum mark {
    SHARED_MARK = 1 << 16, /**< On a `thread_local` variable. */
    GLOBAL_MARK = 1 << 17,
    CONSTANT_MARK = 1 << 18,
    MANAGED_MARK = 1 << 19
};

/* What the rewrite adds is known by a part of its name. */
#define DECLARATION_NAME "simcc_declaration_"
#define UNCHECKED_ENTRY_NAME "_Z15simcc_unchecked"
#define REFUSAL_NAME "simcc_refusal"

/** The memory space of the variable that @p symbol defines. SIMCC_HOST if it has no mark. */
static inline enum simcc_space space_of_symbol(const struct object_file *object, size_t symbol)
{
    const size_t alignment = object->sections[symbol_section(object, symbol)].sh_addralign;
    if (symbol_type(object, symbol) == STT_TLS)
        return alignment == SHARED_MARK ? SIMCC_SHARED : SIMCC_HOST;
    return symbol_type(object, symbol) != STT_OBJECT ? SIMCC_HOST
           : alignment == GLOBAL_MARK                ? SIMCC_GLOBAL
           : alignment == CONSTANT_MARK              ? SIMCC_CONSTANT
           : alignment == MANAGED_MARK               ? SIMCC_MANAGED
                                                     : SIMCC_HOST;
}

/** Whether it belongs to a function, as a static variable or a local class's method does. */
static inline bool is_static_local(const struct object_file *object, size_t symbol)
{
    return strncmp(symbol_name(object, symbol), "_ZZ", 3) == 0;
}

/** Whether @p symbol is a kernel's struct simcc_code. */
static inline bool is_kernel_code(const struct object_file *object, size_t symbol)
{
    return symbol_type(object, symbol) == STT_OBJECT &&
           has_in_name(object, symbol, "simcc_code_of");
}

/** The rewrite gives this visibility to device functions, under -rdc. */
static inline bool is_relocatable(const struct object_file *file, size_t symbol)
{
    return file->symbols[symbol].st_other == STV_PROTECTED &&
           symbol_type(file, symbol) != STT_OBJECT && symbol_type(file, symbol) != STT_TLS;
}

/** Device code has no `thread_local` variables but the indices and the `__shared__` ones. */
static inline bool is_dynamic_shared(const struct object_file *file, size_t symbol)
{
    const char *name = symbol_name(file, symbol);
    return symbol_type(file, symbol) == STT_TLS && !symbol_section(file, symbol) &&
           !is_listed(name, strlen(name), "threadIdx blockIdx");
}

/** Whether @p symbol is a struct simcc_declaration. */
static inline bool is_declaration(const struct object_file *file, size_t symbol)
{
    return symbol_type(file, symbol) == STT_OBJECT && has_in_name(file, symbol, DECLARATION_NAME);
}
