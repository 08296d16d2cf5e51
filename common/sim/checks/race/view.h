/** @file
 *  A view says, for each thread of the grid, up to which epoch its accesses are known.
 *
 *  Mostly it is one epoch_tree.h. But threads that take many locks come to know of each other, and
 *  to join two of their trees takes as long as there are threads. Such a join is put off: the view
 *  only points to its two parts. Nearly every question is about a lock's last holder, which a short
 *  search of the parts finds. Null is the empty view. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

struct sim_view;

/** An access of this epoch is known if the view has a later epoch in either of two places. */
struct sim_view_question {
    uint64_t rows[2];
    unsigned lanes[2];
    uint32_t epoch;
};

/** Views will have rows below @p rows, of 32 lanes each. A view may be used only under the setting
 * that it was made with. */
void sim_view_set_rows(uint64_t rows);
/** Whether either view knows it. */
bool sim_view_knows(struct sim_view *view, struct sim_view *other,
                    const struct sim_view_question *question);
void sim_view_raise(struct sim_view **view, uint64_t row, unsigned lanes, uint32_t epoch);
/** Adds all that @p other knows. */
void sim_view_join(struct sim_view **view, struct sim_view *other);
void sim_view_assign(struct sim_view **view, struct sim_view *other);
/** Lets go of a view that a table holds. */
void sim_view_drop(void *view);
