/** @file
 *  The host's own misuse of device memory. */
#pragma once
#include "core/memory/access.h"

/** Host code is about to touch an address among the guarded regions. */
void sim_check_host_access(const void *address, size_t bytes, enum sim_access_kind kind);
/** Checks one side of a copy, which the report calls @p what. Returns whether it may go ahead. */
bool sim_check_host_range(const char *what, const void *start, size_t bytes, bool must_be_device);
/** Explains why @p pointer, which lies in @p region if that is not null, cannot be freed. */
void sim_report_bad_free(const void *pointer, const struct sim_region *region,
                         enum simcc_space space);
/** Whether @p pointer is into a device variable whose address the host has never been told. */
bool sim_is_variables_name(const void *pointer);
/** The same, and if so it reports that @p call is given this. */
bool sim_check_variables_name(const char *call, const void *pointer, bool is_written);
/** Reports a launch that passes a device variable by its name in host code. */
void sim_check_parameters(const struct simcc_launch *launch);
/** Call when the program ends. It does nothing unless SIMCC_LEAKS is set. */
void sim_report_leaks(void);
