/** @file
 *  What compiled code calls at every access, function and basic block. The names are the
 *  compilers' own, from their ThreadSanitizer and coverage instrumentation, whose runtimes are not
 *  linked. */
#include "checks/memory/effects.h"
#include "checks/memory/locals.h"
#include "checks/memory/unwritten.h"
#include "checks/race/shortcut.h"
#include "core/faults.h"
#include "core/memory/shared.h"
#include "core/memory/sites.h"
#include "core/threads/memory_operations.h"
#include "core/threads/stacks.h"
#include "core/threads/taking_turns.h"
#include "cuda/calls.h"
#include "cuda/host_accesses.h"
#include "tools/compiler/recipes.h"
#include "tools/cost/cost.h"

/** clang instruments the reads of threadIdx and its kin. */
static inline bool is_an_index(const void *address)
{
    const struct simcc_dim *const indices[] = {&threadIdx, &blockIdx, &blockDim, &gridDim};
    for (size_t i = 0; i < sizeof indices / sizeof(void *); i++)
        if ((uintptr_t)address - (uintptr_t)indices[i] < sizeof(struct simcc_dim))
            return true;
    return address == &simcc_constructed;
}

/** checks/memory/foreign.c must hear of a pointer into shared memory that global memory holds. */
SIM_SHORTCUT bool reads_shared_pointer(const void *address, size_t bytes, enum sim_access_kind kind)
{
    return kind == SIM_READ && sim_may_hold_pointer(bytes) &&
           sim_is_among_shared(*(const void *const *)address);
}

static inline void check_host_quickly(const void *address, size_t bytes, enum sim_access_kind kind)
{
    if (sim_may_be_in_a_region(address))
        sim_follow_host_access(address, bytes, kind);
}

__attribute__((noinline)) static void announce(const void *address, size_t bytes, size_t alignment,
                                               enum sim_access_kind kind, const void *pc,
                                               const void *frame)
{
    if (!is_an_index(address))
        sim_load_or_store(address, alignment,
                          (struct sim_access){.bytes = bytes, .kind = kind, .call = {pc, frame}});
}

/** Does all that announcing would for a plain access with nothing special about it, or changes
 *  nothing and returns false. @p region is the one that @p site touched last. */
SIM_SHORTCUT bool take_shortcut(struct sim_region *region, size_t offset, size_t bytes,
                                enum sim_access_kind kind, unsigned site, bool shared)
{
    const struct sim_thread *self = sim_current;
    struct sim_shadow *shadow = sim_shadow_of(region);
    const unsigned shift = (unsigned)__builtin_ctzll(bytes);
    if (!shadow || (shared && region->owner != self->block))
        return false;
    if (kind == SIM_READ) {
        if (!sim_all_written(region, offset, bytes))
            return false;
        if (!shared || !sim_is_quiet(shadow, self->block))
            return sim_read_plainly(shadow, offset, shift, site, self, shared);
        return sim_record_in_window(sim_open_quiet_window(region, site), offset, shift, kind, self);
    }
    // __constant__ memory never has a plane of writes, so it goes the long way too.
    if (!sim_write_plainly(shadow, offset, shift, site, self, shared))
        return false;
    sim_mark_all_written(region, offset, bytes);
    sim_latest_store = region->start + offset;
    sim_core.changes++;
    return true;
}

/** Returns the region if the shortcut was taken. The launch must have just these @p detours. */
SIM_SHORTCUT struct sim_region *try_shortcut(const void *address, size_t bytes,
                                             enum sim_access_kind kind, const void *pc,
                                             unsigned detours)
{
    const unsigned site = sim_site_index[sim_home_slot(pc)];
    struct sim_region *region = sim_sites[site].region;
    if (!sim_is_plain(kind) || sim_sites[site].pc != pc || !region || sim_grid.detours != detours)
        return NULL;
    const size_t offset = (uintptr_t)address - (uintptr_t)region->start;
    if ((((uintptr_t)address | offset) & (bytes - 1)) || (offset | (bytes - 1)) >= region->bytes ||
        !(region->owner ? take_shortcut(region, offset, bytes, kind, site, true)
                        : !reads_shared_pointer(address, bytes, kind) &&
                              take_shortcut(region, offset, bytes, kind, site, false)))
        return NULL;
    sim_charge(SIM_ACCESS_STEPS);
    return region;
}

