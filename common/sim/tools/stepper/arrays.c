#include "tools/stepper/arrays.h"

#include "base/json.h"
#include "report/names.h"

enum { LINE_BYTES = 128 }; // A whole number of sectors, and one word of each bank.

struct sim_array {
    const struct sim_region *region;
    const struct simcc_parameter *parameter;
    const char *start;
    unsigned block;
    size_t item_bytes;
};

struct sim_cell sim_cell_at(struct sim_arrays *arrays, const char *address, unsigned block,
                            size_t access_bytes)
{
    const struct sim_region *region = sim_region_at(address);
    if (!region)
        return (struct sim_cell){-1, 0, access_bytes};
    struct sim_array wanted = {.region = region, .block = region->owner ? block : 0};
    wanted.parameter = region->variable ? NULL : sim_parameter_for(region, address);
    wanted.start = wanted.parameter ? (const char *)wanted.parameter->pointer : region->start;
    size_t number = 0;
    while (number < arrays->count && (arrays->items[number].start != wanted.start ||
                                      arrays->items[number].block != wanted.block))
        number++;
    if (number == arrays->count) {
        const size_t known = sim_element_at(region, (size_t)(address - region->start)).bytes;
        wanted.item_bytes = known ? known : access_bytes ? access_bytes : 1;
        WW_PUSH(arrays->items, arrays->count, arrays->capacity, wanted);
    }
    return (struct sim_cell){(int)number, address - wanted.start, arrays->items[number].item_bytes};
}

static void write_shape(FILE *out, const struct sim_array *array)
{
    const struct simcc_variable *variable = array->region->variable;
    const size_t bytes = (size_t)(array->region->start + array->region->bytes - array->start);
    const size_t items = bytes / array->item_bytes;
    const int dimensions = variable ? variable->dimensions : 1;
    if (dimensions == 3)
        fprintf(out, "%zu,%zu,%zu", items / variable->row_length / variable->plane_rows,
                variable->plane_rows, variable->row_length);
    else if (dimensions == 2)
        fprintf(out, "%zu,%zu", items / variable->row_length, variable->row_length);
    else if (dimensions)
        fprintf(out, "%zu", items);
}

void sim_write_arrays(FILE *out, struct sim_arrays *arrays)
{
    for (size_t i = 0; i < arrays->count; i++) {
        const struct sim_array *array = &arrays->items[i];
        const struct sim_region *region = array->region;
        fputs(i ? ",{\"name\":" : "{\"name\":", out);
        ww_write_json_string(out, region->variable || array->parameter
                                      ? sim_region_name(region, array->start).text
                                      : ww_phrase("memory at %p", (void *)region->start).text);
        if (region->owner)
            fprintf(out, ",\"space\":\"shared\",\"block\":%u", array->block);
        else
            fprintf(out, ",\"space\":\"%s\"",
                    region->space == SIMCC_CONSTANT ? "constant" : "global");
        fprintf(out, ",\"item\":%zu,\"shape\":[", array->item_bytes);
        write_shape(out, array);
        fprintf(out, "],\"start\":%u}", (unsigned)((uintptr_t)array->start % LINE_BYTES));
    }
    free(arrays->items);
}
