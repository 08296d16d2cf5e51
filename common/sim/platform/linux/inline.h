/** @file
 *  The part of platform/program.h that is compiled into its users. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/** Each thread of the host has its own copy of such a variable. */
#if defined(__PIE__)
#define SIM_PER_CORE _Thread_local __attribute__((tls_model("local-exec")))
#else
#define SIM_PER_CORE _Thread_local
#endif

/** The call that reached the function in which this is written. */
#define SIM_CALLER()                                                                               \
    ((struct sim_call){__builtin_return_address(0), *(void **)__builtin_frame_address(0)})

/** The most bytes of code that a call takes. */
enum { SIM_CALL_BYTES = 5 };

/** What a function saves on entry, on both supported processors. */
struct sim_frame {
    const struct sim_frame *caller;
    uintptr_t return_address;
};

static inline const struct sim_frame *sim_outer_frame(const struct sim_frame *frame)
{
    return frame->caller > frame ? frame->caller : NULL;
}

/** Defines a string that holds the file at @p path. The assembler reads it, so the build needs no
 *  other tool. It is hidden, since on Arm the linker cannot reach a local label through the GOT. */
#define SIM_EMBED(name, path)                                                                      \
    extern __attribute__((visibility("hidden"))) const char(name)[];                               \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection")
