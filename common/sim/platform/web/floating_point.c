#include "platform/floating_point.h"

#include "base/fatal.h"

bool sim_flush_denormals(bool flushes)
{
    if (flushes)
        ww_fatal_now("simcc", WW_CANNOT_RUN,
                     "a browser cannot flush denormals to zero, as -ftz and --use_fast_math ask");
    return false;
}
