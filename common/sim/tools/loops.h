/** @file
 *  Which turn of which loops a thread is in, so that the lanes of a warp can be lined up.
 *
 *  Where a compiler puts its code says little: gcc tests a loop's condition at the bottom, and a
 *  call may go to any address. So the flow graph is learnt from the basic blocks that threads
 *  pass through, as if every call were inlined, and a loop is a cycle in that graph. */
#pragma once
#include "core/grid.h"

struct sim_basic_block;

struct sim_edge {
    struct sim_basic_block *to;
    bool starts_lap; /**< It goes back to the head of a loop. */
};

/** How often a thread has gone back to the head of one loop. */
struct sim_lap {
    const struct sim_basic_block *head;
    uint64_t count;
};

/** Where a thread is. Zeroed, it has not started. */
struct sim_position {
    struct sim_basic_block *block;
    /** Outermost first. They include loops that the thread has left: until some thread has gone
     *  round again from @c block, nothing tells whether that block is inside a loop or after it. */
    struct sim_lap *laps;
    size_t lap_count, capacity;
    uint64_t key; /**< The same for positions with the same laps. */
};

/** The way from @p position to the basic block that sim_current enters at @p call. */
struct sim_edge sim_edge_from(const struct sim_position *position, struct sim_call call);
/** The way from @p position to @p to, which sim_edge_from() may have given before. */
struct sim_edge sim_edge_to(const struct sim_position *position, struct sim_basic_block *to);
void sim_follow(struct sim_position *position, struct sim_edge edge);

/** Whether @p head is known to head a loop that holds @p block. A loop holds its own head. */
bool sim_loop_holds(const struct sim_basic_block *head, const struct sim_basic_block *block);
/** The innermost loop round @p block has read a flag twice, with no other access between. */
void sim_note_wait_in(const struct sim_basic_block *block);
/** How often such a loop goes round says nothing of a GPU. */
bool sim_is_in_wait(const struct sim_basic_block *block);
/** Whether some thread has left that loop straight from @p block. */
bool sim_is_loop_exit(const struct sim_basic_block *head, const struct sim_basic_block *block);

/** A copy that does not change as the thread moves on. */
struct sim_position sim_copy_position(const struct sim_position *position);
void sim_free_position(struct sim_position *position);
/** Like the position's key, but only of the loops that are now known to hold its block. Ask once
 *  the thread has met the rest of its warp, or has exited. */
uint64_t sim_iteration_key(const struct sim_position *position);
