/** @file
 *  Copies from global to shared memory that go on while the thread computes. */
#pragma once
#include "words.cuh"

#include <cuda_pipeline.h>

/** Starts to copy Bytes bytes, 4 or 16, or to store zeros unless @p is_inside. Both addresses are
 *  multiples of Bytes.
 *
 *  `__pipeline_commit()` closes a group of such copies, and `__pipeline_wait_prior(n)` waits for
 * all of the thread's groups but the latest n. Other threads may read the bytes after a barrier. */
//! [copy]
template <int Bytes>
__device__ void copy_async(void *to, const void *from, bool is_inside)
{
#if __CUDA_ARCH__ >= 800
    // The last operand says how many of the bytes are read. The rest become zeros.
    const unsigned address = __cvta_generic_to_shared(to);
    const int read = is_inside ? Bytes : 0;
    if constexpr (Bytes == 16) // Only a whole chunk may pass by the L1 cache.
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(address), "l"(from),
                     "r"(read));
    else
        asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;" ::"r"(address), "l"(from),
                     "r"(read));
#else // An older GPU copies through a register, and waits.
    using Word = WordOfSize<Bytes>;
    *static_cast<Word *>(to) = is_inside ? *static_cast<const Word *>(from) : Word{};
#endif
}
//! [copy]
