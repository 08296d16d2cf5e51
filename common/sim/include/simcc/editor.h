/** @file
 *  Lets clangd read CUDA with no toolkit. `.clangd` puts this before each file, and no build uses
 * it.
 *
 *  The simulator's headers do not say which side a function is for. So those that kernels use are
 * all read here, with each of their functions marked as being for both. */
#pragma once

#define __CUDACC__
#define __SIMCC__
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define SIMCC_ARCHITECTURE 900
#define SIMCC_ARITHMETIC_OPTIONS 0

#include "qualifiers.h"

#pragma clang force_cuda_host_device begin
#define _GLIBCXX_BITS_SPECFUN_H // It would bring in half of <algorithm>.
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#pragma clang force_cuda_host_device end

/* The C++ library stays the host's, so its headers must not be read first by ours. */
#include <algorithm>
#include <iterator>
#include <new>
#include <tuple>
#include <type_traits>
#include <utility>

/* clang has one of its own, beside which there is no room for ours. */
#define __syncthreads simcc_syncthreads

#pragma clang force_cuda_host_device begin
#include <cuda_runtime.h>

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuComplex.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda_pipeline.h>
#include <curand_kernel.h>
#include <mma.h>
#pragma clang force_cuda_host_device end

/* What clang calls for `<<<...>>>`. Its version decides which. */
extern "C" int cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, void *stream = nullptr);
extern "C" int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                           void *stream = nullptr);
