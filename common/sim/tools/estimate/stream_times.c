#include "tools/estimate/stream_times.h"
#include "core/lookup.h"
#include "core/memory/regions.h"
#include "platform/clocks.h"
#include "simcc.h"
#include "tools/estimate/launch_times.h"
#include "tools/estimate/model.h"
#include "tools/profile/time_line.h"
#include <math.h>

/** The driver takes a copy of this many bytes along with the call, and so need not wait. */
enum { SMALL_COPY_BYTES = 64 << 10 };

/** The host's system pins memory, whatever the GPU. These were measured beside an H200. */
enum { PIN_US = 1400, PINNED_BYTES_PER_US = 1900, UNPIN_US = 400, UNPINNED_BYTES_PER_US = 10000 };

/** Also measured there, in microseconds: from a child's launch to its start, and between two
 *  children's starts; a graph's start; and instantiating one, with each of its nodes. */
static const double child_latency = 8, child_interval = 0.5, graph_start = 1.5;
static const double instantiation = 50, node_instantiation = 4;

struct stream {
    sim_time end; /**< Of what it has been given so far. */
    bool is_blocking;
    unsigned number;
};

static struct {
    struct sim_lookup streams;
    struct stream legacy;
    unsigned created;
    sim_time end_of_blocking, end_of_all, next_child;
    struct sim_engine sms, to_gpu, to_host, link;
} device;

/* ---- Streams ---- */

void sim_time_new_stream(const void *stream, bool is_blocking)
{
    *(struct stream *)sim_lookup_item(&device.streams, (uintptr_t)stream, sizeof(struct stream)) =
        (struct stream){.is_blocking = is_blocking, .number = ++device.created};
}

static struct stream *find(const void *stream)
{
    struct stream *found = sim_lookup_get(&device.streams, (uintptr_t)stream);
    return found ? found : &device.legacy;
}

/** When the work is done that anything new in @p stream has to wait for. */
static sim_time end_before(const struct stream *stream)
{
    if (stream == &device.legacy)
        return sim_later(stream->end, device.end_of_blocking);
    return sim_later(stream->end, stream->is_blocking ? device.legacy.end : 0);
}

static sim_time earliest_start(const struct stream *stream)
{
    return sim_later(end_before(stream), sim_host_time());
}

static void extend(struct stream *stream, sim_time end)
{
    stream->end = end;
    if (stream->is_blocking)
        device.end_of_blocking = sim_later(device.end_of_blocking, end);
    device.end_of_all = sim_later(device.end_of_all, end);
}

/* ---- Work ---- */

static void hand_over(double microseconds)
{
    if (sim_issuer.kind == SIM_HOST_ISSUES)
        sim_host_serves_gpu(sim_host_time() + sim_from_us(microseconds));
}

/** A kernel, or a copy or a fill that is done as one. */
static void run_on_sms(struct stream *stream, enum sim_activity activity, const char *name,
                       double microseconds, double share)
{
    const struct sim_gpu *gpu = sim_gpu();
    hand_over(gpu->host_launch_us);
    sim_time start = earliest_start(stream);
    if (sim_issuer.kind == SIM_GRAPH_ISSUES) {
        microseconds = fmax(0, microseconds - gpu->kernel_us) + gpu->graph_node_us;
    } else if (sim_issuer.kind == SIM_KERNEL_ISSUES) {
        start = sim_later(start + sim_from_us(child_latency), device.next_child);
        device.next_child = start + sim_from_us(child_interval);
    }
    const struct sim_interval booked =
        sim_book(&device.sms, start, sim_from_us(microseconds), share);
    extend(stream, booked.end);
    sim_note_activity(stream->number, activity, name, booked);
}

void sim_time_launch(const void *stream)
{
    if (sim_launch_time.us > 0)
        run_on_sms(find(stream), SIM_KERNEL, sim_grid.launch->name, sim_launch_time.us,
                   sim_launch_time.share);
}

void sim_time_library(const void *stream, const char *name, double microseconds, int launches)
{
    hand_over(launches * sim_gpu()->host_launch_us - sim_gpu()->host_launch_us);
    run_on_sms(find(stream), SIM_KERNEL, name, microseconds, 1);
}

void sim_time_graph_launch(const void *handle)
{
    if (!sim_estimates_times())
        return;
    struct stream *stream = find(handle);
    hand_over(sim_gpu()->host_launch_us);
    extend(stream, earliest_start(stream) + sim_from_us(graph_start));
}

void sim_time_instantiation(size_t nodes)
{
    if (sim_estimates_times())
        hand_over(instantiation + node_instantiation * (double)nodes);
}

static enum simcc_space space_of(const void *pointer)
{
    const struct sim_region *region = sim_region_at(pointer);
    return region && !region->freed ? region->space : SIMCC_HOST;
}

static bool is_on_gpu(enum simcc_space space)
{
    return space != SIMCC_HOST && space != SIMCC_PINNED;
}

/** Each way has one copy at a time, and both ways share the link. Returns when the copy ends. */
static sim_time cross_pcie(struct stream *stream, size_t bytes, bool to_gpu, double gb_per_s,
                           double latency_us)
{
    const struct sim_gpu *gpu = sim_gpu();
    struct sim_engine *way = to_gpu || gpu->copy_engines < 2 ? &device.to_gpu : &device.to_host;
    const sim_time length = (sim_time)((double)bytes / gb_per_s);
    struct sim_interval booked = sim_book(way, earliest_start(stream), length, 1);
    const double share = fmin(1, gb_per_s / gpu->pinned_both_ways_gb_per_s);
    const sim_time delay = sim_book(&device.link, booked.start, length, share).end - booked.end;
    if (delay > 0)
        booked.end = sim_book(way, booked.end, delay, 1).end;
    booked.end += sim_from_us(latency_us);
    extend(stream, booked.end);
    sim_note_activity(stream->number, to_gpu ? SIM_COPY_TO_GPU : SIM_COPY_TO_HOST, NULL, booked);
    return booked.end;
}

