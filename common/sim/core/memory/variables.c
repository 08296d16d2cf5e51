#include "core/memory/variables.h"
#include "core/memory/regions.h"
#include <string.h>

/** The simulator is linked last, so this runs once the program's own constructors have. */
__attribute__((constructor)) void sim_enter_variables(void)
{
    static bool is_done;
    if (is_done)
        return;
    is_done = true;
    size_t count;
    const struct simcc_listed *rows = sim_listed_variables(&count);
    for (const struct simcc_listed *row = rows; row < rows + count; row++) {
        if (row->space == SIMCC_HOST || sim_region_at(row->address))
            continue;
        struct simcc_variable *plain = ww_new(1, sizeof *plain);
        *plain = (struct simcc_variable){row->name, row->bytes, .element_bytes = row->bytes};
        struct sim_region *region = sim_adopt_region(row->address, row->bytes, row->space);
        region->variable = plain;
        if (!row->is_zeroed)
            region->aside = memcpy(ww_new(row->bytes + 1, 1), row->address, row->bytes);
    }
    for (const struct simcc_listed *row = rows; row < rows + count; row++) {
        const struct simcc_declaration *declaration = row->address;
        struct sim_region *region =
            row->space == SIMCC_HOST ? sim_region_at((const void *)declaration->address) : NULL;
        if (region)
            region->variable = &declaration->variable;
    }
}

void sim_reset_variables(void)
{
    sim_region_changes++;
    size_t count;
    const struct simcc_listed *rows = sim_listed_variables(&count);
    for (const struct simcc_listed *row = rows; row < rows + count; row++) {
        if (row->space == SIMCC_HOST || !row->bytes)
            continue;
        if (!row->is_zeroed)
            memcpy(row->address, sim_region_at(row->address)->aside, row->bytes);
        else
            memset(row->address, 0, row->bytes);
    }
}

const struct simcc_declaration *sim_next_shared_declaration(size_t *row)
{
    size_t count;
    const struct simcc_listed *rows = sim_listed_variables(&count);
    while (*row < count) {
        const struct simcc_listed *next = &rows[(*row)++];
        const struct simcc_declaration *declaration = next->address;
        if (next->space == SIMCC_HOST && declaration->locate)
            return declaration;
    }
    return NULL;
}
