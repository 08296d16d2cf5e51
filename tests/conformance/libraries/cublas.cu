// Build with -lcublas -lcublasLt
#include "data.cuh"
#include <cublasLt.h>
#include <cublas_v2.h>

/** A call's status, and then what @p out holds. That is new for each call. */
#define B(T, ...)                                                                                  \
    do {                                                                                           \
        T *out = numbers<T>(3);                                                                    \
        const cublasStatus_t status = (__VA_ARGS__);                                               \
        printf("%s => %s %08x\n", #__VA_ARGS__, cublasGetStatusName(status),                       \
               digest_on_device(out));                                                             \
        cudaFree(out);                                                                             \
    } while (0)

/** Likewise, for a result in host memory. */
#define R(T, ...)                                                                                  \
    do {                                                                                           \
        T result = (T)77;                                                                          \
        const cublasStatus_t status = (__VA_ARGS__);                                               \
        printf("%s => %s %.6g\n", #__VA_ARGS__, cublasGetStatusName(status), (double)result);      \
    } while (0)

#define S(...) printf("%s => %s\n", #__VA_ARGS__, cublasGetStatusName(__VA_ARGS__))

using bfloat = __nv_bfloat16;
static const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
static const cudaDataType F16 = CUDA_R_16F, BF16 = CUDA_R_16BF, F32 = CUDA_R_32F, I8 = CUDA_R_8I;
static const cublasGemmAlgo_t ANY = CUBLAS_GEMM_DEFAULT;
static const float two = 2, one = 1, zero = 0;
static const double d_two = 2, d_one = 1;
static cublasHandle_t h;
static float *x, *y;
static double *dx, *dy;
static half *hx, *hy;

static void settings()
{
    cudaStream_t stream, got;
    cudaStreamCreate(&stream);
    S(cublasCreate(&h));
    S(cublasDestroy(NULL));
    S(cublasSetStream(NULL, stream));
    S(cublasSetStream(h, stream));
    S(cublasGetStream(h, &got));
    V(got == stream);
    S(cublasGetStream(h, NULL));
    S(cublasSetStream(h, 0));
    S(cublasSetPointerMode(h, (cublasPointerMode_t)2));
    R(cublasPointerMode_t, cublasGetPointerMode(h, &result));
    S(cublasSetMathMode(h, (cublasMath_t)9));
    S(cublasSetMathMode(h, (cublasMath_t)19));
    R(cublasMath_t, cublasGetMathMode(h, &result));
    S(cublasSetMathMode(h, CUBLAS_DEFAULT_MATH));
    S(cublasSetAtomicsMode(h, CUBLAS_ATOMICS_ALLOWED));
    R(cublasAtomicsMode_t, cublasGetAtomicsMode(h, &result));
    S(cublasSetWorkspace(h, to_device(std::vector<char>(32 << 20)), 32 << 20));
    for (int status : {0, 1, 3, 7, 8, 11, 13, 14, 15, 16, 2})
        printf("%s: %s\n", cublasGetStatusName((cublasStatus_t)status),
               cublasGetStatusString((cublasStatus_t)status));
}

static void copies()
{
    std::vector<float> host = to_host(x);
    float *p = host.data();
    B(float, cublasSetVector(9, 4, p, 2, out, 3));
    B(float, cublasSetVector(0, 4, p, 1, out, 1));
    B(float, cublasSetVector(-1, 4, p, 1, out, 1));
    B(float, cublasSetVector(9, 4, p, 0, out, 1));
    B(float, cublasSetVector(9, 0, p, 1, out, 1));
    B(float, cublasSetVectorAsync(9, 4, p, 1, out, 1, 0));
    B(float, cublasSetMatrix(5, 4, 4, p, 6, out, 7));
    B(float, cublasSetMatrix(5, 4, 4, p, 4, out, 7));
    B(float, cublasSetMatrix(5, 1, 4, p, 1, out, 1));
    B(float, cublasSetMatrix(0, 4, 4, p, 0, out, 7));
    B(float, cublasSetMatrix(-1, 4, 4, p, 6, out, 7));
    S(cublasGetVector(9, 4, y, 3, p, 2));
    S(cublasGetMatrix(5, 4, 4, y, 7, p + 100, 6));
    S(cublasGetMatrixAsync(5, 4, 4, y, 5, p + 200, 5, 0));
    X(digest_of(p, ITEMS * sizeof *p));
}

static void vectors()
{
    B(float, cublasSaxpy(h, 100, &two, x, 1, out, 1));
    B(float, cublasSaxpy(h, 100, &two, x, -2, out, 3));
    B(float, cublasSaxpy(h, 100, &two, x, 0, out, -1));
    B(float, cublasSaxpy(h, -1, &two, x, 1, out, 1));
    B(float, cublasSaxpy(NULL, 100, &two, x, 1, out, 1));
    B(double, cublasDaxpy(h, 100, &d_two, dx, 1, out, 2));
    B(float, cublasSscal(h, 100, &two, out, 3));
    B(float, cublasSscal(h, 100, &two, out, -1));
    B(float, cublasSscal(h, 100, &two, out, 0));
    B(double, cublasDscal(h, 100, &d_two, out, 1));
    B(float, cublasScopy(h, 100, x, -1, out, 2));
    B(float, cublasSswap(h, 100, out + 1000, 1, out, 2));
    R(float, cublasSdot(h, 1000, x, 1, y, 1, &result));
    R(float, cublasSdot(h, 1000, x, -1, y, 2, &result));
    R(float, cublasSdot(h, 0, x, 1, y, 1, &result));
    R(float, cublasSdot(h, -5, x, 1, y, 1, &result));
    R(double, cublasDdot(h, 1000, dx, 0, dy, 1, &result));
    R(float, cublasSnrm2(h, 1000, x, 2, &result));
    R(float, cublasSnrm2(h, 1000, x, -1, &result));
    R(float, cublasSnrm2(h, 1000, x, 0, &result));
    R(double, cublasDnrm2(h, 2, to_device<double>({3e200, 4e200}), 1, &result));
    R(float, cublasSasum(h, 1000, x, 3, &result));
    R(float, cublasSasum(h, 1000, x, -1, &result));
    R(double, cublasDasum(h, 0, dx, 1, &result));
    R(int, cublasIsamax(h, 1000, x + 7, 2, &result));
    R(int, cublasIsamax(h, 0, x, 1, &result));
    R(int, cublasIsamax(h, 10, x, -1, &result));
    R(int, cublasIsamin(h, 1000, x, 1, &result));
    R(int, cublasIdamax(h, 1000, dy, 1, &result));
    S(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE));
    B(float, cublasSdot(h, 1000, x, 1, y, 1, out));
    B(float, cublasSnrm2(h, 0, x, 1, out + 1));
    B(int, cublasIsamax(h, 1000, y, 1, out));
    B(float, cublasSaxpy(h, 100, y + 1, x, 1, out, 1));
    B(float, cublasSgemm(h, N, N, 5, 6, 7, y + 1, x, 5, y, 7, y + 2, out, 5));
    S(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST));
}

