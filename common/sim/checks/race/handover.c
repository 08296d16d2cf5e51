#include "checks/race/handover.h"

/** The first epochs of a thread, or of a whole block, that are after a wait and after its fence. */
struct progress {
    uint32_t waited, fenced;
    bool some_thread_waited, some_thread_fenced; /**< Only for a block. */
};

enum { WHOLE_BLOCK = SIM_MAX_THREADS };

static struct sim_lookup progresses;
static struct sim_view *released;

static uint64_t key_of(uint64_t block, unsigned rank)
{
    return (block + 1) * (WHOLE_BLOCK + 1) + rank;
}

static struct progress *progress_of(unsigned rank)
{
    return sim_lookup_item(&progresses, key_of(sim_current->block->rank, rank),
                           sizeof(struct progress));
}

void sim_hand_over_from(struct sim_work *writer, bool acquires)
{
    writer->awaited_by = sim_current_work()->serial;
    progress_of(WHOLE_BLOCK)->some_thread_waited = true;
    struct progress *own = progress_of(sim_current->rank);
    if (!own->waited)
        own->waited = sim_order_next_epoch(sim_current->block);
    if (acquires)
        sim_handover_fence();
}

void sim_handover_fence(void)
{
    struct progress *block =
        sim_lookup_get(&progresses, key_of(sim_current->block->rank, WHOLE_BLOCK));
    if (!block)
        return;
    struct progress *own = progress_of(sim_current->rank);
    if (own->fenced || !(own->waited || block->waited))
        return;
    own->fenced = sim_order_next_epoch(sim_current->block);
    block->some_thread_fenced = true;
}

void sim_handover_barrier(const struct sim_block *block)
{
    struct progress *all = sim_lookup_get(&progresses, key_of(block->rank, WHOLE_BLOCK));
    if (all && all->some_thread_waited && !all->waited)
        all->waited = sim_order_of(block)->epoch;
    if (all && all->some_thread_fenced && !all->fenced)
        all->fenced = sim_order_of(block)->epoch;
}

bool sim_begin_handover_questions(void)
{
    sim_current_work()->has_releases |= sim_launch_order.has_releases;
    if (!sim_has_made_streams())
        return false;
    sim_order_join_flags(&released);
    return released || progresses.count;
}

static unsigned progress_at(sim_record access, unsigned rank)
{
    const struct progress *progress =
        sim_lookup_get(&progresses, key_of(sim_record_block(access), rank));
    const uint32_t epoch = sim_record_epoch(access);
    return (progress && progress->waited && epoch >= progress->waited ? SIM_AFTER_WAIT : 0) |
           (progress && progress->fenced && epoch >= progress->fenced ? SIM_AFTER_FENCE : 0);
}

unsigned sim_handover_of(sim_record access)
{
    const unsigned rank = sim_record_rank(access);
    return (sim_is_in_view(released, sim_record_epoch(access), rank) ? SIM_IS_RELEASED : 0) |
           progress_at(access, rank) | progress_at(access, WHOLE_BLOCK);
}

void sim_forget_handovers(void)
{
    sim_view_assign(&released, NULL);
    sim_lookup_clear(&progresses, free);
}
