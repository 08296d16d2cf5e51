/** @file
 *  Error codes and their names. */
#include "checks/calls/misuse.h"
#include "checks/calls/timers.h"
#include "checks/memory/host_access.h"
#include "cuda/calls.h"

/* Each is one link in a chain of conditions. */
#define NAME_IF(name, value, meaning) error == (name) ? #name:
#define MEANING_IF(name, value, meaning) error == (name) ? (meaning):

const char *cudaGetErrorName(cudaError_t error)
{
    return SIMCC_ERRORS(NAME_IF) "unrecognized error code";
}

const char *cudaGetErrorString(cudaError_t error)
{
    return SIMCC_ERRORS(MEANING_IF) "unrecognized error code";
}

cudaError_t cudaGetLastError(void)
{
    if (!sim_current)
        sim_forgive_ignored_errors();
    return sim_last_error(true);
}

cudaError_t cudaPeekAtLastError(void)
{
    if (!sim_current)
        sim_forgive_ignored_errors();
    return sim_last_error(false);
}

cudaError_t simcc_ignore(cudaError_t status, const char *call)
{
    SIM_HOST_CALL;
    if (status == cudaErrorNotReady)
        sim_ignore_query();
    else if (status != cudaSuccess)
        sim_note_ignored_error(call, status, cudaGetErrorName(status), cudaGetErrorString(status));
    return status;
}

/* The priority puts this after the program's own destructors, and before the exit status is set. */
__attribute__((destructor(102))) static void report_at_exit(void)
{
    sim_report_timers();
    sim_report_ignored_errors();
    sim_report_leaks();
}
