/** @file
 *  Races between streams, and between a stream and the host. Each piece of work leaves a footprint
 *  of the bytes that it read and wrote, which lasts until the host has waited for that work. */
#pragma once
#include "checks/race/timeline.h"
#include "core/memory/access.h"

/** The current work, a copy or a fill, is about to use these bytes. Ordinary host memory is left
 *  out: a call has finished with that by the time it returns. For a copy's write, @p source is what
 *  it will write. */
void sim_note_footprint(const void *start, size_t bytes, enum sim_access_kind kind,
                        const void *source);
/** The current work, a kernel, has made the accesses that are now in the shadow. */
void sim_note_kernel_footprint(void);
/** Host code is about to make this access. */
void sim_check_host_order(const void *address, size_t bytes, enum sim_access_kind kind);
/** Host code frees @p region without waiting. The work with the serial @p allocation may go on. */
void sim_check_unused(struct sim_region *region, uint64_t allocation);
void sim_drop_footprints(struct sim_region *region);
/** Call after the host has waited. */
void sim_drop_finished_footprints(void);

/** The footprints that a kernel leaves between these two calls, kept for a repeat of it. */
struct sim_trail;
void sim_begin_trail(void);
struct sim_trail *sim_end_trail(void);
/** The current work leaves them again. Their regions must still exist. */
void sim_follow_trail(struct sim_trail *old);
void sim_free_trail(struct sim_trail *old);
