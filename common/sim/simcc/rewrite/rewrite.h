/** @file
 *  Turns preprocessed CUDA into C++ that calls the simulator, keeping every line's number.
 *  It changes declarations and never their uses: only the C++ compiler knows what a name means. */
#pragma once
#include "simcc/tokens/outline.h"

/** The compilations of one .cu file. The first two are of device code. */
enum pass { CHECKED_PASS, UNCHECKED_PASS, HOST_PASS, PASS_COUNT };

struct rewriting {
    enum pass pass;
    bool relocatable; /**< As under nvcc's -rdc. */
    /** The `file:line` of each device function that the compiler could not inline. Null asks for no
     *  inlining at all. */
    const struct list *not_inlined;
};

/** Edits @p source, or sets its error. */
void rewrite(struct source *source, struct rewriting how);
/** For the checked pass, after rewrite(): shows device code's local variables to the checks, and
 *  what else the hooks would miss. @p not_inlined is as above. */
void rewrite_locals(struct source *source, const struct list *not_inlined);
/** For a device pass, last of all: lets the simulator tell which lanes of a warp are together.
 *  Returns whether any code needed that. */
bool rewrite_trails(struct source *source, bool relocatable);

/* ---- The parts of the rewrite ---- */

/** A function that runs on the device. */
struct function {
    int body; /**< Its `{`, or NO_TOKEN for no function at all. */
    bool is_kernel, runs_on_host;
};

/** Whether the `<<<` of a launch starts here. */
bool starts_launch(struct source *source, int index);
/** The `(` that follows a launch's `>>>`, or NO_TOKEN. */
int launch_arguments(struct source *source, int chevrons);
void rewrite_launch(struct source *source, int chevrons);

/** Takes the `asm` of a statement in @p function. */
void rewrite_ptx(struct source *source, int keyword, struct function function);
/** Takes any token. */
void rewrite_library(struct source *source, int index);
/** Whether to inline the device function whose body opens here. @p usual is the answer for a
 *  user's own function. */
bool inlines_in_library(struct source *source, int body, bool usual);
/** Takes any token of host code. */
void rewrite_dropped_result(struct source *source, int name);
/** Takes the word `printf` in device code. */
void rewrite_printf(struct source *source, int name);

/* These two are parts of rewrite_locals(). */
void announce_extern_names(const struct outline *outline);
void write_out_struct_copies(const struct outline *outline, const struct entity *function,
                             const struct list *not_inlined);

/* Each of these takes the token of the qualifier: `__global__`, `__shared__` and so on. */

/** The added code is given the file and line of the token @p host_side. */
void rewrite_kernel(struct source *source, int qualifier, int body, int host_side);
/** @p function is the outermost one around the declaration. */
void rewrite_shared(struct source *source, int qualifier, struct function function,
                    struct rewriting how);
/** Does nothing to a declaration that is plainly a function's. */
void mark_variables(struct source *source, int qualifier, bool in_function, enum pass pass);
/** Whether the tokens leave no doubt of it. */
bool declares_variable(struct source *source, int qualifier);