/** The shortest way of all: see windows.h. */
SIM_SHORTCUT bool pass_through_window(const void *address, size_t bytes, enum sim_access_kind kind,
                                      const void *pc, unsigned detours)
{
    const struct sim_window *window = sim_window_for(pc);
    const size_t offset = (uintptr_t)address - (uintptr_t)window->start;
    if (!sim_is_plain(kind) || window->pc != pc || (offset | (bytes - 1)) >= window->bytes ||
        (offset & (bytes - 1)) || sim_grid.detours != detours ||
        (window->cells && reads_shared_pointer(address, bytes, kind)))
        return false;
    const size_t in_region = (uintptr_t)address - (uintptr_t)window->region->start;
    if ((kind == SIM_READ && !sim_all_written(window->region, in_region, bytes)) ||
        !sim_record_in_window(window, offset, (unsigned)__builtin_ctzll(bytes), kind, sim_current))
        return false;
    if (kind == SIM_WRITE) {
        sim_mark_all_written(window->region, in_region, bytes);
        sim_latest_store = (void *)address;
        sim_core.changes++;
    }
    sim_charge(SIM_ACCESS_STEPS);
    return true;
}

/** An access of a block that is being counted takes the same short ways, and is then logged. */
SIM_SHORTCUT void check_followed(const void *address, size_t bytes, size_t alignment,
                                 enum sim_access_kind kind, struct sim_call call)
{
    const struct sim_region *region =
        pass_through_window(address, bytes, kind, call.pc, SIM_FOLLOWED)
            ? sim_window_for(call.pc)->region
            : try_shortcut(address, bytes, kind, call.pc, SIM_FOLLOWED);
    if (!region) {
        announce(address, bytes, alignment, kind, call.pc, call.frame);
        return;
    }
    const struct sim_access access = {(struct sim_region *)region,
                                      (uintptr_t)address - (uintptr_t)region->start, bytes, kind,
                                      .call = call};
    if (!sim_log_known_access(&access))
        sim_count_access(
            &(struct sim_access){access.region, access.offset, bytes, kind, .call = call});
}

/* These are macros because SIM_CALLER() must be written in the hook itself. Most calls come from
 * host code or are for a thread's own locals, so those leave early. */
#define CHECK(address, bytes, alignment, kind)                                                     \
    do {                                                                                           \
        if (!sim_current)                                                                          \
            check_host_quickly(address, bytes, kind);                                              \
        else if (!sim_is_on_stack(sim_current->stack, address))                                    \
            announce(address, bytes, alignment, kind, SIM_CALLER().pc, SIM_CALLER().frame);        \
        else if (sim_is_suspect_local(address, bytes))                                             \
            sim_check_local(address, bytes, kind, SIM_CALLER());                                   \
    } while (0)

/* Each part is a function of its own so that the ones before it need to save no registers. */
#define HOOK(name, bytes, alignment, kind)                                                         \
    __attribute__((noinline)) static void followed_##name##bytes(                                  \
        const void *address, const void *pc, const void *frame)                                    \
    {                                                                                              \
        check_followed(address, bytes, alignment, kind, (struct sim_call){pc, frame});             \
    }                                                                                              \
    __attribute__((noinline)) static void name##bytes(const void *address, const void *pc,         \
                                                      const void *frame)                           \
    {                                                                                              \
        if (sim_grid.detours == SIM_FOLLOWED)                                                      \
            followed_##name##bytes(address, pc, frame);                                            \
        else if (!try_shortcut(address, bytes, kind, pc, 0))                                       \
            announce(address, bytes, alignment, kind, pc, frame);                                  \
    }                                                                                              \
    void __tsan_##name##bytes(void *address)                                                       \
    {                                                                                              \
        const void *pc = SIM_CALLER().pc;                                                          \
        if (!sim_current)                                                                          \
            check_host_quickly(address, bytes, kind);                                              \
        else if (pass_through_window(address, bytes, kind, pc, 0))                                 \
            return;                                                                                \
        else if (!sim_is_on_stack(sim_current->stack, address))                                    \
            name##bytes(address, pc, SIM_CALLER().frame);                                          \
        else if (sim_is_suspect_local(address, bytes))                                             \
            sim_check_local(address, bytes, kind, SIM_CALLER());                                   \
    }

