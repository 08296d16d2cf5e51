/** @file
 *  Lesson 22's attention, and its ladder. pytorch.py adds the peer. */
#include "attention_ladder.cuh"
#include "learning.cuh"

template <int Size>
struct AttentionRule {
    Attention<Size> all;

    __device__ Wanted operator()(size_t index) const
    {
        const size_t row = index / Size, query = row % all.length, first = row - query;
        double total = 0, sum = 0;
        for (size_t key = first; key <= first + last_key(all, query); key++) {
            double dot = 0;
            for (int i = 0; i < Size; i++)
                dot += __half2float(all.queries[row * Size + i]) *
                       __half2float(all.keys[key * Size + i]);
            const double weight = exp(dot / sqrt(static_cast<double>(Size)));
            total += weight;
            sum += weight * __half2float(all.values[key * Size + index % Size]);
        }
        return {sum / total, 0x1p-9};
    }
};

template <int Size>
static Attention<Size> make_attention(int heads, int length, bool is_causal)
{
    const size_t count = place_of(heads * length, 0, Size);
    const half *input = random_input<half>(3 * count, 2);
    return {input, input + count, input + 2 * count, typed<half>(workbench.output),
            heads, length,        is_causal};
}

template <int Size>
static Call checked_call(AttentionRung<Size> rung, Attention<Size> all)
{
    return checked_by<half>(
        AttentionRule<Size>{all}, 2048, place_of(all.heads * all.length, 0, Size), rung.name,
        [=] { return rung.run(all, static_cast<float *>(workbench.scratch.memory), nullptr); });
}

template <int Size>
static cudaError_t run_ours(Attention<Size> all, float * /*scores*/, cudaStream_t stream)
{
    return device_attention(all, stream);
}

template <int Size>
static void compare(bool is_causal)
{
    const Attention<Size> all = make_attention<Size>(4 * 16, 4096, is_causal);
    const size_t count = place_of(all.heads * all.length, 0, Size);
    const Times times = time_calls({checked_call<Size>({"attention", run_ours<Size>, false}, all)},
                                   count * sizeof(half))[0];
    report_learning({"attention", std::to_string(Size) + (is_causal ? "-causal" : "-full"), count,
                     (is_causal ? 2.0 : 4.0) * count * all.length, "PyTorch", times, NO_PEER,
                     NO_PEER});
}

static void bench_attention()
{
    for (const bool is_causal : {false, true}) {
        compare<64>(is_causal);
        compare<128>(is_causal);
    }
}

/** The scores of 16 heads fill the scratch memory. */
static void climb_attention()
{
    const Attention<64> all = make_attention<64>(16, 4096, false);
    const size_t count = place_of(all.heads * all.length, 0, 64);
    Ladder ladder = {"attention", "16x4096x64", count, count * sizeof(half),
                     plain_copy(count * sizeof(half))};
    for (const AttentionRung<64> rung : ATTENTION_LADDER<64>) {
        if (rung.run(all, static_cast<float *>(workbench.scratch.memory), nullptr) ==
            cudaErrorNotSupported)
            printf("Skipped: the rung %s needs sm_80.\n", rung.name);
        else
            report_rung(&ladder, rung.name, checked_call(rung, all));
    }
}

static const bool ATTENTION = add_part("attention", bench_attention, OTHER);
static const bool CLIMB = add_part("attention-ladder", climb_attention, OTHER);