static void matrices()
{
    B(float, cublasSgemv(h, N, 9, 7, &two, x, 10, y, 1, &one, out, 1));
    B(float, cublasSgemv(h, T, 9, 7, &two, x, 10, y, -2, &zero, out, -3));
    B(float, cublasSgemv(h, N, 9, 0, &two, x, 10, y, 1, &two, out, 1));
    B(float, cublasSgemv(h, N, 9, 7, &two, x, 8, y, 1, &one, out, 1));
    B(float, cublasSgemv(h, N, 9, 7, &two, x, 9, y, 0, &one, out, 1));
    B(float, cublasSgemv(h, N, -9, 7, &two, x, 9, y, 1, &one, out, 1));
    B(double, cublasDgemv(h, CUBLAS_OP_C, 9, 7, &d_two, dx, 9, dy, 1, &d_one, out, 1));
    B(float, cublasSgemvStridedBatched(h, N, 9, 7, &two, x, 9, 63, y, 1, 7, &one, out, 1, 9, 3));
    B(float, cublasSger(h, 9, 7, &two, x, 1, y, -2, out, 11));
    B(float, cublasSger(h, 9, 7, &two, x, 1, y, 1, out, 8));
    B(float, cublasSger(h, 9, 7, &two, x, 1, y, 0, out, 9));
    B(float, cublasSgeam(h, T, N, 9, 7, &two, x, 8, &one, y, 9, out, 10));
    B(float, cublasSgeam(h, T, N, 9, 7, &one, x, 7, &zero, NULL, 9, out, 9));
    B(float, cublasSgeam(h, T, N, 9, 7, &one, x, 7, &zero, x, 7, out, 9));
    B(float, cublasSgeam(h, T, N, 9, 7, &one, x, 7, &zero, out, 9, out, 9));
    B(float, cublasSgeam(h, N, T, 9, 7, &two, out, 9, &one, y, 7, out, 9));
    B(float, cublasSgeam(h, T, N, 9, 9, &one, out, 9, &zero, y, 9, out, 9));
    B(float, cublasSgeam(h, N, N, 9, 7, &one, x, 9, &one, out, 10, out, 9));
    B(float, cublasSgeam(h, N, N, 9, 7, &one, x, 8, &one, y, 9, out, 9));
    B(float, cublasSgeam(h, N, N, 9, 7, &one, x, 9, &one, y, 9, out, 8));
    B(double, cublasDgeam(h, N, T, 9, 7, &d_two, dx, 9, &d_one, dy, 7, out, 9));
}

