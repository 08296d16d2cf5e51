/** @file
 *  Races between streams, and between a stream and the host. Each piece of work leaves a footprint
 *  of the bytes that it read and wrote, which lasts until the host has waited for that work. */
#pragma once
#include "checks/race/stream_report.h"

/** The current work, a copy or a fill, is about to use these bytes. Ordinary host memory is left
 *  out: a call has finished with that by the time it returns. For a copy's write, @p source is what
 *  it will write. */
void sim_note_footprint(const void *start, size_t bytes, enum sim_access_kind kind,
                        const void *source);
/** The same for @p count rows of @p bytes each, in one allocation. */
void sim_note_rows_footprint(const char *start, size_t bytes, size_t pitch, size_t count,
                             enum sim_access_kind kind);

/** The current work, a kernel, has made the accesses that are now in the shadow. */
void sim_note_kernel_footprint(void);

/** An earlier use of bytes that an access is about to use. */
struct sim_meeting {
    const struct sim_use *use;
    const struct sim_region *region;
    size_t offset;         /**< Of the first byte that they share. */
    const char *old_bytes; /**< What the access would have found before that use, or null. */
};

bool sim_has_footprints(void);
/** Calls @p meet for each use of these bytes, unless both only read. */
void sim_meet_uses(struct sim_region *region, size_t offset, size_t bytes,
                   enum sim_access_kind kind, void (*meet)(const struct sim_meeting *, void *),
                   void *data);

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
