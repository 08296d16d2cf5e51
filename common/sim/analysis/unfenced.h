/** @file
 *  Finds the missing fence in "write a volatile result, then count this block as done".
 *
 *  A volatile write to global memory may be a status word, which others read whenever they like.
 *  It is data instead if the block's first atomic follows it and tells others that it is there.
 *  (A block that publishes status words has taken a ticket first, or makes no atomic at all.) */
#pragma once
#include "analysis/access.h"

/** Follows each atomic or volatile access to global memory. */
void sim_track_announcements(const struct sim_access *access);
/** Whether sim_current has been told of the write made in @p epoch, by an atomic with no fence
 *  before it, on a flag other than @p address. */
bool sim_was_announced_unfenced(uint32_t epoch, const void *address);
