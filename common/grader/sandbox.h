/** @file
 *  Runs a compiler or an answer within limits, in a scratch folder, and as RUN_AS if that is set.
 *  The limits contain accidents. They are not a defence against an attack. */
#pragma once
#include "support.h"

enum {
    CPU_LIMIT_SECONDS = 10, /**< For each process. */
    MEMORY_LIMIT_MB = 600,  /**< Address space, for each process. */
    OUTPUT_LIMIT_MB = 4     /**< For each of an answer's two streams, and each file it writes. */
};

enum confinement {
    AS_COMPILER, /**< May start processes and write larger files. */
    AS_ANSWER,
    AS_GPU_TOOL /**< Only time is limited, as CUDA reserves terabytes of address space. */
};

enum ending { EXITED, CRASHED, OUT_OF_TIME, OUT_OF_MEMORY, TOO_MUCH_OUTPUT };

struct sandbox {
    struct path folder;
    double deadline; /**< On the monotonic clock, for everything run here. */
};

struct outcome {
    enum ending ending;
    int code; /**< The exit status, or the signal of a crash. */
    char *printed, *errors, *verdict;
};

/** Gives up if RUN_AS cannot work. */
void check_sandbox_user(void);

/** Until it is closed, an interrupt waits for the scratch folder to be removed. */
struct sandbox open_sandbox(void);
void close_sandbox(const struct sandbox *sandbox);
void add_to_sandbox(const struct sandbox *sandbox, const char *name, const char *text);

/** Runs @p command, a list that ends with null, with the short text @p input to read. */
struct outcome run_in_sandbox(const struct sandbox *sandbox, enum confinement confinement,
                              const char *const *command, const char *input);
void free_outcome(struct outcome *outcome);
