// cuBLAS, cuRAND, graphs and launches from a kernel.
// Build with -rdc=true -lcublas -lcurand
#include "../timing.cuh"
#include <cublas_v2.h>
#include <curand.h>

static cublasHandle_t blas;
static const float one = 1, zero = 0;
static const cublasOperation_t N = CUBLAS_OP_N;

static void multiply(int n, const void *a, void *c, cudaDataType type, cublasComputeType_t how)
{
    cublasGemmEx(blas, N, N, n, n, n, &one, a, type, n, a, type, n, &zero, c, CUDA_R_32F, n, how,
                 CUBLAS_GEMM_DEFAULT);
}

static void products()
{
    const int n = 2048;
    const double d_one = 1, d_zero = 0;
    float *a = fractions(n * n), *c = zeros<float>(2 * n * n);
    const double *wide = fractions<double>(n * n);
    const half *narrow =
        device_array<half>(n * n, [](unsigned i) { return (half)(scramble(i) % 64 / 64.0F); });
    TIME("float-256", multiply(256, a, c, CUDA_R_32F, CUBLAS_COMPUTE_32F));
    TIME("float-1024", multiply(1024, a, c, CUDA_R_32F, CUBLAS_COMPUTE_32F));
    TIME("float-2048", multiply(n, a, c, CUDA_R_32F, CUBLAS_COMPUTE_32F));
    TIME("tf32-1024", multiply(1024, a, c, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32));
    TIME("half-2048", multiply(n, narrow, c, CUDA_R_16F, CUBLAS_COMPUTE_32F));
    TIME("double-1024", cublasDgemm(blas, N, N, 1024, 1024, 1024, &d_one, wide, 1024, wide, 1024,
                                    &d_zero, (double *)c, 1024));
    TIME("batched-64", cublasSgemmStridedBatched(blas, N, N, 64, 64, 64, &one, a, 64, 4096, a, 64,
                                                 4096, &zero, c, 64, 4096, 1024));
}

static void sweeps()
{
    const int n = 4096;
    float *x = fractions(n * n), *y = zeros<float>(n * n), result;
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    TIME("axpy", cublasSaxpy(blas, n * n, &one, x, 1, y, 1));
    TIME("dot", cublasSdot(blas, n * n, x, 1, y, 1, &result));
    TIME("small-dot", cublasSdot(blas, n, x, 1, y, 1, &result));
    TIME("gemv", cublasSgemv(blas, N, n, n, &one, x, n, x, 1, &zero, y, 1));
    TIME("transpose", cublasSgeam(blas, CUBLAS_OP_T, N, n, n, &one, x, n, &zero, y, n, y, n));
    TIME("uniform", curandGenerateUniform(generator, y, n * n));
    TIME("normal", curandGenerateNormal(generator, y, n * n, 0, 1));
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
    TIME("philox", curandGenerateUniform(generator, y, n * n));
}

__global__ void add_one(float *x)
{
    x[global_index()]++;
}

__global__ void descend(int depth)
{
    if (depth)
        descend<<<1, 1>>>(depth - 1);
}

__global__ void fan_out(float *x)
{
    add_one<<<1, 32>>>(x + 32 * global_index());
}

static void launch_many(float *x, cudaStream_t stream)
{
    for (int i = 0; i < 100; i++)
        add_one<<<8, 128, 0, stream>>>(x);
}

static void launches()
{
    float *x = zeros<float>(1 << 16);
    cudaGraph_t graph;
    cudaGraphExec_t all;
    cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
    launch_many(x, cudaStreamPerThread);
    cudaStreamEndCapture(cudaStreamPerThread, &graph);
    cudaGraphInstantiate(&all, graph, 0);
    TIME("in-a-stream", launch_many(x, 0));
    TIME("in-a-graph", cudaGraphLaunch(all, 0));
    TIME("nested", descend<<<1, 1>>>(20));
    TIME("children", fan_out<<<1000, 1>>>(x));
}

int main(int, char **arguments)
{
    cublasCreate(&blas);
    family(arguments, "cublas", products);
    family(arguments, "sweeps", sweeps);
    family(arguments, "launches", launches);
}
