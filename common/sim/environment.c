#include "environment.h"
#include "base/fatal.h"
#include "base/sizes.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct variable {
    const char *name, *allowed, *usual, *meaning;
    uint64_t least, most; /**< Of a number. */
} variables[] = {
    {"SIMCC_SEED", "a whole number", "1",
     "The order in which blocks and threads run. The same seed repeats a run.", 0, UINT64_MAX},
    {"SIMCC_STRICT", "0 or 1", "0",
     "A warning fails the run. When building, what nvcc would refuse fails the build.", 0, 1},
    {"SIMCC_CHECK", "all, sample or none", "all",
     "Which blocks are checked. The rest run optimised, on several cores.", 0, 0},
    {"SIMCC_CORES", "from 1 to 1024", NULL,
     "How many cores run the unchecked blocks, if not all of them.", 1, 1024},
    {"SIMCC_COST", "0 or 1", "0",
     "Print each launch's counts, its estimated time on a GPU, and what limits it.", 0, 1},
    {"SIMCC_TIMERS", "estimate or real", "estimate",
     "What events and clocks tell: a GPU's estimated time, or the simulator's own.", 0, 0},
    {"SIMCC_TRACE", "0 or 1", "0", "Print the values after each shuffle and barrier.", 0, 1},
    {"SIMCC_SVG", "a file", NULL, "Draw which thread read from which, in one launch.", 0, 0},
    {"SIMCC_ROOFLINE", "a file", NULL, "Draw each kernel's estimate on a roofline, as SVG.", 0, 0},
    {"SIMCC_TIMELINE", "a file", NULL, "Draw when a GPU would do each stream's work, as SVG.", 0,
     0},
    {"SIMCC_HTML", "a file", NULL, "Write a page that steps through the run.", 0, 0},
    {"SIMCC_HTML_BLOCK", "a block's rank", "0",
     "The block on that page, in a launch with no finding. Past the last, it is the last.", 0,
     UINT64_MAX},
    {"SIMCC_HTML_NOTE", "some text", NULL, "What that page says at its top.", 0, 0},
    {"SIMCC_REPORT", "a file", NULL,
     "Also write the findings as JSON, and with SIMCC_COST the estimates.", 0, 0},
    {"SIMCC_LEAKS", "0 or 1", "0", "At exit, list the allocations that were never freed.", 0, 1},
    {"SIMCC_MEMORY", "a size up to 1024G", "1G",
     "Device memory. Unless all blocks are checked, the default is half of the host's.", 1,
     1ULL << 40},
    {"SIMCC_STEPS", "a count of 1M or more", "1G",
     "The steps with no progress after which a kernel counts as endless.", 1 << 20, 1ULL << 60},
    {"SIMCC_STACK", "from 32K to 64M", "64K",
     "Each thread's stack. The simulator keeps 12K. With CUB, the default is 512K.", 32 << 10,
     64 << 20},
    {"SIMCC_CARD", "h100, h200, a100, t4, rtx4090, large, small or a file", NULL,
     "The GPU's sizes and speeds, if not an H100's. large is an H100 with 4 SMs, and small a T4.",
     0, 0},
    {"SIMCC_CXX", "a compiler", NULL,
     "When building without -ccbin: what to use in place of the one that built simcc.", 0, 0},
    {"SIMCC_CCCL", "a folder", NULL,
     "When building: where CUB and Thrust are, if not in the toolkit or the system.", 0, 0},
    {"SIMCC_OPTIMISE", "0 or 1", NULL,
     "When building: make optimised kernels too. If unset, not with CUB or Thrust.", 0, 1},
};

static const struct variable *const variables_end =
    variables + sizeof variables / sizeof *variables;

static const struct variable *variable_named(const char *name)
{
    for (const struct variable *variable = variables; variable < variables_end; variable++)
        if (strcmp(variable->name, name) == 0)
            return variable;
    ww_fatal_now("simcc", WW_CANNOT_RUN, "%s is not in the table of variables", name);
}

void sim_refuse_variable(const char *name, const char *cause)
{
    ww_fatal_now("simcc", 2, "%s must be %s, not '%s'%s%s", name, variable_named(name)->allowed,
                 getenv(name), cause ? ": " : "", cause ? cause : "");
}

bool sim_variable_is_set(const char *name)
{
    const char *text = getenv(name);
    return text && *text;
}

const char *sim_variable(const char *name)
{
    return sim_variable_is_set(name) ? getenv(name) : variable_named(name)->usual;
}

uint64_t sim_number_variable(const char *name)
{
    const struct variable *variable = variable_named(name);
    const char *text = sim_variable(name);
    uint64_t value = 0;
    if (text && (!ww_parse_size(text, &value) || value < variable->least || value > variable->most))
        sim_refuse_variable(name, NULL);
    return value;
}

bool sim_variable_is(const char *name, const char *word)
{
    struct ww_phrase allowed = ww_phrase("%s", variable_named(name)->allowed);
    char *rest = allowed.text;
    for (const char *each; (each = strtok_r(rest, ", ", &rest));)
        if (strcmp(each, "or") != 0 && strcmp(each, sim_variable(name)) == 0)
            return strcmp(each, word) == 0;
    sim_refuse_variable(name, NULL);
}

void sim_print_variables(void)
{
    for (const struct variable *variable = variables; variable < variables_end; variable++) {
        printf("  %s: %s", variable->name, variable->allowed);
        if (variable->usual)
            printf(" (default: %s)", variable->usual);
        printf("\n      %s\n", variable->meaning);
    }
}
