/** @file
 *  Stands for the header of each library that the simulator lacks. It has the structs that programs
 *  fill in. simcc declares any other name that a file uses, as simcc/driver/missing_names.c says.
 */
#pragma once
#include "cuComplex.h"
#include "cuda_runtime.h"
#include "simcc/unavailable.h"

#define CUDNN_MAJOR 9
#define CUDNN_MINOR 0
#define CUDNN_PATCHLEVEL 0
#define CUDNN_VERSION 90000
typedef struct {
    int algo, status;
    float time;
    size_t memory;
    int determinism, mathType;
} cudnnConvolutionFwdAlgoPerf_t, cudnnConvolutionBwdDataAlgoPerf_t,
    cudnnConvolutionBwdFilterAlgoPerf_t;

typedef int cufftHandle, cufftResult, cufftType;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

typedef struct {
    char internal[128];
} ncclUniqueId;
enum { ncclSuccess };
enum { ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg };
enum {
    ncclInt8,
    ncclUint8,
    ncclInt32,
    ncclUint32,
    ncclInt64,
    ncclUint64,
    ncclFloat16,
    ncclFloat32,
    ncclFloat64,
    ncclBfloat16,
    ncclChar = 0,
    ncclInt = 2,
    ncclHalf = 6,
    ncclFloat,
    ncclDouble
};

typedef unsigned char Npp8u;
typedef unsigned short Npp16u;
typedef short Npp16s;
typedef unsigned Npp32u;
typedef int Npp32s, NppStatus, nvrtcResult;
typedef float Npp32f;
typedef double Npp64f;
typedef struct {
    int width, height;
} NppiSize;
typedef struct {
    int x, y;
} NppiPoint;
typedef struct {
    int x, y, width, height;
} NppiRect;
typedef struct simcc_program *nvrtcProgram;

#ifdef SIMCC_REST_OF_OTHERS
SIMCC_REST_OF_OTHERS
#endif
