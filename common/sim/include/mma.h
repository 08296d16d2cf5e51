/** @file
 *  WMMA: the tensor cores' matrix products, in fragments that a warp's lanes share. */
#pragma once
#include "cuda_bf16.h"
#include "simcc/tensor.h"

#define __CUDA_MMA_H__

#ifdef __CUDACC__
namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

/* ---- Which fragments there are ---- */

/** `packed` elements share one `storage`. `depth` is the k of a product of such inputs. */
template <class T>
struct simcc_traits {
    using storage = T;
    enum : int { element = -1, packed = 1, depth = 0 };
};

#define SIMCC_ELEMENT(T, Storage, name, count, k)                                                  \
    template <>                                                                                    \
    struct simcc_traits<T> {                                                                       \
        using storage = Storage;                                                                   \
        enum : int { element = SIMCC_##name, packed = count, depth = k };                          \
    };
SIMCC_ELEMENT(__half, __half, F16, 1, 16)
SIMCC_ELEMENT(__nv_bfloat16, __nv_bfloat16, BF16, 1, 16)
SIMCC_ELEMENT(precision::tf32, float, TF32, 1, 8)
SIMCC_ELEMENT(float, float, F32, 1, 0)
SIMCC_ELEMENT(double, double, F64, 1, 4)
SIMCC_ELEMENT(int, int, S32, 1, 0)
SIMCC_ELEMENT(signed char, signed char, S8, 1, 16)
SIMCC_ELEMENT(unsigned char, unsigned char, U8, 1, 16)
SIMCC_ELEMENT(experimental::precision::s4, int, S4, 8, 32)
SIMCC_ELEMENT(experimental::precision::u4, unsigned, U4, 8, 32)
SIMCC_ELEMENT(experimental::precision::b1, unsigned, B1, 32, 128)
#undef SIMCC_ELEMENT

constexpr bool simcc_is_shape(int m, int n, int k)
{
    return k == 16  ? m * n == 256 && m >= 8 && n >= 8
           : k == 8 ? m == 16 && n == 16
                    : m == 8 && n == 8 && (k == 4 || k == 32 || k == 128);
}

/** Whether products of this depth can be added up in this type. */
constexpr bool simcc_is_sum(int element, int k)
{
    return element == SIMCC_F32   ? k == 8 || k == 16
           : element == SIMCC_F16 ? k == 16
           : element == SIMCC_S32 ? k >= 16
                                  : element == SIMCC_F64 && k == 4;
}

template <class T>
struct simcc_tag {
    enum : int { operand = -1, by_columns = -1 };
};

#define SIMCC_TAG(T, which, columns)                                                               \
    template <>                                                                                    \
    struct simcc_tag<T> {                                                                          \
        enum : int { operand = which, by_columns = columns };                                      \
    };
SIMCC_TAG(matrix_a, SIMCC_A, -1)
SIMCC_TAG(matrix_b, SIMCC_B, -1)
SIMCC_TAG(accumulator, SIMCC_C, -1)
SIMCC_TAG(row_major, -1, 0)
SIMCC_TAG(col_major, -1, 1)
#undef SIMCC_TAG

template <class Use, int M, int N, int K, class T, class Layout = void>
struct __align__(8) fragment
{
    using element_type = T;
    using storage_element_type = typename simcc_traits<T>::storage;
    enum : int {
        simcc_use = simcc_tag<Use>::operand,
        simcc_type = simcc_traits<T>::element,
        simcc_is_input = simcc_use != (int)SIMCC_C,
        // An input of halves has room for 16, and repeats what it holds.
        num_elements = !simcc_is_input                ? M * N / 32
                       : simcc_type == (int)SIMCC_F16 ? 16
                       : simcc_use == (int)SIMCC_A    ? M * K / 32
                                                      : K * N / 32,
        num_storage_elements = num_elements / simcc_traits<T>::packed
    };
    static_assert(simcc_is_shape(M, N, K),
                  "no fragment has this shape: use 16, 16, 16, or 32, 8, 16, or 8, 32, 16; or "
                  "16, 16, 8 for tf32, and 8, 8, 4 for double");
    static_assert(simcc_is_input ? simcc_traits<T>::depth == K : simcc_is_sum(simcc_type, K),
                  "no fragment of this shape has this type: inputs are half, __nv_bfloat16, "
                  "precision::tf32, signed or unsigned char, or double, and never float");
    static_assert((bool)simcc_is_input == (simcc_tag<Layout>::by_columns >= 0),
                  "matrix_a and matrix_b need row_major or col_major, and an accumulator neither");
    static_assert(simcc_traits<T>::packed == 1 ||
                      (int)simcc_tag<Layout>::by_columns == (simcc_use == (int)SIMCC_B),
                  "with elements under a byte, matrix_a is row_major and matrix_b is col_major");
    static constexpr unsigned long long simcc_shape =
        simcc_product_of(M, N, K, simcc_type, simcc_type, simcc_type, simcc_type, SIMCC_FROM_WMMA);

    storage_element_type x[num_storage_elements];
};

    /* ---- What a warp does with them ---- */

#define SIMCC_OPERATION __device__ SIMCC_INLINE void

template <class Use, int M, int N, int K, class T, class Layout>
SIMCC_OPERATION fill_fragment(fragment<Use, M, N, K, T, Layout> &part,
                              const typename simcc_traits<T>::storage &value)
{
    using Storage = typename simcc_traits<T>::storage;
    enum : unsigned { MASK = ~0U >> (32 - 32 / simcc_traits<T>::packed) };
    const Storage word =
        simcc_traits<T>::packed == 1 ? value : (Storage)(((unsigned)value & MASK) * (~0U / MASK));
    for (int i = 0; i < part.num_storage_elements; i++)
        part.x[i] = word;
}

/** Elements under a byte have no type of their own to point to. */
template <class T, bool = simcc_traits<T>::packed == 1>
struct simcc_in_memory {
    using type = typename simcc_traits<T>::storage;
};

template <class T>
struct simcc_in_memory<T, false> {
    using type = void;
};

template <class Use, int M, int N, int K, class T, class Layout>
SIMCC_OPERATION load_matrix_sync(fragment<Use, M, N, K, T, Layout> &part,
                                 const typename simcc_in_memory<T>::type *tile, unsigned stride)
{
    using Part = fragment<Use, M, N, K, T, Layout>;
    static_assert(Part::simcc_is_input != 0, "an accumulator needs mem_row_major or mem_col_major");
    simcc_load_fragment(part.x, tile, Part::simcc_shape, (simcc_operand)Part::simcc_use, stride,
                        simcc_tag<Layout>::by_columns);
}

template <int M, int N, int K, class T>
SIMCC_OPERATION load_matrix_sync(fragment<accumulator, M, N, K, T> &part,
                                 const typename simcc_in_memory<T>::type *tile, unsigned stride,
                                 layout_t layout)
{
    simcc_load_fragment(part.x, tile, fragment<accumulator, M, N, K, T>::simcc_shape, SIMCC_C,
                        stride, layout);
}

template <int M, int N, int K, class T>
SIMCC_OPERATION store_matrix_sync(typename simcc_in_memory<T>::type *tile,
                                  const fragment<accumulator, M, N, K, T> &part, unsigned stride,
                                  layout_t layout)
{
    simcc_store_fragment(part.x, tile, fragment<accumulator, M, N, K, T>::simcc_shape, SIMCC_C,
                         stride, layout);
}

constexpr bool simcc_adds_up_in(int input, int sum)
{
    return input == SIMCC_F16   ? sum == SIMCC_F16 || sum == SIMCC_F32
           : input == SIMCC_F64 ? sum == SIMCC_F64
           : input > SIMCC_F64  ? sum == SIMCC_S32
                                : sum == SIMCC_F32;
}

template <int M, int N, int K, class T, class C, class D>
struct simcc_product {
    static_assert(simcc_adds_up_in(simcc_traits<T>::element, simcc_traits<C>::element) &&
                      simcc_adds_up_in(simcc_traits<T>::element, simcc_traits<D>::element),
                  "these inputs need another type of accumulator");
    static constexpr unsigned long long value =
        simcc_product_of(M, N, K, simcc_traits<T>::element, simcc_traits<T>::element,
                         simcc_traits<C>::element, simcc_traits<D>::element, SIMCC_FROM_WMMA);
};

#define SIMCC_MULTIPLY(name, options, ...)                                                         \
    template <int M, int N, int K, class T, class LayoutA, class LayoutB, class C, class D>        \
    SIMCC_OPERATION name(fragment<accumulator, M, N, K, D> &d,                                     \
                         const fragment<matrix_a, M, N, K, T, LayoutA> &a,                         \
                         const fragment<matrix_b, M, N, K, T, LayoutB> &b,                         \
                         const fragment<accumulator, M, N, K, C> &c, __VA_ARGS__)                  \
    {                                                                                              \
        simcc_multiply(d.x, a.x, b.x, c.x,                                                         \
                       simcc_product<M, N, K, T, C, D>::value | 1ULL * (options) << 56);           \
    }
SIMCC_MULTIPLY(mma_sync, saturates *SIMCC_SATURATES, bool saturates = false)
SIMCC_MULTIPLY(bmma_sync, (operation == experimental::bmmaBitOpXOR) * SIMCC_XORS,
               experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
               experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC)
#undef SIMCC_MULTIPLY
#undef SIMCC_OPERATION

__device__ SIMCC_DEFINE(float, __float_to_tf32(float value), simcc_to_tf32(value))

} // namespace wmma
} // namespace nvcuda
#endif
