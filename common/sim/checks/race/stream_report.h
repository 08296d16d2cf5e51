/** @file
 *  Explains a race between streams, or with the host, and names the call that is missing. */
#pragma once
#include "checks/race/timeline.h"
#include "core/memory/access.h"

/** How some work used memory. */
struct sim_use {
    struct sim_work *work;
    unsigned site; /**< The kernel's instruction, or 0 for a copy or a fill. */
    enum sim_access_kind kind;
    bool waits;
};

/** @p new is the current work's. Both use the byte at @p offset. */
void sim_report_stream_race(const struct sim_region *region, size_t offset,
                            const struct sim_use *new, const struct sim_use *old, bool same_value);
/** The calling host code makes an access of this @p kind. */
void sim_report_host_race(const struct sim_region *region, size_t offset, enum sim_access_kind kind,
                          const struct sim_use *old);
/** It frees @p region. */
void sim_report_early_free(const struct sim_region *region, const struct sim_use *old);
