/** @file
 *  What every sample's driver shares: options, start-up, input, checks and output.
 *
 *  A driver declares its options, calls harness_start(), makes its checks and returns
 *  harness_finish(). CUDA drivers include driver.cuh, which adds the typed and device-side calls.
 */
#pragma once

#include "array_view.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "backend.h"
#include "chart.h"
#include "checks.h"
#include "files.h"
#include "memory_limits.h"
#include "messages.h"
#include "options/options.h"
#include "seeded_data.h"

#include "../sim/include/simcc.h"

/** Adds the common options, reads the command line, picks the GPU or the simulator and says which.
 *
 *  A sample holds two builds of its driver, and starts in the simulator's. If the GPU is picked,
 *  this call runs the other build's `main` instead of returning, so do nothing before it but
 *  declare options. */
void harness_start(int argc, char **argv, const char *name, const char *summary);

/** Prints `Try: ` and @p suggestions (unless null), or after a failure the command that repeats
 *  the run; then the verdict. Under `--json` it prints the object instead. Returns the exit status.
 *  Anything the simulator found counts as a failed check. */
int harness_finish(const char *suggestions);

/** The launches between show_begin() and show_end() are the ones that `--trace`, `--html` and
 *  `--cost` report on. `--svg` draws one of them, which simcc_set_svg() chooses. */
void show_begin(void);
void show_end(void);

/** The simulator counts the operations of the launches between count_begin() and count_end().
 *  On a GPU every count is zero. The pair may enclose, or sit inside, show_begin() and show_end().
 */
void count_begin(void);
struct simcc_cost count_end(void);

/** Likewise, but the launches see all the SMs of a real card. Returns their estimated microseconds.
 */
void estimate_begin(void);
double estimate_end(void);

#ifdef __cplusplus
}
#endif
