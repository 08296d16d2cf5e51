/** @file
 *  Launches that a GPU would refuse. */
#pragma once
#include "core/events.h"
#include "platform/program.h"

/** Returns 0, or reports why @p launch cannot start and returns the error, which it has noted.
 *  @p dynamic_limit is the most shared memory that a launch of this kernel may ask for. */
int sim_check_launch(const struct simcc_launch *launch, size_t dynamic_limit);
/** The same for a kernel that only the host's pass has, which never can. */
int sim_refuse_missing_kernel(const char *name);

/** What can be checked of a launch that is kept for later. A kernel makes it at @p call. */
int sim_check_early(const struct simcc_launch *launch, size_t dynamic_limit, struct sim_call call);

/** Sets the sticky error. */
void sim_refuse_deep_launch(int depth);
