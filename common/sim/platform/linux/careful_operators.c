/** @file
 *  Calls an operator's hook in the middle of compiled code, and saves every register and flag.
 *  simcc's operator_hooks.c passes the operands in the last two vector registers, and takes the
 *  result from the first of them. */
#define EACH_HOOK                                                                                  \
    ".irp hook, add_float, subtract_float, multiply_float, divide_float, truncate_float, "         \
    "add_double, subtract_double, multiply_double, divide_double, truncate_double\n"               \
    "  .globl simcc_careful_\\hook\n"                                                              \
    "simcc_careful_\\hook:\n"

#if defined(__x86_64__)
#define EACH_VECTOR ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13\n"
__asm__(".pushsection .text\n" EACH_HOOK "  push %rbp; mov %rsp, %rbp; push %rax\n"
        "  lea simcc_\\hook(%rip), %rax\n"
        "  jmp operate_carefully\n"
        ".endr\n"
        "operate_carefully:\n"
        "  .cfi_startproc; .cfi_def_cfa %rbp, 16; .cfi_offset %rbp, -16\n"
        "  .irp name, rcx, rdx, rsi, rdi, r8, r9, r10, r11; push %\\name; .endr\n"
        "  pushfq\n"
        "  and $-16, %rsp; sub $14 * 16, %rsp\n" EACH_VECTOR
        "  movaps %xmm\\n, 16 * \\n(%rsp); .endr\n"
        "  movaps %xmm14, %xmm0; movaps %xmm15, %xmm1\n"
        "  call *%rax\n"
        "  movaps %xmm0, %xmm14\n" EACH_VECTOR "  movaps 16 * \\n(%rsp), %xmm\\n; .endr\n"
        "  lea -10 * 8(%rbp), %rsp\n"
        "  popfq\n"
        "  .irp name, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax, rbp; pop %\\name; .endr\n"
        "  ret\n"
        "  .cfi_endproc\n"
        ".popsection\n");
#else
#define EACH_REGISTER(move)                                                                        \
    ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 18\n"                       \
    "  " move " x\\n, [sp, 8 * \\n]; .endr\n"                                                      \
    ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28\n"         \
    "  " move " q\\n, [sp, 160 + 16 * \\n]; .endr\n"
// x15 is free, and its place holds the flags.
// clang-format off
__asm__(".pushsection .text\n"
        ".p2align 2\n"
        EACH_HOOK
        "  adrp x15, simcc_\\hook; add x15, x15, :lo12:simcc_\\hook\n"
        "  b operate_carefully\n"
        ".endr\n"
        "operate_carefully:\n"
        "  stp x29, x30, [sp, -16]!; mov x29, sp; sub sp, sp, 640\n"
        EACH_REGISTER("str")
        "  mrs x0, nzcv; str x0, [sp, 8 * 15]\n"
        "  fmov d0, d30; fmov d1, d31\n"
        "  blr x15\n"
        "  fmov d30, d0\n"
        "  ldr x0, [sp, 8 * 15]; msr nzcv, x0\n"
        EACH_REGISTER("ldr")
        "  mov sp, x29; ldp x29, x30, [sp], 16\n"
        "  ret\n"
        ".popsection\n");
// clang-format on
#endif
