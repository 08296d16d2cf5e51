/** @file
 *  A finding as data. Checks open them, and they are told a moment later: by then it is known how
 *  many threads did the same, and which findings have one cause. */
#pragma once
#include "core/events.h"
#include "report/names.h"
#include "report/source.h"

/** Each kind, and what reports call it. */
#define SIM_FINDING_KINDS(X)                                                                       \
    X(SIM_RACE, "race")                                                                            \
    X(SIM_OUT_OF_BOUNDS, "out-of-bounds")                                                          \
    X(SIM_UNINITIALISED, "uninitialised")                                                          \
    X(SIM_OVERLAP, "overlap")                                                                      \
    X(SIM_BAD_MASK, "bad-mask")                                                                    \
    X(SIM_DIVERGENT_BARRIER, "divergent-barrier")                                                  \
    X(SIM_DEADLOCK, "deadlock")                                                                    \
    X(SIM_BAD_LAUNCH, "bad-launch")                                                                \
    X(SIM_HOST_POINTER, "host-pointer")                                                            \
    X(SIM_MISALIGNED, "misaligned")                                                                \
    X(SIM_CRASH, "crash")                                                                          \
    X(SIM_OVERFLOW, "overflow")                                                                    \
    X(SIM_NOT_A_NUMBER, "not-a-number")                                                            \
    X(SIM_BAD_CALL, "bad-call")                                                                    \
    X(SIM_LEAK, "leak")
#define SIM_ENUMERATOR(kind, name) kind,
enum sim_finding_kind { SIM_FINDING_KINDS(SIM_ENUMERATOR) };

enum sim_severity { SIM_WARNING, SIM_ERROR };
enum { SIM_MOST_NOTES = 4 };

struct sim_finding {
    enum sim_finding_kind kind;
    enum sim_severity severity;
    struct sim_place place;
    char *text, *advice;
    struct sim_finding_note {
        struct sim_place place;
        char *text;
    } notes[SIM_MOST_NOTES];
    int note_count;

    bool paired;          /**< The first note is the other half of the fault. */
    bool names_blocks;    /**< Its text says which blocks. */
    bool at_step_limit;   /**< The kernel may be merely long. */
    bool yields_to_race;  /**< It is dropped if a race at the same instruction explains it. */
    bool explains_launch; /**< The launch's later findings follow from it, and are dropped. */
    bool spares_cub;      /**< It is dropped if CUB's own code did it. */
    const void *cause;    /**< If set, later findings of this kind and cause are only notes. */
    const void *round;    /**< For a race, the last barrier before both accesses, if known. */
    int reach;            /**< Of findings on the same lines, the one with the most is told. */
    const bool *excuse;   /**< If this is true by the time that it is told, it is dropped. */

    /** In place of `advice`, if that depends on source lines or on other findings. It returns a new
     *  string, and is called on the host's stack. */
    char *(*advisor)(const struct sim_finding *finding);
    void *facts; /**< For the advisor. It is freed with the finding. */

    /** The thread that did it, and for a paired finding the other one. */
    struct sim_party {
        uint64_t block;
        unsigned rank;
        const void *pc;
    } parties[2];
    const void *address; /**< Of the access, if it is about one. */

    /* The rest belongs to findings.c. */
    const void *pc, *other_pc;
    bool in_kernel, in_other_blocks, dropped;
    bool is_unasked; /**< Under SIMCC_CHECK=none it is told only if the launch stops. */
    uint64_t block;
    uint32_t threads[SIM_MAX_THREADS / 32]; /**< Who in that block did it. */
};

/** Starts a finding about what @p thread does at @p call. If this launch already has one for
 *  that call and @p other_pc, it counts the thread there and returns null. So does a trial. */
struct sim_finding *sim_open_thread_finding(const struct sim_thread *thread,
                                            enum sim_finding_kind kind, enum sim_severity severity,
                                            struct sim_call call, const void *other_pc);
/** The same for sim_current alone. */
#define sim_open_finding(kind, severity, call)                                                     \
    sim_open_thread_finding(sim_current, kind, severity, call, NULL)
/** The same for the call at which @p thread waits. If it waits in vain for an @p other thread, the
 *  finding is a paired one. */
struct sim_finding *sim_open_wait_finding(enum sim_finding_kind kind, enum sim_severity severity,
                                          const struct sim_thread *thread,
                                          const struct sim_thread *other);
/** Starts a finding at the line that is calling the simulator. It never returns null. */
struct sim_finding *sim_open_host_finding(enum sim_finding_kind kind, enum sim_severity severity);

/* These take what printf takes. For a repeat, which is null, they do not even work that out. */
#define SIM_SET(finding, member, ...)                                                              \
    ((finding) ? (void)((finding)->member = __VA_ARGS__) : (void)0)
/** What happened. */
#define sim_say(finding, ...) SIM_SET(finding, text, ww_format(__VA_ARGS__))
/** The same, in a sentence that starts with the name of the finding's thread. */
#define sim_accuse(finding, format, ...)                                                           \
    sim_say(finding, "%s " format, sim_thread_name((finding)->parties[0].rank).text, __VA_ARGS__)
/** Another line that has a part in it. */
#define sim_note(finding, place, ...)                                                              \
    SIM_SET(finding, notes[(finding)->note_count++],                                               \
            (struct sim_finding_note){*(place), ww_format(__VA_ARGS__)})
/** What to try. */
#define sim_advise(finding, ...) SIM_SET(finding, advice, ww_format(__VA_ARGS__))

/** Tells the findings that host code has opened. During a launch it leaves them for later. */
void sim_print_findings(void);

/** This launch's findings so far. Pass over those that are `dropped`. */
struct sim_finding *const *sim_findings(size_t *count);
/** Whether this launch has a finding of any other kind that may leave undefined values. */
bool sim_has_other_findings(enum sim_finding_kind kind);
