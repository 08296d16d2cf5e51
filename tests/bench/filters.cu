/** @file
 *  Lesson 19's filter beside NPP's and a copy, its stencil, and their ladders. */
#include "filter_ladder.cuh"
#include "learning.cuh"

#ifdef HAVE_NPP
#include <algorithm>
#include <nppi_filtering_functions.h>
#endif

constexpr int SIDE = 8192;
constexpr size_t PIXELS = size_t{SIDE} * SIDE, BYTES = PIXELS * sizeof(float);

template <int Radius>
struct FilterRule {
    Plane input;
    Filter<Radius> filter;
    bool skips_edges; ///< NPP repeats the edge's pixels, where ours takes zeros.

    __device__ Wanted operator()(size_t index) const
    {
        const int x = index % SIDE, y = index / SIDE;
        double sum = 0;
        for (int down = -Radius; down <= Radius; down++) {
            for (int across = -Radius; across <= Radius; across++)
                sum += static_cast<double>(filter.weights[Radius + down][Radius + across]) *
                       pixel_at(input, x + across, y + down);
        }
        const bool is_edge = min(x, y) < Radius || max(x, y) >= SIDE - Radius;
        return {sum, skips_edges && is_edge ? INFINITY : 1e-4};
    }
};

template <int Radius>
static FilterRule<Radius> make_rule()
{
    FilterRule<Radius> rule = {{random_input<float>(PIXELS + SIDE, 1), SIDE, SIDE}, {}, false};
    CUDA_CHECK(cudaMemcpy(&rule.filter, rule.input.pixels + PIXELS, sizeof rule.filter,
                          cudaMemcpyDeviceToHost));
    return rule;
}

template <int Radius>
static Call checked_call(FilterRung<Radius> rung, FilterRule<Radius> rule)
{
    return checked_by<float>(rule, PIXELS, PIXELS, rung.name, [=] {
        return rung.run(rule.input, typed<float>(workbench.output), rule.filter, nullptr);
    });
}

template <int Radius>
static Times time_npp([[maybe_unused]] FilterRule<Radius> rule)
{
#ifdef HAVE_NPP
    constexpr int WIDE = 2 * Radius + 1, PITCH = SIDE * sizeof(float);
    const cudaDeviceProp &card = workbench.card;
    const NppStreamContext context = {nullptr,
                                      0,
                                      card.multiProcessorCount,
                                      card.maxThreadsPerMultiProcessor,
                                      card.maxThreadsPerBlock,
                                      card.sharedMemPerBlock,
                                      card.major,
                                      card.minor,
                                      0,
                                      0};
    // NPP mirrors the weights.
    std::reverse(&rule.filter.weights[0][0], &rule.filter.weights[0][0] + WIDE * WIDE);
    rule.skips_edges = true;
    const Call call = [=] {
        const NppStatus status = nppiFilterBorder_32f_C1R_Ctx(
            rule.input.pixels, PITCH, {SIDE, SIDE}, {0, 0}, typed<float>(workbench.output), PITCH,
            {SIDE, SIDE}, rule.input.pixels + PIXELS, {WIDE, WIDE}, {Radius, Radius},
            NPP_BORDER_REPLICATE, context);
        return status == NPP_SUCCESS ? cudaSuccess : cudaErrorUnknown;
    };
    return time_calls({checked_by<float>(rule, PIXELS, PIXELS, "NPP", call)}, BYTES)[0];
#else
    skip_peer("NPP");
    return NO_PEER;
#endif
}

static std::string name_of(int radius)
{
    return std::to_string(2 * radius + 1) + "x" + std::to_string(2 * radius + 1);
}

template <int Radius>
static void compare()
{
    const FilterRule<Radius> rule = make_rule<Radius>();
    const auto times = time_calls(
        {checked_call<Radius>({"filter", device_filter<Radius>}, rule), plain_copy(BYTES)}, BYTES);
    report_learning({"filter", name_of(Radius), PIXELS, 2.0 * BYTES, "NPP", times[0],
                     time_npp(rule), times[1]});
}

template <int Radius>
static void climb()
{
    const FilterRule<Radius> rule = make_rule<Radius>();
    Ladder ladder = {"filter", name_of(Radius), PIXELS, BYTES, plain_copy(BYTES)};
    for (const FilterRung<Radius> rung : FILTER_LADDER<Radius>)
        report_rung(&ladder, rung.name, checked_call(rung, rule));
}

constexpr int BOX = 512, AREA = BOX * BOX, LAYERS = PIXELS / AREA;
constexpr Stencil HEAT = {0.25F, 0.125F};

struct StencilRule {
    const float *cells;

    __device__ Wanted operator()(size_t index) const
    {
        double around = 0;
        for (const int step : {1, BOX, AREA}) {
            const int length = step == AREA ? LAYERS : BOX, place = index / step % length;
            around += (place > 0 ? cells[index - step] : 0.0) +
                      (place + 1 < length ? cells[index + step] : 0.0);
        }
        return {HEAT.centre * cells[index] + HEAT.side * around, 1e-6};
    }
};

static void bench_filters()
{
    compare<1>();
    compare<2>();
    compare<3>();
}

static void climb_filters()
{
    climb<1>();
    climb<3>();
    const float *cells = random_input<float>(PIXELS, 1);
    Ladder ladder = {"stencil", "512x512x256", PIXELS, BYTES, plain_copy(BYTES)};
    for (const StencilRung rung : STENCIL_LADDER) {
        const Call call = [=] {
            return rung.run({cells, BOX, BOX}, LAYERS, typed<float>(workbench.output), HEAT,
                            nullptr);
        };
        report_rung(&ladder, rung.name,
                    checked_by<float>(StencilRule{cells}, PIXELS, PIXELS, rung.name, call));
    }
}

static const bool FILTERS = add_part("filter", bench_filters, OTHER);
static const bool FILTER_RUNGS = add_part("filter-ladder", climb_filters, OTHER);
