/** @file
 *  From addresses in the program to lines of the user's source. */
#pragma once
#include "core/place.h"
#include "platform/source_lines.h"
#include <stdbool.h>

/** The user's line at @p place, or with @p outward > 0 the line that many calls further out. */
struct sim_line sim_line_at(const struct sim_place *place, int outward);
/** The same for a place in the running kernel, but for a library's kernel the launch's line. */
struct sim_line sim_blamed_line(const struct sim_place *place);
/** The line of the instruction itself, with no file unless it is the user's own. */
struct sim_line sim_own_line(uintptr_t pc);
/** Whether the code at @p pc was written in a library's header, such as CUB's. */
bool sim_is_library_code(const void *pc);
/** Whether a source file is the user's own, and neither the simulator's nor a library's. */
bool sim_is_users_file(const char *file);
/** Whether CUB's code stands between @p place and the user's line. */
bool sim_is_inside_cub(const struct sim_place *place);
bool sim_same_line(struct sim_line a, struct sim_line b);
/** By file and then by number, with the result of strcmp. */
int sim_compare_lines(struct sim_line a, struct sim_line b);
