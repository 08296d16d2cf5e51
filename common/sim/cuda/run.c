/** @file
 *  A launch from the host's side: refuse it as a GPU would, or run it and report on it. */
#include "checks/calls/launches.h"
#include "checks/calls/timers.h"
#include "checks/memory/host_access.h"
#include "cuda/children.h"
#include "cuda/kernel_settings.h"
#include "report/names.h"
#include "report/source.h"

/** Fills in sim_grid, or reports why a GPU would refuse the launch. */
static int plan(const struct simcc_launch *launch)
{
    sim_grid = (struct sim_grid){
        .launch = launch, .serial = sim_grid.serial + 1, .place = sim_host_place()};
    sim_grid.shared_limit = sim_shared_limit(launch->kernel);
    const int status = sim_check_launch(launch, sim_dynamic_shared_limit(launch->kernel));
    if (status)
        return status;
    sim_grid.blocks = sim_volume(launch->grid);
    sim_grid.threads = (unsigned)sim_volume(launch->block);
    const bool checks = sim_settings.check != SIM_CHECK_NONE || sim_settings.cost;
    if (sim_grid.blocks > (checks ? SIM_MAX_BLOCKS : INT32_MAX))
        sim_give_up("%s has %s blocks, and the simulator runs at most %d in one launch, or %d with "
                    "SIMCC_CHECK=none",
                    launch->name, sim_shape_name(launch->grid).text, SIM_MAX_BLOCKS, INT32_MAX);
    sim_count_slots();
    // CUB's look-back counts on blocks starting in order, which NVIDIA may do and a user may not.
    sim_grid.starts_in_order = sim_settings.seed != SIM_DEFAULT_SEED &&
                               sim_grid.blocks > sim_grid.slot_count &&
                               sim_is_library_code(launch->body);
    return cudaSuccess;
}

int simcc_launch(const struct simcc_launch *launch)
{
    SIM_HOST_CALL;
    int status = sim_device_status();
    if (!status)
        status = plan(launch);
    if (!status) {
        if (sim_issuer.kind != SIM_KERNEL_ISSUES)
            sim_check_parameters(launch);
        sim_begin_work(sim_timeline_of(launch->stream), ww_phrase("kernel %.60s", launch->name),
                       &sim_grid.place);
        sim_note_launch();
        sim_connect_listeners();
        sim_run_or_repeat();
        sim_time_launch(sim_current_work()->timeline);
        if (sim_grid.is_refused)
            sim_fail(cudaErrorInvalidValue);
    }
    sim_grid.launch = NULL;
    sim_run_children(launch->stream);
    return status;
}
