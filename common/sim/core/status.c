#include "core/status.h"
#include "core/grid.h"

static _Thread_local cudaError_t last_error;
cudaError_t sim_sticky_error;

cudaError_t sim_fail(cudaError_t status)
{
    if (status && sim_current) {
        sim_current->last_error = (unsigned short)status;
        sim_current->failed_in = (unsigned short)sim_current->block->rank;
    } else if (status) {
        last_error = status;
    }
    return status;
}

cudaError_t sim_last_error(bool clear)
{
    struct sim_thread *self = sim_current;
    if (self) {
        const cudaError_t own =
            self->failed_in == (unsigned short)self->block->rank ? self->last_error : 0;
        self->last_error = clear ? 0 : own;
        return own;
    }
    const cudaError_t status = last_error;
    if (clear)
        last_error = cudaSuccess;
    return status;
}
