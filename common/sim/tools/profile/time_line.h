/** @file
 *  Draws when a GPU would do each stream's kernels and copies. */
#pragma once
#include "tools/estimate/engines.h"

enum sim_activity { SIM_KERNEL, SIM_COPY_TO_GPU, SIM_COPY_TO_HOST, SIM_COPY_ON_GPU, SIM_FILL };

/** Streams are numbered as they are created, and the legacy default one is 0. Only a kernel has a
 * @p name. */
void sim_note_activity(unsigned stream, enum sim_activity activity, const char *name,
                       struct sim_interval when);
void sim_save_time_line(const char *path);
