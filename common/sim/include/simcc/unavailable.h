/** @file
 *  Defines a function that a program may include, but not call. */
#pragma once

#define SIMCC_CANNOT_RUN(what)                                                                     \
    "the simulator cannot run " what "; build this program with nvcc and run it on a GPU"

#ifdef __cplusplus
extern "C"
#endif
    /** Ends the program, which has reached something that the simulator cannot run. */
    __attribute__((noreturn)) void
    simcc_refuse(const char *reason);

/* A call ends the program. simcc warns of one that `main` may reach, and finds it by its text. */
#define SIMCC_UNAVAILABLE_AS(heading, what)                                                        \
    static inline heading                                                                          \
    {                                                                                              \
        static const char simcc_refusal[] = SIMCC_CANNOT_RUN(what);                                \
        simcc_refuse(simcc_refusal);                                                               \
    }

#ifdef __cplusplus
#define SIMCC_UNAVAILABLE(Result, name, what) SIMCC_UNAVAILABLE_AS(Result name(...), what)
#define SIMCC_UNAVAILABLE_OF_ANY(name, what)                                                       \
    template <class T = void>                                                                      \
    SIMCC_UNAVAILABLE(T, name, what)
#define SIMCC_IDLE(Status, name)                                                                   \
    static inline Status name(...)                                                                 \
    {                                                                                              \
        return Status();                                                                           \
    }
#else
#define SIMCC_UNAVAILABLE(Result, name, what) SIMCC_UNAVAILABLE_AS(Result name(), what)
#define SIMCC_IDLE(Status, name)                                                                   \
    static inline Status name()                                                                    \
    {                                                                                              \
        return 0;                                                                                  \
    }
#endif