static void copy_pinned(struct stream *stream, size_t bytes, bool to_gpu, bool is_async)
{
    const struct sim_gpu *gpu = sim_gpu();
    const sim_time end = cross_pcie(
        stream, bytes, to_gpu, to_gpu ? gpu->pinned_to_gpu_gb_per_s : gpu->pinned_to_host_gb_per_s,
        gpu->pinned_copy_us);
    hand_over(gpu->host_call_us);
    if (!is_async)
        sim_time_wait_for_event(end);
}

/** The host moves the bytes through a pinned buffer of the driver's, and so is busy to the end. */
static void copy_pageable(struct stream *stream, size_t bytes, bool to_gpu)
{
    const struct sim_gpu *gpu = sim_gpu();
    const double gb_per_s = to_gpu ? gpu->pageable_to_gpu_gb_per_s : gpu->pageable_to_host_gb_per_s;
    const sim_time end = cross_pcie(stream, bytes, to_gpu, gb_per_s, gpu->pageable_copy_us);
    if ((to_gpu && bytes <= SMALL_COPY_BYTES) || sim_issuer.kind != SIM_HOST_ISSUES)
        hand_over(gpu->host_call_us + (double)bytes / gb_per_s / SIM_MICROSECOND);
    else
        sim_host_serves_gpu(end);
}

void sim_time_copy(const void *stream, void *to, const void *from, size_t bytes, bool is_async)
{
    if (!sim_estimates_times() || !bytes)
        return;
    const enum simcc_space target = space_of(to), source = space_of(from);
    const bool to_gpu = is_on_gpu(target), from_gpu = is_on_gpu(source);
    if (to_gpu)
        sim_leave_in_l2(to, bytes);
    if (to_gpu && from_gpu)
        run_on_sms(find(stream), SIM_COPY_ON_GPU, NULL,
                   sim_estimate_sweep((double)bytes, (double)bytes), 1);
    else if (to_gpu != from_gpu && (target == SIMCC_PINNED || source == SIMCC_PINNED))
        copy_pinned(find(stream), bytes, to_gpu, is_async);
    else // A copy within the host's memory is as fast as one through the driver's buffer.
        copy_pageable(find(stream), bytes, to_gpu);
}

void sim_time_fill(const void *stream, void *to, size_t bytes)
{
    if (!sim_estimates_times() || !bytes)
        return;
    sim_leave_in_l2(to, bytes);
    run_on_sms(find(stream), SIM_FILL, NULL, sim_estimate_sweep(0, (double)bytes), 1);
}

void sim_time_allocation(size_t bytes, bool is_pinned)
{
    if (sim_estimates_times())
        hand_over(is_pinned ? PIN_US + (double)bytes / PINNED_BYTES_PER_US
                            : sim_gpu()->host_malloc_us);
}

void sim_time_free(size_t bytes, bool is_pinned)
{
    if (sim_estimates_times())
        hand_over(is_pinned ? UNPIN_US + (double)bytes / UNPINNED_BYTES_PER_US
                            : sim_gpu()->host_free_us);
}

/* ---- Events ---- */

struct sim_event_time sim_time_event(const void *handle)
{
    struct stream *stream = find(handle);
    if (!sim_settings.has_real_timers)
        sim_read_timer(SIM_EVENT);
    sim_host_spends(sim_gpu()->host_call_us);
    extend(stream, earliest_start(stream) + sim_from_us(sim_gpu()->event_us));
    return (struct sim_event_time){stream->end, sim_settings.has_real_timers
                                                    ? sim_real_nanoseconds(CLOCK_MONOTONIC)
                                                    : stream->end};
}

float sim_elapsed_milliseconds(sim_time start, sim_time end)
{
    if (!sim_settings.has_real_timers)
        sim_label_timers();
    return (float)((double)(end - start) / 1e6);
}

/* ---- Waits ---- */

sim_time sim_time_reached(const void *stream)
{
    return end_before(find(stream));
}

void sim_time_follows(const void *handle, sim_time time)
{
    struct stream *stream = find(handle);
    extend(stream, sim_later(end_before(stream), time));
}

void sim_time_stream_waits(const void *handle, sim_time event)
{
    sim_time_follows(handle, event);
    sim_host_spends(sim_gpu()->host_call_us);
}

void sim_time_wait_for_event(sim_time event)
{
    const sim_time known = event + sim_from_us(sim_gpu()->host_wait_us);
    sim_host_spends(sim_gpu()->host_call_us);
    if (event && known > sim_host_time())
        sim_host_serves_gpu(known);
}

void sim_time_wait_for_stream(const void *stream)
{
    sim_time_wait_for_event(end_before(find(stream)));
}

void sim_time_wait_for_all(void)
{
    sim_time_wait_for_event(device.end_of_all);
}

struct simcc_span simcc_take_span(void)
{
    static sim_time start;
    const sim_time host = sim_later(start, sim_host_time());
    const sim_time end = sim_later(host, device.end_of_all);
    const struct simcc_span span = {(uint64_t)(end - start), (uint64_t)(host - start)};
    start = end;
    return span;
}
