/** @file
 *  The address, and the span of 512 bytes, of global memory that the most atomics of a launch go
 * to. */
#pragma once
#include "tools/cost/tallies.h"
#include "tools/cost/ways.h"

enum sim_spot_size { SIM_HOT_ADDRESS, SIM_HOT_SPAN, SIM_SPOT_SIZES };
enum { SIM_SPAN_BYTES = 512 };

/** A request has @p lanes at @p offset in the footprint that @p tally touched last. */
void sim_note_atomics(enum sim_spot_size size, const struct sim_counted_block *block,
                      const struct sim_tally *tally, size_t offset, unsigned lanes);
/** Ends the launch's count, in which @p counted_blocks were measured. */
struct sim_hot_spot sim_take_hot_spot(enum sim_spot_size size, uint64_t counted_blocks);
