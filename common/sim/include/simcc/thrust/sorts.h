/** @file
 *  A sort of plain numbers calls none of the user's code, so it can run on the host, where nothing
 *  is checked and Thrust has a radix sort. */
#pragma once
#include "running.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

template <class Iterator>
constexpr bool simcc_is_array =
    is_contiguous_iterator<Iterator>::value && ::std::is_arithmetic<simcc_item<Iterator>>::value;

template <class Keys, class Compare>
constexpr bool simcc_is_plain_sort = simcc_is_array<Keys> &&
                                     (::std::is_same<Compare, less<simcc_item<Keys>>>::value ||
                                      ::std::is_same<Compare, greater<simcc_item<Keys>>>::value);

/** An array on the device, where the caller can reach it: on the host, that is a copy. */
template <class T>
struct simcc_borrowed {
    T *device, *items;
    size_t count;
    cudaStream_t stream;

    template <class Iterator>
    simcc_borrowed(Iterator first, size_t length, cudaStream_t in)
        : device(THRUST_NS_QUALIFIER::raw_pointer_cast(&*first)),
          items(simcc_in_kernel() ? device : new T[length]), count(length), stream(in)
    {
        move(items, device, cudaMemcpyDeviceToHost);
    }
    ~simcc_borrowed()
    {
        if (items != device)
            delete[] items;
    }
    void give_back() { move(device, items, cudaMemcpyHostToDevice); }
    void move(T *to, const T *from, cudaMemcpyKind kind)
    {
        if (to == from)
            return;
        cuda_cub::throw_on_error(cudaMemcpyAsync(to, from, count * sizeof(T), kind, stream),
                                 "a sort failed");
        cudaStreamSynchronize(stream);
    }
};

template <class Policy, class Keys, class Compare = less<simcc_item<Keys>>,
          class = simcc_if_cuda<Policy>>
void stable_sort(Policy &policy, Keys first, Keys last, Compare compare = Compare())
{
    if constexpr (!simcc_is_plain_sort<Keys, Compare>) {
        simcc_run_in_one_thread(policy,
                                [=] { stable_sort(simcc_sequential(), first, last, compare); });
    } else if (first != last) {
        simcc_borrowed<simcc_item<Keys>> keys(first, last - first, cuda_cub::stream(policy));
        stable_sort(simcc_sequential(), keys.items, keys.items + keys.count, compare);
        keys.give_back();
    }
}

template <class Policy, class Keys, class Values, class Compare = less<simcc_item<Keys>>,
          class = simcc_if_cuda<Policy>>
void stable_sort_by_key(Policy &policy, Keys first, Keys last, Values first_value,
                        Compare compare = Compare())
{
    if constexpr (!simcc_is_plain_sort<Keys, Compare> || !simcc_is_array<Values>) {
        simcc_run_in_one_thread(policy, [=] {
            stable_sort_by_key(simcc_sequential(), first, last, first_value, compare);
        });
    } else if (first != last) {
        simcc_borrowed<simcc_item<Keys>> keys(first, last - first, cuda_cub::stream(policy));
        simcc_borrowed<simcc_item<Values>> values(first_value, keys.count, keys.stream);
        stable_sort_by_key(simcc_sequential(), keys.items, keys.items + keys.count, values.items,
                           compare);
        keys.give_back();
        values.give_back();
    }
}

template <class Policy, class Keys, class Compare = less<simcc_item<Keys>>,
          class = simcc_if_cuda<Policy>>
void sort(Policy &policy, Keys first, Keys last, Compare compare = Compare())
{
    stable_sort(policy, first, last, compare);
}

template <class Policy, class Keys, class Values, class Compare = less<simcc_item<Keys>>,
          class = simcc_if_cuda<Policy>>
void sort_by_key(Policy &policy, Keys first, Keys last, Values first_value,
                 Compare compare = Compare())
{
    stable_sort_by_key(policy, first, last, first_value, compare);
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
