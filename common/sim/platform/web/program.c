#include "platform/program.h"

#include "platform/dwarf/own_file.h"
#include "platform/web/fibers.h"
#include "simcc/declarations.h"

#include <stdlib.h>

/* From common/web/toolchain/linker.js, which also describes the layout of memory. */
extern const struct function {
    uintptr_t code;
    const void *address;
    void (*without_arguments)(void); /**< Null if it returns a value. */
} sim_linked_functions[], sim_linked_functions_end[];
extern const Elf64_Ehdr sim_linked_debug_file;
extern char __stack_low[], __stack_high[];
void __wasm_call_ctors(void);

/** The C library's, which fetches the arguments and calls main. */
int __main_void(void);

enum { FIRST_FUNCTION = 1 << 16 };

static void run_program(void)
{
    __wasm_call_ctors();
    exit(__main_void());
}

void _start(void)
{
    sim_direct_fibers(run_program, __stack_high);
}

const char *sim_library_name(void)
{
    return NULL;
}

void sim_walk_stack(bool (*visit)(void *data, uintptr_t pc), void *data)
{
    const struct sim_frame *frame = sim_fibers.frame;
    while (frame->caller && visit(data, (uintptr_t)frame->site - 1))
        frame = frame->caller;
}

const void *simcc_return_address(void)
{
    return (const void *)sim_fibers.frame->return_address;
}

const void *sim_function_holding(const void *pc)
{
    const struct function *after = sim_linked_functions;
    while (after < sim_linked_functions_end && after->code < (uintptr_t)pc)
        after++;
    return after > sim_linked_functions ? after[-1].address : NULL;
}

uintptr_t sim_code_of(const void *function)
{
    for (const struct function *each = sim_linked_functions; each < sim_linked_functions_end;
         each++)
        if (each->address == function)
            return each->code + SIM_CALL_BYTES; // Its list of locals has no line.
    return 0;
}

void sim_call_without_arguments(const void *function)
{
    for (const struct function *each = sim_linked_functions; each < sim_linked_functions_end;
         each++)
        if (each->address == function && each->without_arguments)
            each->without_arguments();
}

bool sim_is_constant(const void *address)
{
    return (uintptr_t)address >= FIRST_FUNCTION && (const char *)address < __stack_low;
}

const Elf64_Ehdr *sim_own_file(uintptr_t *load_address)
{
    *load_address = 0;
    return &sim_linked_debug_file;
}

void sim_check_call(const void *target, struct sim_call call);

/** The linker has the user's code call this before each call through a pointer. */
void sim_check_indirect_call(const void *target)
{
    sim_check_call(target, SIM_CALLER());
}

/* The linker makes `simcc_dynamic_shared` a name for the part of this between the gaps. By its
 * section, it lies beside the other shared variables. */
__attribute__((section(".bss.shared"))) _Alignas(
    1024) char sim_dynamic_room[SIMCC_MOST_DYNAMIC_SHARED + 2 * SIMCC_SHARED_GAP];
_Static_assert(SIMCC_SHARED_GAP == 8192, "common/web/toolchain/tools.js has the gap's size");
