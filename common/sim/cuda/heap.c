/** @file
 *  `malloc` and `new`. In a kernel they take from the device's heap, whose size is fixed. simcc
 *  sends a .cu file's calls here, and those made by host code are passed on. */
#include "core/memory/regions.h"
#include "core/stopping.h"
#include "core/worker_lock.h"
#include "cuda/calls.h"
#include "report/source.h"

/* With these, an H200's heap fills at about the same point. It keeps a sixteenth for itself. */
enum { ALIGNMENT = 16, HEADER_BYTES = 64, KEPT_PART = 16 };

static struct {
    size_t used;
    const void *user; /**< The body of the last kernel that has used it. */
    bool has_been_full;
} heap;

static size_t taken_by(size_t bytes)
{
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + HEADER_BYTES;
}

/** Thrust's algorithms allocate in a kernel here, where on a GPU the host does that for them. */
static bool is_limited(void)
{
    return heap.user && !sim_is_library_code(heap.user);
}

static bool has_room_for(size_t bytes)
{
    const size_t size = sim_limit(cudaLimitMallocHeapSize);
    if ((bytes < size && heap.used + taken_by(bytes) <= size - size / KEPT_PART) || !is_limited())
        return true;
    if (!heap.has_been_full)
        sim_remark("simcc: as on a GPU, malloc or new gives kernel %s a null pointer: the heap of "
                   "%.6g MiB has no room for %zu more bytes.\n"
                   "simcc: free what is no longer used, or before the first launch call "
                   "cudaDeviceSetLimit(cudaLimitMallocHeapSize, bytes).\n",
                   sim_grid.launch->name, (double)size / (1 << 20), bytes);
    heap.has_been_full = true;
    return false;
}

static void *allocate(size_t bytes)
{
    sim_end_any_rehearsal();
    sim_end_any_trial();
    SIM_ALONE;
    heap.user = sim_grid.launch->body;
    bytes += !bytes;
    struct sim_region *region =
        has_room_for(bytes) ? sim_new_allocation(bytes, SIMCC_GLOBAL) : NULL;
    if (!region)
        return NULL;
    region->origin = SIM_FROM_HEAP;
    heap.used += taken_by(bytes);
    return region->start;
}

static void release(void *pointer)
{
    sim_end_any_rehearsal();
    sim_end_any_trial();
    SIM_ALONE;
    struct sim_region *region = pointer ? sim_allocation_to_free(pointer, SIMCC_GLOBAL) : NULL;
    if (!region)
        return;
    heap.used -= taken_by(region->bytes);
    sim_free(region);
}

bool sim_heap_size_is_fixed(void)
{
    return is_limited();
}

void sim_reset_heap(void)
{
    memset(&heap, 0, sizeof heap);
}

void *simcc_malloc(size_t bytes)
{
    return sim_current ? allocate(bytes) : malloc(bytes);
}

void *simcc_new(size_t bytes)
{
    return sim_current ? allocate(bytes) : sim_cxx_new(bytes);
}

void simcc_libc_free(void *pointer)
{
    (sim_current ? release : free)(pointer);
}

void simcc_delete(void *pointer)
{
    (sim_current ? release : sim_cxx_delete)(pointer);
}
