/** @file
 *  Moves XORWOW far ahead. A step is linear in its 160 bits, so 2^n steps are a matrix, which is
 *  the square of that for 2^(n - 1). */
#include "base/memory.h"
#include "simcc/random.h"

#include <pthread.h>
#include <string.h>

enum { WORDS = 5, NIBBLES = 8 * WORDS, SEQUENCE_BITS = 67, POWERS = SEQUENCE_BITS + 64 };

/** What each value of each group of four bits turns into. */
static struct matrix {
    unsigned images[NIBBLES][16][WORDS];
} * powers;

static void apply(const struct matrix *matrix, unsigned words[WORDS])
{
    unsigned result[WORDS] = {0};
    for (int nibble = 0; nibble < NIBBLES; nibble++) {
        const unsigned *image = matrix->images[nibble][words[nibble / 8] >> nibble % 8 * 4 & 15];
        for (int i = 0; i < WORDS; i++)
            result[i] ^= image[i];
    }
    memcpy(words, result, sizeof result);
}

static void make_power(int power)
{
    for (int nibble = 0; nibble < NIBBLES; nibble++) {
        unsigned(*images)[WORDS] = powers[power].images[nibble];
        for (unsigned value = 1; value < 16; value++) {
            curandStateXORWOW_t state = {0};
            state.v[nibble / 8] = value << nibble % 8 * 4;
            const unsigned lowest = value & -value;
            if (value != lowest) {
                for (int i = 0; i < WORDS; i++)
                    state.v[i] = images[lowest][i] ^ images[value - lowest][i];
            } else if (power) {
                apply(&powers[power - 1], state.v);
                apply(&powers[power - 1], state.v);
            } else {
                simcc_next_xorwow(&state);
            }
            memcpy(images[value], state.v, sizeof state.v);
        }
    }
}

static void make_powers(void)
{
    powers = ww_new(POWERS, sizeof *powers);
    for (int power = 0; power < POWERS; power++)
        make_power(power);
}

void simcc_skip_xorwow(unsigned words[WORDS], unsigned long long sequences,
                       unsigned long long steps)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_powers);
    for (; sequences; sequences &= sequences - 1)
        apply(&powers[SEQUENCE_BITS + __builtin_ctzll(sequences)], words);
    for (; steps; steps &= steps - 1)
        apply(&powers[__builtin_ctzll(steps)], words);
}
