#include "core/threads/guesses.h"
#include "core/threads/questions.h"
#include "core/threads/rehearsal.h"

/* A loop that gives up after fewer failures than this loses updates on a busy GPU. */
enum { FAILURES = 127, STEPS = 1 << 16 };

/** What one rehearsal did to the word. */
struct outcome {
    unsigned failures;
    bool finished, changed;
    bool moved_on; /**< It has made the same read of another word. */
    uint64_t value;
};

static struct {
    struct sim_word word;
    const void *pc;
    uint64_t guess, truth; /**< What the read finds, and what other threads leave in the word. */
    struct outcome outcome;
} trial;

static uint64_t cut(uint64_t value)
{
    return value & UINT64_MAX >> (64 - 8 * trial.word.bytes);
}

static void put(uint64_t value)
{
    sim_suppose(trial.word.address, &value, trial.word.bytes);
}

/** After a stale guess, other threads get to the word just before each of many swaps. */
static void interfere(char *address, const struct sim_access *access)
{
    struct outcome *outcome = &trial.outcome;
    if (address != trial.word.address) {
        outcome->moved_on |= access->call.pc == trial.pc;
        return;
    }
    if (trial.guess == trial.truth || outcome->failures > FAILURES)
        return;
    if (!outcome->failures && !(sim_is_swap(access) && cut(access->expected) == trial.guess))
        sim_end_any_rehearsal(); // The read was no guess.
    if (sim_is_swap(access) && outcome->failures++ < FAILURES)
        put(cut(access->expected) == trial.truth ? trial.guess : trial.truth);
    else if (sim_writes(access->kind))
        put(trial.truth);
}

static void follow_change(char *address, uint64_t value)
{
    if (address != trial.word.address)
        return;
    put(value);
    trial.outcome.changed = true;
    trial.outcome.value = cut(value);
    trial.outcome.failures += FAILURES * (trial.outcome.failures > 0);
}

static struct outcome rehearse(uint64_t guess, uint64_t truth)
{
    trial.guess = guess;
    trial.truth = truth;
    trial.outcome = (struct outcome){.value = truth};
    put(guess);
    trial.outcome.finished =
        sim_rehearse(&(struct sim_script){STEPS, interfere, .change = follow_change}) ==
        SIM_FINISHED;
    return trial.outcome;
}

/** Whether the thread leaves the word otherwise than it would have, had it read the truth. */
static bool goes_wrong(const struct outcome *misled, uint64_t truth)
{
    const struct outcome informed = rehearse(truth, truth);
    if (misled->finished && informed.finished)
        return misled->value != informed.value;
    return misled->failures == 1 && informed.changed;
}

static bool would_lose_update(void)
{
    const uint64_t held[] = {trial.word.now, trial.word.latest};
    for (int i = 0; i < 1 + (held[0] != held[1]); i++) {
        const uint64_t guess = held[i], truths[] = {held[!i], cut(guess + 1), cut(guess - 1)};
        for (int j = held[0] == held[1]; j < 3; j++) {
            const struct outcome misled = rehearse(guess, truths[j]);
            if (!misled.failures)
                break;
            // To a hash table, a made-up value may mean a free slot. It rightly tries the next.
            if ((!j || !misled.moved_on) && goes_wrong(&misled, truths[j]))
                return true;
        }
    }
    return false;
}

bool sim_trusts_guess(const struct sim_access *read)
{
    static struct sim_lookup answers;
    if (read->kind != SIM_VOLATILE_READ && !sim_was_swapped(read))
        return false;
    struct sim_answer *answer = sim_answer_for(&answers, read);
    if (!sim_is_time_to_ask(answer))
        return answer->yes;
    trial.word = sim_word_of(read);
    trial.pc = read->call.pc;
    return answer->yes = sim_ask(would_lose_update, false);
}
