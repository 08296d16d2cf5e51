/** @file
 *  On each platform, all of a waiting fiber lies on its stack, from its context up. */
#include "platform/fibers.h"

#include "base/memory.h"

#include <string.h>

void *sim_copy_fiber(const void *context, const char *top)
{
    const size_t bytes = (size_t)(top - (const char *)context);
    return memcpy(ww_resize(NULL, bytes, 1), context, bytes);
}

void sim_rewind_fiber(void *context, const char *top, const void *copy)
{
    memcpy(context, copy, (size_t)(top - (char *)context));
}
