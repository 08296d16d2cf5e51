/** @file
 *  The last error of each host thread and GPU thread, and the one that sticks once a kernel has
 * been stopped. */
#pragma once
#include "driver_types.h"
#include <stdbool.h>

/** Notes @p status for cudaGetLastError, unless it is cudaSuccess, and returns it. */
cudaError_t sim_fail(cudaError_t status);
cudaError_t sim_last_error(bool clear);

/** What a kernel has stopped with. Like a GPU, the simulator tells no call at once. */
extern cudaError_t sim_sticky_error;

/** Notes and returns the sticky error, for a call that needs the device. */
static inline cudaError_t sim_device_status(void)
{
    return sim_fail(sim_sticky_error);
}
