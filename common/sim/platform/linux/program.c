#include "platform/program.h"
#include "simcc/declarations.h"
#include <link.h>
#include <unwind.h>

struct walk {
    bool (*visit)(void *data, uintptr_t pc);
    void *data;
};

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *data)
{
    const struct walk *walk = data;
    int exact;
    const uintptr_t pc = _Unwind_GetIPInfo(context, &exact);
    return pc && walk->visit(walk->data, exact ? pc : pc - 1) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void sim_walk_stack(bool (*visit)(void *data, uintptr_t pc), void *data)
{
    _Unwind_Backtrace(visit_frame, &(struct walk){visit, data});
}

const void *sim_function_holding(const void *pc)
{
    return _Unwind_FindEnclosingFunction((void *)pc);
}

uintptr_t sim_code_of(const void *function)
{
    return (uintptr_t)function;
}

void sim_call_without_arguments(const void *function)
{
    ((void (*)(void))function)();
}

static struct span {
    uintptr_t start, bytes;
} constant_span;

static int find_constant_span(struct dl_phdr_info *object, size_t size, void *address)
{
    (void)size;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr;
         segment < object->dlpi_phdr + object->dlpi_phnum; segment++) {
        const struct span span = {object->dlpi_addr + segment->p_vaddr, segment->p_memsz};
        if ((uintptr_t)address - span.start < span.bytes &&
            (segment->p_type == PT_GNU_RELRO ||
             (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W)))) {
            constant_span = span;
            return 1;
        }
    }
    return 0;
}

bool sim_is_constant(const void *address)
{
    return (uintptr_t)address - constant_span.start < constant_span.bytes ||
           dl_iterate_phdr(find_constant_span, (void *)address);
}

/* simcc makes every `extern __shared__` array a name for the part of this between the gaps. */
SIM_PER_CORE _Alignas(1024) char sim_dynamic_room[SIMCC_MOST_DYNAMIC_SHARED + 2 * SIMCC_SHARED_GAP];
__asm__(".globl simcc_dynamic_shared; .set simcc_dynamic_shared, sim_dynamic_room + 8192");
_Static_assert(SIMCC_SHARED_GAP == 8192, "the line above has the gap's size");
