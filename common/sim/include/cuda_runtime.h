/** @file
 *  The simulator's stand-in for CUDA's main header. simcc includes it in every .cu file. */
#pragma once
#include "cuda_runtime_api.h"
#include "simcc/launch_config.h"
#include "simcc/libraries.h"
#include "texture_types.h"

#define __CUDA_RUNTIME_H__

#ifdef __cplusplus
#include "simcc/overloads.h"
#endif

#ifdef __CUDACC__
// nvcc makes these visible unasked, and programs rely on that.
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef __clang__
// gcc writes these out in line, where the checks cannot see them.
#define __builtin_memcpy(...) ::memcpy(__VA_ARGS__)
#define __builtin_memmove(...) ::memmove(__VA_ARGS__)
#define __builtin_memset(...) ::memset(__VA_ARGS__)
#endif

#include "simcc/atomics.h"
#include "simcc/integers.h"
#include "simcc/launch.h"
#include "simcc/math.h"
#include "simcc/printf.h"
#include "simcc/ptx.h"
#include "simcc/rare.h"
#include "simcc/simd.h"
#include "simcc/threads.h"
#include "simcc/variables.h"
#include "simcc/warp.h"
#endif

/* simcc declares here what a file uses and the simulator lacks. */
#ifdef SIMCC_REST_OF_RUNTIME
SIMCC_REST_OF_RUNTIME
#endif
