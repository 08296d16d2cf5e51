#include "tools/cost/tallies.h"
#include "core/lookup.h"

static struct sim_lookup tallies;
static struct sim_tally *latest;

struct sim_tally *sim_tally_at(const struct sim_thread *thread, struct sim_call call,
                               enum sim_operation operation)
{
    struct sim_instruction *instruction = sim_instruction_at(thread, call);
    const uint64_t key = (uintptr_t)instruction * SIM_OPERATION_COUNT + operation;
    struct sim_tally *tally = sim_lookup_item(&tallies, key, sizeof *tally);
    if (!tally->instruction) {
        *tally = (struct sim_tally){instruction, operation, .next = latest};
        latest = tally;
    }
    return tally;
}

struct sim_tally *sim_tallies(void)
{
    return latest;
}

void sim_forget_tallies(void)
{
    sim_lookup_clear(&tallies, free);
    latest = NULL;
}
