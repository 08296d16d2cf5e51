#include "cuda/handles.h"
#include "checks/calls/misuse.h"

/* Neither a small integer nor an address is likely to be taken for a handle. */
enum { LAST_CONSTANT = 2, FIRST_HANDLE = 0x1001, GRAVES = 256 };

static uintptr_t next_handle = FIRST_HANDLE;

/** The handles that were destroyed last, to explain a later use. */
static struct grave {
    uintptr_t first, end;
    struct sim_place place;
} graves[GRAVES];
static size_t grave_count;

static void bury(uintptr_t first, uintptr_t end)
{
    graves[grave_count++ % GRAVES] = (struct grave){first, end, sim_host_place()};
}

static const struct sim_place *destroyed_at(uintptr_t handle)
{
    for (size_t i = grave_count > GRAVES ? grave_count - GRAVES : 0; i < grave_count; i++)
        if (handle >= graves[i % GRAVES].first && handle < graves[i % GRAVES].end)
            return &graves[i % GRAVES].place;
    return NULL;
}

void *sim_new_handle(struct sim_handles *handles, void *object)
{
    sim_lookup_put(&handles->live, next_handle, object);
    return (void *)next_handle++;
}

void *sim_object_of(const struct sim_handles *handles, const void *handle)
{
    void *object = sim_lookup_get(&handles->live, (uintptr_t)handle);
    if (!object && (uintptr_t)handle > LAST_CONSTANT)
        sim_report_dead_handle(handles->noun, destroyed_at((uintptr_t)handle));
    return object;
}

bool sim_destroy_handle(struct sim_handles *handles, const void *handle)
{
    if (!sim_object_of(handles, handle))
        return false;
    handles->release(sim_lookup_remove(&handles->live, (uintptr_t)handle));
    bury((uintptr_t)handle, (uintptr_t)handle + 1);
    return true;
}

void sim_destroy_handles(struct sim_handles *handles)
{
    sim_lookup_clear(&handles->live, handles->release);
    bury(FIRST_HANDLE, next_handle);
}
