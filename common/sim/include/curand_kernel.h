/** @file
 *  cuRAND's functions for kernels, with its XORWOW and Philox generators. */
#pragma once
#include "curand.h"
#include "simcc/random.h"
#include "simcc/unavailable.h"

#define CURAND_KERNEL_H_

#ifdef __cplusplus

/* ---- Words ---- */

SIMCC_DEFINE(unsigned, curand(curandStateXORWOW_t *state), simcc_next_xorwow(state))
SIMCC_DEFINE(void, skipahead(unsigned long long steps, curandStateXORWOW_t *state),
             simcc_move_xorwow(state, 0, steps))
SIMCC_DEFINE(void, skipahead_sequence(unsigned long long sequences, curandStateXORWOW_t *state),
             simcc_move_xorwow(state, sequences, 0))

SIMCC_INLINE void curand_init(unsigned long long seed, unsigned long long sequence,
                              unsigned long long offset, curandStateXORWOW_t *state)
{
    curandStateXORWOW_t made = simcc_seed_xorwow(seed);
    simcc_move_xorwow(&made, sequence, offset);
    *state = made;
}

/** The counter has 128 bits. Its high half numbers the sequences. */
SIMCC_INLINE void simcc_move_philox(curandStatePhilox4_32_10_t *state, unsigned long long sequences,
                                    unsigned long long blocks)
{
    const uint4 old = state->ctr;
    const unsigned long long low = ((unsigned long long)old.y << 32 | old.x) + blocks;
    const unsigned long long high =
        ((unsigned long long)old.w << 32 | old.z) + sequences + (low < blocks);
    state->ctr = {(unsigned)low, (unsigned)(low >> 32), (unsigned)high, (unsigned)(high >> 32)};
    state->output = simcc_philox(state->ctr, state->key);
}

SIMCC_DEFINE(void,
             skipahead_sequence(unsigned long long sequences, curandStatePhilox4_32_10_t *state),
             simcc_move_philox(state, sequences, 0))

SIMCC_INLINE void skipahead(unsigned long long steps, curandStatePhilox4_32_10_t *state)
{
    const unsigned used = state->STATE + steps % 4;
    state->STATE = used % 4;
    simcc_move_philox(state, 0, steps / 4 + used / 4);
}

SIMCC_INLINE void curand_init(unsigned long long seed, unsigned long long sequence,
                              unsigned long long offset, curandStatePhilox4_32_10_t *state)
{
    curandStatePhilox4_32_10_t made = {};
    made.key = {(unsigned)seed, (unsigned)(seed >> 32)};
    made.STATE = offset % 4;
    simcc_move_philox(&made, sequence, offset / 4);
    *state = made;
}

SIMCC_INLINE unsigned curand(curandStatePhilox4_32_10_t *state)
{
    const unsigned used = state->STATE;
    const uint4 four = state->output;
    state->STATE = (used + 1) % 4;
    if (used == 3)
        simcc_move_philox(state, 0, 1);
    return used == 0 ? four.x : used == 1 ? four.y : used == 2 ? four.z : four.w;
}

/** A list in braces is worked out from left to right. */
template <class State>
SIMCC_DEFINE(uint4, simcc_four_words(State *state),
             {curand(state), curand(state), curand(state), curand(state)})
SIMCC_DEFINE(uint4, curand4(curandStatePhilox4_32_10_t *state), simcc_four_words(state))

    /* ---- Uniform values ---- */

    template <class State>
    SIMCC_DEFINE(float, curand_uniform(State *state), simcc_uniform(curand(state)))

    template <class State>
    SIMCC_INLINE double curand_uniform_double(State *state)
{
    const unsigned low = curand(state);
    return simcc_uniform_double(low, curand(state));
}

/** This one has only 32 random bits. */
SIMCC_DEFINE(double, curand_uniform_double(curandStatePhilox4_32_10_t *state),
             (curand(state) + 1.0) / 4294967296.0)
SIMCC_DEFINE(float4, curand_uniform4(curandStatePhilox4_32_10_t *state),
             {curand_uniform(state), curand_uniform(state), curand_uniform(state),
              curand_uniform(state)})

