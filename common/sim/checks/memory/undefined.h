/** @file
 *  Values that a thread may hold but must not use: the unwritten part of a wide load, an unset
 *  local, and what a shuffle gets from an absent lane.
 *
 *  Such a value is poison in the real run. To learn whether it matters, the rest of the block is
 *  run on trial with other values in its place, and the effects are compared. */
#pragma once
#include "core/memory/regions.h"
#include "report/findings.h"

enum { SIM_LOCAL_POISON = 0xb7 };

static inline bool sim_is_poison(unsigned char byte)
{
    return byte == SIM_POISON || byte == SIM_LOCAL_POISON;
}

/** Bytes of poison that sim_current is about to take. */
struct sim_undefined {
    enum sim_finding_kind kind;
    struct sim_call call;
    void *start;
    size_t bytes;
    /** They come with defined bytes, as a struct's padding does. To copy the whole is no use. */
    bool is_part;
};

/** Opens a finding if the value matters, or may. The caller says where the value comes from, and
 *  gives the advice. Like sim_hold_trials(), this may return several times. */
struct sim_finding *sim_open_if_used(struct sim_undefined value);

/** Called at the end of a launch for each region into which it has copied undefined parts. */
void sim_each_copy_of_undefined(void (*visit)(struct sim_region *region));
