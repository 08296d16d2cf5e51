/** @file
 *  No sanitizer sees floating-point arithmetic, so an assembler macro stands in for each of its
 *  instructions. The macro has one of three forms:
 *
 *  - `simcc_watched` does the operation, and compares its result with `simcc_watched_TYPE`. Only if
 *    they are equal or unordered does it call the hook, whose result it then takes;
 *  - `simcc_noted` tests the operand of a truncation in the same way;
 *  - `simcc_replaced` always calls the hook.
 *
 *  The first two change the processor's flags, which only unoptimised code can bear. */
#include "simcc/object/operator_hooks.h"

/* While a macro runs it does not exist, so its name means the instruction. */
static const char interception[] = ".macro simcc_intercept form, name, hook, type\n"
                                   "  .macro \\name first, second, third, fourth\n"
                                   "    .purgem \\name\n"
                                   "    simcc_sort_operands \\form, \\name, \\hook, \\type, "
                                   "\"\\first\", \"\\second\", \"\\third\", \"\\fourth\"\n"
                                   "    simcc_intercept \\form, \\name, \\hook, \\type\n"
                                   "  .endm\n"
                                   ".endm\n";

#if defined(__x86_64__)
static const char reserved[] = "-ffixed-xmm14 -ffixed-xmm15";
static const char forms[] =
    // An address may hold commas.
    ".macro simcc_sort_operands form, name, hook, type, a, b, c, d\n"
    "  .ifb \\c; \\form \\name, \\hook, \\type, \"\\a\", \\b; .exitm; .endif\n"
    "  .ifb \\d; \\form \\name, \\hook, \\type, \"\\a,\\b\", \\c; .exitm; .endif\n"
    "  \\form \\name, \\hook, \\type, \"\\a,\\b,\\c\", \\d\n"
    ".endm\n"
    ".macro simcc_move type, operands:vararg\n"
    "  .ifc \\type, float; movss \\operands; .else; movsd \\operands; .endif\n"
    ".endm\n"
    ".macro simcc_unless_watched type, value, label\n"
    "  .ifc \\type, float; ucomiss simcc_watched_float(%rip), \\value\n"
    "  .else; ucomisd simcc_watched_double(%rip), \\value; .endif\n"
    "  jne \\label\n"
    ".endm\n"
    ".macro simcc_call hook, type\n"
    "  leaq -128(%rsp), %rsp; callq simcc_careful_\\hook\\()_\\type; leaq 128(%rsp), %rsp\n"
    ".endm\n"
    ".macro simcc_redo hook, type, from, to\n"
    "  .ifc \"\\from\", \"\\to\"; movaps %xmm14, %xmm15\n"
    "  .else; simcc_move \\type, \\from, %xmm15; .endif\n"
    "  simcc_call \\hook, \\type\n"
    "  simcc_move \\type, %xmm14, \\to\n"
    ".endm\n"
    ".macro simcc_replaced name, hook, type, from, to\n"
    "  movaps \\to, %xmm14\n"
    "  simcc_redo \\hook, \\type, \"\\from\", \\to\n"
    ".endm\n"
    ".macro simcc_watched name, hook, type, from, to\n"
    "  movaps \\to, %xmm14\n"
    "  \\name \\from, \\to\n"
    "  .ifc \\hook, divide\n" // Only here is -inf common enough to drop the sign for.
    "    movaps \\to, %xmm15\n"
    "    .ifc \\type, float; pslld $1, %xmm15; psrld $1, %xmm15\n"
    "    .else; psllq $1, %xmm15; psrlq $1, %xmm15; .endif\n"
    "    simcc_unless_watched \\type, %xmm15, .Lsimcc\\@\n"
    "  .else; simcc_unless_watched \\type, \\to, .Lsimcc\\@; .endif\n"
    "  simcc_redo \\hook, \\type, \"\\from\", \\to\n"
    ".Lsimcc\\@:\n"
    ".endm\n"
    ".macro simcc_noted name, hook, type, from, to\n"
    "  simcc_move \\type, \\from, %xmm14\n"
    "  simcc_unless_watched \\type, %xmm14, .Lsimcc\\@\n"
    "  simcc_call \\hook, \\type\n"
    ".Lsimcc\\@: \\name \\from, \\to\n"
    ".endm\n";
