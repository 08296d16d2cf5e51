/** @file
 *  Lesson 18's softmax and layer norm beside a copy, and its ladder. pytorch.py adds the peer. */
#include "learning.cuh"
#include "softmax_ladder.cuh"

constexpr size_t ITEMS = size_t{1} << 26;
constexpr int LONGEST = 1 << 22;

template <typename T>
struct RowRule {
    const T *input;
    int columns;
    LayerNorm<T> norm; ///< With no gain, it is a softmax.

    __device__ Wanted operator()(size_t index) const
    {
        constexpr double SHARE = sizeof(T) == 2 ? 0x1p-7 : 1e-4;
        const int column = index % columns;
        const T *row = input + (index - column);
        const double item = static_cast<float>(row[column]);
        double sum = 0, squares = 0;
#pragma unroll 8
        for (int i = 0; i < columns; i++) {
            const float other = row[i];
            sum += norm.gain ? other : expf(other);
            squares += static_cast<double>(other) * other;
        }
        if (!norm.gain)
            return {exp(item) / sum, SHARE * exp(item) / sum};
        const double mean = sum / columns, variance = squares / columns - mean * mean;
        const double value =
            (item - mean) / sqrt(variance + norm.epsilon) * static_cast<float>(norm.gain[column]) +
            static_cast<float>(norm.bias[column]);
        return {value, SHARE * (1 + fabs(value))};
    }
};

template <typename T>
static Call checked_call(SoftmaxRung<T> rung, RowRule<T> rule)
{
    const size_t rows = ITEMS / rule.columns;
    T *output = typed<T>(workbench.output);
    const Call call = [=] {
        return rule.norm.gain ? device_layer_norm(rule.input, output, rows, rule.columns, rule.norm,
                                                  workbench.scratch.memory)
                              : rung.run(rule.input, output, rows, rule.columns,
                                         workbench.scratch.memory, nullptr);
    };
    return checked_by<T>(rule, 256, rows * rule.columns,
                         rung.name + (" " + std::to_string(rule.columns)), call);
}

template <typename T>
static void compare(const std::string &type)
{
    const T *input = random_input<T>(ITEMS + 2 * LONGEST, 4);
    for (const LayerNorm<T> norm :
         {LayerNorm<T>{}, LayerNorm<T>{input + ITEMS, input + ITEMS + LONGEST, 1e-5F}}) {
        for (const int columns :
             {16, 128, 1000, 1001, 4096, 4097, 16384, 32768, 50257, 1 << 18, LONGEST}) {
            const char *work = norm.gain ? "layer-norm" : "softmax";
            const size_t count = ITEMS / columns * columns, bytes = count * sizeof(T);
            const Call ours = checked_call<T>({work, device_softmax<T>}, {input, columns, norm});
            const auto times = time_calls({ours, plain_copy(bytes)}, bytes);
            report_learning({work, type + "-" + std::to_string(columns), count, 2.0 * bytes,
                             "PyTorch", times[0], NO_PEER, times[1]});
        }
    }
}

static void bench_softmax()
{
    compare<float>("float");
    compare<__nv_bfloat16>("bfloat16");
}

static void climb_softmax()
{
    const float *input = random_input<float>(ITEMS, 4);
    for (const int columns : {128, 4096}) {
        Ladder ladder = {"softmax", "rows of " + std::to_string(columns), ITEMS,
                         ITEMS * sizeof(float), plain_copy(ITEMS * sizeof(float))};
        for (const SoftmaxRung<float> rung : SOFTMAX_LADDER<float>)
            report_rung(&ladder, rung.name, checked_call<float>(rung, {input, columns, {}}));
    }
}

static const bool SOFTMAX = add_part("softmax", bench_softmax, OTHER);
static const bool SOFTMAX_RUNGS = add_part("softmax-ladder", climb_softmax, OTHER);
