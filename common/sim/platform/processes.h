/** @file
 *  The process: its folder, its terminal, and copies of it in which nothing that is done lasts. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

extern bool sim_is_copy;

/** Returns true in a new copy, which may use @p cpu_seconds, or any amount if that is 0. Returns
 *  false in the original, once the copy has ended, and adds the time that it used to @p spent. */
bool sim_fork_copy(double cpu_seconds, double *spent);
__attribute__((noreturn)) void sim_end_copy(void);

/** A copy that may loop calls this now and then, since not every platform can stop it unasked. */
void sim_end_copy_if_late(void);
/** Zeroed memory that copies share with the original. Free it with sim_unmap_pages(). */
void *sim_share_with_copies(size_t bytes);

/** To be freed. Null if it is not known. */
char *sim_current_folder(void);
/** The width of the terminal on standard error. It is 0 if there is none, and for a job in the
 *  background, which would draw over whatever its user is doing. */
int sim_terminal_columns(void);
