/** @file
 *  Exact copies of all the memory that a kernel can use, to tell when it is again as it once was.
 *
 *  A region has one image for each content that it was seen with. So two states are the same if
 *  they point to the same images. */
#pragma once
#include "core/memory/regions.h"

/** An image of each live region, in the order of their addresses. Free it with free(). */
typedef const struct sim_image **sim_state;

/** How many bytes have been read or written here so far, as a measure of the time spent. */
extern uint64_t sim_bytes_imaged;

/** No state outlasts this, which is due after any allocation or free. */
void sim_forget_images(void);
/** Whether there is room for one more state of wholly new images. */
bool sim_has_room_for_images(void);
/** What sim_take_state would add to sim_bytes_imaged, at the most. */
uint64_t sim_state_price(void);

/** A hash of a few words of each region. It only says when a closer look is of no use. Its cost,
 *  in the same measure, is added to @p spent. */
uint64_t sim_glance_at_memory(uint64_t *spent);
sim_state sim_take_state(void);
/** Whether memory is in this state. The host may write managed and pinned memory unseen, as with
 *  fread, so that is read again if the launch @p uses_host_memory. */
bool sim_is_in_state(sim_state state, bool uses_host_memory);
/** Memory is in the state @p from. */
void sim_change_state(sim_state from, sim_state to);
/** Whether a launch with these arguments, which went @p from one state @p to another, may have used
 *  managed or pinned memory: something points to it, or it has changed. */
bool sim_uses_host_memory(const void *arguments, size_t bytes, sim_state from, sim_state to);

/** The region at @p address is being written. */
void sim_note_change(const void *address);
/** Any region may have been written. */
void sim_note_changes(void);