static void products()
{
    B(float, cublasSgemm(h, N, N, 33, 17, 29, &two, x, 40, y, 30, &one, out, 35));
    B(float, cublasSgemm(h, T, N, 33, 17, 29, &two, x, 40, y, 30, &zero, out, 35));
    B(float, cublasSgemm(h, N, T, 33, 17, 29, &one, x, 40, y, 30, &two, out, 35));
    B(float, cublasSgemm(h, T, T, 33, 17, 29, &one, x, 29, y, 17, &two, out, 33));
    B(float, cublasSgemm(h, N, N, 5, 6, 0, &one, x, 5, y, 1, &two, out, 5));
    B(float, cublasSgemm(h, N, N, 5, 6, 0, &one, x, 5, y, 0, &two, out, 5));
    B(float, cublasSgemm(h, N, N, 5, 6, 7, &zero, x, 5, y, 7, &two, out, 5));
    B(float, cublasSgemm(h, N, N, 0, 6, 7, &one, x, 1, y, 7, &two, out, 1));
    B(float, cublasSgemm(h, N, N, 0, 6, 7, &one, x, 0, y, 7, &two, out, 0));
    B(float, cublasSgemm(h, (cublasOperation_t)7, N, 5, 6, 7, &one, x, 9, y, 9, &one, out, 9));
    B(float, cublasSgemm(h, N, N, 5, -6, 7, &one, x, 9, y, 9, &one, out, 9));
    B(float, cublasSgemm(h, T, N, 5, 6, 7, &one, x, 5, y, 7, &one, out, 5));
    B(float, cublasSgemm(h, N, N, 5, 6, 7, &one, x, 5, y, 6, &one, out, 5));
    B(float, cublasSgemm(h, N, N, 5, 6, 7, &one, x, 5, y, 7, &one, out, 4));
    B(float, cublasSgemm(h, N, N, 5, 6, 7, NULL, x, 5, y, 7, &one, out, 5));
    B(double, cublasDgemm(h, T, N, 33, 17, 29, &d_two, dx, 40, dy, 30, &d_one, out, 35));
    B(double, cublasDgemm(h, N, N, 5, 6, 7, &d_two, dx, 4, dy, 7, &d_one, out, 5));
    const half h_two = 2, h_one = 1;
    B(half, cublasHgemm(h, N, T, 33, 17, 29, &h_two, hx, 40, hy, 30, &h_one, out, 35));
    B(half, cublasHgemm(h, N, N, 5, 6, 7, &h_two, hx, 4, hy, 7, &h_one, out, 5));
    B(float,
      cublasSgemmStridedBatched(h, N, T, 5, 6, 7, &two, x, 5, 35, y, 6, 0, &one, out, 5, 30, 4));
    B(float,
      cublasSgemmStridedBatched(h, N, N, 5, 6, 7, &two, x, 5, 35, y, 7, 0, &one, out, 5, 30, 0));
    B(float,
      cublasSgemmStridedBatched(h, N, N, 5, 6, 7, &two, x, 5, 35, y, 7, 0, &one, out, 5, 30, -1));
    B(float,
      cublasSgemmStridedBatched(h, N, N, 5, 6, 7, &two, x, 5, 35, y, 7, 0, &one, out, 4, 30, 2));
    B(float,
      cublasSgemmStridedBatched(h, N, N, 5, 6, 7, &two, x, 5, 35, y, 6, 0, &one, out, 5, 30, 2));
    B(half, cublasHgemmStridedBatched(h, N, N, 8, 8, 8, &h_two, hx, 8, 64, hy, 8, 64, &h_one, out,
                                      8, 64, 3));
    float **as = to_device<float *>({x, x + 100}), **bs = to_device<float *>({y + 40, y});
    B(float, cublasSgemmBatched(h, N, N, 5, 6, 7, &two, as, 5, bs, 7, &one,
                                to_device<float *>({out + 64, out}), 5, 2));
    B(float, cublasSgemmBatched(h, N, N, 5, 6, 7, &two, as, 4, bs, 7, &one,
                                to_device<float *>({out}), 5, 1));
    B(float,
      cublasGemmBatchedEx(h, N, N, 5, 6, 7, &two, (void **)as, F32, 5, (void **)bs, F32, 7, &one,
                          to_device<void *>({out, out + 64}), F32, 5, 2, CUBLAS_COMPUTE_32F, ANY));
    B(float, cublasGemmStridedBatchedEx(h, T, N, 8, 8, 8, &two, hx, F16, 8, 64, hy, F16, 8, 64,
                                        &one, out, F32, 8, 64, 3, CUBLAS_COMPUTE_32F, ANY));
    B(float, cublasGemmStridedBatchedEx(h, T, N, 8, 8, 8, &two, hx, F16, 8, 64, hy, F16, 7, 64,
                                        &one, out, F32, 8, 64, 3, CUBLAS_COMPUTE_32F, ANY));
    B(float,
      cublasGemmBatchedEx(h, N, N, 5, 6, 7, &two, (void **)as, F32, 5, (void **)bs, F32, 7, &one,
                          to_device<void *>({out}), F32, 4, 1, CUBLAS_COMPUTE_32F, ANY));
    B(float, cublasSgemmEx(h, N, N, 8, 8, 8, &two, hx, F16, 8, hy, F16, 7, &one, out, F32, 8));
    B(float, cublasGemmEx(h, N, N, 8, 8, 8, &two, hx, F16, 8, hy, F16, 7, &one, out, F32, 8,
                          CUBLAS_COMPUTE_32F, ANY));
    B(float, cublasGemmEx(h, N, N, 8, 8, 8, &two, hx, F16, 8, hy, F16, 8, &one, out, F32, 7,
                          CUBLAS_COMPUTE_32F, ANY));
    B(float, cublasSgemmEx(h, N, N, 8, 8, 8, &two, hx, F16, 8, hy, F16, 8, &one, out, F32, 8));
    B(float, cublasGemmEx(h, N, N, 8, 8, 8, &two, hx, F16, 8, hy, F16, 8, &one, out, F32, 8, F32,
                          CUBLAS_GEMM_DEFAULT_TENSOR_OP));
    B(float, cublasGemmEx(h, N, N, 8, 8, 8, &two, hx, F16, 7, hy, F16, 8, &one, out, F32, 8,
                          CUBLAS_COMPUTE_32F, ANY));
    B(float, cublasGemmEx(h, N, N, 8, 8, 8, &two, hx, F16, 8, y, F32, 8, &one, out, F32, 8,
                          CUBLAS_COMPUTE_32F, ANY));
    B(half, cublasGemmEx(h, N, N, 8, 8, 8, &two, hx, F16, 8, hy, F16, 8, &one, out, F16, 8,
                         CUBLAS_COMPUTE_32F, ANY));
    B(bfloat, cublasGemmEx(h, N, N, 8, 8, 8, &two, numbers<bfloat>(1), BF16, 8, numbers<bfloat>(2),
                           BF16, 8, &one, out, BF16, 8, CUBLAS_COMPUTE_32F, ANY));
    const int i_two = 2, i_one = 1;
    const signed char *ix = numbers<signed char>(1), *iy = numbers<signed char>(2);
    B(int, cublasGemmEx(h, T, N, 8, 8, 8, &i_two, ix, I8, 8, iy, I8, 8, &i_one, out, CUDA_R_32I, 8,
                        CUBLAS_COMPUTE_32I, ANY));
    B(int, cublasGemmEx(h, N, N, 8, 8, 8, &i_two, ix, I8, 8, iy, I8, 8, &i_one, out, CUDA_R_32I, 8,
                        CUBLAS_COMPUTE_32I, ANY));
    B(int, cublasGemmEx(h, N, N, 8, 8, 8, &i_one, ix, I8, 9, iy, I8, 8, &i_one, out, CUDA_R_32I, 8,
                        CUBLAS_COMPUTE_32I, ANY));
    B(float, cublasGemmEx(h, N, N, 8, 8, 8, &two, ix, I8, 9, iy, I8, 8, &one, out, F32, 8,
                          CUBLAS_COMPUTE_32F, ANY));
}

