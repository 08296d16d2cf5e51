#include "core/threads/taking_turns.h"
#include "core/events.h"
#include "core/lookup.h"
#include "core/memory/shared.h"
#include "core/stopping.h"
#include "core/threads/switching.h"
#include "platform/floating_point.h"
#include "simcc/arithmetic.h"

enum { TURNS_IN_ORDER = 4 };

static SIM_PER_CORE struct turn {
    uint64_t pace_end; /* The step from which giving way ends the running block's turn. */
    uint64_t pace_steps;
} turn;

static void end_turn(bool keep_place, struct sim_call call)
{
    struct sim_queue *ready = &sim_current->block->ready, self = {0};
    sim_push_back(keep_place ? &self : ready, sim_current);
    sim_prepend(ready, &self);
    sim_current->call = call;
    sim_leave_block();
}

void sim_keep_pace(struct sim_call call)
{
    // Under the reversing seed a later block gets as far ahead as a turn allows.
    if (sim_settings.seed == SIM_REVERSING_SEED)
        return;
    // Block-mates go first. They are often about to exit, and then the wait ties up one stack.
    struct sim_queue *ready = &sim_current->block->ready;
    if (sim_steps() > turn.pace_end && ready->head && ready->head->stack) {
        sim_push_back(ready, sim_current);
        sim_wait(SIM_RUNNABLE, call);
    }
    if (sim_steps() > turn.pace_end)
        end_turn(true, call);
}

void sim_give_way(struct sim_call call)
{
    sim_core.times_given_way++;
    if (sim_steps() > turn.pace_end) {
        end_turn(false, call);
        return;
    }
    sim_push_back(&sim_current->block->ready, sim_current);
    sim_wait(SIM_RUNNABLE, call);
}

/** Whether this is among the last four looks that sim_current took at flags. Notes it if not. */
static bool looks_again(const void *address, uint64_t operand)
{
    const uint16_t look = (uint16_t)sim_mix((uintptr_t)address, operand);
    for (int shift = 0; shift < 64; shift += 16)
        if ((uint16_t)(sim_current->looks >> shift) == look)
            return true;
    sim_current->looks = sim_current->looks << 16 | look;
    return false;
}

void sim_poll_unchecked(const void *address, uint64_t operand, bool in_step, struct sim_call call)
{
    const bool waits = looks_again(address, operand);
    if (!waits) {
        sim_core.changes++;
        turn.pace_end = sim_steps() + turn.pace_steps;
    }
    if (waits || in_step)
        sim_give_way(call);
    sim_end_long_turn(call);
}

void sim_end_long_turn(struct sim_call call)
{
    sim_charge(SIM_ACCESS_STEPS);
    if (sim_steps() > sim_core.turn_end)
        end_turn(false, call);
}

/** With clang, simcc puts a call to this before each volatile read of the unchecked pass. */
void simcc_volatile_read(const void *address)
{
    if (sim_current && sim_is_unchecked() && !sim_is_on_stack(sim_current->stack, address))
        sim_poll_unchecked(address, 0, true, SIM_CALLER());
}

void sim_step_aside(struct sim_call call)
{
    if (sim_current->block->ready.head) {
        sim_push_back(&sim_current->block->ready, sim_current);
        sim_wait(SIM_RUNNABLE, call);
        return;
    }
    sim_current->block->work += SIM_PACE_STEPS;
    end_turn(true, call);
}

static void set_alarm(void)
{
    const bool hears_each = sim_grid.watches_steps || (sim_grid.detours & SIM_FOLLOWED);
    sim_set_alarm(hears_each ? sim_steps() : sim_core.turn_end);
}

void sim_alarm_rang(struct sim_call call)
{
    if (!sim_current) {
        sim_set_alarm(sim_steps() + INT32_MAX);
        return;
    }
    if (sim_is_rehearsing()) {
        sim_grid.rehearsal_end.pc = call.pc;
        sim_end_rehearsal(SIM_RAN_OUT);
    }
    // A short block keeps its order, so that printf reads naturally. In a long one the running
    // thread may be spinning on plain memory, so it goes to the back.
    if (sim_steps() > sim_core.turn_end)
        end_turn(sim_current->block->turns++ < TURNS_IN_ORDER, call);
    SIM_ANNOUNCE(step, (call));
    set_alarm();
}

void simcc_pause(void)
{
    if (sim_current && !sim_is_rehearsing())
        sim_give_way(SIM_CALLER());
}

const struct sim_thread *sim_run_turn(struct sim_block *block, uint64_t steps, uint64_t pace)
{
    const struct turn outer = turn; // A trial takes its turns in the middle of one.
    const uint64_t outer_end = sim_core.turn_end;
    sim_core.turn_end = sim_steps() + steps;
    turn = (struct turn){sim_steps() + pace, pace};
    if (block->follower)
        sim_grid.detours |= SIM_FOLLOWED;
    set_alarm();
    blockIdx = block->index;
    sim_bring_in_shared(block);
    const bool flushes = sim_grid.launch->arithmetic & SIMCC_FLUSH_TO_ZERO;
    const bool host_flushes = flushes && sim_flush_denormals(true);
    sim_resume(&block->host_context, sim_take_ready(block));
    if (flushes)
        sim_flush_denormals(host_flushes);
    const struct sim_thread *last = sim_current;
    sim_current = NULL;
    if (block->follower)
        sim_grid.detours &= ~SIM_FOLLOWED;
    turn = outer;
    sim_core.turn_end = outer_end;
    return last;
}
