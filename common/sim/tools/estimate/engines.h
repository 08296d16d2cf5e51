/** @file
 *  The parts of a GPU that streams must share: its SMs, and an engine for each way over PCIe. */
#pragma once
#include "tools/estimate/host_time.h"
#include <stddef.h>

struct sim_interval {
    sim_time start, end;
};

/** How much of an engine is booked, as time goes on. Zeroed, it is idle. */
struct sim_engine {
    struct sim_booking *bookings;
    size_t first, count, capacity;
};

/** Finds room for work that may start at @p ready, and takes @p length if it gets the @p share of
 *  the engine that it can use. Work that was booked earlier keeps what it has. */
struct sim_interval sim_book(struct sim_engine *engine, sim_time ready, sim_time length,
                             double share);
