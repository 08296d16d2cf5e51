#include "checks/race/order.h"

/* In a view each block has a row for each warp, and one for its last barrier. */
enum { BARRIER_ROW = SIM_MAX_THREADS / SIM_WARP_SIZE, ROWS_PER_BLOCK = 2 * BARRIER_ROW };

struct sim_launch_order sim_launch_order;
static struct {
    size_t run_count, run_capacity;
    struct sim_block_order *slots;
    struct sim_lookup flags; /**< What each flag carries to every block. */
} launch;

static uint64_t row_of(uint64_t block, unsigned row)
{
    return block * ROWS_PER_BLOCK + row;
}

static uint32_t new_run(const struct sim_block *block)
{
    if (launch.run_count > UINT32_MAX / SIM_EPOCH_RUN)
        sim_give_up("%s has passed the simulator's limit of 2^32 barriers and fences in one launch",
                    sim_grid.launch->name);
    sim_launch_order.run_owners = ww_grow(sim_launch_order.run_owners, launch.run_count,
                                          &launch.run_capacity, sizeof(uint32_t));
    sim_launch_order.run_owners[launch.run_count] = (uint32_t)block->rank;
    return sim_order_of(block)->epoch = (uint32_t)(launch.run_count++ * SIM_EPOCH_RUN);
}

uint32_t sim_order_next_epoch(const struct sim_block *block)
{
    const uint32_t epoch = ++sim_order_of(block)->epoch;
    return epoch % SIM_EPOCH_RUN ? epoch : new_run(block);
}

void sim_order_begin_launch(void)
{
    launch.run_count = 1; // No access has epoch 0, so an empty record is all zeros.
    launch.slots = ww_new(sim_grid.slot_count, sizeof *launch.slots);
    sim_launch_order.ended = ww_new(sim_grid.blocks / 8 + 1, 1);
    sim_launch_order.has_releases = false;
    sim_view_set_rows(row_of(sim_grid.blocks, 0));
}

void sim_order_end_launch(void)
{
    sim_lookup_clear(&launch.flags, sim_view_drop);
    for (unsigned slot = 0; slot < sim_grid.slot_count; slot++) {
        free(launch.slots[slot].threads);
        free(launch.slots[slot].named);
    }
    free(launch.slots);
    free(sim_launch_order.ended);
}

void sim_order_begin_block(struct sim_block *block)
{
    struct sim_block_order *order = block->attached[SIM_ORDER] = &launch.slots[block->slot];
    order->barrier_epoch = new_run(block);
    order->last_wait_pc = NULL;
    order->last_flag_wait = 0;
    order->last_wait_epoch = order->released_barrier_epoch = 0;
    order->has_read_flag = false;
}

/** The thread's own views, for the caller to change. */
static struct sim_order *views_of(const struct sim_thread *thread)
{
    struct sim_block_order *order = sim_order_of(thread->block);
    if (!order->threads)
        order->threads = ww_new(sim_grid.threads, sizeof *order->threads);
    order->threads_have_views = true;
    return &order->threads[thread->rank];
}

/** Until there is a release, only the first of a thread's views is ever set. */
static int views_in_use(void)
{
    return sim_launch_order.has_releases ? SIM_VIEW_COUNT : 1;
}

/** Empties the views of @p from, first adding them to @p to unless that is null. */
static void hand_over(struct sim_order *from, struct sim_order *to)
{
    for (int i = 0; i < views_in_use(); i++) {
        if (!from->views[i])
            continue;
        if (to)
            sim_view_join(&to->views[i], from->views[i]);
        sim_view_assign(&from->views[i], NULL);
    }
}

static void add_own_accesses(struct sim_view **view, const struct sim_thread *thread,
                             uint32_t before_epoch)
{
    if (before_epoch)
        sim_view_raise(view, row_of(thread->block->rank, thread->rank / SIM_WARP_SIZE),
                       1U << sim_lane(thread), before_epoch);
}

/** Empties those of @p count threads that are in @p mask, into @p to unless that is null. */
static void pool(const struct sim_thread *threads, unsigned count, unsigned mask,
                 struct sim_order *to)
{
    struct sim_order *orders = views_of(threads);
    // Two passes, because the threads mostly hold the very same views, which join for free.
    for (unsigned i = 0; i < count; i++)
        if (mask >> i % SIM_WARP_SIZE & 1)
            hand_over(&orders[i], to);
    for (unsigned i = 0; sim_launch_order.has_releases && i < count; i++) {
        for (int scope = 0; (mask >> i % SIM_WARP_SIZE & 1) && scope < 2; scope++) {
            if (to)
                add_own_accesses(&to->views[SIM_RELEASED + scope], &threads[i],
                                 orders[i].fence_epochs[scope]);
            orders[i].fence_epochs[scope] = 0;
        }
    }
}

static void empty_threads(const struct sim_block *block, struct sim_order *to)
{
    if (sim_order_of(block)->threads_have_views)
        pool(block->threads, sim_grid.threads, ~0U, to);
    sim_order_of(block)->threads_have_views = false;
}

