/** @file
 *  Where the lanes of a warp part ways, and how many of them run each piece of code. */
#pragma once
#include "report/source.h"
#include "tools/cost/tallies.h"
#include "tools/cost/ways.h"

/** What the warps of a launch did on one line, or on all. */
struct sim_flow {
    struct sim_line line;
    unsigned long long visits;   /**< Times that a warp entered a basic block. */
    unsigned long long lanes;    /**< The lanes that were active in those visits. */
    unsigned long long branches; /**< Times that a warp left a block at which some warp split. */
    unsigned long long branch_lanes; /**< The lanes that were active then. */
    unsigned long long splits;       /**< Times that its lanes went different ways. */
};

static inline void sim_add_flow(struct sim_flow *sum, const struct sim_flow *more)
{
    sum->visits += more->visits;
    sum->lanes += more->lanes;
    sum->branches += more->branches;
    sum->branch_lanes += more->branch_lanes;
    sum->splits += more->splits;
}

/** The arithmetic of one line in one basic block, summed over the times that it was followed. */
struct sim_arithmetic {
    struct sim_line line; /**< With no file if that is the basic block's own line. */
    struct sim_gpu_work work;
    struct sim_arithmetic *next;
};

/** What has happened in one basic block in this launch. */
struct sim_block_tally {
    struct sim_basic_block *block;
    struct sim_instruction *instruction; /**< The call that counts it as a step. */
    const void *start;                   /**< Just after that call. */
    const void *first_target; /**< The lowest start among the blocks that it leads on to. */
    struct sim_flow flow;
    double visits, lanes;  /**< As the flow's, but of the measured blocks. */
    double longest_visits; /**< Summed over those blocks: the most visits of any one warp. */
    /** The visits of each warp, in the measured block that came here last. */
    uint32_t *warp_visits;
    unsigned visitor;
    /** How often a thread was followed through it, and the arithmetic that nvcc would leave. */
    double followed;
    struct sim_arithmetic *arithmetic;
    struct sim_block_tally *next; /**< In an order that owes nothing to addresses. */
};

/** One warp's run through a basic block, or only its entering or its leaving. */
struct sim_visit {
    struct sim_block_tally *tally;
    const struct sim_block_tally *next; /**< Null if it has not left. */
    unsigned lanes;                     /**< 0 if it has not entered. */
    bool splits, starts_lap;
};

/** The tally of the basic block that sim_current enters at @p call. */
struct sim_block_tally *sim_block_tally_at(struct sim_call call);
/** Where to add the arithmetic of the instruction at @p pc. */
struct sim_gpu_work *sim_arithmetic_at(struct sim_block_tally *block, const void *pc);
/** The first of the launch's. */
struct sim_block_tally *sim_block_tallies(void);
void sim_forget_block_tallies(void);

static inline void sim_note_edge(struct sim_block_tally *from, const struct sim_block_tally *to,
                                 bool starts_lap)
{
    if (!starts_lap && (!from->first_target || to->start < from->first_target))
        from->first_target = to->start;
}

void sim_count_visit(struct sim_warp_log *warp, const struct sim_visit *visit);

/** Returns @p count flows, perhaps several for one line, to be freed. */
struct sim_flow *sim_list_flows(size_t *count);
