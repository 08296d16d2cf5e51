#include "core/threads/trails.h"
#include "core/grid.h"

/* A rehearsal puts a thread's stack back as it was, so it must change nothing else. */

void simcc_enter_trail(struct simcc_trail *trail, struct simcc_level *levels)
{
    struct sim_thread *self = sim_current;
    *trail = (struct simcc_trail){.levels = levels};
    levels[0] = (struct simcc_level){0};
    if (!self || sim_is_rehearsing())
        return;
    trail->caller = self->trail;
    self->trail = trail;
}

void simcc_leave_trail(struct simcc_trail *trail)
{
    struct sim_thread *self = sim_current;
    if (!self || sim_is_rehearsing())
        return;
    self->trail = trail->caller;
    if (trail->caller)
        trail->caller->calls++;
}

void simcc_reach_operand(struct simcc_trail *trail, unsigned operand)
{
    trail->operand = operand;
    trail->calls = 0;
}

void simcc_reach_statement(struct simcc_trail *trail, unsigned depth, unsigned statement)
{
    trail->depth = depth;
    trail->levels[depth].statement = statement;
    trail->levels[depth + 1].turn = 0;
    simcc_reach_operand(trail, 0);
}

void simcc_next_turn(struct simcc_trail *trail, unsigned depth)
{
    trail->levels[depth].turn++;
    simcc_reach_statement(trail, depth, 0);
}

static int compare(uint64_t one, uint64_t other)
{
    return (one > other) - (one < other);
}

static int compare_in_function(const struct simcc_trail *one, const struct simcc_trail *other)
{
    int order = 0;
    for (unsigned i = 0; !order && i <= one->depth && i <= other->depth; i++) {
        order = compare(one->levels[i].turn, other->levels[i].turn);
        order = order ? order : compare(one->levels[i].statement, other->levels[i].statement);
    }
    order = order ? order : compare(one->depth, other->depth);
    order = order ? order : compare(one->operand, other->operand);
    return order ? order : compare(one->calls, other->calls);
}

static int length_of(const struct simcc_trail *trail)
{
    int length = 0;
    for (; trail; trail = trail->caller)
        length++;
    return length;
}

int sim_compare_trails(const struct simcc_trail *one, const struct simcc_trail *other)
{
    int order = length_of(one) - length_of(other);
    for (int extra = order; extra > 0; extra--)
        one = one->caller;
    for (int extra = order; extra < 0; extra++)
        other = other->caller;
    for (; one && other; one = one->caller, other = other->caller) { // The outermost one decides.
        const int here = compare_in_function(one, other);
        order = here ? here : order;
    }
    return order;
}
