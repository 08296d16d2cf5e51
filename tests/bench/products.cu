/** @file
 *  The multiplies of lessons 20 and 21 beside cuBLAS's, and their ladders. */
#include "learning.cuh"
#include "matmul_ladder.cuh"
#include "tensor_ladder.cuh"

#ifdef HAVE_CUBLAS
#include <cublas_v2.h>
#endif

template <typename T>
struct ProductRule {
    Product<T> product;

    __device__ Wanted operator()(size_t index) const
    {
        const auto [a, b, c, m, n, k] = product;
        double sum = 0;
        for (int i = 0; i < k; i++)
            sum += static_cast<double>(static_cast<float>(a[index / n * k + i])) *
                   static_cast<float>(b[place_of(i, index % n, n)]);
        return {sum, 1e-6 * k + (sizeof(T) == 2 ? 0x1p-10 * fabs(sum) : 0)};
    }
};

template <typename T>
static Product<T> square_product(int side)
{
    constexpr size_t ROOM = size_t{1} << 26;
    const T *input = random_input<T>(2 * ROOM, 1);
    return {input, input + ROOM, typed<T>(workbench.output), side, side, side};
}

template <typename T>
static Call checked_call(ProductRung<T> rung, Product<T> product)
{
    return checked_by<T>(ProductRule<T>{product}, 1 << 16, place_of(product.m, 0, product.n),
                         rung.name, [=] { return rung.run(product, nullptr); });
}

#ifdef HAVE_CUBLAS
/** cuBLAS stores by columns, so it is asked for B times A. Its sums are floats, and never TF32. */
template <typename T>
static cudaError_t multiply_by_cublas(Product<T> product, cudaStream_t /*stream*/)
{
    static cublasHandle_t handle;
    if (!handle && cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
        return cudaErrorInitializationError;
    const auto [a, b, c, m, n, k] = product;
    const cudaDataType type = sizeof(T) == 2 ? CUDA_R_16F : CUDA_R_32F;
    const float one = 1, zero = 0;
    const cublasStatus_t status =
        cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, type, n, a, type, k, &zero,
                     c, type, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    return status == CUBLAS_STATUS_SUCCESS ? cudaSuccess : cudaErrorUnknown;
}
#endif

template <typename T>
static void compare(const std::string &type, cudaError_t (*ours)(Product<T>, cudaStream_t))
{
    for (const int side : {2048, 4095, 4096, 8192}) {
        const Product<T> product = square_product<T>(side);
        const size_t count = place_of(side, 0, side);
        std::vector<Call> calls = {checked_call<T>({"multiply", ours}, product)};
#ifdef HAVE_CUBLAS
        calls.push_back(checked_call<T>({"cuBLAS", multiply_by_cublas<T>}, product));
#else
        skip_peer("cuBLAS");
#endif
        std::vector<Times> times = time_calls(calls, count * sizeof(T));
        times.push_back(NO_PEER);
        report_learning({"multiply", type + "-" + std::to_string(side), count, 2.0 * count * side,
                         "cuBLAS", times[0], times[1], NO_PEER});
    }
}

template <typename T, size_t Rungs>
static void climb(const char *name, const ProductRung<T> (&rungs)[Rungs])
{
    const Product<T> product = square_product<T>(4096);
    const size_t count = place_of(product.m, 0, product.n);
    Ladder ladder = {name, "4096", count, count * sizeof(T), plain_copy(count * sizeof(T))};
    for (const ProductRung<T> rung : rungs) {
        if (rung.run(product, nullptr) == cudaErrorNotSupported)
            printf("Skipped: the rung %s needs sm_80.\n", rung.name);
        else
            report_rung(&ladder, rung.name, checked_call(rung, product));
    }
}

static void bench_products()
{
    compare<float>("float", device_matmul);
    compare<half>("half", device_half_matmul);
}

static void climb_products()
{
    climb("matmul", MATMUL_LADDER);
    climb("tensor", TENSOR_LADDER);
}

static const bool PRODUCTS = add_part("multiply", bench_products, OTHER);
static const bool PRODUCT_RUNGS = add_part("multiply-ladder", climb_products, OTHER);
