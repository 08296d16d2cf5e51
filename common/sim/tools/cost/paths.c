#include "tools/cost/paths.h"

/* Counts are of accesses and laps, which are the same whichever compiler built the program. */
enum { MOST_PATHS = 128, MOST_IN_LOOP = 1 << 11, MOST_IN_PATH = 1 << 14, MOST_IN_ALL = 1 << 14 };

static struct sim_path paths[MOST_PATHS];
static unsigned path_count;
static size_t load_in_all;

struct sim_path *sim_begin_path(unsigned number)
{
    if (path_count == MOST_PATHS || load_in_all > MOST_IN_ALL)
        return NULL;
    // Thread 0 often has a job of its own. Odd steps of the golden ratio spread the rest.
    const unsigned rank =
        (number - 1) * ((unsigned)(0.618 * sim_grid.threads) | 1) % sim_grid.threads;
    paths[path_count] = (struct sim_path){.rank = rank};
    return &paths[path_count++];
}

/** Returns whether it starts a lap. */
static bool follow_step(struct sim_path *path, struct sim_basic_block *block)
{
    const bool starts_lap = sim_edge_to(&path->position, block).starts_lap;
    path->position.block = block;
    if (path->skipped && !sim_loop_holds(path->skipped, block))
        path->skipped = NULL;
    if (path->skipped || !sim_loop_holds(block, block))
        return starts_lap;
    size_t *start = sim_lookup_item(&path->loop_starts, (uintptr_t)block, sizeof *start);
    if (!starts_lap)
        *start = path->load;
    else if (path->load - *start > MOST_IN_LOOP)
        path->skipped = block;
    return starts_lap;
}

void sim_extend_path(struct sim_path *path, const struct sim_event *event, size_t offset)
{
    if (path->load > MOST_IN_PATH)
        return;
    const bool counts = !event->entered || follow_step(path, event->entered->block);
    if (path->skipped)
        return;
    WW_PUSH(path->entries, path->count, path->capacity, (struct sim_path_entry){event, offset});
    path->load += counts;
    load_in_all += counts;
}

unsigned sim_compile_paths(void)
{
    unsigned registers = 0;
    for (struct sim_path *path = paths; path < paths + path_count; path++) {
        const unsigned needed = sim_compile_path(path->entries, path->count);
        registers = needed > registers ? needed : registers;
        free(path->entries);
        sim_lookup_clear(&path->loop_starts, free);
    }
    path_count = 0;
    load_in_all = 0;
    for (struct sim_block_tally *block = sim_block_tallies(); block; block = block->next)
        if (block->visits && !block->followed)
            sim_compile_block(block);
    sim_end_compiling();
    return registers;
}
