// What the programs in this folder share. Each holds several small cases.
//
// `program NAME` runs a case with its bug, and `program NAME fixed` without. The line at fault is
// marked `// NAME: SEVERITY: KIND: TEXT`, where TEXT is how the finding must begin.
#pragma once
#include <cooperative_groups.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

namespace cg = cooperative_groups;

static const unsigned ALL = 0xffffffffU;
static const char *chosen_case;
static bool fixed;

static bool is_case(const char *name)
{
    return strcmp(name, chosen_case) == 0;
}

static int *zeros(size_t count)
{
    int *device;
    cudaMalloc(&device, count * sizeof(int));
    cudaMemset(device, 0, count * sizeof(int));
    return device;
}

/** Launches the kernel of this name, if that case was chosen, on 4096 zeros. */
#define CASE(name, ...)                                                                            \
    if (is_case(#name))                                                                            \
    name<<<__VA_ARGS__>>>(zeros(4096), fixed)

#define HOST_CASE(name)                                                                            \
    if (is_case(#name))                                                                            \
    name()

static void run_chosen_case();

int main(int argc, char **argv)
{
    chosen_case = argv[1];
    fixed = argc > 2;
    run_chosen_case();
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 4;
}
