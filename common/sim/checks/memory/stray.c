/** @file
 *  A kernel's accesses that miss device memory, or are misaligned: what was probably meant. */
#include "checks/memory/history.h"
#include "checks/memory/indices.h"
#include "checks/memory/wraps.h"
#include "core/memory/shared.h"
#include "core/memory/sites.h"
#include "core/stopping.h"
#include "report/findings.h"

/** How far outside a device or shared variable an access is still taken to mean that variable. */
enum { NEAR_VARIABLE_BYTES = 4096, NEAR_SHARED_BYTES = 256 << 10 };

static bool is_on_a_threads_stack(const void *address)
{
    for (unsigned slot = 0; slot < sim_grid.slot_count; slot++) {
        const struct sim_thread *threads = sim_grid.slots[slot].threads;
        for (unsigned rank = 0; threads && rank < sim_grid.threads; rank++)
            if (threads[rank].stack && sim_is_on_stack(threads[rank].stack, address))
                return true;
    }
    return false;
}

/** The kernel parameter that points to host memory at or shortly before @p address, or null. */
static const struct simcc_parameter *host_parameter_for(const void *address)
{
    const struct simcc_parameter *best = NULL;
    uintptr_t best_distance = 1 << 30;
    for (int i = 0; i < sim_grid.launch->parameter_count; i++) {
        const struct simcc_parameter *parameter = &sim_grid.launch->parameters[i];
        const uintptr_t distance = (uintptr_t)address - (uintptr_t)parameter->pointer;
        if (distance < best_distance && !sim_region_at((const void *)parameter->pointer)) {
            best = parameter;
            best_distance = distance;
        }
    }
    return best;
}

/** Starts the finding with who did what to @p target. */
static struct sim_finding *accuse(enum sim_finding_kind kind, const struct sim_access *access,
                                  struct ww_phrase target, const char *rest)
{
    struct sim_finding *finding = sim_open_finding(kind, SIM_ERROR, access->call);
    sim_accuse(finding, "%s %s%s", sim_verb(access->kind, false), target.text, rest);
    return finding;
}

static void report_simply(enum sim_finding_kind kind, const struct sim_access *access,
                          struct ww_phrase target, const char *rest, const char *advice)
{
    struct sim_finding *finding = accuse(kind, access, target, rest);
    if (kind == SIM_HOST_POINTER)
        sim_note(finding, &sim_grid.place, "the launch is here");
    sim_advise(finding, "%s", advice);
}

static void report_host_pointer(const void *address, const struct sim_access *access)
{
    const struct simcc_parameter *parameter = host_parameter_for(address);
    const uintptr_t offset = parameter ? (uintptr_t)address - (uintptr_t)parameter->pointer : 0;
    const struct ww_phrase target =
        parameter ? ww_phrase("%s[%zu]", parameter->name,
                              offset / (parameter->element_bytes ? parameter->element_bytes : 1))
                  : ww_phrase("memory");
    if (parameter ? !parameter->pointer : (uintptr_t)address < SIM_GUARD_BYTES)
        report_simply(SIM_OUT_OF_BOUNDS, access, target, " through a null pointer",
                      "check that cudaMalloc was called for it, and that it succeeded");
    else if (!parameter)
        report_simply(
            SIM_HOST_POINTER, access, ww_phrase("through a pointer to host memory"), "",
            "a kernel cannot reach the host's memory, even through a struct or a "
            "reference: what each pointer leads to needs its own cudaMalloc and cudaMemcpy");
    else
        report_simply(SIM_HOST_POINTER, access, target, ", which is in host memory",
                      "a kernel cannot reach the host's memory: cudaMalloc a copy, fill it with "
                      "cudaMemcpy, and pass that pointer");
}

static struct ww_phrase extent_of(const struct sim_region *region, const void *address)
{
    const struct simcc_parameter *parameter = sim_parameter_for(region, address);
    const struct simcc_variable *variable = region->variable;
    const size_t size = variable    ? (variable->dimensions ? variable->element_bytes : 0)
                        : parameter ? parameter->element_bytes
                                    : 0;
    const size_t bytes =
        region->bytes -
        (parameter && !variable ? (uintptr_t)parameter->pointer - (uintptr_t)region->start : 0);
    const struct ww_phrase name = sim_region_name(region, address);
    if (size && variable && variable->dimensions == 2 && variable->row_length && bytes)
        return ww_phrase(", but %s has %zu x %zu elements", name.text,
                         bytes / size / variable->row_length, variable->row_length);
    if (size > 1 && bytes % size == 0)
        return ww_phrase(", but %s has %zu element%s", name.text, bytes / size,
                         bytes == size ? "" : "s");
    return ww_phrase(", but %s has %zu bytes", name.text, bytes);
}

