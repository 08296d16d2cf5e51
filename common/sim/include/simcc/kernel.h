/** @file
 *  The calls that a rewritten launch and a rewritten kernel make. */
#pragma once
#include "../driver_types.h"
#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/** An object is a value of a class that C++ would not copy byte by byte. */
enum simcc_passing { SIMCC_VALUE, SIMCC_POINTER, SIMCC_REFERENCE, SIMCC_OBJECT };

/** One of a kernel's arguments. It is all zeros for an array or a function with no name. */
struct simcc_argument {
    const char *name;
    const volatile void *address;
    size_t bytes;
    enum simcc_passing passing;
    size_t element_bytes;
    enum simcc_type element_type;
    size_t element_alignment;
    int is_restricted;
};

/** A kernel's device code. The host's pass uses the device pass's, and finds it empty if that has
 *  no such kernel. */
struct simcc_code {
    const void *(*body)(void); /**< Gives the start of the code that each thread runs. */
    /** Each of these runs one thread, on the values at @p addresses, which it only reads. */
    void (*call)(const void *addresses), (*call_unchecked)(const void *addresses);
    unsigned max_threads; /**< From `__launch_bounds__`, or 0. */
    unsigned arithmetic;  /**< A set of simcc_arithmetic. */
    /** simcc fills this in, from the object file. */
    struct simcc_static_shared {
        size_t bytes;
        int is_partial; /**< It calls another file's code, whose variables are not counted. */
    } shared;
};

struct simcc_kernel {
    const char *name;
    const struct simcc_code *code;
    const struct simcc_argument *arguments;
    int argument_count;
    const void *entered_from; /**< A place in the function that a program names to launch it. */
};

/** Holds what stood between `<<<` and `>>>` for the kernel that is called next. */
void simcc_configure(dim3 grid, dim3 block, size_t shared_bytes SIMCC_DEFAULT(0),
                     cudaStream_t stream SIMCC_DEFAULT(0)) SIMCC_USES_STREAM(simcc_configure);
/** Runs the grid. */
void simcc_start(const struct simcc_kernel *kernel);
void simcc_end_launch(void);

#ifdef __wasm__ // It has no return addresses, so the simulator keeps them.
const void *simcc_return_address(void);
#define SIMCC_RETURN_ADDRESS() simcc_return_address()
#else
#define SIMCC_RETURN_ADDRESS() __builtin_return_address(0)
#endif

#ifdef __cplusplus
}
#endif

#if defined(__wasm__) && defined(__cplusplus)
/** simcc names this where a count is multiplied by a `sizeof`. */
char simcc_unit(bool is_pointer)
    __attribute__((diagnose_if(is_pointer,
                               "this is the size of a pointer, which is 4 in a browser and 8 on a "
                               "GPU: for the size of one element of p, write sizeof(*p)",
                               "error")));
#endif
