#include "tools/estimate/stream_times.h"
#include "core/lookup.h"
#include "core/memory/regions.h"
#include "platform/clocks.h"
#include "tools/estimate/launch_times.h"

/** The driver takes a copy of this many bytes along with the call, and so need not wait. */
enum { SMALL_COPY_BYTES = 64 << 10 };

struct stream {
    sim_time end; /**< Of what it has been given so far. */
    bool is_blocking;
    bool ends_in_work; /**< And not in an event. */
};

static struct {
    struct sim_lookup streams;
    struct stream legacy;
    sim_time end_of_blocking, end_of_all;
    struct sim_engine sms, to_gpu, to_host;
} device;

/* ---- Streams ---- */

void sim_time_new_stream(const void *stream, bool is_blocking)
{
    *(struct stream *)sim_lookup_item(&device.streams, (uintptr_t)stream, sizeof(struct stream)) =
        (struct stream){.is_blocking = is_blocking};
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

/** Work is on the engine for @p busy_us, and its result takes @p latency_us more to arrive. */
static void queue(struct stream *stream, struct sim_engine *engine, double busy_us, double share,
                  double latency_us)
{
    const struct sim_interval booked =
        sim_book(engine, earliest_start(stream), sim_from_us(busy_us), share);
    extend(stream, booked.end + sim_from_us(latency_us));
    stream->ends_in_work = true;
    sim_host_serves_gpu(sim_host_time() + sim_from_us(sim_gpu()->host_launch_us));
}

void sim_time_launch(const void *stream)
{
    const struct sim_estimate *estimate = sim_launch_estimate();
    if (estimate)
        queue(find(stream), &device.sms, estimate->us, estimate->share, 0);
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

static void cross_pcie(struct stream *stream, double bytes, bool to_gpu, bool is_pinned)
{
    const struct sim_gpu *gpu = sim_gpu();
    const double gb_per_s =
        is_pinned ? (to_gpu ? gpu->pinned_to_gpu_gb_per_s : gpu->pinned_to_host_gb_per_s)
                  : (to_gpu ? gpu->pageable_to_gpu_gb_per_s : gpu->pageable_to_host_gb_per_s);
    queue(stream, to_gpu || gpu->copy_engines < 2 ? &device.to_gpu : &device.to_host,
          bytes / gb_per_s / 1e3, 1, is_pinned ? gpu->pinned_copy_us : gpu->pageable_copy_us);
}

void sim_time_copy(const void *stream, void *to, const void *from, size_t bytes, bool is_async)
{
    if (!sim_estimates_times() || !bytes)
        return;
    const enum simcc_space target = space_of(to), source = space_of(from);
    const bool to_gpu = is_on_gpu(target);
    if (to_gpu)
        sim_leave_in_l2(to, bytes);
    if (to_gpu && is_on_gpu(source)) {
        queue(find(stream), &device.sms, sim_estimate_sweep((double)bytes, (double)bytes), 1, 0);
        return;
    }
    // Between two places on the host, the driver copies as fast as it stages pageable memory.
    const bool is_pinned =
        (to_gpu ? source : target) == SIMCC_PINNED && to_gpu != is_on_gpu(source);
    cross_pcie(find(stream), (double)bytes, to_gpu, is_pinned);
    if (is_pinned ? !is_async : !to_gpu || bytes > SMALL_COPY_BYTES)
        sim_time_wait_for_stream(stream);
}

void sim_time_fill(const void *stream, void *to, size_t bytes)
{
    if (!sim_estimates_times() || !bytes)
        return;
    sim_leave_in_l2(to, bytes);
    queue(find(stream), &device.sms, sim_estimate_sweep(0, (double)bytes), 1, 0);
}

void sim_time_allocation(size_t bytes, bool is_pinned)
{
    (void)bytes, (void)is_pinned;
    if (sim_estimates_times())
        sim_host_serves_gpu(sim_host_time() + sim_from_us(sim_gpu()->host_malloc_us));
}

void sim_time_free(size_t bytes, bool is_pinned)
{
    (void)bytes, (void)is_pinned;
    if (sim_estimates_times())
        sim_host_serves_gpu(sim_host_time() + sim_from_us(sim_gpu()->host_free_us));
}

/* ---- Events ---- */

sim_time sim_time_event(const void *handle)
{
    if (sim_settings.has_real_timers)
        return sim_real_nanoseconds(CLOCK_MONOTONIC);
    struct stream *stream = find(handle);
    sim_read_timer(SIM_EVENT);
    sim_host_spends(sim_gpu()->host_call_us);
    const bool follows_work = stream->ends_in_work || end_before(stream) > stream->end;
    const sim_time delay = follows_work ? sim_from_us(sim_gpu()->event_us) : 0;
    extend(stream, sim_later(end_before(stream) + delay, sim_host_time()));
    stream->ends_in_work = false;
    return stream->end;
}

float sim_elapsed_milliseconds(sim_time start, sim_time end)
{
    if (!sim_settings.has_real_timers)
        sim_label_timers();
    return (float)((double)(end - start) / 1e6);
}

/* ---- Waits ---- */

void sim_time_stream_waits(const void *handle, sim_time event)
{
    struct stream *stream = find(handle);
    extend(stream, sim_later(end_before(stream), event));
    sim_host_spends(sim_gpu()->host_call_us);
}

void sim_time_wait_for_event(sim_time event)
{
    if (sim_settings.has_real_timers)
        return;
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
