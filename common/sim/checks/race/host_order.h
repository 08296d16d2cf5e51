/** @file
 *  Races between host code and work that may still be running, in pinned and managed memory.
 *  The host cannot rehearse, so each of its volatile or atomic reads is taken for a wait. */
#pragma once
#include "core/memory/access.h"

/** Host code is about to make this access. If it is a volatile read of a word that such work has
 *  changed, returns the bytes that were there before, and that work's @p serial. They last until
 *  the next CUDA call. */
const char *sim_check_host_order(const void *address, size_t bytes, enum sim_access_kind kind,
                                 uint64_t *serial);
/** Host code is about to compare and swap this word, so its last read of it was only a guess. */
void sim_excuse_host_guess(const void *address);
