/** @file
 *  What depends on where the checks run. One of on_simulator.c, on_gpu.c and in_judge.c is linked
 *  with the rest. */
#pragma once
#include "request.h"

#include <stdbool.h>

/** Writes to the record, or in the judge reads from it. Returns false if that fails. */
bool check_transfer(void *data, size_t bytes);

/** False in the judge, where a pointer that the answer returned leads nowhere. */
bool check_may_read_results(void);

/** The counts since the case began. The judge has none of its own. */
struct simcc_cost check_counted(void);

/** Likewise, the time since the last call. */
struct simcc_span check_timed(void);

/** Called before the first case. */
void check_start(void);
/** Called as a case starts. */
void check_start_case(void);
/** Called as the case that has the focus starts. A debugger stops here. */
void check_begin_focus(void);

/** Turns on or off the watch for an answer that takes its input to the host. */
void check_watch_copies(bool on);