SIMCC_INLINE double2 curand_uniform2_double(curandStatePhilox4_32_10_t *state)
{
    const uint4 words = curand4(state);
    return {simcc_uniform_double(words.x, words.y), simcc_uniform_double(words.z, words.w)};
}

/* ---- Normal and log-normal values ---- */

template <class State>
SIMCC_INLINE float2 curand_normal2(State *state)
{
    const unsigned first = curand(state);
    return simcc_normal_pair(first, curand(state));
}

template <class State>
SIMCC_DEFINE(double2, curand_normal2_double(State *state),
             simcc_normal_pair_double(simcc_four_words(state)))

#define SIMCC_LOG_PAIR(T, suffix)                                                                  \
    template <class State>                                                                         \
    SIMCC_INLINE T##2 curand_log_normal2##suffix(State *state, T mean, T deviation)                \
    {                                                                                              \
        const T##2 pair = curand_normal2##suffix(state);                                           \
        return {exp(mean + deviation * pair.x), exp(mean + deviation * pair.y)};                   \
    }
SIMCC_LOG_PAIR(float, ) SIMCC_LOG_PAIR(double, _double)
#undef SIMCC_LOG_PAIR

/** The second of a pair waits in the state, under a @p flag that tells its distribution. */
#define SIMCC_ONE_OF_PAIR(T, suffix, flag, heading, make)                                          \
    template <class State>                                                                         \
    SIMCC_INLINE T heading                                                                         \
    {                                                                                              \
        const bool has_spare = state->boxmuller_flag##suffix == (flag);                            \
        state->boxmuller_flag##suffix = has_spare ? 0 : (flag);                                    \
        if (has_spare)                                                                             \
            return state->boxmuller_extra##suffix;                                                 \
        const T##2 pair = make;                                                                    \
        state->boxmuller_extra##suffix = pair.y;                                                   \
        return pair.x;                                                                             \
    }
#define SIMCC_SINGLES(T, suffix)                                                                   \
    SIMCC_ONE_OF_PAIR(T, suffix, 1, curand_normal##suffix(State *state),                           \
                      curand_normal2##suffix(state))                                               \
    SIMCC_ONE_OF_PAIR(T, suffix, 2, curand_log_normal##suffix(State *state, T mean, T deviation),  \
                      curand_log_normal2##suffix(state, mean, deviation))
    SIMCC_SINGLES(float, ) SIMCC_SINGLES(double, _double)
#undef SIMCC_SINGLES
#undef SIMCC_ONE_OF_PAIR

        SIMCC_INLINE float4 curand_normal4(curandStatePhilox4_32_10_t *state)
{
    const float2 first = curand_normal2(state), second = curand_normal2(state);
    return {first.x, first.y, second.x, second.y};
}

/* ---- The other generators ---- */

#define SIMCC_OTHER_STATE(name, words)                                                             \
    typedef struct curandState##name {                                                             \
        unsigned unused[words];                                                                    \
    } curandState##name##_t;                                                                       \
    SIMCC_UNAVAILABLE_AS(unsigned curand(curandState##name##_t *), "cuRAND's generator " #name)    \
    template <class A, class B, class C>                                                           \
    SIMCC_UNAVAILABLE_AS(void curand_init(A, B, C, curandState##name##_t *),                       \
                         "cuRAND's generator " #name)                                              \
    template <class A, class B>                                                                    \
    SIMCC_UNAVAILABLE_AS(void curand_init(A, B, curandState##name##_t *),                          \
                         "cuRAND's generator " #name)
SIMCC_OTHER_STATE(MRG32k3a, 12)
SIMCC_OTHER_STATE(Mtgp32, 1030)
SIMCC_OTHER_STATE(Sobol32, 35)
SIMCC_OTHER_STATE(Sobol64, 134)
SIMCC_OTHER_STATE(ScrambledSobol32, 35)
SIMCC_OTHER_STATE(ScrambledSobol64, 134)
#undef SIMCC_OTHER_STATE
#endif
