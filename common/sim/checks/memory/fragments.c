/** @file
 *  Mistakes with the tensor cores' fragments: where a tile lies, and one that nothing has set. */
#include "checks/memory/locals.h"
#include "core/stopping.h"
#include "core/tensor/operations.h"
#include "report/findings.h"

enum { TILE_ALIGNMENT = 32, STRIDE_ALIGNMENT = 16 };

static const char *verb_of(const struct sim_tile *tile)
{
    return tile->is_stored ? "stores" : "loads";
}

static const char *lines_of(const struct sim_tile *tile)
{
    return tile->by_columns ? "columns" : "rows";
}

static size_t bytes_of(const struct sim_tile *tile, size_t elements)
{
    return elements * tile->bits / 8;
}

/** From its first byte to its last. */
static size_t span_of(const struct sim_tile *tile)
{
    return bytes_of(tile, (sim_line_count(tile) - 1UL) * tile->stride + sim_line_length(tile));
}

/** What follows from a tile in the wrong place is no news. */
static struct sim_finding *open_error(enum sim_finding_kind kind, const struct sim_tile *tile)
{
    struct sim_finding *finding = sim_open_finding(kind, SIM_ERROR, tile->call);
    SIM_SET(finding, explains_launch, true);
    return finding;
}

static void report_own_tile(const struct sim_tile *tile)
{
    struct sim_finding *finding = open_error(SIM_BAD_CALL, tile);
    sim_accuse(finding, "%s a fragment with another %s than the first lane of its warp",
               verb_of(tile), tile->start != tile->first_start ? "pointer" : "leading dimension");
    sim_advise(finding, "a warp moves one tile together: work out its corner from the warp's "
                        "number, such as threadIdx.x / 32, and not from the thread's");
}

/** A narrow tile must be able to lie next to another, whatever the documented alignment. */
static size_t at_most_a_line(const struct sim_tile *tile, size_t alignment)
{
    const size_t line = bytes_of(tile, sim_line_length(tile));
    return line < alignment ? line : alignment;
}

static bool check_alignment(const struct sim_tile *tile, const struct sim_region *region)
{
    const size_t of_start = at_most_a_line(tile, TILE_ALIGNMENT);
    const size_t of_stride = 8 * at_most_a_line(tile, STRIDE_ALIGNMENT) / tile->bits;
    if (tile->stride % of_stride) {
        struct sim_finding *finding = open_error(SIM_MISALIGNED, tile);
        sim_accuse(finding,
                   "%s a fragment with a leading dimension of %u, which is no multiple "
                   "of %zu",
                   verb_of(tile), tile->stride, of_stride);
        sim_advise(finding, "a tile's %s must be a multiple of %zu bytes apart: pad them to %zu",
                   lines_of(tile), bytes_of(tile, of_stride),
                   (tile->stride / of_stride + 1) * of_stride);
    } else if ((uintptr_t)tile->start % of_start) {
        struct sim_finding *finding = open_error(SIM_MISALIGNED, tile);
        sim_accuse(finding, "%s a fragment at %s, whose address is no multiple of %zu bytes",
                   verb_of(tile), sim_element_name(region, tile->start).text, of_start);
        sim_advise(finding,
                   "a tile must start at a multiple of %zu elements: copy one that does "
                   "not to shared memory first",
                   8 * of_start / tile->bits);
    } else {
        return true;
    }
    return false;
}

static bool check_end(const struct sim_tile *tile, const struct sim_region *region)
{
    if (sim_region_holds(region, tile->start, span_of(tile)))
        return true;
    struct sim_finding *finding = open_error(SIM_OUT_OF_BOUNDS, tile);
    sim_accuse(finding,
               "%s a %u x %u fragment at %s, with %s %u apart. That takes %zu elements, "
               "and only %zu are left",
               verb_of(tile), tile->rows, tile->columns, sim_element_name(region, tile->start).text,
               lines_of(tile), tile->stride, 8 * span_of(tile) / tile->bits,
               8 * (size_t)(region->start + region->bytes - tile->start) / tile->bits);
    sim_advise(finding, "a fragment always moves its whole tile: check the leading dimension and "
                        "the layout, and pad the array with zeros to whole tiles");
    return false;
}