/** Which types go with which, as the statuses for each type of A and B, and within that of C. */
static void types()
{
    const double nothing = 0;
    double *zeros = to_device(std::vector<double>(ITEMS));
    const cudaDataType all[] = {F16, BF16, F32, CUDA_R_64F, I8, CUDA_R_32I};
    for (int compute : {64, 65, 68, 69, 70, 71, 72, 73, 74, 75, 77}) {
        printf("compute type %d =>", compute);
        for (cudaDataType in : all)
            for (cudaDataType out : all)
                if (cublasGemmEx(h, T, N, 16, 16, 16, &nothing, zeros, in, 16, zeros, in, 16,
                                 &nothing, zeros + 1024, out, 16, (cublasComputeType_t)compute,
                                 ANY) == CUBLAS_STATUS_SUCCESS)
                    printf(" %d>%d", in, out);
        printf("\n");
    }
}

/** Tensor cores round as they do for a kernel. */
static void precision()
{
    Random random = {5};
    std::vector<float> wide(2 * ITEMS);
    for (float &item : wide)
        item = (float)(next(&random) >> 8) * 0x1p-24F - 0.5F;
    std::vector<float> identity(ITEMS);
    for (int i = 0; i < 64; i++)
        identity[65 * i] = 1;
    const float *a = to_device(wide), *b = to_device(identity);
    const half *ha = to_device(std::vector<half>(wide.begin(), wide.end())), *hb = ha + ITEMS;
    const half h_one = 1, h_zero = 0;
    B(half, cublasHgemm(h, T, N, 64, 64, 64, &h_one, ha, 64, hb, 64, &h_zero, out, 64));
    B(float, cublasGemmEx(h, T, N, 64, 64, 64, &one, ha, F16, 64, hb, F16, 64, &zero, out, F32, 64,
                          CUBLAS_COMPUTE_32F, ANY));
    // Times the identity, these show how an input is rounded, and not the order of a sum.
    for (auto mode :
         {CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_COMPUTE_32F_FAST_16F, CUBLAS_COMPUTE_32F_FAST_16BF})
        B(float, cublasGemmEx(h, T, N, 64, 64, 64, &one, a, F32, 64, b, F32, 64, &zero, out, F32,
                              64, mode, ANY));
    S(cublasSetMathMode(h, CUBLAS_TF32_TENSOR_OP_MATH));
    B(float, cublasSgemm(h, T, N, 64, 64, 64, &one, a, 64, b, 64, &zero, out, 64));
    S(cublasSetMathMode(h, CUBLAS_TENSOR_OP_MATH));
    B(float, cublasSgemm(h, T, N, 64, 64, 64, &one, a, 64, b, 64, &zero, out, 64));
    S(cublasSetMathMode(h, CUBLAS_DEFAULT_MATH));
}

