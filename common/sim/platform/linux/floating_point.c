#include "platform/floating_point.h"
#include <stdint.h>

bool sim_flush_denormals(bool flushes)
{
#if defined(__x86_64__)
    enum { FLUSH = 1 << 15 | 1 << 6 }; // For results, and for operands.
    const uint32_t mode = __builtin_ia32_stmxcsr();
    __builtin_ia32_ldmxcsr(flushes ? mode | FLUSH : mode & ~(uint32_t)FLUSH);
#else
    enum { FLUSH = 1 << 24 };
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    __asm__ volatile("msr fpcr, %0" ::"r"(flushes ? mode | FLUSH : mode & ~(uint64_t)FLUSH));
#endif
    return mode & FLUSH;
}
