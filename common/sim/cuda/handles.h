/** @file
 *  The handles of streams and events. Each is a number that is never used again, so that one which
 *  was destroyed, or never created, can be reported. */
#pragma once
#include "core/lookup.h"
#include <stdbool.h>

/** All handles of one kind. */
struct sim_handles {
    const char *noun; /**< Such as "a stream". */
    void (*release)(void *object);
    struct sim_lookup live;
};

void *sim_new_handle(struct sim_handles *handles, void *object);
/** The handle's object, or null. Unless it is one of CUDA's constants, that is also reported. */
void *sim_object_of(const struct sim_handles *handles, const void *handle);
/** Returns whether it was live. */
bool sim_destroy_handle(struct sim_handles *handles, const void *handle);
void sim_destroy_handles(struct sim_handles *handles);
