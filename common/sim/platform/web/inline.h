/** @file
 *  The part of platform/program.h that is compiled into its users. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/** There is only one thread. */
#define SIM_PER_CORE

/** What common/web/toolchain/frames.js has each of the user's functions keep on the stack. */
struct sim_frame {
    const struct sim_frame *caller;
    uintptr_t return_address;
    const void *site; /**< The return address of the latest call that it has made. */
};

/** Shared with the code that the linker adds, which knows the members by their offsets. */
extern struct sim_fibers {
    enum { SIM_RUNNING, SIM_UNWINDING, SIM_REWINDING } mode;
    char *cursor;                  /**< The locals that were pushed last. */
    const struct sim_frame *frame; /**< Of the innermost of the user's functions. */
} sim_fibers;

/** The user's call that has reached the simulator. */
#define SIM_CALLER() ((struct sim_call){sim_fibers.frame->site, sim_fibers.frame})

/** How far a return address is from the start of its call. */
enum { SIM_CALL_BYTES = 3 };

static inline const struct sim_frame *sim_outer_frame(const struct sim_frame *frame)
{
    return frame->caller > frame ? frame->caller : NULL;
}

/** Declares a string that holds the file at @p path. The site's build defines each. */
#define SIM_EMBED(name, path) extern const char(name)[] __asm__("embedded:" path)
