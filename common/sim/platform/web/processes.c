#include "platform/processes.h"

#include "base/text.h"
#include "platform/fibers.h"
#include "platform/web/fibers.h"
#include "platform/web/host.h"

#include <stdlib.h>

/* The linker puts the program's variables between these. */
extern char __global_base[], __heap_base[];

bool sim_is_copy;

/* A fiber that waits lies wholly in memory, and so can go on in a copy of that. The one that forks
 * waits, while a helper has the copy made. */
static void *forker;
static _Alignas(16) char helper_stack[1024];

static void resume_forker(void)
{
    void *helper;
    sim_switch(&helper, forker, 0);
}

static void make_copy(void)
{
    sim_host_run_copy(sim_page_states, __global_base, __heap_base);
    resume_forker();
}

/** The host starts each copy here. */
void sim_begin_copy(void)
{
    sim_is_copy = true;
    sim_direct_fibers(resume_forker, helper_stack + sizeof helper_stack);
}

bool sim_fork_copy(void)
{
    sim_switch(&forker, sim_new_context(helper_stack + sizeof helper_stack, make_copy), 0);
    return sim_is_copy;
}

void sim_end_copy(void)
{
    _Exit(0);
}

/** As common/web/toolchain/tools.js has the compiler call it. */
char *sim_current_folder(void)
{
    return ww_format(".");
}

int sim_terminal_columns(void)
{
    return 0;
}
