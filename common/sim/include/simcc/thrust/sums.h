/** @file
 *  Reductions and scans that add as a tree, as a GPU's do. From left to right, a long sum of floats
 *  would lose most of its digits, and an operator that is not associative would seem to work. */
#pragma once
#include "running.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {

/** Up to this many items are added in a row. */
constexpr long long simcc_leaf_items = 8;

/** @p count is at least 1. */
template <class Sum, class Items, class Operator>
Sum simcc_tree_sum(Items items, long long count, Operator &add)
{
    if (count > simcc_leaf_items)
        return add(simcc_tree_sum<Sum>(items, count / 2, add),
                   simcc_tree_sum<Sum>(items + count / 2, count - count / 2, add));
    Sum sum = static_cast<simcc_item<Items>>(*items);
    while (--count)
        sum = add(sum, static_cast<simcc_item<Items>>(*++items));
    return sum;
}

/** Returns the sum of the items alone. Each result starts from @p before, unless that is null. */
template <bool Inclusive, class Sum, class Items, class Results, class Operator>
Sum simcc_tree_scan(Items items, long long count, Results results, const Sum *before, Operator &add)
{
    if (count > simcc_leaf_items) {
        const long long half = count / 2;
        const Sum left = simcc_tree_scan<Inclusive>(items, half, results, before, add);
        const Sum middle = before ? Sum(add(*before, left)) : left;
        return add(left, simcc_tree_scan<Inclusive>(items + half, count - half, results + half,
                                                    &middle, add));
    }
    Sum sum = static_cast<simcc_item<Items>>(*items);
    if constexpr (!Inclusive)
        *results++ = *before;
    while (--count) {
        const Sum item = static_cast<simcc_item<Items>>(*++items); // A result may take its place.
        *results++ = before ? Sum(add(*before, sum)) : sum;
        sum = add(sum, item);
    }
    if constexpr (Inclusive)
        *results = before ? Sum(add(*before, sum)) : sum;
    return sum;
}

template <class Policy, class Items, class T, class Operator>
T reduce(simcc_parallel<Policy> &back_end, Items first, Items last, T start, Operator add)
{
    using Sum = ::std::decay_t<decltype(add(start, ::std::declval<simcc_item<Items> &>()))>;
    constexpr long long most_threads = 2048;
    const long long count = last - first, threads = count < most_threads ? count : most_threads;
    if (count <= 0)
        return start;
    const simcc_scratch<Sum> scratch((size_t)threads, cuda_cub::stream(back_end.policy));
    Sum *const parts = scratch.items;
    const auto items = simcc_unwrap(first);
    simcc_run_in_threads(back_end.policy, threads, [=](long long i) mutable {
        const long long from = count * i / threads, to = count * (i + 1) / threads;
        ::new ((void *)(parts + i)) Sum(simcc_tree_sum<Sum>(items + from, to - from, add));
    });
    return simcc_run_in_one_thread(back_end.policy, [=]() mutable -> T {
        return add(start, simcc_tree_sum<Sum>(parts, threads, add));
    });
}

/** How many keys in a row, from @p from on, are the same. */
template <class Keys, class Equal>
long long simcc_run_length(Keys keys, long long from, long long count, Equal &equal)
{
    long long end = from + 1;
    while (end < count && equal(static_cast<simcc_item<Keys>>(keys[end - 1]),
                                static_cast<simcc_item<Keys>>(keys[end])))
        end++;
    return end - from;
}

/** Scans each run of equal keys, or with a null @p equal all the items as one. It starts from
 *  @p start if there is one. */
template <bool Inclusive, class Sum, class Policy, class Keys, class Items, class Results,
          class Equal, class Operator, class... Start>
Results simcc_scan(Policy &policy, Keys first_key, Keys last_key, Items first, Results first_result,
                   Equal equal, Operator add, Start... start)
{
    const long long count = last_key - first_key;
    const auto keys = simcc_unwrap(first_key);
    const auto items = simcc_unwrap(first);
    const auto results = simcc_unwrap(first_result);
    simcc_run_in_one_thread(policy, [=]() mutable {
        const Sum *before = nullptr;
        ((before = ::std::addressof(start)), ...);
        for (long long from = 0, length = count; from < count; from += length) {
            if constexpr (!::std::is_null_pointer<Equal>::value)
                length = simcc_run_length(keys, from, count, equal);
            simcc_tree_scan<Inclusive>(items + from, length, results + from, before, add);
        }
    });
    return first_result + count;
}

template <class Policy, class Items, class Results, class Operator>
Results inclusive_scan(simcc_parallel<Policy> &back_end, Items first, Items last, Results results,
                       Operator add)
{
    return simcc_scan<true, simcc_item<Items>>(back_end.policy, first, last, first, results,
                                               nullptr, add);
}

template <class Policy, class Items, class Results, class T, class Operator>
Results inclusive_scan(simcc_parallel<Policy> &back_end, Items first, Items last, Results results,
                       T start, Operator add)
{
    using Sum = ::std::decay_t<decltype(add(start, ::std::declval<simcc_item<Items> &>()))>;
    return simcc_scan<true, Sum>(back_end.policy, first, last, first, results, nullptr, add,
                                 Sum(start));
}

template <class Policy, class Items, class Results, class T, class Operator>
Results exclusive_scan(simcc_parallel<Policy> &back_end, Items first, Items last, Results results,
                       T start, Operator add)
{
    return simcc_scan<false, T>(back_end.policy, first, last, first, results, nullptr, add, start);
}

template <class Policy, class Keys, class Items, class Results, class Equal, class Operator>
Results inclusive_scan_by_key(simcc_parallel<Policy> &back_end, Keys first_key, Keys last_key,
                              Items first, Results results, Equal equal, Operator add)
{
    return simcc_scan<true, simcc_item<Items>>(back_end.policy, first_key, last_key, first, results,
                                               equal, add);
}

template <class Policy, class Keys, class Items, class Results, class T, class Equal,
          class Operator>
Results exclusive_scan_by_key(simcc_parallel<Policy> &back_end, Keys first_key, Keys last_key,
                              Items first, Results results, T start, Equal equal, Operator add)
{
    return simcc_scan<false, T>(back_end.policy, first_key, last_key, first, results, equal, add,
                                start);
}

template <class Policy, class Keys, class Items, class UniqueKeys, class Results, class Equal,
          class Operator>
pair<UniqueKeys, Results> reduce_by_key(simcc_parallel<Policy> &back_end, Keys first_key,
                                        Keys last_key, Items first, UniqueKeys unique_keys,
                                        Results results, Equal equal, Operator add)
{
    using Sum = ::std::decay_t<decltype(add(::std::declval<simcc_item<Items> &>(),
                                            ::std::declval<simcc_item<Items> &>()))>;
    const long long count = last_key - first_key;
    const auto keys = simcc_unwrap(first_key);
    const auto items = simcc_unwrap(first);
    const long long runs = simcc_run_in_one_thread(back_end.policy, [=]() mutable {
        long long run = 0;
        for (long long from = 0, length; from < count; from += length, run++) {
            length = simcc_run_length(keys, from, count, equal);
            *(unique_keys + run) = static_cast<simcc_item<Keys>>(keys[from]);
            *(results + run) = simcc_tree_sum<Sum>(items + from, length, add);
        }
        return run;
    });
    return {unique_keys + runs, results + runs};
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
