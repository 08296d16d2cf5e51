/** @file
 *  WebAssembly's memory only grows. Pages that are unmapped lie idle for as long as can be afforded,
 *  so that a stale pointer seldom meets another mapping, and are then used again. */
#include "platform/mappings.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

enum { PAGE_BYTES = 1 << 16, MOST_PAGES = 1 << 15, MOST_IDLE_PAGES = 2048 };

static bool is_idle[MOST_PAGES];
static size_t idle_count;
static size_t next_to_try; /* The search goes round, and so finds the oldest first. */

static size_t page_count(void)
{
    return __builtin_wasm_memory_size(0);
}

static size_t pages_for(size_t bytes)
{
    return bytes / PAGE_BYTES + (bytes % PAGE_BYTES != 0);
}

/** Much of it was never touched, and writing to that would make the browser find memory for it. */
static void clear(char *start, size_t bytes)
{
    static const char zeros[4096];
    for (char *piece = start; piece < start + bytes; piece += sizeof zeros)
        if (memcmp(piece, zeros, sizeof zeros) != 0)
            memset(piece, 0, sizeof zeros);
}

static void *revive(size_t first, size_t count)
{
    for (size_t page = first; page < first + count; page++)
        if (page >= page_count() || !is_idle[page])
            return NULL;
    memset(&is_idle[first], false, count);
    idle_count -= count;
    clear((char *)(first * PAGE_BYTES), count * PAGE_BYTES);
    return (void *)(first * PAGE_BYTES);
}

static void *revive_any(size_t count)
{
    for (size_t tried = 0, run = 0; tried < page_count() + count; tried++) {
        next_to_try = (next_to_try + 1) % page_count();
        run = is_idle[next_to_try] ? run + 1 : 0;
        if (run == count)
            return revive(next_to_try + 1 - count, count);
    }
    return NULL;
}

static void *grow(size_t count)
{
    const size_t first = count < MOST_PAGES ? __builtin_wasm_memory_grow(0, count) : SIZE_MAX;
    return first == SIZE_MAX ? NULL : (void *)(first * PAGE_BYTES);
}

size_t sim_page_bytes(void)
{
    return PAGE_BYTES;
}

void *sim_map_pages(void *place, size_t bytes)
{
    const size_t count = pages_for(bytes);
    void *start = place ? revive((uintptr_t)place / PAGE_BYTES, count) : NULL;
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

void sim_use_pages(void *start, size_t bytes, enum sim_page_use use)
{
    (void)start, (void)bytes, (void)use;
}

void sim_unmap_pages(void *start, size_t bytes)
{
    memset(&is_idle[(uintptr_t)start / PAGE_BYTES], true, pages_for(bytes));
    idle_count += pages_for(bytes);
}

bool sim_has_page(const void *address)
{
    const size_t page = (uintptr_t)address / PAGE_BYTES;
    return page > 0 && page < page_count() && !is_idle[page];
}

size_t sim_host_memory_bytes(void)
{
    return (size_t)MOST_PAGES / 2 * PAGE_BYTES;
}
