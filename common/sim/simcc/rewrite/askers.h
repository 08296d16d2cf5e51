/** @file
 *  Which device code may ask which lanes of its warp are with it: through `__activemask`,
 *  `coalesced_threads` or `printf`, at any depth of calls. A doubt counts as a yes. */
#pragma once
#include "simcc/tokens/outline.h"

struct askers {
    struct outline outline;
    bool *by_name; /**< For the first entity of each name. */
    /** One is a lambda, an operator, a constructor or behind a pointer, so any code may call it. */
    bool has_unnamed;
};

/** With @p relocatable, a function that another file defines may ask too. */
struct askers find_askers(struct source *source, bool relocatable);
/** Whether this is a function of the user's, with a body that can run on the device. */
bool is_users_device_function(const struct entity *entity);
/** Whether this token names something that asks. */
bool names_asker(const struct askers *askers, int index);
bool may_ask(const struct askers *askers, int from, int to);