/* ---- cuBLASLt ---- */

static cublasLtMatrixLayout_t layout(cudaDataType type, int rows, int columns, int ld,
                                     cublasLtOrder_t order = CUBLASLT_ORDER_COL, int batches = 1)
{
    cublasLtMatrixLayout_t made;
    const int64_t stride = 512;
    cublasLtMatrixLayoutCreate(&made, type, rows, columns, ld);
    cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order);
    cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &batches, 4);
    cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride, 8);
    return made;
}

static void light()
{
    cublasLtHandle_t lt;
    cublasLtMatmulDesc_t op;
    cublasLtMatmulPreference_t preference;
    S(cublasLtCreate(&lt));
    S(cublasLtMatmulDescCreate(&op, CUBLAS_COMPUTE_32F, F32));
    const auto a = layout(F32, 8, 12, 8), b = layout(F32, 12, 4, 16), c = layout(F32, 8, 4, 8);
    const auto row = CUBLASLT_ORDER_ROW, col = CUBLASLT_ORDER_COL;
#define MULTIPLY(a, b, c)                                                                          \
    cublasLtMatmul(lt, op, &two, x, a, y, b, &one, out, c, out, c, NULL, NULL, 0, 0)
    B(float, MULTIPLY(a, b, c));
    B(float, MULTIPLY(b, a, c));
    B(float, MULTIPLY(layout(F32, 8, 12, 7), b, c));
    B(float, MULTIPLY(layout(F16, 8, 12, 8), b, c));
    B(float,
      MULTIPLY(layout(F32, 8, 12, 12, row), layout(F32, 12, 4, 4, row), layout(F32, 8, 4, 4, row)));
    B(float, MULTIPLY(layout(F32, 8, 12, 12, row), b, c));
    B(float, MULTIPLY(layout(F32, 8, 12, 8, col, 3), layout(F32, 12, 4, 12, col, 3),
                      layout(F32, 8, 4, 8, col, 3)));
    B(float, MULTIPLY(layout(F32, 8, 12, 8, col, 2), b, c));
    B(float, cublasLtMatmul(lt, op, &two, x, a, y, b, &one, x, c, out, layout(F32, 8, 4, 12), NULL,
                            NULL, 0, 0));
    B(float, cublasLtMatmul(lt, op, &two, x, a, y, b, &zero, NULL, c, out, c, NULL, NULL, 0, 0));
    B(half, cublasLtMatmul(lt, op, &two, hx, layout(F16, 8, 8, 8), hy, layout(F16, 8, 8, 8), &zero,
                           out, layout(F16, 8, 8, 8), out, layout(F16, 8, 8, 8), NULL, NULL, 0, 0));
    S(cublasLtMatmulDescSetAttribute(op, CUBLASLT_MATMUL_DESC_TRANSA, &T, 8));
    S(cublasLtMatmulDescSetAttribute(op, CUBLASLT_MATMUL_DESC_TRANSA, &T, sizeof T));
    R(int, cublasLtMatmulDescGetAttribute(op, CUBLASLT_MATMUL_DESC_TRANSA, &result, 4, NULL));
    const auto across = layout(F32, 12, 8, 12);
    cublasLtMatmulHeuristicResult_t best;
    const size_t room = 1 << 20;
    S(cublasLtMatmulPreferenceCreate(&preference));
    S(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                           &room, sizeof room));
    R(int, cublasLtMatmulAlgoGetHeuristic(lt, op, a, b, c, c, preference, 1, &best, &result));
    R(int, cublasLtMatmulAlgoGetHeuristic(lt, op, across, b, c, c, preference, 1, &best, &result));
    B(float, cublasLtMatmul(lt, op, &two, x, across, y, b, &one, out, c, out, c, &best.algo,
                            numbers<double>(1), 0, 0));
    for (const void *bias : {(const void *)NULL, (const void *)y}) {
        S(cublasLtMatmulDescSetAttribute(op, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias,
                                         sizeof bias));
        for (auto epilogue : {CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_RELU,
                              CUBLASLT_EPILOGUE_BIAS, CUBLASLT_EPILOGUE_RELU_BIAS}) {
            S(cublasLtMatmulDescSetAttribute(op, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, 4));
            if (bias || !(epilogue & CUBLASLT_EPILOGUE_BIAS))
                B(float, MULTIPLY(across, b, c));
        }
    }
    S(cublasLtMatmulPreferenceDestroy(preference));
    S(cublasLtMatrixLayoutDestroy(a));
    S(cublasLtMatmulDescDestroy(op));
    S(cublasLtDestroy(lt));
}

int main()
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    x = numbers<float>(1), y = numbers<float>(2);
    dx = numbers<double>(1), dy = numbers<double>(2);
    hx = numbers<half>(1), hy = numbers<half>(2);
    settings();
    copies();
    vectors();
    matrices();
    products();
    types();
    precision();
    light();
    S(cublasDestroy(h));
}
