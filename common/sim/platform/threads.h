/** @file
 *  The host's threads, and its clocks. POSIX's locks are the same everywhere. */
#pragma once
#include <pthread.h>
#include <stdbool.h>

typedef pthread_t sim_host_thread;

/** How many cores the process may use. */
unsigned sim_usable_cores(void);
/** Starts a thread that gets none of the program's signals. Returns 0, or an errno value. */
int sim_start_host_thread(sim_host_thread *thread, void *(*run)(void *), void *argument);
/** Whether the program may have started a thread of its own, which has not ended. */
bool sim_program_has_threads(void);
sim_host_thread sim_this_host_thread(void);
/** Has @p forget called in each copy of the process, which has none of the other threads. */
void sim_call_in_copies(void (*forget)(void));
/** Leaves the core to others for this long, or with 0 only to those that are ready. */
void sim_rest(double seconds);

/** The time since some fixed moment. */
double sim_wall_seconds(void);
/** The processor time that @p thread has used. */
double sim_thread_seconds(sim_host_thread thread);
