#include "core/arithmetic.h"
#include "core/events.h"
#include "core/memory/shared.h"

#include <float.h>

union number {
    uint64_t bits;
    float single;
    double twice;
};

double sim_gpu_nan(size_t bytes)
{
    return (union number){bytes == sizeof(double) ? 0xfff8000000000000 : 0x7fffffffe0000000}.twice;
}

double sim_finish_computation(struct sim_computation *operation)
{
    if (!sim_current || isfinite(operation->result))
        return operation->result;
    bool hands_on = false; // Only arithmetic on doubles keeps an operand's NaN.
    for (unsigned i = 0; i < operation->operand_count; i++)
        hands_on |= operation->bytes == sizeof(double) && isnan(operation->operands[i]);
    if (isnan(operation->result) && !hands_on)
        operation->result = sim_gpu_nan(operation->bytes);
    SIM_ANNOUNCE(not_finite, (operation));
    return operation->result;
}

static float flushed(float value)
{
    return fabsf(value) < FLT_MIN ? copysignf(0, value) : value;
}

uint64_t sim_atomic_sum(uint64_t old, uint64_t value, unsigned bytes, const void *address)
{
    const union number a = {old}, b = {value};
    union number sum = {0};
    if (bytes == sizeof(double)) {
        sum.twice = a.twice + b.twice;
        sum.twice = SIM_RESULT(double, sum.twice, "+", a.twice, b.twice);
        return sum.bits;
    }
    // In global memory, a GPU adds floats as if there were no denormal ones.
    sum.single = sim_is_among_shared(address) ? a.single + b.single
                                              : flushed(flushed(a.single) + flushed(b.single));
    sum.single = SIM_RESULT(float, sum.single, "+", a.single, b.single);
    return sum.bits;
}
