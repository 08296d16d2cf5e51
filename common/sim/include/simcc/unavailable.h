/** @file
 *  Defines a function that a program may include, but not call. */
#pragma once

#define SIMCC_CANNOT_RUN(what)                                                                     \
    "the simulator cannot run " what "; build this program with nvcc and run it on a GPU"

#ifdef __cplusplus
extern "C"
#endif
    /** Ends the program, which has reached something that the simulator cannot run. */
    __attribute__((noreturn)) void simcc_refuse(const char *place, const char *reason);

/* simcc refuses a CUDA file in which `main` is sure to reach the text. Any other call ends the
 * program. */
#define SIMCC_UNAVAILABLE_AS(heading, what)                                                        \
    static inline heading                                                                          \
    {                                                                                              \
        static const char simcc_refusal[] = SIMCC_CANNOT_RUN(what);                                \
        simcc_refuse("simcc", simcc_refusal);                                                      \
    }

#ifdef __cplusplus
#define SIMCC_UNAVAILABLE(Result, name, what) SIMCC_UNAVAILABLE_AS(Result name(...), what)
#else
#define SIMCC_UNAVAILABLE(Result, name, what) SIMCC_UNAVAILABLE_AS(Result name(), what)
#endif
