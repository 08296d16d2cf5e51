/** @file
 *  The driver API, of which the simulator has only types. Most programs that include this need
 *  only cuda_runtime.h. */
#pragma once
#include "cuda_runtime.h"

#include <stdint.h>

#define CUDA_VERSION CUDART_VERSION

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef unsigned long long CUdeviceptr;
typedef struct __attribute__((aligned(64))) CUtensorMap_st {
    cuuint64_t opaque[16];
} CUtensorMap;

/* simcc declares here what a file uses and the simulator lacks. */
#ifdef SIMCC_REST_OF_DRIVER
SIMCC_REST_OF_DRIVER
#endif