static const char watches[] = ".irp size, , l, q\n"
                              "  simcc_intercept simcc_noted, cvttss2si\\size, truncate, float\n"
                              "  simcc_intercept simcc_noted, cvttsd2si\\size, truncate, double\n"
                              ".endr\n"
                              "simcc_intercept simcc_watched, addss, add, float\n"
                              "simcc_intercept simcc_watched, subss, subtract, float\n"
                              "simcc_intercept simcc_watched, mulss, multiply, float\n"
                              "simcc_intercept simcc_watched, addsd, add, double\n"
                              "simcc_intercept simcc_watched, subsd, subtract, double\n"
                              "simcc_intercept simcc_watched, mulsd, multiply, double\n"
                              "simcc_intercept simcc_watched, divsd, divide, double\n";
static const char division[] = "divss, divide, float";
#else
static const char reserved[] = "-ffixed-x15 -ffixed-v29 -ffixed-v30 -ffixed-v31";
static const char forms[] =
    // One name serves every type, which the letter of the second operand tells.
    ".macro simcc_sort_operands form, name, hook, type, to, left, right, unused\n"
    "  .irpc letter, \\left\n"
    "    .ifc \\letter, s; \\form \\name, \\hook, float, s, \\to, \\left, \\right; .exitm; .endif\n"
    "    .ifc \\letter, d; \\form \\name, \\hook, double, d, \\to, \\left, \\right; .exitm; "
    ".endif\n"
    "    simcc_plain \\name, \\to, \\left, \\right; .exitm\n"
    "  .endr\n"
    ".endm\n"
    ".macro simcc_plain name, to, left, right\n"
    "  .ifb \\right; \\name \\to, \\left; .else; \\name \\to, \\left, \\right; .endif\n"
    ".endm\n"
    ".macro simcc_call hook, type\n"
    "  str x30, [sp, -16]!; bl simcc_careful_\\hook\\()_\\type; ldr x30, [sp], 16\n"
    ".endm\n"
    ".macro simcc_unless_watched type, r, value, label\n"
    "  adrp x15, simcc_watched_\\type; ldr \\r\\()29, [x15, :lo12:simcc_watched_\\type]\n"
    "  facgt \\r\\()29, \\r\\()29, \\value; fmov w15, s29; cbnz w15, \\label\n"
    ".endm\n"
    ".macro simcc_replaced name, hook, type, r, to, left, right\n"
    "  fmov \\r\\()30, \\left; fmov \\r\\()31, \\right\n"
    "  simcc_call \\hook, \\type\n"
    "  fmov \\to, \\r\\()30\n"
    ".endm\n"
    ".macro simcc_watched name, hook, type, r, to, left, right\n"
    "  fmov \\r\\()30, \\left; fmov \\r\\()31, \\right\n"
    "  \\name \\to, \\left, \\right\n"
    "  simcc_unless_watched \\type, \\r, \\to, .Lsimcc\\@\n"
    "  simcc_call \\hook, \\type\n"
    "  fmov \\to, \\r\\()30\n"
    ".Lsimcc\\@:\n"
    ".endm\n"
    ".macro simcc_noted name, hook, type, r, to, left, right\n"
    "  fmov \\r\\()30, \\left\n"
    "  simcc_unless_watched \\type, \\r, \\left, .Lsimcc\\@\n"
    "  simcc_call \\hook, \\type\n"
    ".Lsimcc\\@: simcc_plain \\name, \\to, \\left, \\right\n"
    ".endm\n";
static const char watches[] = "simcc_intercept simcc_noted, fcvtzs, truncate\n"
                              "simcc_intercept simcc_noted, fcvtzu, truncate\n"
                              "simcc_intercept simcc_watched, fadd, add\n"
                              "simcc_intercept simcc_watched, fsub, subtract\n"
                              "simcc_intercept simcc_watched, fmul, multiply\n";
static const char division[] = "fdiv, divide";
#endif

/** Whether the program has gcc optimise a function in spite of -O0. */
static bool optimises_itself(const char *text)
{
    return strstr(text, "GCC optimize") || strstr(text, "(optimize") ||
           strstr(text, "(__optimize__") || strstr(text, "gnu::optimize");
}

struct list hook_operators(struct operator_hooks hooks, char **prelude, const char *text,
                           const struct list *users_flags)
{
    hooks.watches = hooks.watches && !optimises_itself(text);
    if (!(hooks.watches || hooks.takes_divide) || contains(users_flags, "-masm=intel"))
        return (struct list){0};
    struct list flags = split(reserved, " ");
    add(&flags, "-fno-tree-vectorize");
#if defined(__x86_64__)
    if (!strstr(text, "intrin.h\"")) // AVX has other names for the instructions.
        add(&flags, "-mno-avx");
#endif
    ww_append(prelude, "asm(R\"simcc(\n%s%s%ssimcc_intercept %s, %s\n)simcc\");", interception,
              forms, hooks.watches ? watches : "",
              hooks.takes_divide ? "simcc_replaced" : "simcc_watched", division);
    return flags;
}
