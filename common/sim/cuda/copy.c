/** @file
 *  Copies and fills, and which of them the host waits for. That follows "API synchronization
 *  behavior" in the runtime's documentation. */
#include "checks/calls/misuse.h"
#include "checks/memory/history.h"
#include "checks/memory/host_access.h"
#include "checks/memory/unwritten.h"
#include "checks/race/footprints.h"
#include "cuda/calls.h"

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

/** Begins the call's work. If the host @p waits for that, it has waited for the stream too. */
static cudaError_t begin(const char *name, cudaStream_t stream, bool waits)
{
    sim_begin_call(stream, name);
    return waits ? cudaStreamSynchronize(stream) : sim_device_status();
}

/** The host waits for a copy unless it stays on the device. For one that @p is_async, it waits only
 *  if that goes into pageable memory, or from host to host. */
static cudaError_t copy(const char *name, void *to, const void *from, struct rows rows,
                        enum cudaMemcpyKind kind, cudaStream_t stream, bool is_async)
{
    SIM_HOST_CALL;
    if (rows.bytes > rows.to_pitch || rows.bytes > rows.from_pitch)
        return sim_fail(cudaErrorInvalidPitchValue);
    const bool waits = is_async ? simcc_locate(to, NULL, NULL) == SIMCC_HOST ||
                                      (is_on_host(to) && is_on_host(from))
                                : !is_on_device(to) || !is_on_device(from);
    cudaError_t status = begin(name, stream, waits);
    for (size_t row = 0; row < rows.count && status == cudaSuccess; row++)
        status = simcc_copy((char *)to + row * rows.to_pitch,
                            (const char *)from + row * rows.from_pitch, rows.bytes, (int)kind);
    if (status != cudaSuccess)
        return status;
    sim_time_copy(sim_timeline_of(stream), to, from, rows.bytes * rows.count, is_async);
    sim_note_fill(to, rows.bytes);
    for (size_t row = 0; row < rows.count && is_on_host(to); row++)
        if (!sim_check_results((const char *)from + row * rows.from_pitch, rows.bytes))
            break;
    return status;
}

static cudaError_t fill_row(void *to, int byte, size_t bytes)
{
    if (!sim_check_host_range("the memory to set", to, bytes, true))
        return sim_fail(cudaErrorInvalidValue);
    sim_note_footprint(to, bytes, SIM_WRITE, NULL);
    sim_note_transfer(to, bytes);
    memset(to, byte, bytes);
    struct sim_region *region = sim_region_at(to);
    sim_mark_written(region, (size_t)((char *)to - region->start), bytes);
    return cudaSuccess;
}

static cudaError_t fill(const char *name, void *to, int byte, struct rows rows, cudaStream_t stream,
                        bool waits)
{
    SIM_HOST_CALL;
    if (rows.bytes > rows.to_pitch)
        return sim_fail(cudaErrorInvalidValue);
    sim_check_fill_value(name, byte);
    cudaError_t status = begin(name, stream, waits);
    for (size_t row = 0; rows.bytes && row < rows.count && status == cudaSuccess; row++)
        status = fill_row((char *)to + row * rows.to_pitch, byte, rows.bytes);
    if (status != cudaSuccess)
        return status;
    sim_time_fill(sim_timeline_of(stream), to, rows.bytes * rows.count);
    sim_note_fill(to, rows.bytes);
    return status;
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
                fill(__func__, to, byte, one_row(bytes), NULL, !is_on_device(to)))
SIM_DEFINE_CALL(cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream),
                fill(__func__, to, byte, one_row(bytes), stream, false))
SIM_DEFINE_CALL(cudaMemset2D(void *to, size_t pitch, int byte, size_t row_bytes, size_t rows),
                fill(__func__, to, byte, (struct rows){pitch, pitch, row_bytes, rows}, NULL,
                     !is_on_device(to)))

/* ---- Device variables ---- */

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol)
{
    SIM_HOST_CALL;
    void *start;
    if (simcc_locate(symbol, &start, bytes) == SIMCC_HOST || start != symbol)
        return sim_fail(cudaErrorInvalidSymbol);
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
    size_t size;
    const cudaError_t status = cudaGetSymbolSize(&size, symbol);
    if (status != cudaSuccess)
        return status;
    if (offset > size ||
        (bytes && !sim_check_host_range("the copy", (const char *)symbol + offset, bytes, true)) ||
        bytes > size - offset)
        return sim_fail(cudaErrorInvalidValue);
    if (kind != host_kind && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
        return sim_fail(cudaErrorInvalidMemcpyDirection);
    char *part = (char *)symbol + offset;
    if (host_kind == cudaMemcpyHostToDevice)
        return copy(name, part, other, one_row(bytes), kind, stream, is_async);
    return copy(name, (void *)other, part, one_row(bytes), kind, stream, is_async);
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
