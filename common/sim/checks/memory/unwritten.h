/** @file
 *  Reads of device memory that nothing has written. */
#pragma once
#include "checks/attachments.h"
#include "core/memory/access.h"

/** A bit for each byte of @p region, and a spare word. Null if all are written. */
static inline uint8_t *sim_written_bits(const struct sim_region *region)
{
    return region->attached[SIM_WRITTEN];
}

static inline bool sim_is_written(const struct sim_region *region, size_t offset)
{
    const uint8_t *bits = sim_written_bits(region);
    return !bits || (bits[offset / 8] >> offset % 8 & 1);
}

void sim_mark_written(struct sim_region *region, size_t offset, size_t bytes);
/** The first byte from @p from on that nothing has written, or else @p to. */
size_t sim_first_unwritten(const struct sim_region *region, size_t from, size_t to);

/** Copying unwritten bytes is no fault, but the copy stays unwritten until something fills it.
 *  @p from is null for ordinary host memory. */
void sim_copy_written_marks(struct sim_region *to, size_t to_offset, const struct sim_region *from,
                            size_t from_offset, size_t bytes);
/** The host has copied these bytes to its own memory. Returns false after a warning. */
bool sim_check_results(const void *from, size_t bytes);

/* The shortcut, for an access whose size is a power of two up to 16 and divides its offset. */

static inline bool sim_all_written(const struct sim_region *region, size_t offset, size_t bytes)
{
    const uint8_t *bits = sim_written_bits(region);
    if (!bits)
        return true;
    if (bytes >= 8)
        return (bits[offset / 8] & bits[(offset + bytes) / 8 - 1]) == 0xff;
    return !(~bits[offset / 8] >> offset % 8 & ((1U << bytes) - 1));
}

static inline void sim_mark_all_written(const struct sim_region *region, size_t offset,
                                        size_t bytes)
{
    uint8_t *bits = sim_written_bits(region);
    if (bits && bytes >= 8)
        memset(bits + offset / 8, 0xff, bytes / 8);
    else if (bits)
        bits[offset / 8] |= (uint8_t)(((1U << bytes) - 1) << offset % 8);
}