/** An index of -1 that was computed as unsigned lands 2^32 elements further on. */
static bool wraps_into(const struct sim_region *region, const void *address)
{
    const uint64_t offset = (uintptr_t)address - (uintptr_t)region->start;
    const uint64_t element_bytes = (offset >> 32) + 1;
    return sizeof address == sizeof offset && element_bytes <= 64 &&
           (element_bytes << 32) - offset < SIM_GUARD_BYTES;
}

struct overrun {
    const struct sim_region *region;
    size_t element_bytes;
};

/** Whether the kernel uses about as many elements as the memory has bytes. */
static bool was_sized_in_items(const struct overrun *overrun)
{
    const struct sim_region *region = overrun->region;
    const size_t used = sim_history_of(region)->furthest / overrun->element_bytes;
    const uint64_t threads = sim_grid.threads * (region->owner ? 1 : sim_grid.blocks);
    if (overrun->element_bytes == 1 || (region->variable && region->variable->bytes))
        return false;
    // An overrun that is far enough out stops the kernel, and then only the grid tells.
    return region->bytes % overrun->element_bytes != 0 || used == region->bytes ||
           (sim_grid.stopped && threads >= region->bytes &&
            threads < region->bytes + sim_grid.threads);
}

static char *advise_on_overrun(const struct sim_finding *finding)
{
    const struct overrun *overrun = finding->facts;
    const struct sim_region *region = overrun->region;
    if (was_sized_in_items(overrun))
        return ww_format("%zu looks like a number of items, but a size is in bytes: multiply it by "
                         "sizeof(element), here and in every copy",
                         region->bytes);
    if (*sim_pitch_advice(region).text)
        return ww_format("%s", sim_pitch_advice(region).text);
    if (region->variable && !region->variable->bytes)
        return ww_format("check the index, and the size in bytes of extern __shared__ memory: "
                         "kernel<<<blocks, threads, bytes>>>");
    return ww_format("an index runs from 0 to the length less 1: test it before this access, and "
                     "mind a last block or tile that is only partly full");
}

static void report_overrun(const struct sim_region *region, const void *address,
                           const struct sim_access *access)
{
    const size_t end = (uintptr_t)address - (uintptr_t)region->start + access->bytes;
    if (!region->freed && end > sim_history_of(region)->furthest)
        sim_history_of(region)->furthest = end;
    struct ww_phrase target = sim_element_name(region, address);
    if (sim_region_holds(region, address, 1))
        target = ww_phrase("%zu bytes at %s", access->bytes, target.text);
    struct sim_finding *finding =
        accuse(SIM_OUT_OF_BOUNDS, access, target, extent_of(region, address).text);
    if (!finding)
        return;
    finding->cause = sim_region_identity(region);
    const bool dynamic = region->variable && !region->variable->bytes;
    if (dynamic)
        sim_note(finding, &sim_grid.place, "this launch gives %s %zu bytes", region->variable->name,
                 region->bytes);
    else if (!region->variable)
        sim_note(finding, sim_allocated_at(region), "its %zu bytes were allocated here",
                 region->bytes);
    if (wraps_into(region, address) || sim_has_wrapped_to(address)) {
        sim_advise(finding, SIM_UNSIGNED_INDEX_ADVICE);
    } else if ((uintptr_t)address < (uintptr_t)region->start) {
        sim_advise(finding, "the index is below zero: the first threads have no neighbour on that "
                            "side, and a signed char or an overflow can be negative too");
    } else if (!region->freed) {
        finding->facts = memcpy(ww_new(1, sizeof(struct overrun)),
                                &(struct overrun){region, access->bytes}, sizeof(struct overrun));
        finding->advisor = advise_on_overrun;
    }
}

static void report_inside(const struct sim_region *region, const void *address,
                          const struct sim_access *access)
{
    const struct ww_phrase target = sim_element_name(region, address);
    if (region->freed) {
        struct sim_finding *finding =
            accuse(SIM_OUT_OF_BOUNDS, access, target, " after it was freed");
        sim_note(finding, region->freed_at, "it was freed here");
        sim_advise(finding, "free memory only after the last kernel that uses it");
    } else {
        report_simply(SIM_OUT_OF_BOUNDS, access, target, ", which is __constant__",
                      "kernels only read constants: set them with cudaMemcpyToSymbol");
    }
}

/** The running block's shared variable that is closest to @p address, or null. */
static const struct sim_region *nearest_shared(const void *address, size_t *distance)
{
    const struct sim_region *nearest = NULL;
    *distance = SIZE_MAX;
    for (const struct sim_region *each = sim_current->block->shared; each; each = each->next) {
        const size_t own = sim_distance_from((uintptr_t)each->start, each->bytes, address);
        if (own < *distance)
            nearest = each, *distance = own;
    }
    return nearest;
}

