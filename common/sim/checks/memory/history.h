/** @file
 *  What has been done with a piece of device memory, from which advice can name a fault's cause. */
#pragma once
#include "core/memory/access.h"

struct sim_history {
    size_t pitch, row_bytes;         /**< From cudaMallocPitch, or 0. */
    size_t filled_bytes;             /**< By the latest copy or fill from the host. */
    size_t furthest;                 /**< The offset just past the furthest overrun. */
    uint64_t allocation;             /**< The serial of its cudaMallocAsync, or 0. */
    struct CUmemPoolHandle_st *pool; /**< That counts it, or null. */
    bool host_was_told;              /**< Host code's misuse of it has been reported. */

    /** The latest kernel that was given a pointer to its start, and that pointer. */
    const char *kernel, *name;
    size_t element_bytes;
    uint64_t threads;
    struct sim_place launch;
};

/** It starts as zeros, and lasts as long as the region's memory. */
struct sim_history *sim_history_of(const struct sim_region *region);
/** The host has copied to, or set, the memory at @p start. */
void sim_note_fill(const void *start, size_t bytes);
/** Advice for a fault in memory whose rows are padded, or an empty phrase for other memory. */
struct ww_phrase sim_pitch_advice(const struct sim_region *region);