void sim_order_end_block(const struct sim_block *block)
{
    empty_threads(block, NULL);
    hand_over(&sim_order_of(block)->common, NULL);
    for (unsigned name = 0; sim_order_of(block)->named && name < SIM_NAMED_BARRIERS; name++)
        hand_over(&sim_order_of(block)->named[name], NULL);
    sim_lookup_clear(&sim_order_of(block)->flags, sim_view_drop);
    sim_launch_order.ended[block->rank / 8] |= (uint8_t)(1U << block->rank % 8);
}

/* A barrier also passes on what a thread has seen or released. So one thread may fence, or read
 * a flag, for the others, as in "all fence, all wait, thread 0 counts the block as done". */
void sim_order_block_barrier(const struct sim_block *block, const void *pc)
{
    struct sim_block_order *order = sim_order_of(block);
    // Without releases threads know only of their own block, and the barrier covers all that.
    empty_threads(block, sim_launch_order.has_releases ? &order->common : NULL);
    order->barrier_epoch = order->last_wait_epoch = sim_order_next_epoch(block);
    order->last_wait_pc = pc;
}

void sim_order_warp_barrier(const struct sim_thread *lanes, unsigned warps, unsigned mask,
                            const void *pc)
{
    const struct sim_block *block = lanes->block;
    const unsigned rest = sim_grid.threads - lanes->rank;
    const unsigned count = warps * SIM_WARP_SIZE < rest ? warps * SIM_WARP_SIZE : rest;
    struct sim_order all = {0}, *orders = views_of(lanes);
    pool(lanes, count, mask, &all);

    const uint32_t epoch = sim_order_of(block)->last_wait_epoch = sim_order_next_epoch(block);
    sim_order_of(block)->last_wait_pc = pc;
    for (unsigned warp = 0; warp < warps; warp++)
        sim_view_raise(&all.views[SIM_KNOWN],
                       row_of(block->rank, lanes->rank / SIM_WARP_SIZE + warp), mask, epoch);

    for (unsigned i = 0; i < count; i++)
        for (int view = 0; (mask >> i % SIM_WARP_SIZE & 1) && view < views_in_use(); view++)
            sim_view_assign(&orders[i].views[view], all.views[view]);
    hand_over(&all, NULL);
}

static void join_all(struct sim_order *to, const struct sim_order *from)
{
    for (int view = 0; view < views_in_use(); view++)
        sim_view_join(&to->views[view], from->views[view]);
}

void sim_order_named_arrival(const struct sim_thread *lanes, unsigned name)
{
    struct sim_block_order *order = sim_order_of(lanes->block);
    const unsigned live = sim_warp_of(lanes)->live;
    if (!order->named)
        order->named = ww_new(SIM_NAMED_BARRIERS, sizeof *order->named);
    // A warp arrives as one, so afterwards all of its lanes have the same views.
    sim_order_warp_barrier(lanes, 1, ~0U, lanes[__builtin_ctz(live)].call.pc);
    join_all(&order->named[name], views_of(lanes));
}

void sim_order_named_opening(const struct sim_block *block, unsigned name)
{
    struct sim_order *gathered = &sim_order_of(block)->named[name];
    SIM_EACH_LANE (warp, block->named[name].waiting)
        SIM_EACH_LANE (lane, block->warps[warp].live)
            join_all(views_of(&block->threads[warp * SIM_WARP_SIZE + lane]), gathered);
    hand_over(gathered, NULL);
}

/** Gathers into sim_current's own view all that is ordered before it, but for its own accesses. */
static struct sim_view *prepare_release(void)
{
    struct sim_block_order *order = sim_order_of(sim_current->block);
    struct sim_view **own = &views_of(sim_current)->views[SIM_KNOWN];
    struct sim_view **common = &order->common.views[SIM_KNOWN];
    const uint64_t barrier_row = row_of(sim_current->block->rank, BARRIER_ROW);
    sim_launch_order.has_releases = true;
    if (order->released_barrier_epoch != order->barrier_epoch)
        sim_view_raise(common, barrier_row, 1, order->barrier_epoch);
    order->released_barrier_epoch = order->barrier_epoch;
    sim_view_join(own, *common);
    return *own;
}

void sim_order_fence(enum simcc_scope scope, enum simcc_order order)
{
    struct sim_order *own = views_of(sim_current);
    struct sim_view **common = sim_order_of(sim_current->block)->common.views;
    for (int reach = SIMCC_BLOCK_SCOPE; (order & SIMCC_ACQUIRE) && reach <= (int)scope; reach++) {
        sim_view_join(&own->views[SIM_KNOWN], own->views[SIM_SEEN + reach]);
        sim_view_join(&own->views[SIM_KNOWN], common[SIM_SEEN + reach]);
    }
    if (!(order & SIMCC_RELEASE))
        return;
    struct sim_view *known = prepare_release();
    const uint32_t epoch = sim_order_next_epoch(sim_current->block);
    for (int reach = SIMCC_BLOCK_SCOPE; reach <= (int)scope; reach++) {
        sim_view_assign(&own->views[SIM_RELEASED + reach], known);
        own->fence_epochs[reach] = epoch;
    }
}

