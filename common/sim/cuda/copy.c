/** @file
 *  Copies and fills, and which of them the host waits for. That follows "API synchronization
 *  behavior" in the runtime's documentation. */
#include "checks/calls/misuse.h"
#include "checks/memory/history.h"
#include "checks/memory/host_access.h"
#include "checks/memory/unwritten.h"
#include "checks/race/footprints.h"
#include "cuda/calls.h"
#include "cuda/tasks.h"

/** Rows of bytes, each some pitch after the one before. */
struct rows {
    size_t to_pitch, from_pitch, bytes, count;
};

static struct rows one_row(size_t bytes)
{
    return (struct rows){bytes, bytes, bytes, 1};
}

static bool is_on_device(const void *pointer)
{
    const enum simcc_space space = simcc_locate(pointer, NULL, NULL);
    return space == SIMCC_GLOBAL || space == SIMCC_CONSTANT;
}

static bool is_on_host(const void *pointer)
{
    const enum simcc_space space = simcc_locate(pointer, NULL, NULL);
    return space == SIMCC_HOST || space == SIMCC_PINNED;
}

/** From the first row's start to the last one's end. */
static size_t span(struct rows rows, size_t pitch)
{
    size_t bytes;
    return __builtin_mul_overflow(rows.count - 1, pitch, &bytes) ||
                   __builtin_add_overflow(bytes, rows.bytes, &bytes)
               ? SIZE_MAX
               : bytes;
}

/** Begins the call's work. If the host @p waits for that, it has waited for the stream too. */
static struct sim_timeline *begin(const char *name, cudaStream_t stream, bool is_async, bool waits)
{
    sim_begin_call(stream, name);
    waits = waits && sim_issuer.kind == SIM_HOST_ISSUES;
    struct sim_timeline *timeline = sim_current_work()->timeline;
    if (waits && !is_async)
        sim_flush_kernel_output();
    if (waits)
        sim_wait_for_stream(timeline);
    return timeline;
}

/* ---- Copies ---- */

static void (*copy_watcher)(const void *to, const void *from, size_t bytes);

void simcc_set_copy_watcher(void (*watcher)(const void *to, const void *from, size_t bytes))
{
    copy_watcher = watcher;
}

static void copy_row(char *to, const char *from, size_t bytes)
{
    sim_note_footprint(from, bytes, SIM_READ, NULL);
    sim_note_footprint(to, bytes, SIM_WRITE, from);
    sim_note_transfer(to, bytes);
    memmove(to, from, bytes);
    struct sim_region *target = sim_region_at(to);
    const struct sim_region *source = sim_region_at(from);
    if (target)
        sim_copy_written_marks(target, (size_t)(to - target->start), source,
                               source ? (size_t)(from - source->start) : 0, bytes);
    if (copy_watcher)
        copy_watcher(to, from, bytes);
}

struct copy_task {
    struct sim_task task;
    struct rows rows;
    enum cudaMemcpyKind kind;
};

static cudaError_t run_copy(const struct sim_task *task, cudaStream_t stream);

static struct sim_task *copy_task(const char *name, void *to, const void *from, struct rows rows,
                                  enum cudaMemcpyKind kind, bool is_async)
{
    return SIM_NEW_TASK(
        struct copy_task,
        {name, cudaGraphNodeTypeMemcpy, run_copy, .memory = {to, from}, .host_waits = !is_async},
        rows, kind);
}

/** The host waits for a copy unless it stays on the device. For one that @p is_async, it waits only
 *  if that goes into pageable memory, or from host to host. A call that fails waits for nothing. */
