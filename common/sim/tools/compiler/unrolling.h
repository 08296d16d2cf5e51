/** @file
 *  Which loops nvcc unrolls, and what the others carry from lap to lap.
 *
 *  A path is first compiled as if every loop were unrolled. What that shows of a loop may change
 *  the decision, and the path is then compiled again. */
#pragma once
#include "tools/compiler/graph.h"

struct sim_loop {
    const struct sim_basic_block *head;
    struct sim_loop *outer;
    unsigned group; /**< Laps between two branches. It is 0 if the loop is unrolled whole. */
    /** Where the thread's stack has values that one lap leaves for the next. */
    int64_t carried[96];
    unsigned carried_count;
    /* What the paths have shown: */
    bool has_unknown_count, is_irregular, has_barrier;
    unsigned most_laps;
    /* In this compilation: */
    double instructions, laps;
    bool holds_loops; /**< That are not unrolled whole. */
    /* Since it was entered: */
    sim_node_id first_node;
    unsigned lap;
    uint64_t lap_began;
};

/** A variable on the thread's stack. */
struct sim_cell {
    struct sim_value value;
    uint64_t written, read; /**< When, as sim_loop::lap_began counts. */
};

/** Starts a compilation, with an empty stack. */
void sim_begin_loops(void);
/** The thread comes to this basic block. */
void sim_enter_block(struct sim_block_tally *block);
/** It branches by this @p condition, at the end of that block. */
void sim_branch_on(struct sim_value condition);
void sim_note_barrier(void);
struct sim_value sim_read_stack(int64_t offset);
void sim_write_stack(int64_t offset, struct sim_value value);
/** Counts all that is on the stack as used. */
void sim_keep_stack(void);
/** Call once each loop's instructions are counted. Returns whether to compile the path again. */
bool sim_decide_on_loops(void);
void sim_forget_unrolling(void);
