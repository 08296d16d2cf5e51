// Thrust's containers, iterators and algorithms, on memory that a kernel shares. With an argument,
// one mistake instead.
#include "data.cuh"

#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/for_each.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>

#include <string>

enum { COUNT = 1000, KINDS = 10 };

struct square {
    __host__ __device__ int operator()(int x) const { return x * x; }
};
struct is_odd {
    __device__ bool operator()(int x) const { return x % 2; }
};
struct half_of {
    __host__ __device__ float operator()(float x) const { return x / 2; }
};
/** It races, unless every item is different. */
struct is_new {
    int *seen;
    __device__ bool operator()(int x) const { return seen[x]++ == 0; } // notes an item
};
struct product {
    template <class Pair>
    __host__ __device__ int operator()(Pair pair) const
    {
        return thrust::get<0>(pair) * thrust::get<1>(pair);
    }
};
struct normal {
    __host__ __device__ float operator()(int index) const
    {
        thrust::default_random_engine engine;
        engine.discard(index);
        return thrust::normal_distribution<float>(10, 1)(engine);
    }
};

__global__ void negate(int *items)
{
    items[threadIdx.x] = -items[threadIdx.x];
}

__global__ void sort_in_one_thread(int *items, int count)
{
    thrust::sort(thrust::seq, items, items + count);
}

static const int *raw(const thrust::device_vector<int> &items)
{
    return thrust::raw_pointer_cast(items.data());
}

static void check_containers()
{
    thrust::host_vector<int> host(4, 7);
    thrust::device_vector<int> items = host;
    items[1] = 3;
    items.push_back(9);
    items.resize(6);
    negate<<<1, 6>>>(items.data().get());
    EXPECT(items[4], -9);
    sort_in_one_thread<<<1, 1>>>(items.data().get(), 6);
    EXPECT(holds(raw(items), {-9, -7, -7, -7, -3, 0}), true);
    const thrust::device_vector<float> converted = items;
    host = converted;
    EXPECT(host.back() - host.front(), 9);
    items.assign(5000, 2);
    EXPECT(thrust::device_vector<float>(items)[4321], 2);
    thrust::device_ptr<int> own = thrust::device_malloc<int>(5);
    thrust::sequence(own, own + 5, 10, 2);
    EXPECT(fetch(own.get() + 4), 18);
    thrust::device_free(own);
}

static void check_algorithms()
{
    const auto values = scattered<int>(COUNT, KINDS);
    const int sum = prefix_sums(values).back();
    const int squares = std::inner_product(values.begin(), values.end(), values.begin(), 0);
    thrust::device_vector<int> items(values.begin(), values.end()), out(COUNT), order(COUNT);
    const auto first = items.begin(), last = items.end();
    EXPECT(thrust::reduce(first, last), sum);
    EXPECT(thrust::inner_product(first, last, first, 0), squares);
    EXPECT(thrust::max_element(first, last) - first,
           std::max_element(values.begin(), values.end()) - values.begin());
    EXPECT(thrust::reduce(thrust::make_transform_iterator(first, square()),
                          thrust::make_transform_iterator(last, square())),
           squares);
    const auto pairs = thrust::make_zip_iterator(thrust::make_tuple(first, first));
    EXPECT(thrust::transform_reduce(pairs, pairs + COUNT, product(), 0, thrust::plus<int>()),
           squares);
    thrust::inclusive_scan(first, last, out.begin());
    EXPECT(holds(raw(out), prefix_sums(values)), true);
    EXPECT(thrust::copy_if(first, last, out.begin(), is_odd()) - out.begin(),
           thrust::count_if(first, last, is_odd()));

    thrust::sequence(order.begin(), order.end());
    out = items;
    thrust::sort_by_key(out.begin(), out.end(), order.begin());
    EXPECT(holds(raw(out), sorted(values)), true);
    EXPECT(thrust::equal(out.begin(), out.end(),
                         thrust::make_permutation_iterator(first, order.begin())),
           true);
    thrust::reduce_by_key(out.begin(), out.end(), thrust::make_constant_iterator(1),
                          thrust::make_discard_iterator(), order.begin());
    EXPECT(holds(raw(order), counts(values, KINDS)), true);
    const thrust::counting_iterator<int> zero(0);
    thrust::upper_bound(out.begin(), out.end(), zero, zero + KINDS, order.begin());
    EXPECT(holds(raw(order), prefix_sums(counts(values, KINDS))), true);
    EXPECT(thrust::lower_bound(out.begin(), out.end(), 1) - out.begin(), counts(values, KINDS)[0]);
    EXPECT(thrust::unique(out.begin(), out.end()) - out.begin(), KINDS);
    EXPECT(thrust::remove_if(out.begin(), out.begin() + KINDS, is_odd()) - out.begin(), KINDS / 2);
    EXPECT(
        lroundf(thrust::transform_reduce(zero, zero + 200, normal(), 0.0f, thrust::plus<float>()) /
                200),
        10);
}

