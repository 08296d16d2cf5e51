/** @file
 *  A vector clock: an epoch for each of the 32 lanes of many rows.
 *
 *  It is a tree whose branches are shared between copies, so that handing one along a chain of
 *  thousands of blocks costs a path for each step and not a whole copy. Null is all zeros. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

struct sim_epoch_tree;

/** Sizes the trees for rows below @p rows. None may exist at the time. */
void sim_tree_set_rows(uint64_t rows);
uint32_t sim_tree_get(const struct sim_epoch_tree *tree, uint64_t row, unsigned lane);
void sim_tree_raise(struct sim_epoch_tree **tree, uint64_t row, unsigned lanes, uint32_t epoch);
/** Raises it to @p other. If they differ in more than @p effort nodes, it only returns false. */
bool sim_tree_join(struct sim_epoch_tree **tree, struct sim_epoch_tree *other, int64_t effort);
void sim_tree_assign(struct sim_epoch_tree **tree, struct sim_epoch_tree *other);
