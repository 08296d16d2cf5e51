/** @file
 *  From preprocessed CUDA to an object file. As with nvcc, each side is compiled apart:
 *
 *  - the **host** pass has no `__CUDA_ARCH__`, no kernel's body, and the user's `-O`;
 *  - the **checked** pass is device code at -O0, in which every access calls the simulator;
 *  - the **unchecked** pass is the same code at -O2, for the blocks that SIMCC_CHECK leaves out.
 *    If it cannot be built, the checked pass does its work, more slowly.
 *
 *  They run side by side, and object/join.c makes one file of them. */
#pragma once
#include "simcc/base/options.h"

/** Takes the paths of the file as preprocessed for each side, which may be one path. Returns false,
 *  and makes nothing, if it has added to the @p missing names of missing_names.h. */
bool compile_passes(const struct options *options, const char *for_device, const char *for_host,
                    const char *object, struct list *missing);
