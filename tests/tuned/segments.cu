/** @file
 *  Every rung of lesson 15 against a serial loop, and its last rung with other types. */
#include "fenced.cuh"
#include "segment_ladder.cuh"
#include "support/segment_shapes.cuh"

#include <numeric>

using Offsets = std::vector<size_t>;

static Offsets offsets_of(size_t count, SegmentShape shape, size_t length)
{
    Offsets offsets(cut_segments<size_t>(nullptr, count, shape, length, count) + 1);
    cut_segments(offsets.data(), count, shape, length, count);
    return offsets;
}

template <typename Offset>
static void fill(Array<Offset> &array, const Offsets &offsets)
{
    std::copy(offsets.begin(), offsets.end(), array.host.begin());
    array.upload();
}

static void check_sums(SegmentRung<unsigned> rung, size_t count, const Offsets &offsets)
{
    const size_t segments = offsets.size() - 1;
    begin_case(rung.name, sizeof(unsigned), count, segments);
    Fenced<unsigned> items(count, count % 3), sums(segments, 1);
    Array<int> cuts(offsets.size());
    fill(cuts, offsets);
    Array<char> scratch(device_segmented_scratch_bytes<unsigned>(count, segments));
    CUDA_CHECK(
        rung.run(items.device, sums.device, count, cuts.device, segments, scratch.device, nullptr));
    for (size_t segment = 0; segment < segments; segment++)
        sums.expected[segment] = std::accumulate(items.expected + offsets[segment],
                                                 items.expected + offsets[segment + 1], 0U);
    sums.verify("the sum");
}

/** Matrices show a wrong order, and their identity is not zero. The offsets have 64 bits. */
static void check_products(size_t count, const Offsets &offsets)
{
    const size_t segments = offsets.size() - 1;
    begin_case("products of matrices", sizeof(Matrix), count, segments);
    Array<Matrix> items(count);
    make_invertible(items);
    Fenced<Matrix> products(segments, 0);
    Array<size_t> cuts(offsets.size());
    fill(cuts, offsets);
    Array<char> scratch(device_segmented_scratch_bytes<Matrix>(count, segments));
    CUDA_CHECK(device_segmented_reduce(items.device, products.device, count, cuts.device, segments,
                                       IDENTITY, Multiply(), scratch.device));
    for (size_t segment = 0; segment < segments; segment++)
        products.expected[segment] =
            std::accumulate(items.host.data() + offsets[segment],
                            items.host.data() + offsets[segment + 1], IDENTITY, Multiply());
    products.verify("the product");
}

static void check_tuned(size_t count, const Offsets &offsets)
{
    check_sums({"tuned", device_segmented_sum<unsigned, int>}, count, offsets);
    check_products(count, offsets);
}

/** Stretches of empty, short and long segments, with loose items before and after them. */
static void check_random(std::minstd_rand &random, size_t largest)
{
    const size_t count = 1 + random() % largest;
    Offsets offsets = {random() % 2 ? random() % count : 0};
    const size_t end = random() % 2 ? count : offsets[0] + random() % (count - offsets[0]);
    while (offsets.back() < end) {
        const size_t bound = size_t{1} << random() % 13;
        for (size_t left = 1 + random() % 3000 / bound; left > 0; left--)
            offsets.push_back(std::min(end, offsets.back() + random() % bound));
    }
    check_tuned(count, offsets);
}

/** `segments LARGEST` uses up to that many items. */
int main(int argc, char **argv)
{
    const size_t largest = argc > 1 ? strtoul(argv[1], nullptr, 10) : 40000;
    for (const SegmentRung<unsigned> rung : SEGMENT_LADDER<unsigned>) {
        check_sums(rung, 0, {0});
        check_sums(rung, 0, {0, 0, 0});
        check_sums(rung, 1, {0, 1});
        check_sums(rung, 2000, {3, 3, 4, 37, 37, 293, 550, 1999, 1999});
        check_sums(rung, 5000, offsets_of(5000, SHAPE_GROWING, 0));
    }
    constexpr size_t PART = PART_ITEMS<unsigned>, TILE = REDUCE_WARPS * PART;
    for (const size_t count : {TILE - 2, TILE - 1, TILE, TILE + 1})
        check_tuned(count, {0, count});
    for (const size_t length : {size_t{1}, size_t{4}, size_t{31}, PART - 1, PART, PART + 1})
        check_tuned(2 * TILE, offsets_of(2 * TILE, SHAPE_EQUAL, length));
    for (const SegmentShape shape : {SHAPE_ONE, SHAPE_POWER_LAW, SHAPE_MOSTLY_EMPTY})
        check_tuned(4 * largest, offsets_of(4 * largest, shape, 0));
    check_tuned(8 * largest, offsets_of(8 * largest, SHAPE_EQUAL, 1501));
    check_tuned(5, Offsets(3 * TILE, 2));
    std::minstd_rand random(1);
    for (int round = 0; round < 12; round++)
        check_random(random, largest);
    return report_cases();
}
