/** @file
 *  Programs include this name from CUDA's toolkit. All that the simulator offers of it is in
 *  cuda_runtime.h. */
#pragma once
#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
