/** @file
 *  The types of textures and surfaces. The simulator cannot run their functions. */
#pragma once
#include "driver_types.h"
#include "simcc/unavailable.h"

typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;
typedef struct cudaMipmappedArray *cudaMipmappedArray_t;

enum {
    cudaArrayDefault,
    cudaArrayLayered,
    cudaArraySurfaceLoadStore,
    cudaArrayCubemap = 4,
    cudaArrayTextureGather = 8
};
enum cudaChannelFormatKind {
    cudaChannelFormatKindSigned,
    cudaChannelFormatKindUnsigned,
    cudaChannelFormatKindFloat,
    cudaChannelFormatKindNone
};
enum cudaResourceType {
    cudaResourceTypeArray,
    cudaResourceTypeMipmappedArray,
    cudaResourceTypeLinear,
    cudaResourceTypePitch2D
};
enum cudaTextureAddressMode {
    cudaAddressModeWrap,
    cudaAddressModeClamp,
    cudaAddressModeMirror,
    cudaAddressModeBorder
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

struct cudaChannelFormatDesc {
    int x, y, z, w;
    enum cudaChannelFormatKind f;
};
struct cudaResourceDesc {
    enum cudaResourceType resType;
    union {
        struct {
            cudaArray_t array;
            cudaMipmappedArray_t mipmap;
        } array, mipmap;
        struct {
            void *devPtr;
            struct cudaChannelFormatDesc desc;
            size_t sizeInBytes, width, height, pitchInBytes;
        } linear, pitch2D;
    } res;
};
struct cudaTextureDesc {
    enum cudaTextureAddressMode addressMode[3];
    enum cudaTextureFilterMode filterMode;
    enum cudaTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned maxAnisotropy;
    enum cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};

/* CUB's headers name these. simcc declares the other functions if a file uses them. */
#ifdef __cplusplus
#define SIMCC_OF_TEXTURES(Result, name)                                                            \
    SIMCC_UNAVAILABLE(Result, name, #name ", a function of textures and surfaces")
SIMCC_OF_TEXTURES(cudaError_t, cudaCreateTextureObject)
SIMCC_OF_TEXTURES(cudaError_t, cudaDestroyTextureObject)
template <class T = void>
SIMCC_OF_TEXTURES(cudaChannelFormatDesc, cudaCreateChannelDesc)
template <class T>
SIMCC_OF_TEXTURES(T, tex1Dfetch)
#undef SIMCC_OF_TEXTURES
#endif
