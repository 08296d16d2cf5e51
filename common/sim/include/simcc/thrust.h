/** @file
 *  Sends Thrust's algorithms to simple kernels, which build and run several times faster than its
 *  own do here. They keep their place in a stream and their checks of memory.
 *
 *  Thrust finds an algorithm by the type of the policy, and these overloads fit that type best.
 *  In a kernel each one is sequential, as on a GPU. */
#pragma once
#include "thrust/sorts.h"
#include "thrust/sums.h"

#include <tuple>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

#define SIMCC_ALGORITHM(name, ...)                                                                 \
    template <class Policy, class... Arguments, class = simcc_if_cuda<Policy>>                     \
    auto name(Policy &policy, Arguments... arguments)                                              \
    {                                                                                              \
        __VA_ARGS__;                                                                               \
    }

/* ---- Those that run in Thrust's sequential back end, in a kernel of one thread ---- */

#define SIMCC_SEQUENTIAL(name)                                                                     \
    SIMCC_ALGORITHM(name, return simcc_run_in_one_thread(policy, [=]() mutable {                   \
                        return name(simcc_sequential(), arguments...);                             \
                    }))

SIMCC_SEQUENTIAL(adjacent_difference)
SIMCC_SEQUENTIAL(binary_search)
SIMCC_SEQUENTIAL(equal)
SIMCC_SEQUENTIAL(fill)
SIMCC_SEQUENTIAL(fill_n)
SIMCC_SEQUENTIAL(find)
SIMCC_SEQUENTIAL(find_if)
SIMCC_SEQUENTIAL(find_if_not)
SIMCC_SEQUENTIAL(is_partitioned)
SIMCC_SEQUENTIAL(lower_bound)
SIMCC_SEQUENTIAL(max_element)
SIMCC_SEQUENTIAL(merge)
SIMCC_SEQUENTIAL(merge_by_key)
SIMCC_SEQUENTIAL(min_element)
SIMCC_SEQUENTIAL(minmax_element)
SIMCC_SEQUENTIAL(mismatch)
SIMCC_SEQUENTIAL(remove)
SIMCC_SEQUENTIAL(remove_copy)
SIMCC_SEQUENTIAL(replace)
SIMCC_SEQUENTIAL(replace_copy)
SIMCC_SEQUENTIAL(reverse)
SIMCC_SEQUENTIAL(reverse_copy)
SIMCC_SEQUENTIAL(sequence)
SIMCC_SEQUENTIAL(set_difference)
SIMCC_SEQUENTIAL(set_intersection)
SIMCC_SEQUENTIAL(set_symmetric_difference)
SIMCC_SEQUENTIAL(set_union)
SIMCC_SEQUENTIAL(uninitialized_fill)
SIMCC_SEQUENTIAL(uninitialized_fill_n)
SIMCC_SEQUENTIAL(unique)
SIMCC_SEQUENTIAL(unique_by_key)
SIMCC_SEQUENTIAL(unique_by_key_copy)
SIMCC_SEQUENTIAL(unique_copy)
SIMCC_SEQUENTIAL(upper_bound)

/* ---- Those that add, or that call a function for each item ---- */

#define SIMCC_PARALLEL(name)                                                                       \
    SIMCC_ALGORITHM(name, return simcc_in_kernel()                                                 \
                                     ? name(simcc_sequential(), arguments...)                      \
                                     : name(simcc_parallel<Policy>(policy), arguments...))

SIMCC_PARALLEL(count)
SIMCC_PARALLEL(count_if)
SIMCC_PARALLEL(exclusive_scan)
SIMCC_PARALLEL(exclusive_scan_by_key)
SIMCC_PARALLEL(for_each)
SIMCC_PARALLEL(for_each_n)
SIMCC_PARALLEL(gather)
SIMCC_PARALLEL(gather_if)
SIMCC_PARALLEL(generate)
SIMCC_PARALLEL(generate_n)
SIMCC_PARALLEL(inclusive_scan)
SIMCC_PARALLEL(inclusive_scan_by_key)
SIMCC_PARALLEL(inner_product)
SIMCC_PARALLEL(reduce)
SIMCC_PARALLEL(reduce_by_key)
SIMCC_PARALLEL(replace_copy_if)
SIMCC_PARALLEL(replace_if)
SIMCC_PARALLEL(scatter)
SIMCC_PARALLEL(scatter_if)
SIMCC_PARALLEL(tabulate)
SIMCC_PARALLEL(transform)
SIMCC_PARALLEL(transform_exclusive_scan)
SIMCC_PARALLEL(transform_if)
SIMCC_PARALLEL(transform_inclusive_scan)
SIMCC_PARALLEL(transform_reduce)

/* ---- Those that select items. Many threads call the predicate, and one moves the items. ---- */

struct simcc_is_set {
    bool operator()(bool flag) const { return flag; }
};

/** The @p arguments are a range, perhaps a stencil, the outputs and a predicate. @p move gets the
 *  same, with the predicate's answers as the stencil. */
template <class Policy, class Move, size_t... Output, class... Arguments>
auto simcc_select(Policy &policy, Move move, ::std::index_sequence<Output...>,
                  Arguments... arguments)
{
    constexpr size_t first_output = sizeof...(Arguments) - 1 - sizeof...(Output);
    const ::std::tuple<Arguments...> all(arguments...);
    const auto first = ::std::get<0>(all), last = ::std::get<1>(all);
    const auto tested = ::std::get < first_output == 2 ? 0 : 2 > (all);
    auto predicate = ::std::get<sizeof...(Arguments) - 1>(all);
    const simcc_scratch<bool> scratch((size_t)(last - first), cuda_cub::stream(policy));
    bool *const flags = scratch.items;
    simcc_run_in_threads(
        policy, last - first, [=, items = simcc_unwrap(tested)](long long i) mutable {
            flags[i] = (bool)predicate(THRUST_NS_QUALIFIER::raw_reference_cast(*(items + i)));
        });
    return simcc_run_in_one_thread(policy, [=] {
        return move(first, last, flags, ::std::get<first_output + Output>(all)..., simcc_is_set());
    });
}

#define SIMCC_SELECTION(name, outputs)                                                             \
    SIMCC_ALGORITHM(                                                                               \
        name, const auto move = [](auto... given) { return name(simcc_sequential(), given...); };  \
        return simcc_in_kernel()                                                                   \
                   ? move(arguments...)                                                            \
                   : simcc_select(policy, move, ::std::make_index_sequence<outputs>(),             \
                                  arguments...))

SIMCC_SELECTION(copy_if, 1)
SIMCC_SELECTION(partition, 0)
SIMCC_SELECTION(partition_copy, 2)
SIMCC_SELECTION(remove_copy_if, 1)
SIMCC_SELECTION(remove_if, 0)
SIMCC_SELECTION(stable_partition, 0)
SIMCC_SELECTION(stable_partition_copy, 2)

#undef SIMCC_SELECTION
#undef SIMCC_PARALLEL
#undef SIMCC_SEQUENTIAL
#undef SIMCC_ALGORITHM

} // namespace cuda_cub
THRUST_NAMESPACE_END
