/** @file
 *  cuRAND's two generators, and how it turns their words into reals. A kernel compiles these in,
 *  so that its states are checked and its work is counted. The host's calls use the same code.
 *
 *  XORWOW is Marsaglia's ("Xorshift RNGs", 2003), and Philox is from Salmon et al. ("Parallel
 *  random numbers: as easy as 1, 2, 3", 2011). */
#pragma once
#include "../vector_types.h"

#include <math.h>

/* Both have the sizes that they have on a GPU. A normal value comes with a second, which is kept.
 */
#define SIMCC_SPARES                                                                               \
    int boxmuller_flag, boxmuller_flag_double;                                                     \
    float boxmuller_extra;                                                                         \
    double boxmuller_extra_double

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    SIMCC_SPARES;
} curandStateXORWOW_t, curandState_t, curandState;

typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; /**< How many of the four outputs have been used. */
    SIMCC_SPARES;
} curandStatePhilox4_32_10_t;
#undef SIMCC_SPARES

#ifdef __cplusplus
extern "C" {
#endif
/** Moves the five words on by so many @p sequences of 2^67 steps, and so many @p steps. */
void simcc_skip_xorwow(unsigned words[5], unsigned long long sequences, unsigned long long steps);
#ifdef __cplusplus
}
#endif

#define SIMCC_RANDOM static SIMCC_INLINE

enum { SIMCC_WEYL_STEP = 362437 };

SIMCC_RANDOM unsigned simcc_next_xorwow(curandStateXORWOW_t *state)
{
    const unsigned oldest = state->v[0] ^ state->v[0] >> 2, newest = state->v[4];
    state->v[0] = state->v[1];
    state->v[1] = state->v[2];
    state->v[2] = state->v[3];
    state->v[3] = newest;
    state->v[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
    state->d += SIMCC_WEYL_STEP;
    return state->v[4] + state->d;
}

SIMCC_RANDOM void simcc_move_xorwow(curandStateXORWOW_t *state, unsigned long long sequences,
                                    unsigned long long steps)
{
    unsigned words[5] = {state->v[0], state->v[1], state->v[2], state->v[3], state->v[4]};
    simcc_skip_xorwow(words, sequences, steps);
    for (int i = 0; i < 5; i++)
        state->v[i] = words[i];
    state->d += SIMCC_WEYL_STEP * (unsigned)steps;
}

/** Marsaglia's first state, with each half of the seed stirred in by cuRAND's constants. */
SIMCC_RANDOM curandStateXORWOW_t simcc_seed_xorwow(unsigned long long seed)
{
    const unsigned low = 1099087573U * ((unsigned)seed ^ 0xaad26b49U);
    const unsigned high = 2591861531U * ((unsigned)(seed >> 32) ^ 0xf7dcefddU);
    const curandStateXORWOW_t state = {
        6615241 + low + high,
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
        0,
        0,
        0,
        0};
    return state;
}

SIMCC_RANDOM uint4 simcc_philox(uint4 block, uint2 key)
{
    unsigned x = block.x, y = block.y, z = block.z, w = block.w;
    for (unsigned round = 0; round < 10; round++) {
        const unsigned long long first = 0xd2511f53ULL * x, second = 0xcd9e8d57ULL * z;
        x = (unsigned)(second >> 32) ^ y ^ (key.x + round * 0x9e3779b9U);
        y = (unsigned)second;
        z = (unsigned)(first >> 32) ^ w ^ (key.y + round * 0xbb67ae85U);
        w = (unsigned)first;
    }
    const uint4 words = {x, y, z, w};
    return words;
}

/* ---- Reals. A uniform one is above 0, and at most 1. ---- */

SIMCC_RANDOM float simcc_uniform(unsigned word)
{
    return (float)word * (1 / 4294967296.0F) + 1 / 8589934592.0F;
}

SIMCC_RANDOM double simcc_uniform_double(unsigned low, unsigned high)
{
    return ((double)(low ^ (unsigned long long)high << 21) + 0.5) / 9007199254740992.0;
}

/** Two standard normal values, by Box and Muller's method. */
SIMCC_RANDOM float2 simcc_normal_pair(unsigned first, unsigned second)
{
    const float radius = sqrtf(-2 * logf(simcc_uniform(first)));
    const float angle = 6.2831855F * simcc_uniform(second);
    const float2 pair = {radius * sinf(angle), radius * cosf(angle)};
    return pair;
}

SIMCC_RANDOM double2 simcc_normal_pair_double(uint4 words)
{
    const double radius = sqrt(-2 * log(simcc_uniform_double(words.x, words.y)));
    const double angle = 6.283185307179586 * simcc_uniform_double(words.z, words.w);
    const double2 pair = {radius * sin(angle), radius * cos(angle)};
    return pair;
}

#undef SIMCC_RANDOM