static cudaError_t move(const char *name, char *to, const char *from, struct rows rows,
                        enum cudaMemcpyKind kind, cudaStream_t stream, bool is_async)
{
    SIM_RETURN_IF_DEFERRED(stream, copy_task(name, to, from, rows, kind, is_async));
    const bool is_within_device = kind == cudaMemcpyDeviceToDevice;
    if (!sim_check_host_range("the copy's destination", to, span(rows, rows.to_pitch),
                              kind == cudaMemcpyHostToDevice || is_within_device) ||
        !sim_check_host_range("the copy's source", from, span(rows, rows.from_pitch),
                              kind == cudaMemcpyDeviceToHost || is_within_device))
        return sim_fail(cudaErrorInvalidValue);
    sim_check_copy_overlap(name, to, from, rows.bytes);
    const bool waits = is_async ? simcc_locate(to, NULL, NULL) == SIMCC_HOST ||
                                      (is_on_host(to) && is_on_host(from))
                                : !is_on_device(to) || !is_on_device(from);
    const struct sim_timeline *timeline = begin(name, stream, is_async, waits);
    for (size_t row = 0; row < rows.count; row++)
        copy_row(to + row * rows.to_pitch, from + row * rows.from_pitch, rows.bytes);
    sim_time_copy(timeline, to, from, rows.bytes * rows.count, is_async);
    sim_note_fill(to, rows.bytes);
    for (size_t row = 0; row < rows.count && is_on_host(to); row++)
        if (!sim_check_results(from + row * rows.from_pitch, rows.bytes))
            break;
    return cudaSuccess;
}

static cudaError_t run_copy(const struct sim_task *task, cudaStream_t stream)
{
    const struct copy_task *copy = (const struct copy_task *)task;
    return sim_sticky_error ? sim_sticky_error
                            : move(task->name, (char *)task->memory[0], task->memory[1], copy->rows,
                                   copy->kind, stream, true);
}

/** Whether there is nothing to do, for a call that is to return sim_device_status(). After a fault,
 *  a kernel's output may explain it. */
static bool does_nothing(struct rows rows)
{
    if (sim_sticky_error)
        sim_flush_kernel_output();
    return sim_sticky_error || !rows.bytes || !rows.count;
}

static cudaError_t copy(const char *name, void *to, const void *from, struct rows rows,
                        enum cudaMemcpyKind kind, cudaStream_t stream, bool is_async)
{
    SIM_HOST_CALL;
    if (does_nothing(rows))
        return sim_device_status();
    if (rows.count > 1 && (rows.bytes > rows.to_pitch || rows.bytes > rows.from_pitch))
        return sim_fail(cudaErrorInvalidPitchValue);
    // One row may leave its pitch at 0.
    if ((rows.to_pitch && rows.bytes > rows.to_pitch) ||
        (rows.from_pitch && rows.bytes > rows.from_pitch))
        return sim_fail(cudaErrorInvalidValue);
    if ((unsigned)kind > cudaMemcpyDefault)
        return sim_fail(cudaErrorInvalidMemcpyDirection);
    if (sim_current)
        return move(name, to, from, rows, kind, stream, is_async);
    // A GPU takes a device variable's name for host memory, which no kernel sees.
    const bool names_target = sim_check_variables_name(name, to, true);
    const bool names_source = sim_check_variables_name(name, from, false);
    if ((names_target && kind == cudaMemcpyHostToDevice) ||
        (names_source && kind == cudaMemcpyDeviceToHost) ||
        ((names_target || names_source) && kind == cudaMemcpyDeviceToDevice))
        return sim_fail(cudaErrorInvalidValue);
    return names_target ? cudaSuccess : move(name, to, from, rows, kind, stream, is_async);
}

cudaError_t sim_copy_rows(const char *name, void *to, size_t to_pitch, const void *from,
                          size_t from_pitch, size_t row_bytes, size_t rows,
                          enum cudaMemcpyKind kind, const cudaStream_t *stream)
{
    return copy(name, to, from, (struct rows){to_pitch, from_pitch, row_bytes, rows}, kind,
                stream ? *stream : NULL, stream != NULL);
}

/* ---- Fills ---- */

