/** @file
 *  One launch as the JSON that the stepper's page reads.
 *
 *      {kernel, shape: [x, y, z], grid, blocks: [name...], cut: [thread...], ending,
 *       files: [[name, text]...], arrays: [...], findings: [...],
 *       rows: [{kind, title, instruction, calls: [[file, line]...], events: [...]}...]}
 *
 *  The rows, and the events of each, are in an order that can happen. `cut` lists the threads that
 *  went on after their last event here. arrays.h describes the arrays.
 *
 *  An event is `[id, value, sources, uses, more]`. Its id is its thread times SIM_TRACED_EVENTS
 * plus its turn. `sources` are the ids of the events whose values it read, and `uses` is a
 * sim_influence in hexadecimal. `more` has those of these that apply:
 *
 *      element  what it touches, in words
 *      at       [array, offset, size], the last two in bytes
 *      parts    the value of each element of a wide access
 *      old      the value before an atomic
 *      changed  a block that is not on the page has written there meanwhile
 *      unsure   as in sim_influence
 *
 *  A finding is `{severity, kind, text, notes, calls, parties}`, with an `element`, `array` and
 *  `offset` if it names memory. A party has a `name`, and either the block that it is in
 *  `elsewhere`, or a `thread`, with the `event` at fault if that was recorded, and the event that
 *  the fault came `after`: none at the start, and -1 past the end. */
#pragma once

#include "tools/trace/recording.h"

/** It then forgets the findings. */
void sim_write_stepper_data(FILE *out, const struct sim_recording *recording);
