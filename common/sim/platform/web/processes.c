#include "platform/processes.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/mappings.h"

#include <stdlib.h>

bool sim_is_copy;

bool sim_fork_copy(double cpu_seconds, double *spent)
{
    (void)cpu_seconds, (void)spent;
    return false;
}

void sim_end_copy(void)
{
    abort();
}

void *sim_share_with_copies(size_t bytes)
{
    return ww_needed(sim_map_pages(NULL, bytes));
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
