/** @file
 *  The checked pass's instructions, each decoded once, and where they lead. */
#pragma once
#include "platform/machine_code.h"
#include "tools/compiler/recipes.h"

struct sim_code {
    struct sim_machine_instruction is;
    const struct sim_callee *callee; /**< Of a call. */
    struct sim_code *following;      /**< Read it through sim_code_after(). */
    /** Of a branch that belongs to a check: where it goes if all is well. */
    const unsigned char *way_past_check;
    bool is_examined;
};

struct sim_code *sim_code_at(const unsigned char *pc);

static inline struct sim_code *sim_code_after(struct sim_code *code)
{
    if (!code->following)
        code->following = sim_code_at(code->is.next);
    return code->following;
}

/** Whether the first step of the function at @p entry returns to @p event. */
bool sim_starts_with(const unsigned char *entry, const void *event);
/** Whether the code at @p pc can make the call that returns to @p event, with no step before. */
bool sim_leads_to(const unsigned char *pc, const void *event);
/** Whether @p branch is part of a check that the compiler has added for the simulator. */
bool sim_is_check(struct sim_code *branch);