/** Only an array's declaration tells how long its rows are. A tile within one row is no matter. */
static void check_rows(const struct sim_tile *tile, const struct sim_region *region)
{
    const struct simcc_variable *array = region->variable;
    if (!array || !array->row_length || 8 * array->element_bytes != tile->bits || !tile->stride)
        return;
    const size_t column =
        (size_t)(tile->start - region->start) / array->element_bytes % array->row_length;
    if (column + span_of(tile) / array->element_bytes <= array->row_length)
        return;
    if (tile->stride % array->row_length) {
        struct sim_finding *finding = sim_open_finding(SIM_BAD_CALL, SIM_WARNING, tile->call);
        sim_accuse(finding,
                   "%s a fragment with a leading dimension of %u, but the rows of %s have "
                   "%zu elements",
                   verb_of(tile), tile->stride, array->name, array->row_length);
        sim_advise(finding, "the leading dimension is the distance between two rows, with any "
                            "padding");
    } else if (column + sim_line_length(tile) > array->row_length) {
        struct sim_finding *finding = open_error(SIM_OUT_OF_BOUNDS, tile);
        sim_accuse(finding, "%s a fragment that is %u wide at %s, but a row has only %zu elements",
                   verb_of(tile), sim_line_length(tile), sim_element_name(region, tile->start).text,
                   array->row_length);
        sim_advise(finding, "a fragment always moves its whole tile: make the rows longer, or "
                            "check the order of the indices");
    }
}

static void report_overlap(const struct sim_tile *tile)
{
    struct sim_finding *finding = tile->is_stored
                                      ? open_error(SIM_BAD_CALL, tile)
                                      : sim_open_finding(SIM_BAD_CALL, SIM_WARNING, tile->call);
    sim_accuse(finding, "%s a fragment whose %s have %u elements, with a leading dimension of %u",
               verb_of(tile), lines_of(tile), sim_line_length(tile), tile->stride);
    sim_advise(finding,
               "the leading dimension is the distance between two %s of the whole "
               "matrix, in elements, so these overlap",
               lines_of(tile));
}

static const struct sim_region *region_of(const struct sim_tile *tile)
{
    for (const struct sim_region *region = sim_current->block->shared; region;
         region = region->next)
        if (sim_region_holds(region, tile->start, 1))
            return region;
    const struct sim_region *region = sim_region_at(tile->start);
    return region && !region->freed && !region->owner ? region : NULL;
}

static void report_local_tile(const struct sim_tile *tile)
{
    struct sim_finding *finding = open_error(SIM_BAD_CALL, tile);
    sim_accuse(finding, "%s a fragment in a local array, which is the thread's own", verb_of(tile));
    sim_advise(finding, "a warp moves one tile together: declare the array __shared__");
    sim_stop_grid(cudaErrorInvalidAddressSpace);
}

static void check_tile(const struct sim_tile *tile)
{
    if (sim_is_on_stack(sim_current->stack, tile->start))
        report_local_tile(tile);
    if (tile->start != tile->first_start || tile->stride != tile->first_stride)
        report_own_tile(tile);
    // One lane's is enough. A pointer into nothing is reported as any stray access is.
    const struct sim_region *region = sim_lane(sim_current) ? NULL : region_of(tile);
    if (!region || !check_alignment(tile, region) || !check_end(tile, region))
        return;
    // Loading with a distance of 0 is how a bias is spread over all the rows.
    if (tile->stride < sim_line_length(tile) && (tile->stride || tile->is_stored))
        report_overlap(tile);
    else
        check_rows(tile, region);
}

static void check_input(const struct sim_multiplication *multiplication, enum simcc_operand operand,
                        enum simcc_element element)
{
    const struct sim_layout layout = sim_layout_of(&multiplication->product, operand, element);
    const size_t bytes = (size_t)layout.runs * layout.run * layout.bits / 8;
    void *registers = (void *)multiplication->inputs[operand];
    if (!sim_is_unset_local(registers, bytes))
        return;
    struct sim_finding *finding = sim_open_if_used(
        (struct sim_undefined){SIM_UNINITIALISED, multiplication->call, registers, .bytes = bytes});
    sim_accuse(finding, "gives mma_sync %s that nothing has set",
               operand == SIMCC_C   ? "an accumulator"
               : operand == SIMCC_A ? "a matrix_a fragment"
                                    : "a matrix_b fragment");
    sim_advise(finding, "a fragment does not start at zero: call wmma::%s first",
               operand == SIMCC_C ? "fill_fragment" : "load_matrix_sync");
}

static void check_inputs(const struct sim_multiplication *multiplication)
{
    const struct sim_product *product = &multiplication->product;
    if (!(product->options & SIMCC_FROM_WMMA))
        return;
    check_input(multiplication, SIMCC_A, product->a);
    check_input(multiplication, SIMCC_B, product->b);
    check_input(multiplication, SIMCC_C, product->c);
}

static void explain(const struct sim_fault *fault)
{
    if (fault->kind != SIM_ROW_NOT_SHARED)
        return;
    struct sim_finding *finding = sim_open_finding(SIM_OUT_OF_BOUNDS, SIM_ERROR, fault->call);
    sim_accuse(finding, "gives ldmatrix or stmatrix %s", "a row that is not in shared memory");
    sim_advise(finding, "copy the tile to shared memory first. With .shared, pass "
                        "__cvta_generic_to_shared(pointer) and not the pointer cut to 32 bits");
}

const struct sim_listener sim_fragment_listener = {
    .tile = check_tile, .tensor_inputs = check_inputs, .fault = explain, .hears_trials = true};
