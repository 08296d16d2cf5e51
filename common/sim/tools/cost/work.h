/** @file
 *  The work of one launch, as a GPU would do it after nvcc -O3: what a time is estimated from.
 *
 *  Every count is for the whole launch. Only some blocks are measured, and only a few threads are
 *  followed through the arithmetic. The rest is scaled up, which is why counts are doubles. */
#pragma once
#include "report/source.h"

enum { SIM_SECTOR_BYTES = 32, SIM_LINE_BYTES = 128 };

/** The unit of an SM that runs an instruction. A division or a call such as `expf` is counted as
 *  the instructions that nvcc makes of it. */
enum sim_pipe {
    SIM_PIPE_FLOAT,    /**< Add, multiply or fused multiply-add. */
    SIM_PIPE_DOUBLE,   /**< The same, and comparisons. */
    SIM_PIPE_HALF,     /**< On one half or on a pair. */
    SIM_PIPE_INTEGER,  /**< Add, logic, shift, move, select, and comparisons but of doubles. */
    SIM_PIPE_MULTIPLY, /**< Of integers, with or without an add. */
    SIM_PIPE_SPECIAL,  /**< Reciprocal, root, exp2, log2, sine; conversions; counting bits. */
    SIM_PIPE_MEMORY,   /**< A load, store or atomic, in any space. */
    SIM_PIPE_SHUFFLE,  /**< Also votes, matches and warp reductions. */
    SIM_PIPE_TENSOR,   /**< Up to 16 x 8 results of a matrix product. */
    SIM_PIPE_CONTROL,  /**< Branches, barriers and exits. */
    SIM_PIPE_COUNT
};

/** Loads or stores of global memory. A request is one instruction of one warp. */
struct sim_traffic {
    double requests;
    double bytes;   /**< That the lanes ask for. Lanes with one address count once. */
    double lines;   /**< Of 128 bytes, summed over the requests. */
    double sectors; /**< Of 32 bytes, likewise. */
    double passes;  /**< Through L1's banks: at least one for each request. */
    /** What goes on to L2: for loads what misses L1, and for stores everything. */
    double l2_lines, l2_sectors;
    /** Read from the GPU's memory, which gives pairs of sectors, or written to it. A sector that
     *  is never filled is both. */
    double memory_sectors;
    double memory_lines; /**< The lines that those are in. */
};

enum sim_atomic_class {
    SIM_ATOMIC_INTEGER, /**< Any operation on integers but the next. */
    SIM_ATOMIC_COUNT,   /**< An integer add of the constant 1. */
    SIM_ATOMIC_FLOAT,
    SIM_ATOMIC_DOUBLE,
    SIM_ATOMIC_SWAP, /**< Compare-and-swap. */
    SIM_ATOMIC_CLASSES
};

struct sim_atomics {
    double requests;
    double lanes;     /**< One for each thread's call. */
    double addresses; /**< Different ones, summed over the requests. */
    double sectors;   /**< Likewise. In global memory only. */
    double lines;     /**< Likewise. */
    /** Summed over the requests: the most lanes on one bank of shared memory, or on one address of
     *  global memory. */
    double deepest;
    double passes; /**< In shared memory: the same, if lanes with one address count once. */
};

/** What one line does, or the whole launch. It holds only doubles, so it can be summed as an array.
 */
struct sim_gpu_work {
    double instructions[SIM_PIPE_COUNT]; /**< One for each warp, however few lanes are active. */
    double lane_instructions;            /**< All of those, times their active lanes. */
    double flops, double_flops;          /**< For each lane. A fused multiply-add is two. */
    /** The tensor cores' flops, and the multiply-adds of halves that would take them as long. */
    double tensor_flops, tensor_load;
    double divisions;     /**< Warps' integer divisions by a variable. Also in `instructions`. */
    double library_calls; /**< Warps' float divisions and calls such as `expf`. Likewise. */

    struct sim_traffic loads, stores;
    double shared_requests, shared_passes; /**< Loads and stores. A pass moves up to 128 bytes. */
    double shared_conflicts;               /**< The passes that a better layout would save. */
    double constant_requests, constant_passes; /**< A pass for each different address. */
    struct sim_atomics global_atomics[SIM_ATOMIC_CLASSES], shared_atomics[SIM_ATOMIC_CLASSES];
    double barriers; /**< One for each warp at each `__syncthreads`. */

    /** Summed over the blocks: how long each would take if it had the GPU to itself. It is as slow
     *  as its slowest warp. */
    double block_cycles;
};

struct sim_line_work {
    struct sim_line line;
    struct sim_gpu_work work;
};

/** The place in global memory that the most atomics of a launch go to. */
struct sim_hot_spot {
    double requests, lanes;
    enum sim_atomic_class kind;
};

struct sim_launch_work {
    struct sim_gpu_work total;
    const struct sim_line_work *lines; /**< In the order of the source. */
    size_t line_count;

    uint64_t blocks, counted_blocks;
    unsigned threads;       /**< In each block. */
    unsigned registers;     /**< For each thread: a guess at what nvcc needs. */
    size_t shared_bytes;    /**< For each block, static and dynamic. */
    double block_imbalance; /**< The work of the busiest block over the mean block's. */
    struct sim_hot_spot hottest_address;
    /** Of 512 bytes, which L2 serves one atomic at a time. Lanes of a request that have different
     *  addresses in one sector count once. */
    struct sim_hot_spot hottest_line;
};

/** What the counts need to know of the card. */
struct sim_caches {
    unsigned sms, threads_per_sm, blocks_per_sm;
    size_t l1_bytes; /**< Of one SM, with its shared memory. */
    size_t l2_bytes;
};

/** Asks for the work of the launch that is beginning. Call it from a listener's `begin_launch`. */
void sim_count_work(struct sim_caches caches);
/** That work, for the `end_launch` of a listener that hears after the cost listener. It lasts until
 *  the next launch begins. Null if nobody asked. */
const struct sim_launch_work *sim_counted_work(void);
/** A copy or a fill has passed through L2, and leaves these bytes there for the next launch. */
void sim_leave_in_l2(const void *start, size_t bytes);
