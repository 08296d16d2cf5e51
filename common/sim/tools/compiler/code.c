#include "tools/compiler/code.h"
#include "core/lookup.h"

enum { LONGEST_SEARCH = 4096, LONGEST_FAILURE = 32 };

struct sim_code *sim_code_at(const unsigned char *pc)
{
    static struct sim_lookup decoded;
    struct sim_code *code = sim_lookup_item(&decoded, (uintptr_t)pc, sizeof *code);
    if (!code->callee) {
        code->is = sim_decode(pc);
        code->callee = sim_callee_at(code->is.way == SIM_CALLS ? code->is.target : NULL);
    }
    return code;
}

bool sim_starts_with(const unsigned char *entry, const void *event)
{
    if (!entry || (uintptr_t)event - (uintptr_t)entry >= LONGEST_SEARCH)
        return false;
    struct sim_code *code = sim_code_at(entry);
    while (code->callee->role != SIM_STEP_HOOK && code->is.next < (const unsigned char *)event &&
           code->is.way != SIM_RETURNS && code->is.way != SIM_UNKNOWN_WAY)
        code = sim_code_after(code);
    return code->is.next == event;
}

static bool search(const unsigned char *pc, const void *event, int *patience)
{
    for (struct sim_code *code = sim_code_at(pc); --*patience > 0;) {
        const struct sim_machine_instruction *is = &code->is;
        if (is->way == SIM_CALLS && is->next == event)
            return true;
        if (is->way == SIM_RETURNS || is->way == SIM_UNKNOWN_WAY ||
            code->callee->role == SIM_STEP_HOOK)
            return false;
        if (is->way == SIM_BRANCHES ? search(is->target, event, patience)
                                    : is->way == SIM_CALLS && sim_starts_with(is->target, event))
            return true;
        code = is->way == SIM_JUMPS ? sim_code_at(is->target) : sim_code_after(code);
    }
    return false;
}

bool sim_leads_to(const unsigned char *pc, const void *event)
{
    static struct sim_lookup answers;
    int *answer = sim_lookup_item(&answers, sim_mix((uintptr_t)pc, (uintptr_t)event), sizeof(int));
    if (!*answer)
        *answer = search(pc, event, &(int){LONGEST_SEARCH}) ? 1 : -1;
    return *answer > 0;
}

/** Whether it does nothing but report that a check has failed. */
static bool only_fails(const unsigned char *pc)
{
    struct sim_code *code = sim_code_at(pc);
    bool has_stepped = false;
    for (int count = 0; count < LONGEST_FAILURE; count++) {
        const int way = code->is.way;
        if (way == SIM_CALLS && code->callee->role != SIM_STEP_HOOK)
            return code->callee->role == SIM_FAILURE_HOOK ||
                   (code->callee->role == SIM_CAREFUL_DIVISION && !has_stepped);
        has_stepped |= way == SIM_CALLS;
        if (way != SIM_GOES_ON && way != SIM_JUMPS && way != SIM_CALLS)
            return false;
        code = way == SIM_JUMPS ? sim_code_at(code->is.target) : sim_code_after(code);
    }
    return false;
}

bool sim_is_check(struct sim_code *branch)
{
    if (!branch->is_examined)
        branch->way_past_check = only_fails(branch->is.target) ? branch->is.next
                                 : only_fails(branch->is.next) ? branch->is.target
                                                               : NULL;
    branch->is_examined = true;
    return branch->way_past_check;
}