static void fill_row(char *to, const struct cudaMemsetParams *fill)
{
    const size_t bytes = fill->width * fill->elementSize;
    sim_note_footprint(to, bytes, SIM_WRITE, NULL);
    sim_note_transfer(to, bytes);
    if (fill->elementSize == 1)
        memset(to, (int)fill->value, bytes);
    for (size_t at = 0; fill->elementSize > 1 && at < bytes; at += fill->elementSize)
        memcpy(to + at, &fill->value, fill->elementSize);
    struct sim_region *region = sim_region_at(to);
    sim_mark_written(region, (size_t)(to - region->start), bytes);
}

static cudaError_t set_rows(const char *name, const struct cudaMemsetParams *fill,
                            cudaStream_t stream, bool is_async)
{
    char *to = fill->dst;
    const struct rows rows = {fill->pitch, fill->pitch, fill->width * fill->elementSize,
                              fill->height};
    if (!sim_check_host_range("the memory to set", to, span(rows, rows.to_pitch), true))
        return sim_fail(cudaErrorInvalidValue);
    const struct sim_timeline *timeline =
        begin(name, stream, is_async, !is_async && !is_on_device(to));
    for (size_t row = 0; row < rows.count; row++)
        fill_row(to + row * rows.to_pitch, fill);
    sim_time_fill(timeline, to, rows.bytes * rows.count);
    sim_note_fill(to, rows.bytes);
    return cudaSuccess;
}

struct fill_task {
    struct sim_task task;
    struct cudaMemsetParams fill;
};

static cudaError_t run_fill(const struct sim_task *task, cudaStream_t stream)
{
    return sim_sticky_error ? sim_sticky_error
                            : set_rows(task->name, sim_fill_of(task), stream, true);
}

struct sim_task *sim_fill_task(const char *name, struct cudaMemsetParams fill, bool host_waits)
{
    return SIM_NEW_TASK(
        struct fill_task,
        {name, cudaGraphNodeTypeMemset, run_fill, .memory = {fill.dst}, .host_waits = host_waits},
        fill);
}

const struct cudaMemsetParams *sim_fill_of(const struct sim_task *task)
{
    return task->run == run_fill ? &((const struct fill_task *)task)->fill : NULL;
}

static cudaError_t fill(const char *name, char *to, int byte, struct rows rows, cudaStream_t stream,
                        bool is_async)
{
    SIM_HOST_CALL;
    if (does_nothing(rows))
        return sim_device_status();
    sim_check_fill_value(name, byte);
    if ((rows.count > 1 && rows.bytes > rows.to_pitch) ||
        (!sim_current && sim_check_variables_name(name, to, true)))
        return sim_fail(cudaErrorInvalidValue);
    const struct cudaMemsetParams set = {to, rows.to_pitch, (unsigned char)byte,
                                         1,  rows.bytes,    rows.count};
    SIM_RETURN_IF_DEFERRED(stream, sim_fill_task(name, set, !is_async));
    return set_rows(name, &set, stream, is_async);
}

int simcc_fill_byte(double value)
{
    if (value != 0)
        sim_report_fractional_fill(value);
    return value > INT_MIN && value < INT_MAX ? (unsigned char)(int)value : 0;
}

SIM_DEFINE_CALL(cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind),
                copy(__func__, to, from, one_row(bytes), kind, NULL, false))
SIM_DEFINE_CALL(cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                                cudaStream_t stream),
                copy(__func__, to, from, one_row(bytes), kind, stream, true))
SIM_DEFINE_CALL(cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                             size_t row_bytes, size_t rows, enum cudaMemcpyKind kind),
                copy(__func__, to, from, (struct rows){to_pitch, from_pitch, row_bytes, rows}, kind,
                     NULL, false))
SIM_DEFINE_CALL(cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                  size_t row_bytes, size_t rows, enum cudaMemcpyKind kind,
                                  cudaStream_t stream),
                copy(__func__, to, from, (struct rows){to_pitch, from_pitch, row_bytes, rows}, kind,
                     stream, true))
