#include "tools/compiler/unrolling.h"

/* nvcc unrolls a loop whole if its count is known, and neither it nor the result is large. Another
 * is unrolled in groups, if it is innermost and its count is known when it starts. */
enum { MOST_LAPS_UNROLLED = 64, MOST_INSTRUCTIONS_UNROLLED = 2048 };
enum { TINY_LAP = 8, TINY_LAPS_GROUP = 16, SMALL_LAP = 64, SMALL_LAPS_GROUP = 4 };

static struct sim_lookup loops, cells;
static uint64_t now;
static bool has_learnt;

/* ---- The stack ---- */

static struct sim_cell *cell_at(int64_t offset)
{
    return sim_lookup_item(&cells, (uint64_t)offset, sizeof(struct sim_cell));
}

struct sim_value sim_read_stack(int64_t offset)
{
    struct sim_cell *cell = cell_at(offset);
    cell->read = ++now;
    return cell->value;
}

static void carry(struct sim_loop *loop, int64_t offset)
{
    for (unsigned i = 0; i < loop->carried_count; i++)
        if (loop->carried[i] == offset)
            return;
    if (loop->carried_count < sizeof loop->carried / sizeof *loop->carried) {
        loop->carried[loop->carried_count++] = offset;
        has_learnt |= loop->group;
    }
}

void sim_write_stack(int64_t offset, struct sim_value value)
{
    struct sim_cell *cell = cell_at(offset);
    for (struct sim_loop *loop = sim_graph.loop; loop && cell->written < loop->lap_began;
         loop = loop->outer)
        if (cell->read > loop->lap_began && value.scale)
            carry(loop, offset);
    cell->value = value;
    cell->written = ++now;
}

void sim_keep_stack(void)
{
    for (size_t slot = 0; slot < cells.capacity; slot++) {
        const struct sim_cell *cell = cells.slots[slot].item;
        if (cell && cell->value.node)
            sim_node_of(cell->value.node)->marks |= SIM_HAS_EFFECT;
    }
}

/* ---- Laps ---- */

/** What a loop carries is in a register at each of its branches, and no longer a constant. */
static void renew(const struct sim_loop *loop, struct sim_cell *cell)
{
    const struct sim_value old = cell->value;
    const struct sim_node before = *sim_node_of(old.node);
    const bool steps = !loop->lap || (before.induction == loop->first_node && old.scale == 1);
    const bool is_even = !loop->lap || (steps && old.constant && !(before.marks & SIM_IS_UNEVEN));
    if (!old.scale || (!steps && old.node && old.scale == 1 && !old.constant))
        return;
    const sim_node_id id =
        sim_new_node(&sim_recipes.integer, old.node, 0,
                     (before.marks & SIM_IS_LOCAL) | (is_even ? 0 : SIM_IS_UNEVEN));
    const unsigned zeros = sim_zeros_of(old), most = (unsigned)__builtin_ctz(loop->group);
    sim_node_of(id)->zeros = (unsigned char)(zeros < most ? zeros : most);
    sim_node_of(id)->induction = steps ? loop->first_node : 0;
    cell->value = sim_value_of(id);
}

static void begin_lap(struct sim_loop *loop)
{
    loop->lap_began = ++now;
    loop->laps++;
    if (loop->lap > loop->most_laps)
        loop->most_laps = loop->lap;
    if (!loop->group || loop->lap % loop->group)
        return;
    for (unsigned i = 0; i < loop->carried_count; i++)
        renew(loop, cell_at(loop->carried[i]));
}

void sim_enter_block(struct sim_block_tally *block)
{
    struct sim_loop *loop = sim_graph.loop;
    while (loop && !sim_loop_holds(loop->head, block->block))
        loop = loop->outer;
    sim_graph.block = block;
    sim_graph.loop = loop;
    if (!sim_loop_holds(block->block, block->block))
        return;
    if (loop && loop->head == block->block) {
        loop->lap++;
    } else {
        loop = sim_lookup_item(&loops, (uintptr_t)block->block, sizeof *loop);
        for (const struct sim_loop *open = sim_graph.loop; open; open = open->outer)
            if (open == loop) // Two loops can hold each other, where code has a goto.
                return;
        loop->head = block->block;
        loop->outer = sim_graph.loop;
        loop->first_node = (sim_node_id)sim_graph.count;
        loop->lap = 0;
        for (struct sim_loop *outer = loop->outer; outer; outer = outer->outer)
            outer->holds_loops |= loop->group;
    }
    sim_graph.loop = loop;
    begin_lap(loop);
}

/** Whether the loop's count can be worked out from this, before the loop starts. */
static bool is_countable(const struct sim_loop *loop, const struct sim_node *condition)
{
    for (int i = 0; i < 3; i++) {
        const struct sim_node *operand = sim_node_of(condition->operands[i]);
        if (operand->birth >= loop->first_node &&
            (operand->induction != loop->first_node || operand->marks & SIM_IS_UNEVEN))
            return false;
    }
    return true;
}

void sim_branch_on(struct sim_value condition)
{
    if (!condition.node)
        return;
    if (!(sim_node_of(condition.node)->marks & SIM_IS_CONDITION))
        condition = sim_apply(&sim_recipes.compare[0], 0, 1, &condition);
    struct sim_loop *loop = sim_graph.loop;
    if (!loop || !sim_is_loop_exit(loop->head, sim_graph.block->block)) {
        // A test that no thread's data can change is moved out of loops, and made once.
        const struct sim_node *test = sim_node_of(condition.node);
        if (test->birth || (test->marks & SIM_VARIES))
            sim_new_node(&sim_recipes.branch, condition.node, 0, SIM_HAS_EFFECT);
        else
            sim_node_of(condition.node)->marks |= SIM_HAS_EFFECT;
        return;
    }
    loop->has_unknown_count = true;
    loop->is_irregular |= loop->group && !is_countable(loop, sim_node_of(condition.node));
    if (!loop->group || loop->lap % loop->group == 0)
        sim_new_node(&sim_recipes.branch, condition.node, 0, SIM_HAS_EFFECT | SIM_ENDS_WINDOW);
}

void sim_note_barrier(void)
{
    for (struct sim_loop *loop = sim_graph.loop; loop; loop = loop->outer)
        loop->has_barrier = true;
}

/* ---- Deciding ---- */

static unsigned group_for(const struct sim_loop *loop)
{
    const double lap = loop->instructions / loop->laps;
    if (!loop->group && !loop->has_unknown_count && loop->most_laps <= MOST_LAPS_UNROLLED &&
        lap * loop->most_laps <= MOST_INSTRUCTIONS_UNROLLED)
        return 0;
    const unsigned group = loop->is_irregular || loop->has_barrier || loop->holds_loops ? 1
                           : lap <= TINY_LAP  ? TINY_LAPS_GROUP
                           : lap <= SMALL_LAP ? SMALL_LAPS_GROUP
                                              : 1;
    return loop->group && loop->group < group ? loop->group : group;
}

void sim_begin_loops(void)
{
    sim_lookup_clear(&cells, free);
    sim_graph.loop = NULL;
    has_learnt = false;
}

bool sim_decide_on_loops(void)
{
    for (size_t slot = 0; slot < loops.capacity; slot++) {
        struct sim_loop *loop = loops.slots[slot].item;
        if (!loop || !loop->laps)
            continue;
        const unsigned group = group_for(loop);
        has_learnt |= group != loop->group;
        loop->group = group;
        loop->instructions = loop->laps = 0;
    }
    return has_learnt;
}

void sim_forget_unrolling(void)
{
    sim_lookup_clear(&loops, free);
}
