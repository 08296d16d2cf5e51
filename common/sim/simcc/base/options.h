/** @file
 *  nvcc's command line, sorted by the step of the build that each part belongs to. */
#pragma once
#include "simcc/base/list.h"

/** Of several that are asked for, the later one in this list wins. */
enum last_step { STEP_LINK, STEP_ARCHIVE, STEP_DEVICE_LINK, STEP_COMPILE, STEP_PREPROCESS };

struct options {
    enum last_step last_step;
    const char *home; /**< The folder of the simulator's library and headers. */
    const char *output, *output_folder, *archiver;
    const char *compiler;     /**< The C++ compiler's command. */
    const char *standard;     /**< From -std, such as `c++17`. */
    const char *optimization; /**< From -O. It reaches only files that hold no device code. */
    const char *language;     /**< From -x, or null to go by each file's name. */
    const char *libraries;    /**< The folder of CUB and Thrust, or null to look for one. */
    const char *default_stream, *device_optimization;

    const char *arch; /**< This and the next two lists are as given. */
    struct list codes, gencodes;
    int architecture;         /**< The value of `__CUDA_ARCH__`. */
    int lowest_architecture;  /**< The same for the oldest GPU that nvcc would compile for. */
    char architecture_suffix; /**< The `a` of sm_90a or the `f` of sm_100f, or a space. */
    char *architecture_list;  /**< The value of `__CUDA_ARCH_LIST__`. */

    bool hides_warnings, warnings_are_errors, allows_old_targets;
    struct list warnings, errors; /**< The kinds that nvcc's -WKIND and -Werror KIND name. */

    bool relaxed_constexpr, extended_lambda, relocatable, extensible, device_debug;
    bool fast_math;
    const char *flushes_to_zero, *precise_division; /**< `true`, `false`, or null if not given. */
    unsigned arithmetic; /**< What those three come to: a set of simcc_arithmetic. */
    bool verbose, runs, shared, as_nvcc, forwards_unknown, lists_real, lists_virtual;
    struct list inputs, unknown, run_arguments;
    struct list preprocessor_flags, dependency_flags, compiler_flags, linker_flags, archiver_flags;
};
