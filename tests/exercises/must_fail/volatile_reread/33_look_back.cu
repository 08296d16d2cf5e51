// Volatile, read three times: state and sum can come from different writes.
#include <cuda/atomic>
enum State { EMPTY, PARTIAL, COMPLETE };
__device__ unsigned long long status_of(State state, unsigned sum)
{
    return (unsigned long long)state << 32 | sum;
}
__device__ State state_in(unsigned long long status)
{
    return (State)(status >> 32);
}
__device__ unsigned sum_in(unsigned long long status)
{
    return (unsigned)status;
}
__device__ unsigned look_back(unsigned long long *status, int tile, unsigned sum)
{
    atomicExch(&status[tile], status_of(PARTIAL, sum));
    unsigned before = 0;
    for (int t = tile - 1; t >= 0; --t) {
        volatile unsigned long long *s = status;
        while (state_in(s[t]) == EMPTY) {
        }
        before += sum_in(s[t]);
        if (state_in(s[t]) == COMPLETE)
            break;
    }
    atomicExch(&status[tile], status_of(COMPLETE, before + sum));
    return before;
}