/** The region from which a far access most likely started. */
static const struct sim_region *origin_of(const void *address, const struct sim_access *access,
                                          const struct sim_region *nearest)
{
    if (sim_sites[access->site].region)
        return sim_sites[access->site].region;
    const struct sim_region *wrapped = NULL;
    for (const struct sim_region *region = sim_region_after(NULL); region;
         region = sim_region_after(region->start))
        wrapped = wraps_into(region, address) ? region : wrapped;
    if (wrapped)
        return wrapped;
    const uintptr_t start =
        nearest && nearest->owner ? sim_shared_span.start - (1ULL << 35) : sim_arena_start;
    return (uintptr_t)address - start < sim_arena_bytes + (1ULL << 36) ? nearest : NULL;
}

static void report_far(const void *address, const struct sim_access *access,
                       const struct sim_region *nearest, size_t distance)
{
    const struct sim_region *origin = origin_of(address, access, nearest);
    const struct simcc_parameter *parameter = host_parameter_for(address);
    // Device variables lie among the host's own, so the kernel's parameters must decide.
    const bool is_near = nearest && !nearest->guarded &&
                         distance < (nearest->owner ? NEAR_SHARED_BYTES : NEAR_VARIABLE_BYTES);
    const bool left_shared = origin && origin->owner && sim_sites[access->site].region;
    if (!parameter && (is_near || left_shared))
        report_overrun(is_near ? nearest : origin, address, access);
    else if (nearest && nearest->owner && sim_is_among_shared(address))
        report_overrun(nearest, address, access);
    else if (sim_is_among_shared(address))
        report_simply(SIM_OUT_OF_BOUNDS, access, ww_phrase("another block's shared memory"), "",
                      "each block has its own shared memory: pass data through global memory");
    else if (is_on_a_threads_stack(address))
        report_simply(SIM_OUT_OF_BOUNDS, access, ww_phrase("a local variable"),
                      sim_is_atomic(access->kind) ? "" : " of another thread",
                      "a thread's locals are its own: share data through __shared__ memory");
    else if ((uintptr_t)address < SIM_GUARD_BYTES ||
             (sim_is_mapped(address) && (uintptr_t)address - sim_arena_start >= sim_arena_bytes))
        report_host_pointer(address, access);
    else if (origin)
        report_overrun(origin, address, access);
    else
        report_simply(SIM_OUT_OF_BOUNDS, access, ww_phrase("address %p", address),
                      ", which is in no allocation",
                      "check that the pointer was set by cudaMalloc, and check the index");
}

/** Reports the access, unless it reads the program's constants. Returns only if it does no harm. */
static void check_stray(const void *address, const struct sim_access *access)
{
    if (sim_explain_index(address, access->kind))
        return;
    size_t distance;
    const struct sim_region *nearest = sim_is_among_shared(address)
                                           ? nearest_shared(address, &distance)
                                           : sim_region_near(address, &distance);
    const bool beside = nearest && distance < sim_guard_bytes(nearest);
    // nvcc would have put the constants on the device.
    if (!beside && !sim_writes(access->kind) && sim_is_constant(address))
        return;

    if (nearest && sim_region_holds(nearest, address, access->bytes)) {
        report_inside(nearest, address, access);
    } else if (beside) {
        report_overrun(nearest, address, access);
        if (!nearest->freed && distance + access->bytes <= sim_guard_bytes(nearest))
            return;
    } else {
        report_far(address, access, nearest, distance);
    }
    sim_stop_grid(cudaErrorIllegalAddress);
}

static void explain_misaligned(const struct sim_fault *fault)
{
    if (fault->kind != SIM_MISALIGNED_ACCESS)
        return;
    const void *address = fault->address;
    const size_t alignment = (size_t)fault->amount;
    const struct sim_region *region = sim_region_at(address);
    struct sim_finding *finding = sim_open_finding(SIM_MISALIGNED, SIM_ERROR, fault->call);
    const struct ww_phrase target =
        !region            ? ww_phrase("address %p", address)
        : region->variable ? ww_phrase("byte %td of %s", (const char *)address - region->start,
                                       region->variable->name)
                           : sim_element_name(region, address);
    sim_accuse(finding, "accesses %s as a type that must start at a multiple of %zu bytes",
               target.text, alignment);
    sim_advise(finding,
               "round the offset up to a multiple of %zu bytes before you cast the "
               "pointer, or put the largest type first",
               alignment);
}

const struct sim_listener sim_stray_listener = {.stray_access = check_stray,
                                                .fault = explain_misaligned};
