/** @file
 *  The whole paths of a few threads, from which tools/compiler learns what nvcc would make of each
 *  basic block and each access. */
#pragma once
#include "core/lookup.h"
#include "tools/compiler/compiler.h"
#include "tools/cost/divergence.h"
#include "tools/cost/ways.h"

struct sim_path {
    unsigned rank;
    struct sim_path_entry *entries;
    size_t count, capacity;
    size_t load;                           /**< Its accesses and laps. */
    struct sim_position position;          /**< Only its block is kept. */
    struct sim_lookup loop_starts;         /**< The load at which each loop was last entered. */
    const struct sim_basic_block *skipped; /**< The head of a loop whose rest is left out. */
};

/** A path for a thread of the measured block with this @p number, or null if there are enough. */
struct sim_path *sim_begin_path(unsigned number);
void sim_extend_path(struct sim_path *path, const struct sim_event *event, size_t offset);
/** Gives each tally its fate and each basic block its arithmetic, and forgets the paths. Returns
 *  how many registers a thread needs. */
unsigned sim_compile_paths(void);
