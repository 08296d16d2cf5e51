/** @file
 *  `repeats ROUNDS LARGEST` scans and compacts fresh random data, of fresh random sizes up to
 *  LARGEST, to catch a fault that needs rare timing. A kernel checks each result against the
 *  definition, item by item, so that large sizes are quick. */
#include "13_compact.cuh"
#include "cuda_check.cuh"

#include <math.h>
#include <random>

using Word = unsigned long long;
constexpr int THREADS = 256;

/** One round's arrays, and a flag that a check raises. */
struct Arrays {
    char *input, *output, *places, *scratch;
    size_t *kept;
    unsigned *wrong;
};

static __device__ size_t my_index()
{
    return static_cast<size_t>(blockIdx.x) * THREADS + threadIdx.x;
}

static __device__ Word item_of(Word seed, size_t index)
{
    const Word bits = (seed + index) * 0x9e3779b97f4a7c15;
    return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9 >> 7;
}

struct Below {
    unsigned limit;
    __device__ bool operator()(unsigned item) const { return item < limit; }
};

template <typename T>
static __global__ void fill(T *items, size_t count, Word seed)
{
    if (my_index() < count)
        items[my_index()] = item_of(seed, my_index());
}

/** Each sum is the one before it plus one item, and the first has nothing before it. */
template <typename T>
static __global__ void check_sums(const T *sums, size_t count, Word seed, bool inclusive,
                                  unsigned *wrong)
{
    const size_t index = my_index();
    if (index >= count)
        return;
    const T item = inclusive ? item_of(seed, index) : index > 0 ? item_of(seed, index - 1) : 0;
    if (sums[index] != (index > 0 ? sums[index - 1] : 0) + item)
        atomicOr(wrong, 1U);
}

static __global__ void mark(const unsigned *items, unsigned *marks, size_t count, Below test)
{
    if (my_index() < count)
        marks[my_index()] = test(items[my_index()]);
}

/** @p places rises by one at each kept item, and each kept item is at its place. */
static __global__ void check_kept(const unsigned *items, const unsigned *output,
                                  const unsigned *places, size_t count, Below test, Arrays arrays)
{
    const size_t index = my_index();
    if (index >= count)
        return;
    const unsigned place = index > 0 ? places[index - 1] : 0;
    const bool keep = test(items[index]);
    if (places[index] != place + keep || (keep && output[place] != items[index]) ||
        (index + 1 == count && *arrays.kept != places[index]))
        atomicOr(arrays.wrong, 1U);
}

static std::mt19937_64 random_words;

template <typename T>
static void scan_once(Arrays arrays, size_t count)
{
    const Word seed = random_words();
    const bool inclusive = random_words() % 2;
    const bool in_place = random_words() % 2;
    T *input = reinterpret_cast<T *>(arrays.input) + random_words() % 8;
    T *output = in_place ? input : reinterpret_cast<T *>(arrays.output) + random_words() % 8;
    const auto scan = inclusive ? device_inclusive_sum<T> : device_exclusive_sum<T>;
    fill<<<pieces(count, THREADS), THREADS>>>(input, count, seed);
    CUDA_CHECK(scan(input, output, count, arrays.scratch, nullptr));
    check_sums<<<pieces(count, THREADS), THREADS>>>(output, count, seed, inclusive, arrays.wrong);
}

static void compact_once(Arrays arrays, size_t count)
{
    const Below test = {static_cast<unsigned>(random_words())};
    unsigned *input = reinterpret_cast<unsigned *>(arrays.input) + random_words() % 8;
    unsigned *output = reinterpret_cast<unsigned *>(arrays.output) + random_words() % 8;
    auto *places = reinterpret_cast<unsigned *>(arrays.places);
    fill<<<pieces(count, THREADS), THREADS>>>(input, count, random_words());
    CUDA_CHECK(device_compact(input, output, arrays.kept, count, test, arrays.scratch));
    mark<<<pieces(count, THREADS), THREADS>>>(input, places, count, test);
    CUDA_CHECK(device_inclusive_sum(places, places, count, arrays.scratch));
    check_kept<<<pieces(count, THREADS), THREADS>>>(input, output, places, count, test, arrays);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const long rounds = strtol(argv[1], nullptr, 10);
    const size_t largest = strtoull(argv[2], nullptr, 10);
    Arrays arrays;
    for (char **array : {&arrays.input, &arrays.output, &arrays.places})
        CUDA_CHECK(cudaMalloc(array, (largest + 8) * sizeof(Word)));
    CUDA_CHECK(cudaMalloc(&arrays.scratch, device_scan_scratch_bytes<Word>(largest)));
    CUDA_CHECK(cudaMalloc(&arrays.kept, sizeof *arrays.kept));
    CUDA_CHECK(cudaMalloc(&arrays.wrong, sizeof *arrays.wrong));
    CUDA_CHECK(cudaMemset(arrays.wrong, 0, sizeof *arrays.wrong));

    std::uniform_real_distribution<double> share;
    for (long round = 0; round < rounds; round++) {
        // Half the sizes are spread evenly, and half evenly in their logarithm.
        const size_t count =
            round % 2 ? pow(largest, share(random_words)) : 1 + random_words() % largest;
        scan_once<unsigned>(arrays, count);
        scan_once<Word>(arrays, count);
        compact_once(arrays, count);
        CUDA_CHECK(cudaGetLastError());
        unsigned wrong = 0;
        CUDA_CHECK(cudaMemcpy(&wrong, arrays.wrong, sizeof wrong, cudaMemcpyDeviceToHost));
        if (wrong) {
            printf("wrong: round %ld, of %zu items\n", round, count);
            return 1;
        }
    }
    printf("%ld rounds are right\n", rounds);
    return 0;
}
