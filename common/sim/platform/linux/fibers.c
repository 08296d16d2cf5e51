#include "platform/fibers.h"
#include <stdint.h>
#include <string.h>

/* A context is a stack pointer, with the callee-saved registers stored at it. swapcontext would
 * also save the signal mask, and that system call costs ten times the rest. A new context
 * "returns" to sim_fiber_start, which ends the stack for debuggers and calls the entry. */
#if defined(__x86_64__)
enum { CONTEXT_WORDS = 7, ENTRY_WORD = 4, RETURN_WORD = 6 };
#define EXCHANGE_STACKS                                                                            \
    "  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"                         \
    "  mov %rsp, (%rdi)\n"                                                                         \
    "  mov %rsi, %rsp\n"                                                                           \
    "  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"                               \
    "  mov %edx, %eax\n"
__asm__(".pushsection .text\n"
        ".globl sim_switch, sim_switch_away, sim_fiber_start\n"
        ".hidden sim_switch, sim_switch_away, sim_fiber_start\n"
        ".p2align 4\n"
        "sim_switch:\n" EXCHANGE_STACKS "  ret\n"
        ".p2align 4\n"
        "sim_switch_away:\n" EXCHANGE_STACKS "  pop %rcx\n"
        "  jmp *%rcx\n"
        "sim_fiber_start:\n"
        "  .cfi_startproc\n"
        "  .cfi_undefined rip\n"
        "  call *%rbx\n"
        "  ud2\n"
        "  .cfi_endproc\n"
        ".popsection\n");
#elif defined(__aarch64__)
enum { CONTEXT_WORDS = 20, ENTRY_WORD = 0, RETURN_WORD = 11 };
__asm__(".pushsection .text\n"
        ".globl sim_switch, sim_switch_away, sim_fiber_start\n"
        ".hidden sim_switch, sim_switch_away, sim_fiber_start\n"
        ".p2align 2\n"
        "sim_switch:\n"
        "sim_switch_away:\n"
        "  sub sp, sp, 160\n"
        "  stp x19, x20, [sp, 0];   stp x21, x22, [sp, 16];  stp x23, x24, [sp, 32]\n"
        "  stp x25, x26, [sp, 48];  stp x27, x28, [sp, 64];  stp x29, x30, [sp, 80]\n"
        "  stp d8, d9, [sp, 96];    stp d10, d11, [sp, 112]\n"
        "  stp d12, d13, [sp, 128]; stp d14, d15, [sp, 144]\n"
        "  mov x3, sp\n"
        "  str x3, [x0]\n"
        "  mov w0, w2\n"
        "  mov sp, x1\n"
        "  ldp x19, x20, [sp, 0];   ldp x21, x22, [sp, 16];  ldp x23, x24, [sp, 32]\n"
        "  ldp x25, x26, [sp, 48];  ldp x27, x28, [sp, 64];  ldp x29, x30, [sp, 80]\n"
        "  ldp d8, d9, [sp, 96];    ldp d10, d11, [sp, 112]\n"
        "  ldp d12, d13, [sp, 128]; ldp d14, d15, [sp, 144]\n"
        "  add sp, sp, 160\n"
        "  ret\n"
        "sim_fiber_start:\n"
        "  .cfi_startproc\n"
        "  .cfi_undefined x30\n"
        "  blr x19\n"
        "  brk 0\n"
        "  .cfi_endproc\n"
        ".popsection\n");
#else
#error "The simulator runs on x86-64 and 64-bit Arm."
#endif

void sim_fiber_start(void);

void *sim_new_context(char *top, void (*entry)(void))
{
    uintptr_t *words = (uintptr_t *)(top - (uintptr_t)top % 16) - CONTEXT_WORDS;
    memset(words, 0, CONTEXT_WORDS * sizeof *words);
    words[ENTRY_WORD] = (uintptr_t)entry;
    words[RETURN_WORD] = (uintptr_t)sim_fiber_start;
    return words;
}
