/** @file
 *  Races between a kernel and those that it launches. A child runs here after its parent has ended,
 *  but on a GPU it is after only what was ordered before its launch. So the parent's accesses are
 *  kept, and each child's are compared with them. */
#pragma once
#include "checks/race/order.h"

/** sim_current is launching a child, and not as a tail launch. */
struct sim_snapshot sim_note_child(void);

/** The running launch's accesses are in the shadow, and are about to be forgotten. */
void sim_compare_with_parents(void);

/** Between these two calls, the launches are descendants of the one that ended last. */
void sim_begin_generation(void);
void sim_end_generation(void);
/** The next ones descend from its child with this snapshot. One with no view is after it all. */
void sim_descend_by(const struct sim_snapshot *before);
