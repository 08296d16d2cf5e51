/** @file
 *  The process: its folder, its terminal, and copies of it in which nothing that is done lasts. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

extern bool sim_is_copy;

/** Returns true in a new copy. Returns false in the original, once the copy has ended. */
bool sim_fork_copy(void);
__attribute__((noreturn)) void sim_end_copy(void);
/** Zeroed memory that copies share with the original. Free it with sim_unmap_pages(). */
void *sim_share_with_copies(size_t bytes);

/** To be freed. Null if it is not known. */
char *sim_current_folder(void);
/** The width of the terminal on standard error. It is 0 if there is none, and for a job in the
 *  background, which would draw over whatever its user is doing. */
int sim_terminal_columns(void);
