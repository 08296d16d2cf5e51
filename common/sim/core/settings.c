#include "core/settings.h"
#include "core/fatal.h"
#include "core/gpu.h"
#include "environment.h"
#include "platform/mappings.h"

struct sim_settings sim_settings;

/** simcc defines this in a file that includes CUB, whose inlined code needs a larger stack. */
extern const char simcc_uses_cub __attribute__((weak));

/* The priority puts this before the program's own constructors, which may launch kernels. */
__attribute__((constructor(101))) static void read_environment(void)
{
    sim_settings = (struct sim_settings){
        .report_stream = stderr,
        .seed = sim_number_variable("SIMCC_SEED"),
        .step_limit = sim_number_variable("SIMCC_STEPS"),
        .memory_bytes = sim_number_variable("SIMCC_MEMORY"),
        .stack_bytes = sim_number_variable("SIMCC_STACK"),
        .check = sim_variable_is("SIMCC_CHECK", "all")      ? SIM_CHECK_ALL
                 : sim_variable_is("SIMCC_CHECK", "sample") ? SIM_CHECK_SAMPLE
                                                            : SIM_CHECK_NONE,
        .cores = (unsigned)sim_number_variable("SIMCC_CORES"),
        .strict = sim_number_variable("SIMCC_STRICT"),
        .trace = sim_number_variable("SIMCC_TRACE"),
        .lists_leaks = sim_number_variable("SIMCC_LEAKS"),
        .names_card = sim_variable_is_set("SIMCC_CARD"),
        .roofline_path = sim_variable("SIMCC_ROOFLINE"),
        .time_line_path = sim_variable("SIMCC_TIMELINE"),
        .wants_all_sms = sim_number_variable("SIMCC_COST"),
        .cost = sim_number_variable("SIMCC_COST") ? SIMCC_COST_PRINT : SIMCC_COST_OFF,
    };
    // Only the checks take several times the memory that they check.
    if (sim_settings.check != SIM_CHECK_ALL && !sim_variable_is_set("SIMCC_MEMORY"))
        sim_settings.memory_bytes = sim_host_memory_bytes() / 2;
    if (&simcc_uses_cub && !sim_variable_is_set("SIMCC_STACK"))
        sim_settings.stack_bytes = 512 << 10;
    simcc_set_real_timers(sim_variable_is("SIMCC_TIMERS", "real"));
    sim_gpu(); // A bad card is refused now.
    simcc_set_svg(sim_variable("SIMCC_SVG"));
    ww_memory_advice = ": checks need up to 16 times the device data. Try a smaller input";
}

void simcc_set_seed(unsigned long long seed)
{
    sim_settings.seed = seed;
}

void simcc_set_report_stream(FILE *stream)
{
    sim_settings.report_stream = stream;
}

void simcc_set_real_timers(int on)
{
    sim_settings.has_real_timers = on;
}

void simcc_use_all_sms(int on)
{
    sim_settings.wants_all_sms = on || sim_number_variable("SIMCC_COST");
}

const char *simcc_gpu_name(void)
{
    return sim_gpu()->name;
}

int simcc_checks_all(void)
{
    return sim_settings.check == SIM_CHECK_ALL;
}

void simcc_set_trace(int on)
{
    sim_settings.trace = on;
}

void simcc_set_svg(const char *path)
{
    free(sim_settings.svg_path);
    sim_settings.svg_path = path ? ww_format("%s", path) : NULL;
}

void simcc_set_cost(enum simcc_cost_mode mode)
{
    sim_settings.cost = mode;
}