/** From left to right, a float of 2^24 would take none of the ones that follow it. */
static void check_sums_of_floats()
{
    constexpr float big = 1 << 24, tolerance = 64;
    thrust::device_vector<float> items(COUNT, 1), out(COUNT);
    const auto first = items.begin(), last = items.end();
    const thrust::constant_iterator<int> ones(1);
    const auto is_whole = [](float sum) { return fabsf(sum - big - COUNT) < tolerance; };
    const auto ends_whole = [&](auto end) { return is_whole(end[-1]); };
    items[0] = big;
    EXPECT(is_whole(thrust::reduce(first, last)), true);
    EXPECT(is_whole(thrust::inner_product(first, last, ones, 0.0f)), true);
    EXPECT(
        is_whole(2 * thrust::transform_reduce(first, last, half_of(), 0.0f, thrust::plus<float>())),
        true);
    EXPECT(ends_whole(thrust::inclusive_scan(first, last, out.begin())), true);
    EXPECT(ends_whole(thrust::exclusive_scan(first, last, out.begin())), true);
    EXPECT(ends_whole(thrust::inclusive_scan_by_key(ones, ones + COUNT, first, out.begin())), true);
    EXPECT(ends_whole(thrust::exclusive_scan_by_key(ones, ones + COUNT, first, out.begin())), true);
    EXPECT(ends_whole(thrust::reduce_by_key(ones, ones + COUNT, first,
                                            thrust::make_discard_iterator(), out.begin())
                          .second),
           true);
    thrust::transform_inclusive_scan(first, last, first, half_of(), thrust::plus<float>());
    EXPECT(is_whole(2 * items.back()), true);
}

static void check_short_ranges()
{
    const std::vector<int> keys = {1, 1, 1, 2, 3, 3}, values = {1, 2, 3, 4, 5, 6};
    const thrust::device_vector<int> key(keys.begin(), keys.end());
    thrust::device_vector<int> items(values.begin(), values.end()), out(6);
    const auto first = items.begin(), last = items.end();
    EXPECT(thrust::reduce(first, first, 7), 7);
    EXPECT(thrust::inclusive_scan(first, first, out.begin()) - out.begin(), 0);
    EXPECT(thrust::copy_if(first, first, out.begin(), is_odd()) - out.begin(), 0);
    thrust::copy_if(first, last, key.begin(), out.begin(), is_odd());
    EXPECT(holds(raw(out), {1, 2, 3, 5, 6, 0}), true);
    thrust::exclusive_scan_by_key(key.begin(), key.end(), first, out.begin(), 10);
    EXPECT(holds(raw(out), {10, 11, 13, 10, 10, 15}), true);
    EXPECT(thrust::stable_partition(first, last, is_odd()) - first, 3);
    thrust::exclusive_scan(first, last, first, 100);
    EXPECT(holds(raw(items), {100, 101, 104, 109, 111, 115}), true);
}

static void make_mistake(const std::string &algorithm)
{
    int *items = upload(scattered<int>(COUNT, KINDS)), *out = on_device<int>(COUNT);
    const is_new racing = {upload(std::vector<int>(KINDS))};
    if (algorithm == "for_each")
        thrust::for_each(thrust::device, items, items + COUNT, racing);
    else if (algorithm == "transform")
        thrust::transform(thrust::device, items, items + COUNT, out, racing);
    else if (algorithm == "count_if")
        thrust::count_if(thrust::device, items, items + COUNT, racing);
    else if (algorithm == "copy_if")
        thrust::copy_if(thrust::device, items, items + COUNT, out, racing);
    else
        thrust::reduce(thrust::device, items, items + COUNT + 1); // one too many
}

static void check_policies()
{
    const auto values = scattered<int>(COUNT, KINDS);
    int *items = upload(values), *total = upload(std::vector<int>(1));
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    thrust::for_each(thrust::cuda::par.on(stream), items, items + COUNT,
                     [=] __device__(int x) { atomicAdd(total, x); });
    thrust::transform(thrust::cuda::par.on(stream), items, items + COUNT, items,
                      [] __host__ __device__(int x) { return x + 1; });
    EXPECT(thrust::reduce(thrust::device, items, items + COUNT), fetch(total) + COUNT);
}

int main(int count, char **arguments)
{
    if (count > 1) {
        make_mistake(arguments[1]);
        return 0;
    }
    check_containers();
    check_algorithms();
    check_sums_of_floats();
    check_short_ranges();
    check_policies();
    return verdict();
}
