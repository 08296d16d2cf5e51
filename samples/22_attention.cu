/** @file
 *  Driver for lesson 22: each rung attends to keys that are all alike, and then to random ones. */
#include "22_attention.cuh"
#include "attention_ladder.cuh"

#include "ladder_driver.cuh"
#include "reference.cuh"

/** An output may be off by this share of the weighted sum of its values' sizes. Rounding the
 * weights to half costs 2^-11, and so does rounding the output. */
constexpr double SHARE = 0x1p-10 + 0x1p-13;

/** The scores of the first rung may take this much memory. */
constexpr uint64_t MOST_SCORE_BYTES = uint64_t{1} << 32;

struct Heads {
    size_t count;
    size_t length;
    bool is_causal;
    Numbers<half> queries, keys, values, output;
};

static size_t keys_seen(const Heads &heads, size_t row)
{
    return heads.is_causal ? row % heads.length + 1 : heads.length;
}

/** Keys of zeros all get the same weight. The value at position t is t, from 0 to 1023 and again.
 */
static Reference send_equal_keys(const Heads &heads, size_t size)
{
    Reference reference = begin_reference(heads.output.count);
    for (size_t index = 0; index < heads.output.count; index++) {
        heads.values.host[index] = static_cast<float>(index / size % heads.length % 1024);
        const size_t seen = keys_seen(heads, index / size), laps = seen / 1024, rest = seen % 1024;
        const double mean = (laps * 1024 * 1023 + rest * (rest - 1)) / 2.0 / seen;
        reference.items[reference.count++] = {index, mean, SHARE * mean};
    }
    send(heads.keys);
    send(heads.values);
    return reference;
}

static Reference attend_serially(const Heads &heads, size_t size)
{
    const size_t rows = heads.count * heads.length;
    const size_t stride = reference_stride(rows, 8.0 * heads.length * size);
    Reference reference = begin_reference(pieces(rows, stride) * size);
    for (size_t back = 0; back < rows; back += stride, reference.count += size) {
        const size_t row = rows - 1 - back, first = row - row % heads.length;
        Wanted *sums = reference.items + reference.count;
        double total = 0;
        for (size_t key = first; key < first + keys_seen(heads, row); key++) {
            double dot = 0;
            for (size_t i = 0; i < size; i++)
                dot += heads.queries[row * size + i] * heads.keys[key * size + i];
            const double weight = exp(dot / sqrt(size));
            total += weight;
            for (size_t i = 0; i < size; i++) {
                const double term = weight * heads.values[key * size + i];
                sums[i] = {row * size + i, sums[i].value + term, sums[i].bound + fabs(term)};
            }
        }
        for (size_t i = 0; i < size; i++)
            sums[i] = {sums[i].index, sums[i].value / total,
                       SHARE * sums[i].bound / total + 0x1p-24};
    }
    return reference;
}

template <int Size>
static void climb_ladder(const Heads &heads)
{
    const Attention<Size> all = {heads.queries.device,
                                 heads.keys.device,
                                 heads.values.device,
                                 heads.output.device,
                                 static_cast<int>(heads.count),
                                 static_cast<int>(heads.length),
                                 heads.is_causal};
    const size_t score_count = heads.count * heads.length * heads.length;
    float *scores = score_count <= MOST_SCORE_BYTES / sizeof(float)
                        ? device_array<float>(score_count)
                        : nullptr;

    send_random(heads.queries, -2, 2);
    Reference reference = send_equal_keys(heads, Size);
    AttentionRung<Size> rungs[ATTENTION_RUNGS];
    int count = 0;
    if (!scores)
        say("Skipped \"three kernels\": its scores would take %.1f GiB.\n", score_count * 0x1p-28);
    check_heading("the worst item");
    for (const AttentionRung<Size> rung : ATTENTION_LADDER<Size>) {
        spoil(heads.output);
        if ((scores || !rung.stores_scores) &&
            show_rung(rung.name, rung.run, all, scores, nullptr)) {
            check_reference(reference, heads.output, rung.name);
            rungs[count++] = rung;
        }
    }
    add_numbers(heads.output);
    free(reference.items);

    send_random(heads.keys, -2, 2);
    send_random(heads.values, -2, 2);
    reference = attend_serially(heads, Size);
    Ladder ladder = begin_ladder(score_count, "random scores", "GFLOP/s",
                                 on_gpu() ? "--length 4K --heads 16" : "--length 1K");
    check_quietly(true);
    for (int rung = 0; rung < count; rung++) {
        spoil(heads.output);
        measure_rung(&ladder, rungs[rung].name, (heads.is_causal ? 2 : 4) * score_count * Size,
                     rungs[rung].run, all, scores, nullptr);
        check_reference(reference, heads.output, rungs[rung].name);
    }
    end_ladder(&ladder);
    check_quietly(false);
    free(reference.items);
    device_free(scores);
}

int main(int argc, char **argv)
{
    size_t heads = 1, length = 70;
    int size = 64, mask = 0;
    option_size("heads", &heads, 0, 65535, "heads, in the whole batch");
    option_size("length", &length, 0, 1 << 20, "positions in a sequence");
    option_power_of_two("size", &size, 64, 128, "items in a query, a key and a value");
    option_choice("mask", &mask, "causal|none", "whether a query sees later keys");
    harness_start(argc, argv, "22_attention",
                  "a multiply, a softmax and a multiply, with no scores stored");

    const size_t count = heads * length * size;
    require_device_memory(count, 4 * sizeof(half));
    require_host_memory(count, 4 * sizeof(half) + sizeof(Wanted));
    const Heads all = {heads,
                       length,
                       mask == 0,
                       make_numbers<half>(count),
                       make_numbers<half>(count),
                       make_numbers<half>(count),
                       make_numbers<half>(count)};
    say("Heads: %zu. Length: %zu. All keys are alike, and the value at position t is t.\n"
        "So a query's output is the mean of the positions that it sees.\n\n",
        heads, length);
    (size == 64 ? climb_ladder<64> : climb_ladder<128>)(all);
    free_numbers(all.output);
    free_numbers(all.values);
    free_numbers(all.keys);
    free_numbers(all.queries);
    return harness_finish("--cost    --mask none    --size 128 --length 129");
}
