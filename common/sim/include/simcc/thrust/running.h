/** @file
 *  The kernels in which Thrust's algorithms run. */
#pragma once
#include <thrust/detail/execution_policy.h>
#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/detail/raw_reference_cast.h>
#include <thrust/detail/seq.h>
#include <thrust/functional.h>
#include <thrust/pair.h>
#include <thrust/system/cuda/detail/util.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

#include <iterator>
#include <type_traits>
#include <utility>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Iterator>
using simcc_item = typename ::std::iterator_traits<Iterator>::value_type;

/** Unoptimised, a plain pointer is several times faster than a vector's iterator. */
template <class Iterator>
auto simcc_unwrap(Iterator iterator)
{
    if constexpr (is_contiguous_iterator<Iterator>::value && !::std::is_pointer<Iterator>::value)
        return THRUST_NS_QUALIFIER::raw_pointer_cast(&*iterator);
    else
        return iterator;
}

/** Device memory for the length of one algorithm. Zeros stand for a struct's padding. */
template <class T>
struct simcc_scratch {
    T *items;
    cudaStream_t stream;

    simcc_scratch(size_t count, cudaStream_t in) : stream(in)
    {
        cuda_cub::throw_on_error(cudaMalloc(&items, count * sizeof(T)),
                                 "an algorithm found no memory");
        cudaMemsetAsync(items, 0, count * sizeof(T), stream);
    }
    ~simcc_scratch() { cudaFreeAsync(items, stream); }
};

template <class Result, class Work>
__global__ void thrust_algorithm(Work work, Result *result)
{
    if constexpr (::std::is_void<Result>::value)
        work();
    else
        ::new ((void *)result) Result(work());
}

template <class Policy, class Work, class Result = decltype(::std::declval<Work &>()())>
Result simcc_run_in_one_thread(Policy &policy, Work work)
{
    if (simcc_in_kernel())
        return work();
    const cudaStream_t in = cuda_cub::stream(policy);
    if constexpr (::std::is_void<Result>::value) {
        thrust_algorithm<void><<<1, 1, 0, in>>>(work, nullptr);
        cuda_cub::throw_on_error(cuda_cub::synchronize_optional(policy), "an algorithm failed");
    } else {
        alignas(Result) char bytes[sizeof(Result)];
        const simcc_scratch<Result> result(1, in);
        thrust_algorithm<<<1, 1, 0, in>>>(work, result.items);
        cudaMemcpyAsync(bytes, result.items, sizeof bytes, cudaMemcpyDeviceToHost, in);
        cuda_cub::throw_on_error(cudaStreamSynchronize(in), "an algorithm failed");
        return *(Result *)bytes;
    }
}

template <class Work>
__global__ void thrust_calls(Work work, long long count)
{
    const long long index = (long long)blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count)
        work(index);
}

/** Each call of @p work has a thread of its own, so that a race between any two is seen. */
template <class Policy, class Work>
void simcc_run_in_threads(Policy &policy, long long count, Work work)
{
    constexpr int threads = 256;
    if (count <= 0)
        return;
    const unsigned blocks = (unsigned)((count + threads - 1) / threads);
    thrust_calls<<<blocks, threads, 0, cuda_cub::stream(policy)>>>(work, count);
    cuda_cub::throw_on_error(cuda_cub::synchronize_optional(policy), "an algorithm failed");
}

/** As a temporary it fits only the public algorithms, which take their policy as a constant. */
using simcc_sequential = THRUST_NS_QUALIFIER::detail::seq_t;

template <class Policy>
using simcc_if_cuda =
    ::std::enable_if_t<::std::is_base_of<execution_policy<Policy>, Policy>::value>;

/** A back end of our own, which has only `for_each` and the sums. Thrust builds other algorithms
 *  out of those, and fills in their defaults. */
template <class Policy>
struct simcc_parallel : THRUST_NS_QUALIFIER::execution_policy<simcc_parallel<Policy>> {
    explicit simcc_parallel(Policy &given) : policy(given) {}
    Policy &policy;
};

template <class Policy, class Items, class Count, class Function>
Items for_each_n(simcc_parallel<Policy> &back_end, Items first, Count count, Function function)
{
    simcc_run_in_threads(back_end.policy, count, [=](long long i) mutable {
        function(THRUST_NS_QUALIFIER::raw_reference_cast(first[i]));
    });
    return first + count;
}

template <class Policy, class Items, class Function>
Items for_each(simcc_parallel<Policy> &back_end, Items first, Items last, Function function)
{
    return cuda_cub::for_each_n(back_end, first, last - first, function);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
