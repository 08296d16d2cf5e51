/** @file
 *  Two accesses that race: sim_current's, and an earlier one. */
#pragma once
#include "checks/race/shadow.h"

struct sim_race {
    struct sim_access access;
    sim_record old;
    enum sim_plane plane; /**< Where the old access was recorded. */
    size_t offset, bytes; /**< What the two have in common. */
    const bool *excuse;   /**< See sim_finding. */
    const bool *trusted;  /**< Whether its read turns out to feed a swap that is not retried. */
};
