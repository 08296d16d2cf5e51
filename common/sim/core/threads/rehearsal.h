/** @file
 *  What a thread would do if memory held other values. The thread *rehearses*: it runs on alone,
 *  and all that it did is then taken back. Nothing is announced, atomics only pretend to write,
 *  and the thread meets others as if all were like itself. */
#pragma once
#include "core/memory/access.h"
#include "core/stopping.h"

/** How to run one rehearsal. The first two functions may end it, or grant more steps by
 * sim_set_alarm(). */
struct sim_script {
    uint64_t steps;
    /** The thread is about to make this access, which has no region, offset or site. */
    void (*access)(char *address, const struct sim_access *access);
    /** An atomic would change the word to @p value. It may be null. */
    void (*change)(char *address, uint64_t value);
    /** The thread has finished, and nothing has been taken back yet. It may be null. */
    void (*finish)(void);
};

/** Returns what @p question returns, or @p otherwise if the platform cannot rehearse. The question
 *  runs on a stack of its own, and may call sim_rehearse().
 *
 *  Like setjmp this returns once more for each rehearsal. While sim_is_rehearsing() its result
 *  means nothing, and the caller must go back to the kernel's code without telling anyone. */
bool sim_ask(bool (*question)(void), bool otherwise);
/** Runs sim_current on from its call of sim_ask(). */
enum sim_ending sim_rehearse(const struct sim_script *script);
/** Runs any thread of the launch from its start, with the running block's shared memory. It needs
 *  no sim_ask(). */
enum sim_ending sim_rehearse_thread(uint64_t block, unsigned rank, const struct sim_script *script);
/** Changes device memory until the end of this rehearsal, or if none is running, of the next. */
void sim_suppose(char *address, const void *value, size_t bytes);

/* For the calls that a rehearsing thread makes. Each may end the rehearsal. */
void sim_rehearse_access(const void *address, const struct sim_access *access);
void sim_rehearse_change(void *address, uint64_t value);
