// Mistakes with cuBLAS and cuRAND: see cases.cuh.
// Build with -lcublas -lcurand
// clang-format off
#include "cases.cuh"
#include <cublas_v2.h>
#include <curand.h>
#include <curand_kernel.h>

static const cublasOperation_t N = CUBLAS_OP_N;
static const float one = 1, zero = 0;
static cublasHandle_t blas;
static curandGenerator_t generator;
static cudaStream_t stream;
static float *a, *b, *c, *unwritten;

__global__ void fill(float *to) { to[threadIdx.x] = 1; }

static void small_matrix()
{
    cublasSgemm(blas, N, N, 8, 8, 8, &one, a, fixed ? 8 : 9, b, 8, &zero, c, 8); // small_matrix: error: out-of-bounds: cublasSgemm reads A as 8 columns of 8 floats, 9 apart
}

static void short_vector()
{
    cublasSaxpy(blas, 64, &one, a, 1, b, fixed ? 1 : 2); // short_vector: error: out-of-bounds: cublasSaxpy reads y as 64 floats with an increment of 2
}

static void unwritten_result()
{
    cublasSgemm(blas, N, N, 8, 8, 8, &one, a, 8, b, 8, fixed ? &zero : &one, unwritten, 8); // unwritten_result: error: uninitialised: cublasSgemm reads C[0]
}

static void host_matrix()
{
    float host[64] = {};
    cublasSscal(blas, 64, &one, fixed ? a : host, 1); // host_matrix: error: host-pointer: cublasSscal's x should be device memory
}

static void wrong_pointer_mode()
{
    if (fixed) cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    cublasSdot(blas, 64, a, 1, b, 1, c); // wrong_pointer_mode: error: host-pointer: cublasSdot's result is in device memory
}

static void in_place()
{
    cublasSgemm(blas, N, N, 8, 8, 8, &one, a, 8, b, 8, &zero, fixed ? c : a, 8); // in_place: error: race: cublasSgemm writes C while it reads A
}

static void other_stream()
{
    fill<<<1, 64, 0, stream>>>(a);
    if (fixed) cublasSetStream(blas, stream);
    cublasSaxpy(blas, 64, &one, a, 1, b, 1); // other_stream: error: race: cublasSaxpy reads
}

static void float_for_a_half()
{
    const __half narrow[] = {1, 0};
    cublasGemmEx(blas, N, N, 8, 8, 8, fixed ? (void *)narrow : &one, a, CUDA_R_16F, 8, b, CUDA_R_16F, 8, &zero, c, CUDA_R_16F, 8, CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT); // float_for_a_half: warning: bad-call: cublasGemmEx reads alpha as a half
}

static void destroyed_handle()
{
    if (!fixed) cublasDestroy(blas);
    cublasSscal(blas, 64, &one, a, 1); // destroyed_handle: error: bad-call:
}

static void too_many_numbers()
{
    curandGenerateUniform(generator, a, fixed ? 64 : 64 * sizeof(float)); // too_many_numbers: error: out-of-bounds: curandGenerateUniform writes the output as 256 values
}

static void odd_count()
{
    curandGenerateNormal(generator, a, fixed ? 64 : 63, 0, 1); // odd_count: error: bad-call: curandGenerateNormal fails with status 105
}

static void numbers_in_other_stream()
{
    if (fixed) curandSetStream(generator, stream);
    fill<<<1, 64, 0, stream>>>(a);
    curandGenerateUniform(generator, a, 64); // numbers_in_other_stream: error: race: curandGenerateUniform writes
}

__global__ void one_state_for_all(int *data, bool fixed)
{
    data[2048 + threadIdx.x] = curand((curandState *)data + (fixed ? threadIdx.x : 0)); // one_state_for_all: error: race:
}

__global__ void state_never_started(int *data, bool fixed)
{
    curandState state;
    if (fixed) curand_init(1, threadIdx.x, 0, &state);
    data[threadIdx.x] = curand(&state); // state_never_started: error: uninitialised:
}

static void run_chosen_case()
{
    for (float **array : {&a, &b, &c})
        *array = (float *)zeros(64);
    cudaMalloc(&unwritten, 64 * sizeof(float));
    cudaDeviceSynchronize();
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cublasCreate(&blas);
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    HOST_CASE(small_matrix);
    HOST_CASE(short_vector);
    HOST_CASE(unwritten_result);
    HOST_CASE(host_matrix);
    HOST_CASE(wrong_pointer_mode);
    HOST_CASE(in_place);
    HOST_CASE(other_stream);
    HOST_CASE(float_for_a_half);
    HOST_CASE(destroyed_handle);
    HOST_CASE(too_many_numbers);
    HOST_CASE(odd_count);
    HOST_CASE(numbers_in_other_stream);
    CASE(one_state_for_all, 1, 32);
    CASE(state_never_started, 1, 32);
}
