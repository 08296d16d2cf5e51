#include "cuda/libraries/curand/numbers.h"
#include "base/memory.h"

#include <string.h>

/** The words that one value takes, or one pair of normal ones. */
static unsigned words_of(struct sim_distribution distribution)
{
    return (unsigned)(distribution.bytes / sizeof(unsigned)) *
           (distribution.kind >= SIM_NORMAL ? 2 : 1);
}

/** Makes the value, or the pair, that these words give. */
static void shape(struct sim_distribution distribution, const unsigned *words, double values[2])
{
    const bool is_wide = distribution.bytes == sizeof(double);
    if (distribution.kind < SIM_NORMAL) {
        values[0] = distribution.kind == SIM_WORDS ? (double)words[0]
                    : is_wide                      ? simcc_uniform_double(words[0], words[1])
                                                   : simcc_uniform(words[0]);
        return;
    }
    const float2 singles = is_wide ? (float2){0} : simcc_normal_pair(words[0], words[1]);
    const double2 pair =
        is_wide ? simcc_normal_pair_double((uint4){words[0], words[1], words[2], words[3]})
                : (double2){singles.x, singles.y};
    values[0] = distribution.mean + distribution.deviation * pair.x;
    values[1] = distribution.mean + distribution.deviation * pair.y;
    for (int i = 0; i < 2 && distribution.kind == SIM_LOG_NORMAL; i++)
        values[i] = exp(values[i]);
}

static void put(struct sim_distribution distribution, void *out, size_t index, double value)
{
    if (distribution.kind == SIM_WORDS)
        ((unsigned *)out)[index] = (unsigned)value;
    else if (distribution.bytes == sizeof(double))
        ((double *)out)[index] = value;
    else
        ((float *)out)[index] = (float)value;
}

/* ---- XORWOW: each turn gives one value or one pair, and moves the position on by one. ---- */

static void start_sequences(struct sim_random_source *source)
{
    source->states = ww_new(SIM_XORWOW_SEQUENCES, sizeof *source->states);
    curandStateXORWOW_t state = simcc_seed_xorwow(source->seed);
    simcc_move_xorwow(&state, 0, source->position / SIM_XORWOW_SEQUENCES);
    for (unsigned i = 0; i < SIM_XORWOW_SEQUENCES; i++) {
        source->states[i] = state;
        if (i < source->position % SIM_XORWOW_SEQUENCES)
            simcc_next_xorwow(&source->states[i]);
        simcc_move_xorwow(&state, 1, 0);
    }
}

static void draw_xorwow(struct sim_random_source *source, struct sim_distribution distribution,
                        void *out, size_t count)
{
    if (!source->states)
        start_sequences(source);
    for (size_t index = 0; index < count;) {
        curandStateXORWOW_t *state = &source->states[source->position++ % SIM_XORWOW_SEQUENCES];
        unsigned words[4] = {0};
        double values[2];
        for (unsigned i = 0; i < words_of(distribution); i++)
            words[i] = simcc_next_xorwow(state);
        shape(distribution, words, values);
        put(distribution, out, index++, values[0]);
        if (distribution.kind >= SIM_NORMAL)
            put(distribution, out, index++, values[1]);
    }
}

/* ---- Philox: each turn gives four values, and the position counts values. ---- */

enum { PHILOX_SEQUENCES = 65536 };

/** A double takes two blocks in each round since the offset. */
static void philox_turn(const struct sim_random_source *source,
                        struct sim_distribution distribution, double values[4])
{
    const uint64_t turn = source->position / 4, blocks = distribution.bytes / sizeof(unsigned);
    const uint2 key = {(unsigned)source->seed, (unsigned)(source->seed >> 32)};
    unsigned words[8] = {0};
    for (uint64_t i = 0; i < blocks; i++) {
        const uint64_t block = turn / PHILOX_SEQUENCES +
                               (blocks - 1) * ((turn - source->offset / 4) / PHILOX_SEQUENCES) + i;
        const uint4 four = simcc_philox(
            (uint4){(unsigned)block, (unsigned)(block >> 32), turn % PHILOX_SEQUENCES, 0}, key);
        memcpy(words + 4 * i, &four, sizeof four);
    }
    for (uint64_t i = 0; i < 4; i += distribution.kind >= SIM_NORMAL ? 2 : 1)
        shape(distribution, words + i * blocks, values + i);
}

void sim_draw(struct sim_random_source *source, struct sim_distribution distribution, void *out,
              size_t count)
{
    if (!source->is_philox) {
        draw_xorwow(source, distribution, out, count);
        return;
    }
    double values[4];
    for (size_t index = 0; index < count; index++, source->position++) {
        if (!index || source->position % 4 == 0)
            philox_turn(source, distribution, values);
        put(distribution, out, index, values[source->position % 4]);
    }
}
