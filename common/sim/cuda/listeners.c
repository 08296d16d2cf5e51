/** @file
 *  The list of checks and tools. */
#include "core/events.h"
#include "cuda/calls.h"

/* In the order in which they hear. */
#define EACH_LISTENER(X)                                                                           \
    X(wrap)    /* An access that it stops is not made. */                                          \
    X(foreign) /* It asks who wrote last, so it hears before the race check has recorded. */       \
    X(race)    /* It may let others run before a write, so it hears of that write first. */        \
    X(history)                                                                                     \
    X(fragment)                                                                                    \
    X(index)                                                                                       \
    X(unwritten)                                                                                   \
    X(undefined)                                                                                   \
    X(effect)                                                                                      \
    X(overlap)                                                                                     \
    X(stray)                                                                                       \
    X(not_a_number)                                                                                \
    X(truncation)                                                                                  \
    X(crash)                                                                                       \
    X(mask)                                                                                        \
    X(barrier)                                                                                     \
    X(deadlock)                                                                                    \
    X(launch)                                                                                      \
    X(trace)                                                                                       \
    X(cost)                                                                                        \
    X(estimate) /* After the counts. */                                                            \
    X(profile)                                                                                     \
    X(progress)                                                                                    \
    X(findings)   /* After the checks. */                                                          \
    X(stepper)    /* After the findings, which it shows. */                                        \
    X(experiment) /* After the stepper, which reads what it has measured. */                       \
    X(recording)  /* After the trace and the stepper, which ask it to record. */

#define DECLARE(name) extern const struct sim_listener sim_##name##_listener;
#define LIST(name) &sim_##name##_listener,

EACH_LISTENER(DECLARE)

void sim_connect_listeners(void)
{
    static const struct sim_listener *const all[] = {EACH_LISTENER(LIST) NULL};
    sim_listeners = all;
}
