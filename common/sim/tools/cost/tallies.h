/** @file
 *  Operation counts for each instruction of a launch. */
#pragma once
#include "core/memory/access.h"
#include "tools/cost/choice.h"
#include "tools/cost/work.h"
#include "tools/instructions.h"

/** In the order in which a line's rows are printed. */
enum sim_operation {
    SIM_GLOBAL_LOAD,
    SIM_SHARED_LOAD,
    SIM_SHUFFLE,
    SIM_VOTE,
    SIM_MATRIX_PRODUCT,
    SIM_GLOBAL_ATOMIC,
    SIM_SHARED_ATOMIC,
    SIM_GLOBAL_STORE,
    SIM_SHARED_STORE,
    SIM_WARP_BARRIER,
    SIM_BLOCK_BARRIER,
    SIM_CONSTANT_LOAD, /**< It has a cache of its own and makes no request, so it has no row. */
    SIM_OPERATION_COUNT
};

/** A request is served in units: sectors of global memory, passes over shared memory's banks, or
 *  one atomic update for each thread. */
struct sim_counts {
    unsigned long long requests; /**< Or shuffles, votes or barriers. */
    unsigned long long calls;    /**< One for each thread that took part. */
    unsigned long long units;
    unsigned long long least_units;   /**< Had the same data been laid out in the best way. */
    unsigned long long visits, lanes; /**< As requests and calls, but with the free ones too. */
};

/** What a GPU would do for an instruction's requests, if nvcc left each as it is written. */
struct sim_measures {
    double lanes;
    struct sim_traffic traffic;
    struct sim_atomics atomics;
    double least_passes;
    double tensor_flops, tensor_load;
    double l2_requests;                /**< Those that miss L1. */
    double first_sectors, first_lines; /**< Those that their block had not touched before. */
    double far_sectors; /**< Those that it had, but so long before that L2 has lost them. */
    uint64_t scatter;   /**< The bits of the address in which a request's lanes have differed. */
    struct sim_footprint *footprint;
};

/** What nvcc would make of an instruction, summed over the times that it was followed. */
struct sim_fate {
    double followed;
    double kept;       /**< The others found the value in a register, or joined a wider access. */
    double wide_bytes; /**< For each lane, of the kept ones that others have joined. */
    double l1_misses, l2_misses; /**< The part of one that has built up since the last. */
    enum sim_atomic_class atomic_class;
    bool is_one_lanes;        /**< It is an atomic that one lane makes for its whole warp. */
    bool is_in_loop, is_used; /**< Of an atomic, and of its result. */
};

/** What one instruction has cost in this launch. */
struct sim_tally {
    struct sim_instruction *instruction;
    enum sim_operation operation;
    struct sim_counts counts;
    struct sim_measures measures;
    struct sim_fate fate;
    bool waits;             /**< It is repeated until a flag changes, which is no work. */
    struct sim_tally *next; /**< In an order that owes nothing to addresses. */
};

/** The tally of the instruction at which @p thread made @p call. */
struct sim_tally *sim_tally_at(const struct sim_thread *thread, struct sim_call call,
                               enum sim_operation operation);
/** The first of the launch's tallies. */
struct sim_tally *sim_tallies(void);
void sim_forget_tallies(void);

static inline bool sim_is_global(enum sim_operation operation)
{
    return operation == SIM_GLOBAL_LOAD || operation == SIM_GLOBAL_STORE ||
           operation == SIM_GLOBAL_ATOMIC;
}

static inline void sim_add_counts(struct sim_counts *sum, const struct sim_counts *more)
{
    sum->requests += more->requests;
    sum->calls += more->calls;
    sum->visits += more->visits;
    sum->lanes += more->lanes;
    sum->units += more->units;
    sum->least_units += more->least_units;
}

/** Bank conflicts, or atomics that collide. */
static inline unsigned long long sim_extra_units(const struct sim_counts *counts)
{
    return counts->units - counts->least_units;
}
