#include "cuda/kernel_settings.h"
#include "core/lookup.h"
#include "cuda/calls.h"

static struct sim_lookup all_settings;

struct sim_kernel_settings *sim_settings_of(const struct simcc_code *code)
{
    struct sim_kernel_settings *settings = sim_lookup_get(&all_settings, (uintptr_t)code);
    if (settings)
        return settings;
    const size_t usual = simcc_card()->shared_per_block, fixed = code->shared.bytes;
    settings = sim_lookup_item(&all_settings, (uintptr_t)code, sizeof *settings);
    settings->dynamic_limit = fixed < usual ? usual - fixed : 0;
    settings->carveout = cudaSharedmemCarveoutDefault;
    return settings;
}

size_t sim_dynamic_shared_limit(const struct simcc_code *code)
{
    return sim_settings_of(code)->dynamic_limit;
}

size_t sim_shared_limit(const struct simcc_code *code)
{
    const struct simcc_card *card = simcc_card();
    return sim_settings_of(code)->has_own_limit ? card->shared_per_block_opt_in
                                                : card->shared_per_block;
}