SIM_DEFINE_CALL(cudaMemset(void *to, int byte, size_t bytes),
                fill(__func__, to, byte, one_row(bytes), NULL, false))
SIM_DEFINE_CALL(cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream),
                fill(__func__, to, byte, one_row(bytes), stream, true))
SIM_DEFINE_CALL(cudaMemset2D(void *to, size_t pitch, int byte, size_t row_bytes, size_t rows),
                fill(__func__, to, byte, (struct rows){pitch, pitch, row_bytes, rows}, NULL, false))
SIM_DEFINE_CALL(cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t row_bytes, size_t rows,
                                  cudaStream_t stream),
                fill(__func__, to, byte, (struct rows){pitch, pitch, row_bytes, rows}, stream,
                     true))

/* ---- Device variables ---- */

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol)
{
    SIM_HOST_CALL;
    const struct sim_region *region = sim_region_at(symbol);
    if (!region || !region->variable || region->start != symbol)
        return sim_fail(cudaErrorInvalidSymbol);
    if (bytes)
        *bytes = region->bytes;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    SIM_HOST_CALL;
    const cudaError_t status = cudaGetSymbolSize(NULL, symbol);
    if (status != cudaSuccess)
        return status;
    sim_region_at(symbol)->addressed = true;
    *pointer = (void *)symbol;
    return cudaSuccess;
}

/** @p host_kind is the one direction between host and device that makes sense for this call. It
 * also says whether @p other is copied to the symbol or from it. */
static cudaError_t copy_symbol(const char *name, enum cudaMemcpyKind host_kind, const void *symbol,
                               size_t offset, const void *other, size_t bytes,
                               enum cudaMemcpyKind kind, cudaStream_t stream, bool is_async)
{
    SIM_HOST_CALL;
    if (does_nothing(one_row(bytes)))
        return sim_device_status();
    size_t size = 0;
    const cudaError_t status = cudaGetSymbolSize(&size, symbol);
    if (status != cudaSuccess)
        return status;
    if (offset > size ||
        !sim_check_host_range("the copy", (const char *)symbol + offset, bytes, true) ||
        bytes > size - offset)
        return sim_fail(cudaErrorInvalidValue);
    if (kind != host_kind && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
        return sim_fail(cudaErrorInvalidMemcpyDirection);
    if (sim_check_variables_name(name, other, host_kind == cudaMemcpyDeviceToHost))
        return kind == cudaMemcpyDeviceToDevice ? sim_fail(cudaErrorInvalidValue) : cudaSuccess;
    char *part = (char *)symbol + offset;
    if (host_kind == cudaMemcpyHostToDevice)
        return move(name, part, other, one_row(bytes), kind, stream, is_async);
    return move(name, (char *)other, part, one_row(bytes), kind, stream, is_async);
}

SIM_DEFINE_CALL(cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                        size_t offset, enum cudaMemcpyKind kind,
                                        cudaStream_t stream),
                copy_symbol(__func__, cudaMemcpyHostToDevice, symbol, offset, from, bytes, kind,
                            stream, true))
SIM_DEFINE_CALL(cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                          enum cudaMemcpyKind kind, cudaStream_t stream),
                copy_symbol(__func__, cudaMemcpyDeviceToHost, symbol, offset, to, bytes, kind,
                            stream, true))
SIM_DEFINE_CALL(cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes,
                                   size_t offset, enum cudaMemcpyKind kind),
                copy_symbol(__func__, cudaMemcpyHostToDevice, symbol, offset, from, bytes, kind,
                            NULL, false))
SIM_DEFINE_CALL(cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                     enum cudaMemcpyKind kind),
                copy_symbol(__func__, cudaMemcpyDeviceToHost, symbol, offset, to, bytes, kind, NULL,
                            false))
