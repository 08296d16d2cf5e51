/** @file
 *  Data that one running kernel hands to another through a flag.
 *
 *  Kernels run one at a time here, so each side is judged by itself: the writer's accesses must be
 *  released to some flag, and the reader's must come after a wait for a flag of that kernel. */
#pragma once
#include "checks/race/record.h"
#include "checks/race/timeline.h"

/** A set of these says what an access has to do with other kernels. */
enum sim_handover {
    SIM_IS_RELEASED = 1,
    SIM_AFTER_WAIT = 2,
    SIM_AFTER_FENCE = 4 /**< One that followed the wait. */
};

/* These follow the running launch. */
/** sim_current reads a flag that @p writer, which may still be running, has written. */
void sim_hand_over_from(struct sim_work *writer, bool acquires);
void sim_handover_fence(void);
void sim_handover_barrier(const struct sim_block *block);

/** Call before the questions below. Returns false if each answer would be 0. */
bool sim_begin_handover_questions(void);
/** The set for an access of the running launch. */
unsigned sim_handover_of(sim_record access);
void sim_forget_handovers(void);
