// Each case calls something that the simulator lacks. A line that ends with "// N: TEXT" is where
// case N stops, and TEXT is in its message. With no argument the program runs to its end.
#include <cooperative_groups.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda/barrier>
#include <cudaTypedefs.h>
#include <cudnn.h>
#include <cufft.h>
#include <curand_kernel.h>
#include <cusparse.h>
#include <stdio.h>
#include <stdlib.h>

static int cudnnFailures; // The program's own names may start as a library's do.

static void cudnnCheck(cudnnStatus_t status)
{
    if (status != CUDNN_STATUS_SUCCESS)
        cudnnFailures += printf("%s\n", cudnnGetErrorString(status));
}

static const char *cufftText(cufftResult result)
{
    switch (result) {
    case CUFFT_SUCCESS:
        return "ok";
    case CUFFT_INVALID_PLAN:
    case CUFFT_ALLOC_FAILED:
    default:
        return "failed";
    }
}

template <class T>
__global__ void sample(cudaTextureObject_t texture, T *out)
{
    *out = tex2D<T>(texture, 0.5F, 0.5F); // 1: tex2D, a function of textures
}

__global__ void paint(cudaSurfaceObject_t surface)
{
    surf2Dwrite(1.0F, surface, 0, 0, cudaBoundaryModeClamp); // 2: surf2Dwrite
}

__global__ void multiply()
{
    asm volatile("wgmma.fence.sync.aligned;"); // 3: 'wgmma.fence.sync.aligned' in inline PTX
}

__global__ void load_tile(const __grid_constant__ CUtensorMap map)
{
    namespace bulk = cuda::device::experimental;
    __shared__ alignas(128) float tile[64];
    __shared__ cuda::barrier<cuda::thread_scope_block> done;
    bulk::cp_async_bulk_tensor_1d_global_to_shared(tile, &map, 0, done); // 4: bulk copies
    done.wait(cuda::device::barrier_arrive_tx(done, 1, sizeof tile));
}

__global__ void __cluster_dims__(2, 1, 1) meet()
{
    cooperative_groups::this_cluster().sync(); // 5: thread block clusters
}

__global__ void draw(curandStateMRG32k3a *state)
{
    curand_init(1, 0, 0, state); // 6: cuRAND's generator MRG32k3a
}

int main(int argc, char **argv)
{
    const int which = argc > 1 ? atoi(argv[1]) : 0;
    cublasHandle_t blas;
    cudnnHandle_t dnn = nullptr;
    cudnnTensorDescriptor_t tensor;
    cusparseHandle_t sparse;
    cufftHandle plan;
    cublasCreate(&blas);
    cusparseCreate(&sparse);
    cudnnCheck(cudnnCreate(&dnn));
    cudnnCheck(cudnnCreateTensorDescriptor(&tensor));
    const cufftResult planned = cufftPlan1d(&plan, 64, CUFFT_C2C, 1);
    cudaTextureDesc how = {};
    how.addressMode[1] = cudaAddressModeClamp;
    how.filterMode = cudaFilterModeLinear;
    cudaResourceDesc what = {};
    what.resType = cudaResourceTypeArray;
    cudaChannelFormatDesc channel = {32, 0, 0, 0, cudaChannelFormatKindFloat};
    CUtensorMap map = {};
    CUdevice device;
    cufftComplex *signal = NULL;
    float *x = NULL;

    if (which == 1)
        sample<<<1, 1>>>(0, x);
    if (which == 2)
        paint<<<1, 1>>>(0);
    if (which == 3)
        multiply<<<1, 128>>>();
    if (which == 4)
        load_tile<<<1, 1>>>(map);
    if (which == 5)
        meet<<<2, 1>>>();
    if (which == 6)
        draw<<<1, 1>>>(NULL);
    if (which == 7)
        cudaMallocArray(&what.res.array.array, &channel, 8, 8); // 7: cudaMallocArray
    if (which == 8)
        cudnnSetTensor(dnn, tensor, x, x); // 8: cudnnSetTensor, a function of cuDNN
    if (which == 9)
        cufftExecC2C(plan, signal, signal, CUFFT_FORWARD); // 9: cufftExecC2C, a function of cuFFT
    if (which == 10)
        cublasSrot(blas, 0, x, 1, x, 1, x, x); // 10: cublasSrot, a function of cuBLAS
    if (which == 11 && cuDeviceGet(&device, 0) != CUDA_SUCCESS) // 11: of the driver API
        return 1;
    cudnnCheck(cudnnDestroy(dnn));
    puts(cufftText(planned));
    return cudnnFailures + how.sRGB;
}
