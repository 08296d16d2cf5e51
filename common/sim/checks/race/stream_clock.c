#include "checks/race/stream_clock.h"
#include "core/fatal.h"
#include <stdbool.h>

enum { BITS = 4, WIDTH = 1 << BITS, TOP_LEVEL = 5 };
_Static_assert(SIM_MOST_STREAMS == 1 << BITS * (TOP_LEVEL + 1), "the tree has room for each");

/** Its times never change. A null node stands for zeros. */
typedef struct sim_clock_node {
    size_t users;
    uint64_t id;
    /** The last nodes that were found to have no later time than this one, and no earlier. */
    uint64_t covers, covered_by;
    union {
        uint64_t times[WIDTH]; /**< At level 0. */
        struct sim_clock_node *branches[WIDTH];
    };
} node;

static size_t digit(size_t stream, int level)
{
    return stream >> BITS * level & (WIDTH - 1);
}

static node *new_node(void)
{
    static uint64_t last_id;
    node *fresh = ww_new(1, sizeof *fresh);
    fresh->users = 1;
    fresh->id = ++last_id;
    return fresh;
}

static node *hold(node *tree)
{
    if (tree)
        tree->users++;
    return tree;
}

static void release(node *tree, int level)
{
    if (!tree || --tree->users)
        return;
    for (int i = 0; level && i < WIDTH; i++)
        release(tree->branches[i], level - 1);
    free(tree);
}

static bool is_known_to_cover(const node *tree, const node *other)
{
    return !other || tree == other ||
           (tree && (tree->covers == other->id || other->covered_by == tree->id));
}

static void note_cover(node *tree, node *other)
{
    if (tree && other && tree != other) {
        tree->covers = other->id;
        other->covered_by = tree->id;
    }
}

static node *advanced(node *old, int level, size_t stream, uint64_t time)
{
    node *new = new_node();
    const size_t chosen = digit(stream, level);
    for (size_t i = 0; i < WIDTH; i++) {
        if (!level) {
            new->times[i] = i == chosen ? time : old ? old->times[i] : 0;
            continue;
        }
        node *branch = old ? old->branches[i] : NULL;
        new->branches[i] = i == chosen ? advanced(branch, level - 1, stream, time) : hold(branch);
    }
    note_cover(new, old);
    return new;
}

static node *joined(node *a, node *b, int level)
{
    if (is_known_to_cover(a, b))
        return hold(a);
    if (is_known_to_cover(b, a))
        return hold(b);
    node *both = new_node();
    for (int i = 0; i < WIDTH; i++) {
        if (level)
            both->branches[i] = joined(a->branches[i], b->branches[i], level - 1);
        else
            both->times[i] = a->times[i] > b->times[i] ? a->times[i] : b->times[i];
    }
    node *same = memcmp(both->times, a->times, sizeof a->times) == 0   ? a
                 : memcmp(both->times, b->times, sizeof b->times) == 0 ? b
                                                                       : NULL;
    if (same) {
        release(both, level);
        both = hold(same);
    }
    note_cover(both, a);
    note_cover(both, b);
    return both;
}

static void replace(struct sim_clock *clock, node *root)
{
    release(clock->root, TOP_LEVEL);
    clock->root = root;
}

uint64_t sim_clock_time(const struct sim_clock *clock, size_t stream)
{
    const node *tree = clock->root;
    for (int level = TOP_LEVEL; tree && level; level--)
        tree = tree->branches[digit(stream, level)];
    return tree ? tree->times[digit(stream, 0)] : 0;
}

void sim_advance_clock(struct sim_clock *clock, size_t stream, uint64_t time)
{
    replace(clock, advanced(clock->root, TOP_LEVEL, stream, time));
}

void sim_join_clock(struct sim_clock *clock, const struct sim_clock *other)
{
    replace(clock, joined(clock->root, other->root, TOP_LEVEL));
}

void sim_clear_clock(struct sim_clock *clock)
{
    replace(clock, NULL);
}
