/** @file
 *  Counts the instructions that are left in the graph, and times one warp that runs them alone.
 *
 *  Between two branches nvcc puts instructions in any order that their operands allow, so loads
 *  are in flight together. The GPU then issues them in that order. */
#pragma once

/** Finds the nodes that some effect depends on, and adds them to their loops' instructions. */
void sim_find_live_nodes(void);
/** Adds those to their basic blocks' arithmetic and to their tallies' fates. Returns how many
 *  registers they need. */
unsigned sim_schedule_nodes(void);
