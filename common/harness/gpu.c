/** @file
 *  Looks for a GPU. This is the only part of the harness that calls the real CUDA runtime. */
#include "internal.h"

#include <cuda_runtime_api.h>

/** The Makefile gives this name to the `main` of nvcc's build of the driver. */
int gpu_main(int argc, char **argv);

struct gpu gpu_find(void)
{
    int driver_version = 0;
    int count = 0;
    cudaError_t error = cudaGetDeviceCount(&count);
    // No driver and too old a driver give the same error. Only the first means there is no GPU.
    if (error == cudaErrorStubLibrary ||
        (cudaDriverGetVersion(&driver_version) == cudaSuccess && driver_version == 0))
        return (struct gpu){.why_absent = "no CUDA driver found"};
    if (error == cudaErrorNoDevice)
        return (struct gpu){.why_absent = "the CUDA driver sees no GPU"};

    struct cudaDeviceProp properties;
    if (error == cudaSuccess)
        error = cudaGetDeviceProperties(&properties, 0);
    if (error != cudaSuccess)
        cannot_run("the GPU does not work: %s (%s); --sim runs without it",
                   cudaGetErrorString(error), cudaGetErrorName(error));
    return (struct gpu){.name = phrase_of("%s", properties.name), .main = gpu_main};
}
