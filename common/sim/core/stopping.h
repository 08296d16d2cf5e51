/** @file
 *  The ways in which a GPU thread stops running, other than by handing over to another. */
#pragma once
#include "core/status.h"
#include <stdbool.h>

/** Ends the turn of sim_current's block. It returns when the thread is next resumed. */
void sim_leave_block(void);
/** Stops the launch with a sticky error. From a GPU thread it does not return. */
void sim_stop_grid(cudaError_t status);

/** Call before what cannot be undone, such as allocating. In a rehearsal it does not return. */
void sim_end_any_rehearsal(void);
/** Why a rehearsal has ended. */
enum sim_ending { SIM_CUT_SHORT, SIM_RAN_OUT, SIM_FINISHED };
/** The same, for a given reason. */
void sim_end_rehearsal(enum sim_ending ending);
/** Call before what a trial cannot take back. In one it does not return. */
void sim_end_any_trial(void);
