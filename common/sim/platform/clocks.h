/** @file
 *  This computer's own clocks, by POSIX's numbers. */
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/** Returns -1, and sets errno, if there is no such clock. */
int64_t sim_real_nanoseconds(clockid_t clock);
/** Whether @p clock tells the processor time of a process or a thread. */
bool sim_is_processor_clock(clockid_t clock);

/** A small number for each of the usual clocks. Others may have any. */
int sim_clock_number(clockid_t clock);