#define HOOKS(prefix, bytes, alignment)                                                            \
    HOOK(prefix##read, bytes, alignment, SIM_READ)                                                 \
    HOOK(prefix##write, bytes, alignment, SIM_WRITE)                                               \
    HOOK(prefix##volatile_read, bytes, alignment, SIM_VOLATILE_READ)                               \
    HOOK(prefix##volatile_write, bytes, alignment, SIM_VOLATILE_WRITE)

HOOKS(, 1, 1)
HOOKS(, 2, 2)
HOOKS(, 4, 4)
HOOKS(, 8, 8)
HOOKS(, 16, 8) // gcc also uses this hook for a struct of two doubles, which needs only 8.
HOOKS(unaligned_, 2, 1)
HOOKS(unaligned_, 4, 1)
HOOKS(unaligned_, 8, 1)
HOOKS(unaligned_, 16, 1)

void __tsan_read_range(void *address, size_t bytes)
{
    CHECK(address, bytes, 1, SIM_READ);
}

void __tsan_write_range(void *address, size_t bytes)
{
    CHECK(address, bytes, 1, SIM_WRITE);
}

void *__tsan_memmove(void *to, const void *from, size_t bytes)
{
    if (bytes) {
        CHECK(from, bytes, 1, SIM_READ);
        CHECK(to, bytes, 1, SIM_WRITE);
    }
    return memmove(to, from, bytes);
}

void *__tsan_memcpy(void *to, const void *from, size_t bytes)
    __attribute__((alias("__tsan_memmove")));

void *__tsan_memset(void *to, int byte, size_t bytes)
{
    if (bytes)
        CHECK(to, bytes, 1, SIM_WRITE);
    return memset(to, byte, bytes);
}

void __tsan_vptr_read(void *address)
{
    CHECK(address, sizeof address, sizeof address, SIM_READ);
}

void __tsan_vptr_update(void *address, void *table)
{
    CHECK(address, sizeof table, sizeof table, SIM_WRITE);
}

void __tsan_func_entry(void *caller)
{
    const struct sim_thread *self = sim_current;
    if (!self)
        return;
    if (!sim_grid.kernel_return && !sim_is_unchecked())
        sim_grid.kernel_return = (uintptr_t)caller;
    if ((uintptr_t)__builtin_frame_address(0) < (uintptr_t)self->stack + SIM_STACK_RESERVE) {
        sim_stop_at_fault(cudaErrorIllegalAddress,
                          (struct sim_fault){SIM_STACK_OVERFLOW, self, .call = SIM_CALLER()});
    }
}

void __tsan_func_exit(void) {}

/** While a block is followed the alarm rings at every step, and mostly for the follower alone. */
__attribute__((noinline)) static void hear_alarm(const void *pc, const void *frame)
{
    const struct sim_call call = {pc, frame};
    if (sim_grid.detours != SIM_FOLLOWED || sim_grid.watches_steps || !sim_current ||
        sim_steps() > sim_core.turn_end || !sim_log_known_step(call))
        sim_alarm_rang(call);
}

void __sanitizer_cov_trace_pc(void)
{
    if (__builtin_expect(--sim_core.budget < 0, 0))
        hear_alarm(SIM_CALLER().pc, SIM_CALLER().frame);
}

void __tsan_init(void)
{
    sim_connect_listeners();
    sim_name_hooks(__sanitizer_cov_trace_pc, __tsan_memmove, __tsan_memset);
}
