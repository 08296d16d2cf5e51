/** @file
 *  What to try about a race. The cure depends on who races, and on what the code was trying to do.
 *  A cure that would only end the finding, and leave the bug, never comes first. */
#pragma once
#include "core/memory/access.h"
#include "report/findings.h"

enum sim_verdict { SIM_HARMFUL, SIM_SAME_VALUE, SIM_SAME_RESULT, SIM_READER_LACKS_FENCE };
/** How far apart the two threads are. */
enum sim_reach { SIM_IN_WARP, SIM_IN_BLOCK, SIM_IN_GRID };

struct sim_race_facts {
    enum sim_verdict verdict;
    enum sim_access_kind kinds[2]; /**< At the finding's own line, and at its note's. */
    const bool *trusted;           /**< See sim_race. */
    bool aliased;                  /**< Several `extern __shared__` arrays name this memory. */
    bool after_flag;               /**< The later thread's block had read a global flag. */
    bool after_wait;               /**< It had waited for a flag, or taken a lock. */
    bool after_warp_barrier;       /**< That was its block's latest barrier. */
    bool launch_has_releases;
    bool in_flight; /**< The earlier access is an asynchronous copy's. */
};

/** The advisor of a finding with these facts. */
char *sim_advise_on_race(const struct sim_finding *finding);
