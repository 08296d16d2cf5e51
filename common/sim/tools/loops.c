#include "tools/loops.h"
#include "core/lookup.h"

struct block_list {
    struct sim_basic_block **items;
    size_t count, capacity;
};

struct sim_basic_block {
    struct block_list before;   /* Blocks that lead here, other than to start a lap. */
    struct block_list after;    /* Blocks that this leads to. */
    struct block_list lap_ends; /* Blocks that come back here. If any do, this heads a loop. */
    struct block_list loops;    /* The head of each loop that holds this block. */
    uint64_t last_search;
    bool only_waits; /* It heads a loop that does nothing else. */
};

/* The program's code does not change, so what one launch teaches is kept for the next. */
static struct sim_lookup blocks;
/* Searches keep their work here, because they run on a GPU thread's small stack. */
static struct block_list to_visit;

static void push(struct block_list *list, struct sim_basic_block *block)
{
    WW_PUSH(list->items, list->count, list->capacity, block);
}

static void push_all(struct block_list *list, const struct block_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        push(list, more->items[i]);
}

static bool holds(const struct block_list *list, const struct sim_basic_block *block)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == block)
            return true;
    return false;
}

/** Whether a thread can get from @p first to @p last without starting a lap. */
static bool leads_to(const struct sim_basic_block *first, struct sim_basic_block *last)
{
    static uint64_t search;
    search++;
    to_visit.count = 0;
    push(&to_visit, last);
    while (to_visit.count) {
        struct sim_basic_block *block = to_visit.items[--to_visit.count];
        if (block == first)
            return true;
        if (block->last_search != search)
            push_all(&to_visit, &block->before);
        block->last_search = search;
    }
    return false;
}

/** Puts @p last in the loop at @p head, with every block on the way from the head to it. */
static void add_to_loop(struct sim_basic_block *head, struct sim_basic_block *last)
{
    to_visit.count = 0;
    push(&to_visit, last);
    while (to_visit.count) {
        struct sim_basic_block *block = to_visit.items[--to_visit.count];
        if (holds(&block->loops, head))
            continue;
        push(&block->loops, head);
        if (block != head) {
            push_all(&to_visit, &block->before);
            push_all(&to_visit, &block->lap_ends);
        }
    }
}

/** Returns whether the new edge starts a lap. */
static bool learn_edge(struct sim_basic_block *from, struct sim_basic_block *to)
{
    const bool starts_lap = to == from || (to->after.count && leads_to(to, from));
    push(starts_lap ? &to->lap_ends : &to->before, from);
    push(&from->after, to);
    if (starts_lap)
        add_to_loop(to, from);
    for (size_t i = 0; i < to->loops.count; i++)
        if (to->loops.items[i] != to)
            add_to_loop(to->loops.items[i], from);
    return starts_lap;
}

struct sim_edge sim_edge_to(const struct sim_position *position, struct sim_basic_block *to)
{
    struct sim_basic_block *from = position->block;
    if (!from || holds(&to->before, from))
        return (struct sim_edge){to, false};
    return (struct sim_edge){to, holds(&to->lap_ends, from) || learn_edge(from, to)};
}

struct sim_edge sim_edge_from(const struct sim_position *position, struct sim_call call)
{
    const uint64_t key = sim_mix(sim_call_path(sim_current, call), (uintptr_t)call.pc);
    struct sim_basic_block *from = position->block, *to = sim_lookup_get(&blocks, key);
    if (!to) {
        to = sim_lookup_item(&blocks, key, sizeof *to);
        if (from) {
            push(&to->before, from);
            push(&from->after, to);
        }
    }
    return sim_edge_to(position, to);
}

bool sim_loop_holds(const struct sim_basic_block *head, const struct sim_basic_block *block)
{
    return holds(&block->loops, head);
}

void sim_note_wait_in(const struct sim_basic_block *block)
{
    struct sim_basic_block *innermost = NULL;
    for (size_t i = 0; i < block->loops.count; i++)
        if (!innermost || holds(&block->loops.items[i]->loops, innermost))
            innermost = block->loops.items[i];
    if (innermost)
        innermost->only_waits = true;
}

bool sim_is_in_wait(const struct sim_basic_block *block)
{
    for (size_t i = 0; i < block->loops.count; i++)
        if (block->loops.items[i]->only_waits)
            return true;
    return false;
}

bool sim_is_loop_exit(const struct sim_basic_block *head, const struct sim_basic_block *block)
{
    for (size_t i = 0; i < block->after.count; i++)
        if (!sim_loop_holds(head, block->after.items[i]))
            return true;
    return false;
}

/** Mixes the laps of the loops that hold @p block, or all of them if it is null. */
static uint64_t key_of_laps(const struct sim_position *position,
                            const struct sim_basic_block *block)
{
    uint64_t key = 0;
    for (size_t i = 0; i < position->lap_count; i++) {
        const struct sim_lap *lap = &position->laps[i];
        if (!block || holds(&block->loops, lap->head))
            key = sim_mix(sim_mix(key, (uintptr_t)lap->head), lap->count);
    }
    return key;
}

/** The lap of the loop at @p head. The loops inside that one are forgotten, to start afresh. */
static struct sim_lap *return_to(struct sim_position *position, const struct sim_basic_block *head)
{
    for (; position->lap_count; position->lap_count--) {
        struct sim_lap *lap = &position->laps[position->lap_count - 1];
        if (lap->head == head)
            return lap;
        if (!holds(&lap->head->loops, head))
            break;
    }
    WW_PUSH(position->laps, position->lap_count, position->capacity, (struct sim_lap){head, 0});
    return &position->laps[position->lap_count - 1];
}

void sim_follow(struct sim_position *position, struct sim_edge edge)
{
    position->block = edge.to;
    if (!edge.starts_lap)
        return;
    return_to(position, edge.to)->count++;
    position->key = key_of_laps(position, NULL);
}

struct sim_position sim_copy_position(const struct sim_position *position)
{
    struct sim_position copy = *position;
    copy.capacity = copy.lap_count;
    copy.laps = copy.lap_count ? ww_new(copy.lap_count, sizeof *copy.laps) : NULL;
    if (copy.laps)
        memcpy(copy.laps, position->laps, copy.lap_count * sizeof *copy.laps);
    return copy;
}

void sim_free_position(struct sim_position *position)
{
    free(position->laps);
    *position = (struct sim_position){0};
}

uint64_t sim_iteration_key(const struct sim_position *position)
{
    return key_of_laps(position, position->block);
}
