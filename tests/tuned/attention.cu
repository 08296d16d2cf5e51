/** @file
 *  Lesson 22 against plain loops: both sizes and masks, at lengths round each tile. */
#include "attention_ladder.cuh"
#include "reals.cuh"

/** Queries and keys reach to @p reach, which at 16 gives scores whose exponentials overflow. */
template <int Size>
static void check_attention(AttentionRung<Size> rung, int heads, int length, bool is_causal,
                            float reach = 2)
{
    const size_t rows = static_cast<size_t>(heads) * length, count = rows * Size;
    begin_case(rung.name, Size, length, is_causal);
    Fenced<half> queries(count, 0), keys(count, 0), values(count, 0), output(count, 0);
    fill_reals(queries, count, -reach, reach, reach / 8);
    fill_reals(keys, count, -reach, reach, reach / 8);
    fill_reals(values, count, 1, 9, 0.25F);
    std::vector<double> wanted(count);
    for (size_t row = 0; row < rows; row++) {
        const size_t first = row - row % length;
        double total = 0;
        for (size_t key = first; key < (is_causal ? row + 1 : first + length); key++) {
            double dot = 0;
            for (int i = 0; i < Size; i++)
                dot += real_at(queries, row * Size + i) * real_at(keys, key * Size + i);
            const double weight = exp(dot / sqrt(Size));
            total += weight;
            for (int i = 0; i < Size; i++)
                wanted[row * Size + i] += weight * real_at(values, key * Size + i);
        }
        for (int i = 0; i < Size; i++)
            wanted[row * Size + i] /= total;
    }
    const Array<float> scores(rung.stores_scores ? rows * length : 0);
    CUDA_CHECK(rung.run(
        {queries.device, keys.device, values.device, output.device, heads, length, is_causal},
        scores.device, nullptr));
    verify_near(output, wanted, 0x1p-10 + 0x1p-13, 0);
}

template <int Size>
static void check_size()
{
    for (const AttentionRung<Size> rung : ATTENTION_LADDER<Size>) {
        for (const int length : {0, 1, 31, 32, 33})
            check_attention(rung, 2, length, length % 2 == Size / 128);
        check_attention(rung, 0, 5, true);
        check_attention(rung, 1, 9, true, 16);
    }
    for (const int length : {63, 64, 65, 127, 128, 129})
        check_attention(ATTENTION_LADDER<Size>[2], 1, length, length % 2 == 0);
    check_attention(ATTENTION_LADDER<Size>[2], 1, 257, true);
}

int main()
{
    check_size<64>();
    check_size<128>();
    return report_cases();
}
