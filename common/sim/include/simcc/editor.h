/** @file
 *  Lets clangd read CUDA with no toolkit. `.clangd` puts this before each file, and no build uses
 * it.
 *
 *  The simulator's headers do not say which side a function is for, so here every function is for
 *  both. A call from the wrong side is therefore left for simcc to find. */
#pragma once

#define __CUDACC__
#define __SIMCC__
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define SIMCC_ARCHITECTURE 900
#define SIMCC_ARITHMETIC_OPTIONS 0

/* clang has device versions of its own of these, beside which there is no room for ours. */
#include <new>
#define __syncthreads simcc_syncthreads

#pragma clang force_cuda_host_device begin

#include "../cuda_runtime.h"

/* What clang calls for `<<<...>>>`. Its version decides which. */
extern "C" int cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, void *stream = nullptr);
extern "C" int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                           void *stream = nullptr);
