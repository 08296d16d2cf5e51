/** @file
 *  Explains a race between streams, or with the host, and names the call that is missing. */
#pragma once
#include "checks/race/timeline.h"
#include "core/memory/access.h"

struct sim_finding;

/** How some work used memory. */
struct sim_use {
    struct sim_work *work;
    unsigned site; /**< The kernel's instruction, or 0 for a copy or a fill. */
    enum sim_access_kind kind;
    bool waits;
    unsigned handover; /**< A set of sim_handover. */
};

enum sim_stream_verdict {
    SIM_STREAMS_RACE,
    SIM_STREAMS_AGREE, /**< Both write the same value. */
    /* The later one has waited for a flag of the earlier: */
    SIM_NOT_RELEASED,
    SIM_NOT_ACQUIRED,
    SIM_HANDED_OVER
};

/** @p new is the current work's. Both use the byte at @p offset. */
void sim_report_stream_race(const struct sim_region *region, size_t offset,
                            const struct sim_use *new, const struct sim_use *old,
                            enum sim_stream_verdict verdict);
/** The calling host code makes an access of this @p kind. The finding is not printed yet. */
struct sim_finding *sim_report_host_race(const struct sim_region *region, size_t offset,
                                         enum sim_access_kind kind, const struct sim_use *old);
/** It frees @p region. */
void sim_report_early_free(const struct sim_region *region, const struct sim_use *old);