static struct sim_lookup *flags_for(int reach)
{
    return reach == SIMCC_BLOCK_SCOPE ? &sim_order_of(sim_current->block)->flags : &launch.flags;
}

void sim_order_read_flag(const void *address, enum simcc_scope scope, bool acquires)
{
    sim_order_of(sim_current->block)->has_read_flag |= scope == SIMCC_DEVICE_SCOPE;
    if (!sim_launch_order.has_releases)
        return;
    for (int reach = SIMCC_BLOCK_SCOPE; reach <= (int)scope; reach++) {
        struct sim_view *carried = sim_lookup_get(flags_for(reach), (uintptr_t)address);
        if (carried)
            sim_view_join(&views_of(sim_current)->views[acquires ? SIM_KNOWN : SIM_SEEN + reach],
                          carried);
    }
}

void sim_order_clear_flag(const void *address)
{
    for (int reach = SIMCC_BLOCK_SCOPE; reach <= SIMCC_DEVICE_SCOPE; reach++)
        sim_view_drop(sim_lookup_remove(flags_for(reach), (uintptr_t)address));
}

void sim_order_write_flag(const void *address, enum simcc_scope scope, bool releases)
{
    if (!releases && !sim_launch_order.has_releases)
        return;
    struct sim_view *known = releases ? prepare_release() : NULL;
    const uint32_t epoch = releases ? sim_order_next_epoch(sim_current->block) : 0;
    const struct sim_order *own = views_of(sim_current);
    for (int reach = SIMCC_BLOCK_SCOPE; reach <= (int)scope; reach++) {
        struct sim_view *mine = releases ? known : own->views[SIM_RELEASED + reach];
        struct sim_view *common =
            sim_order_of(sim_current->block)->common.views[SIM_RELEASED + reach];
        if (!mine && !common)
            continue;
        struct sim_view *carried = sim_lookup_get(flags_for(reach), (uintptr_t)address);
        sim_view_join(&carried, mine);
        sim_view_join(&carried, common);
        add_own_accesses(&carried, sim_current, releases ? epoch : own->fence_epochs[reach]);
        sim_lookup_put(flags_for(reach), (uintptr_t)address, carried);
    }
}

static struct sim_view_question question_about(uint32_t block, unsigned rank, uint32_t epoch)
{
    return (struct sim_view_question){
        {row_of(block, rank / SIM_WARP_SIZE), row_of(block, BARRIER_ROW)},
        {rank % SIM_WARP_SIZE, 0},
        epoch};
}

static bool either_holds(int position, uint32_t block, unsigned rank, uint32_t epoch)
{
    const struct sim_block_order *order = sim_order_of(sim_current->block);
    const struct sim_view_question question = question_about(block, rank, epoch);
    return sim_view_knows(order->threads ? order->threads[sim_current->rank].views[position] : NULL,
                          order->common.views[position], &question);
}

bool sim_view_holds(int position, uint32_t epoch, unsigned rank)
{
    return either_holds(position, sim_block_of_epoch(epoch), rank, epoch);
}

void sim_order_join_flags(struct sim_view **view)
{
    for (size_t i = 0; launch.flags.count && i < launch.flags.capacity; i++)
        sim_view_join(view, launch.flags.slots[i].item);
}

bool sim_is_in_view(struct sim_view *view, uint32_t epoch, unsigned rank)
{
    const struct sim_view_question question =
        question_about(sim_block_of_epoch(epoch), rank, epoch);
    return sim_view_knows(view, NULL, &question);
}

bool sim_has_acquired_from(uint32_t block, unsigned rank)
{
    // Within a block, barriers have long since handed something over.
    return block != sim_current->block->rank && either_holds(SIM_KNOWN, block, rank, 0);
}

struct sim_snapshot sim_take_snapshot(void)
{
    struct sim_snapshot snapshot = {NULL, sim_grid.blocks, (uint32_t)sim_current->block->rank,
                                    .rank = sim_current->rank};
    sim_view_assign(&snapshot.view, prepare_release());
    snapshot.epoch = sim_order_next_epoch(sim_current->block);
    add_own_accesses(&snapshot.view, sim_current, snapshot.epoch);
    return snapshot;
}

bool sim_snapshot_holds(const struct sim_snapshot *snapshot, uint32_t block, unsigned rank,
                        uint32_t epoch)
{
    const struct sim_view_question question = question_about(block, rank, epoch);
    sim_view_set_rows(row_of(snapshot->blocks, 0));
    const bool holds = sim_view_knows(snapshot->view, NULL, &question);
    sim_view_set_rows(row_of(sim_grid.blocks, 0));
    return holds;
}

void sim_drop_snapshot(struct sim_snapshot *snapshot)
{
    if (!snapshot->view)
        return;
    sim_view_set_rows(row_of(snapshot->blocks, 0));
    sim_view_assign(&snapshot->view, NULL);
}
