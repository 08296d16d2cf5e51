/** @file
 *  CUDA calls that do not do what the program expects, and never tell it so. */
#pragma once
#include "core/place.h"
#include "driver_types.h"

/** @p call has returned an error of this @p name and @p meaning, which the program has dropped. */
void sim_note_ignored_error(const char *call, cudaError_t status, const char *name,
                            const char *meaning);
/** The program has asked for the last error, and so has seen those that it dropped. */
void sim_forgive_ignored_errors(void);
/** The error that the current call returns follows from one that has been explained. */
void sim_excuse_next_error(void);
/** Call when the program ends. */
void sim_report_ignored_errors(void);

/** Checks the value that @p call, one of the cudaMemset family, is given. */
void sim_check_fill_value(const char *call, int value);
void sim_report_fractional_fill(double value);
/** Checks the first row of a copy. */
void sim_check_copy_overlap(const char *call, const char *to, const char *from, size_t bytes);
/** The program is making a call that a stream's host function may not. */
void sim_check_not_in_callback(void);
/* What sim_current may not do: */
void sim_report_wait_in_kernel(const char *call);
void sim_report_hosts_stream(void);

/** The current call names a stream or an event, as @p noun says, that does not exist.
 *  @p destroyed_at may be null. */
void sim_report_dead_handle(const char *noun, const struct sim_place *destroyed_at);
/** The program has ended with the output of the `printf` at @p call still on the device. */
void sim_report_lost_output(const char *kernel, const struct sim_place *launch,
                            const struct sim_place *call);
