/** @file
 *  Controls for host code that knows it runs on the simulator, such as a test harness.
 *
 *  Each setting starts from its environment variable and applies to the launches that follow. */
#pragma once
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif
/* A library that `simcc -shared` has made offers these to its caller. */
#pragma GCC visibility push(default)

/** Picks the schedule (SIMCC_SEED, 1 by default). */
void simcc_set_seed(unsigned long long seed);
/** Where traces and cost tables go: standard error by default. Findings always go there. */
void simcc_set_report_stream(FILE *stream);
/** Makes events and clocks tell this computer's time, and not an estimate of a GPU's
 *  (SIMCC_TIMERS). Call it before any of them is read. */
void simcc_set_real_timers(int on);
/** Prints the values after each step of a launch (SIMCC_TRACE). */
void simcc_set_trace(int on);
/** Draws into the file @p path (SIMCC_SVG) the next launch in which threads exchange values, or if
 *  none of the next 16 does, the first of them. Null turns it off. */
void simcc_set_svg(const char *path);
/** Writes into the file @p path (SIMCC_HTML) a page that steps through the launches that follow:
 *  the first of each of four kernels, and those with findings. Null turns it off. */
void simcc_set_html(const char *path);
/** While this is off, only launches with findings go on that page. It starts on. */
void simcc_set_html_launches(int on);

/** Gives the default card all the SMs of an H100, so that a grid which is sized by them gets the
 *  right estimate. Call it before the program asks about the card. Timers and SIMCC_COST do so. */
void simcc_use_all_sms(int on);

/** The GPU that estimates are for (SIMCC_CARD), such as "H100". */
const char *simcc_gpu_name(void);
/** Whether every block is checked (SIMCC_CHECK), which is too slow for large inputs. */
int simcc_checks_all(void);

enum simcc_cost_mode {
    SIMCC_COST_OFF,
    SIMCC_COST_COUNT, /**< Only add to the totals. */
    SIMCC_COST_PRINT  /**< Also print each launch's table (SIMCC_COST). */
};
void simcc_set_cost(enum simcc_cost_mode mode);

/** Operation counts of the source as written. A request is one instruction of one warp. */
struct simcc_cost {
    unsigned long long launches;
    unsigned long long block_barriers;     /**< One for each barrier that a block passes. */
    unsigned long long warp_barriers;      /**< One for each `__syncwarp` or tile `sync()`. */
    unsigned long long shuffles;           /**< One for each shuffle that a warp makes. */
    unsigned long long votes;              /**< Likewise: votes, matches and warp reductions. */
    unsigned long long shared_atomics;     /**< One for each thread's call. */
    unsigned long long global_atomics;     /**< One for each thread's call. */
    unsigned long long atomic_collisions;  /**< Calls that repeat an address in their request. */
    unsigned long long shared_reads;       /**< One for each thread's access. */
    unsigned long long shared_writes;      /**< One for each thread's access. */
    unsigned long long shared_requests;    /**< Loads and stores, not atomics. */
    unsigned long long bank_conflicts;     /**< Extra passes that those requests need. */
    unsigned long long global_requests;    /**< Loads and stores, not atomics. */
    unsigned long long global_sectors;     /**< 32-byte sectors that those requests touch. */
    unsigned long long shared_bytes;       /**< The most shared memory that any block held. */
    unsigned long long blocks;             /**< Blocks run. */
    unsigned long long work;               /**< Accesses, atomics and warp operations. */
    unsigned long long busiest_block_work; /**< The most work that one block did. */
    unsigned long long branch_splits;      /**< Times that a warp's lanes went different ways. */
    unsigned long long warp_visits;        /**< Times that a warp entered a basic block. */
    unsigned long long lane_visits;        /**< The lanes that were active then, of 32 each time. */
    unsigned long long estimated_ns;       /**< What a GPU would take, one launch after another. */
    unsigned long long global_waits; /**< Reads that a thread repeats until another has written. */
};

/** The totals of the launches counted since the last call. */
struct simcc_cost simcc_take_cost(void);

/** An estimate that takes in copies and the host's calls, and lets streams run side by side. */
struct simcc_span {
    unsigned long long all_ns;  /**< Until the GPU has done all the work. */
    unsigned long long host_ns; /**< Until the host's last call returned. */
};

/** The estimate for the calls since the last of these. It needs costs to be counted. */
struct simcc_span simcc_take_span(void);

/** Writes, as a JSON array, the estimate of each launch whose costs were printed. */
void simcc_write_profile(FILE *stream);

/** How many launches since the last call were not run, because their result was known. */
unsigned long long simcc_take_skipped(void);

/** Findings so far that make the exit status 1: errors, and warnings under SIMCC_STRICT=1. */
int simcc_error_count(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
