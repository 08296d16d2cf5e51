#include "core/place.h"
#include "core/grid.h"
#include "core/lookup.h"
#include <string.h>

enum { INNERMOST_KEPT = 8, MOST_FRAMES = 96 };

struct walk {
    struct sim_place place;
    int frames;
};

/** Returns whether to go on to the next frame. */
static bool add(void *data, uintptr_t pc)
{
    struct walk *walk = data;
    uintptr_t *pcs = walk->place.pcs;
    if (walk->frames >= SIM_PLACE_DEPTH)
        memmove(pcs + INNERMOST_KEPT, pcs + INNERMOST_KEPT + 1,
                (SIM_PLACE_DEPTH - INNERMOST_KEPT - 1) * sizeof *pcs);
    pcs[walk->frames < SIM_PLACE_DEPTH ? walk->frames : SIM_PLACE_DEPTH - 1] = pc;
    return ++walk->frames < MOST_FRAMES;
}

/* A return address may already belong to the next line, so places hold the byte before it. */
struct sim_place sim_device_place(const char *stack, struct sim_call call)
{
    struct walk walk = {{{(uintptr_t)call.pc - 1}}, 1};
    const struct sim_frame *frame = call.frame;
    while (frame && sim_is_frame_on(stack, frame) && add(&walk, frame->return_address - 1))
        frame = sim_outer_frame(frame);
    return walk.place;
}

struct sim_issuer sim_issuer;

struct sim_place sim_host_place(void)
{
    if (sim_issuer.place && !sim_current)
        return *sim_issuer.place;
    struct walk walk = {0};
    sim_walk_stack(add, &walk);
    return walk.place;
}

const struct sim_place *sim_kept_place(struct sim_place place)
{
    static struct sim_lookup places;
    uint64_t key = 0;
    for (int depth = 0; depth < SIM_PLACE_DEPTH && place.pcs[depth]; depth++)
        key = sim_mix(key, place.pcs[depth]);
    return memcpy(sim_lookup_item(&places, key, sizeof place), &place, sizeof place);
}
