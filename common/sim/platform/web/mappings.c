/** @file
 *  WebAssembly's memory only grows. Pages that are unmapped lie idle for as long as can be
 * afforded, so that a stale pointer seldom meets another mapping, and are then used again. */
#include "platform/mappings.h"

#include "base/memory.h"
#include "platform/processes.h"
#include "platform/web/host.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

/** Memory grows by 16 pages at a time, up to 2 GiB. */
enum { PAGES_PER_STEP = 16, MOST_PAGES = 1 << 19, MOST_IDLE_PAGES = 1 << 14 };

unsigned char sim_page_states[MOST_PAGES];
static size_t idle_count, mapped_count;
static size_t next_to_try; /* The search goes round, and so finds the oldest first. */

static size_t page_count(void)
{
    return __builtin_wasm_memory_size(0) * PAGES_PER_STEP;
}

static size_t pages_for(size_t bytes)
{
    return bytes / SIM_PAGE_BYTES + (bytes % SIM_PAGE_BYTES != 0);
}

static bool is_idle(size_t page)
{
    return page < page_count() && sim_page_states[page] == SIM_PAGE_IDLE;
}

static void set_state(const void *start, size_t count, enum sim_page_state state)
{
    memset(&sim_page_states[(uintptr_t)start / SIM_PAGE_BYTES], state, count);
}

/** Much of it was never touched, and writing to that would make the browser find memory for it. */
static void clear(uint64_t *page)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < SIM_PAGE_BYTES / sizeof *page; i++)
        bits |= page[i];
    if (bits)
        memset(page, 0, SIM_PAGE_BYTES);
}

static void *revive(size_t first, size_t count)
{
    for (size_t page = first; page < first + count; page++)
        if (!is_idle(page))
            return NULL;
    for (size_t page = first; page < first + count; page++)
        clear((uint64_t *)(page * SIM_PAGE_BYTES));
    void *start = (void *)(first * SIM_PAGE_BYTES);
    set_state(start, count, SIM_PAGE_USED);
    idle_count -= count;
    return start;
}

static void *revive_any(size_t count)
{
    for (size_t tried = 0, run = 0; tried < page_count() + count; tried++) {
        next_to_try = (next_to_try + 1) % page_count();
        run = is_idle(next_to_try) ? run + 1 : 0;
        if (run == count)
            return revive(next_to_try + 1 - count, count);
    }
    return NULL;
}

static void *grow(size_t count)
{
    const size_t steps = (count + PAGES_PER_STEP - 1) / PAGES_PER_STEP;
    const size_t before = count < MOST_PAGES ? __builtin_wasm_memory_grow(0, steps) : SIZE_MAX;
    if (before == SIZE_MAX)
        return NULL;
    mapped_count += steps * PAGES_PER_STEP;
    char *start = (char *)(before * PAGES_PER_STEP * SIM_PAGE_BYTES);
    sim_unmap_pages(start + count * SIM_PAGE_BYTES,
                    (steps * PAGES_PER_STEP - count) * SIM_PAGE_BYTES);
    return start;
}

size_t sim_page_bytes(void)
{
    return SIM_PAGE_BYTES;
}

void *sim_map_pages(void *place, size_t bytes)
{
    const size_t count = pages_for(bytes);
    void *start = place ? revive((uintptr_t)place / SIM_PAGE_BYTES, count) : NULL;
    if (!start && idle_count > MOST_IDLE_PAGES)
        start = revive_any(count);
    start = start ? start : grow(count);
    start = start ? start : revive_any(count);
    if (!start)
        errno = ENOMEM;
    return start;
}

void *sim_map_sparse_pages(size_t bytes)
{
    return sim_map_pages(NULL, bytes);
}

void *sim_share_with_copies(size_t bytes)
{
    void *start = ww_needed(sim_map_pages(NULL, bytes));
    set_state(start, pages_for(bytes), SIM_PAGE_SHARED);
    return start;
}

void sim_use_pages(void *start, size_t bytes, enum sim_page_use use)
{
    (void)start, (void)bytes, (void)use;
}

void sim_unmap_pages(void *start, size_t bytes)
{
    set_state(start, pages_for(bytes), SIM_PAGE_IDLE);
    idle_count += pages_for(bytes);
}

bool sim_has_page(const void *address)
{
    const size_t page = (uintptr_t)address / SIM_PAGE_BYTES;
    return page >= PAGES_PER_STEP && page < page_count() && !is_idle(page);
}

size_t sim_host_memory_bytes(void)
{
    return (size_t)MOST_PAGES / 2 * SIM_PAGE_BYTES;
}

size_t sim_heap_bytes(void)
{
    return (page_count() - mapped_count) * SIM_PAGE_BYTES;
}
