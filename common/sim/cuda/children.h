/** @file
 *  Runs the work that a kernel has asked for, each of its streams on a branch of the kernel's. */
#pragma once
#include "cuda/calls.h"

/** Call when a launch in @p stream has ended. Later work there comes after its children. */
void sim_run_children(cudaStream_t stream);
