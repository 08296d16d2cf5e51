/** @file
 *  The order in which cuRAND's host calls lay out the numbers of many sequences. */
#pragma once
#include "simcc/random.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SIM_XORWOW_SEQUENCES = 4096 };

/** Where a generator stands. Its sequences take turns. */
struct sim_random_source {
    bool is_philox;
    uint64_t seed, offset, position;
    curandStateXORWOW_t *states; /**< Null until they are needed. */
};

struct sim_distribution {
    enum { SIM_WORDS, SIM_UNIFORM, SIM_NORMAL, SIM_LOG_NORMAL } kind;
    size_t bytes; /**< Of a value. */
    double mean, deviation;
};

/** Fills @p out with @p count values, and moves on. For XORWOW, normal ones come in pairs. */
void sim_draw(struct sim_random_source *source, struct sim_distribution distribution, void *out,
              size_t count);
