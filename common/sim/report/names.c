#include "report/names.h"

static struct ww_phrase index_name(const char *noun, uint64_t rank, struct simcc_dim shape)
{
    const struct simcc_dim index = sim_index_of(rank, shape);
    return shape.z > 1   ? ww_phrase("%s (%u,%u,%u)", noun, index.x, index.y, index.z)
           : shape.y > 1 ? ww_phrase("%s (%u,%u)", noun, index.x, index.y)
                         : ww_phrase("%s %u", noun, index.x);
}

struct ww_phrase sim_thread_name(unsigned rank)
{
    return index_name("thread", rank, sim_grid.launch->block);
}

struct ww_phrase sim_block_name(uint64_t rank)
{
    return index_name("block", rank, sim_grid.launch->grid);
}

const struct simcc_parameter *sim_parameter_for(const struct sim_region *region,
                                                const void *address)
{
    const struct simcc_launch *launch = sim_grid.launch;
    const struct simcc_parameter *best = NULL;
    for (int i = 0; launch && i < launch->parameter_count; i++) {
        const struct simcc_parameter *parameter = &launch->parameters[i];
        if ((uintptr_t)parameter->pointer - (uintptr_t)region->start >= region->bytes)
            continue;
        // The difference wraps for a parameter past the address, so one before it wins.
        if (!best || (uintptr_t)address - (uintptr_t)parameter->pointer <
                         (uintptr_t)address - (uintptr_t)best->pointer)
            best = parameter;
    }
    return best;
}

struct ww_phrase sim_region_name(const struct sim_region *region, const void *address)
{
    const struct simcc_parameter *parameter = sim_parameter_for(region, address);
    return ww_phrase("%s", region->variable ? region->variable->name
                           : parameter      ? parameter->name
                                            : "the allocation");
}

static struct ww_phrase cube_element(const struct simcc_variable *cube, size_t index)
{
    const size_t row = index / cube->row_length;
    return ww_phrase("%s[%zu][%zu][%zu]", cube->name, row / cube->plane_rows,
                     row % cube->plane_rows, index % cube->row_length);
}

struct ww_phrase sim_element_name(const struct sim_region *region, const void *address)
{
    const struct simcc_variable *variable = region->variable;
    const struct simcc_parameter *parameter = variable ? NULL : sim_parameter_for(region, address);
    const struct ww_phrase name = sim_region_name(region, address);
    const uintptr_t base = parameter ? (uintptr_t)parameter->pointer : (uintptr_t)region->start;
    const int64_t offset = (intptr_t)((uintptr_t)address - base);
    const int64_t size = (int64_t)(variable    ? variable->element_bytes
                                   : parameter ? parameter->element_bytes
                                               : 0);
    if (variable && !variable->dimensions && !offset)
        return name;
    if (!size || (variable && !variable->dimensions))
        return ww_phrase("byte %" PRId64 " of %s", offset, name.text);

    const int64_t within = (offset % size + size) % size, index = (offset - within) / size;
    const int64_t row = variable && variable->dimensions == 2 ? (int64_t)variable->row_length : 0;
    const struct ww_phrase element =
        row ? ww_phrase("%s[%" PRId64 "][%" PRId64 "]", name.text, index / row, index % row)
        : variable && variable->dimensions == 3 && index >= 0
            ? cube_element(variable, (size_t)index)
        : variable && variable->dimensions > 2
            ? ww_phrase("element %" PRId64 " of %s", index, name.text)
            : ww_phrase("%s[%" PRId64 "]", name.text, index);
    return within ? ww_phrase("byte %" PRId64 " of %s", within, element.text) : element;
}

const char *sim_verb(enum sim_access_kind kind, bool past)
{
    if (sim_is_atomic(kind))
        return !sim_writes(kind) ? (past ? "atomically read" : "atomically reads")
                                 : (past ? "atomically updated" : "atomically updates");
    if (sim_writes(kind))
        return past ? "wrote" : "writes";
    return past ? "read" : "reads";
}

struct ww_phrase sim_shape_name(struct simcc_dim shape)
{
    return shape.z != 1   ? ww_phrase("%u x %u x %u", shape.x, shape.y, shape.z)
           : shape.y != 1 ? ww_phrase("%u x %u", shape.x, shape.y)
                          : ww_phrase("%u", shape.x);
}
