#include "core/threads/waiting.h"
#include "core/steps.h"
#include "core/threads/questions.h"
#include "core/threads/rehearsal.h"

enum {
    /* How often a read is made again by straight code, by a loop, and by a loop with no end. */
    FEW_READS = 2,
    LOOP_READS = 5,
    ENDLESS_READS = 256,
    SHORT_STEPS = 1 << 15,
    /* Long rehearsals are for loops with much work in them. Those of one question share these. */
    LONG_STEPS = 1 << 26,
    MOST_LONG_REHEARSALS = 2,
    SUPPOSITIONS = 12
};

/** What one rehearsal showed. */
struct outcome {
    uint64_t value;
    unsigned reads; /**< Of the word, after the first. */
    unsigned laps;  /**< Those that the same instruction made. */
    bool ran_out, wrote_volatile;
    uint64_t touched[3]; /**< Since the latest read, and before it, and before that. */
    uint64_t course;     /**< It differs between two rehearsals that went different ways. */
};

static struct {
    struct sim_word word;
    const void *pc;
    uint64_t path;
    struct sim_answer *answer;
    uint64_t lap_steps; /**< In a long rehearsal, the most from one read to the next. Else 0. */
    int64_t steps_left;
    /* Of the running rehearsal: */
    struct outcome outcome;
    uint64_t lap_start;
    const char *other_flag;
    unsigned other_reads;
} trial;

/* ---- In a rehearsal ---- */

static void begin_lap(const struct sim_access *access)
{
    struct outcome *outcome = &trial.outcome;
    if (sim_only_stores(access))
        sim_end_any_rehearsal();
    memmove(outcome->touched + 1, outcome->touched, 2 * sizeof *outcome->touched);
    outcome->touched[0] = 0;
    outcome->laps +=
        access->call.pc == trial.pc && sim_call_path(sim_current, access->call) == trial.path;
    trial.steps_left -= (int64_t)(sim_steps() - trial.lap_start);
    trial.lap_start = sim_steps();
    if (++outcome->reads == ENDLESS_READS || (trial.lap_steps && outcome->laps == LOOP_READS))
        sim_end_rehearsal(SIM_RAN_OUT);
    if (trial.lap_steps)
        sim_set_alarm(sim_steps() + trial.lap_steps);
}

/** Alone, a thread that comes to wait for some other word would only use up its steps. */
static void stop_at_other_wait(const char *address, const struct sim_access *access)
{
    if (sim_is_plain(access->kind) || (sim_writes(access->kind) && !sim_may_take_lock(access)))
        return;
    trial.other_reads = address == trial.other_flag ? trial.other_reads + 1 : 0;
    trial.other_flag = address;
    if (trial.other_reads == ENDLESS_READS)
        sim_end_any_rehearsal();
}

static void follow_access(char *address, const struct sim_access *access)
{
    struct outcome *outcome = &trial.outcome;
    if (address == trial.word.address) {
        trial.other_reads = 0;
        begin_lap(access);
    } else {
        stop_at_other_wait(address, access);
    }
    outcome->touched[0] = sim_mix(outcome->touched[0], (uintptr_t)address);
    outcome->course = sim_mix(outcome->course, (uintptr_t)access->call.pc);
    outcome->wrote_volatile |= access->kind == SIM_VOLATILE_WRITE;
}

/** A thread that changes the word has stopped waiting for it. */
static void follow_change(char *address, uint64_t value)
{
    (void)value;
    if (address == trial.word.address)
        sim_end_any_rehearsal();
}

/* ---- The question ---- */

static struct outcome rehearse(uint64_t value)
{
    const uint64_t steps = trial.lap_steps ? trial.lap_steps : SHORT_STEPS;
    trial.outcome = (struct outcome){.value = value};
    trial.lap_start = sim_steps();
    trial.other_reads = 0;
    sim_suppose(trial.word.address, &value, trial.word.bytes);
    trial.outcome.ran_out =
        sim_rehearse(&(struct sim_script){steps, follow_access, .change = follow_change}) ==
        SIM_RAN_OUT;
    trial.steps_left -= (int64_t)(sim_grid.rehearsal_end.step - trial.lap_start);
    trial.outcome.course = sim_mix(trial.outcome.course, (uintptr_t)sim_grid.rehearsal_end.pc);
    return trial.outcome;
}

static uint64_t word_mask(void)
{
    return UINT64_MAX >> (64 - 8 * trial.word.bytes);
}

/** Rehearses with each value that a flag is likely to wait for or to start with. */
static int rehearse_all(struct outcome outcomes[SUPPOSITIONS])
{
    const struct sim_word *word = &trial.word;
    const uint64_t values[SUPPOSITIONS] = {word->now,
                                           0,
                                           word->first,
                                           word->latest,
                                           word->now - 1,
                                           word->now + 1,
                                           word_mask(),
                                           word_mask() / 2,
                                           sim_grid.blocks,
                                           sim_grid.threads,
                                           sim_grid.blocks * sim_grid.threads,
                                           sim_current->block->rank};
    int count = 0;
    for (int i = 0; i < SUPPOSITIONS; i++) {
        int same = 0;
        while (same < count && outcomes[same].value != (values[i] & word_mask()))
            same++;
        if (same == count)
            outcomes[count++] = rehearse(values[i] & word_mask());
    }
    return count;
}

static bool loops(const struct outcome *outcome)
{
    return outcome->reads > (outcome->ran_out ? FEW_READS : LOOP_READS + FEW_READS);
}

/** It touches the same memory on every lap, with no end. One that also writes volatile data may
 *  just be computing with what it reads. */
static bool is_held(const struct outcome *outcome)
{
    return outcome->ran_out && loops(outcome) && !outcome->wrote_volatile &&
           outcome->touched[1] == outcome->touched[2];
}

static bool is_unfinished(const struct outcome *outcome)
{
    return outcome->ran_out && !loops(outcome);
}

/** Whether some value would hold the thread, or the value decides whether it loops at all. */
static bool seems_to_wait(const struct outcome *outcomes, int count)
{
    bool some_loop = false, some_leave = false;
    for (int i = 0; i < count; i++) {
        if (is_held(&outcomes[i]))
            return true;
        some_loop |= loops(&outcomes[i]);
        some_leave |= outcomes[i].reads <= FEW_READS;
    }
    return some_loop && some_leave;
}

/** Goes further with those that ran out of steps, if the value has decided the way so far.
 *  Returns whether it has. */
static bool rehearse_at_length(struct outcome *outcomes, int count)
{
    bool unfinished = false, differ = false;
    for (int i = 0; i < count; i++) {
        unfinished |= is_unfinished(&outcomes[i]);
        differ |= outcomes[i].course != outcomes[0].course;
    }
    if (!unfinished || !differ || trial.answer->long_rehearsals++ >= MOST_LONG_REHEARSALS)
        return false;
    trial.lap_steps = LONG_STEPS / 4;
    for (int i = 0; i < count && trial.steps_left > 0 && !seems_to_wait(outcomes, count); i++) {
        int alike = 0;
        while (outcomes[alike].course != outcomes[i].course)
            alike++;
        if (alike < i || !is_unfinished(&outcomes[i]))
            continue;
        const uint64_t course = outcomes[i].course;
        outcomes[i] = rehearse(outcomes[i].value);
        outcomes[i].course = course;
    }
    return true;
}

/** Bisects from a value that ends the loop to one, @p distance further on, that keeps it going.
 *  Returns a bit for each number of laps after which some value on the way has ended it. */
static unsigned laps_between(uint64_t leaves, uint64_t distance, int direction)
{
    unsigned seen = 0;
    while (distance > 1 && trial.steps_left > 0) {
        const uint64_t half = distance / 2, middle = leaves + (direction > 0 ? half : -half);
        const unsigned laps = rehearse(middle & word_mask()).laps;
        seen |= 1U << laps;
        if (laps < LOOP_READS - 1)
            leaves = middle;
        distance = laps < LOOP_READS - 1 ? distance - half : half;
    }
    return seen & ~(1U << LOOP_READS);
}

/** A flag either ends a loop or does not. A bound, as in `i < *count`, can add laps one by one. */
static bool is_a_bound(const struct outcome *outcomes, int count)
{
    const struct outcome *most = outcomes, *least = outcomes;
    for (int i = 1; i < count; i++) {
        most = outcomes[i].laps > most->laps ? &outcomes[i] : most;
        least = outcomes[i].laps < least->laps ? &outcomes[i] : least;
    }
    if (least->laps > FEW_READS || most->laps <= FEW_READS)
        return false;
    if (!trial.lap_steps)
        trial.lap_steps = SHORT_STEPS;
    // The word may be signed or not, so go both ways round.
    const uint64_t up = (most->value - least->value) & word_mask();
    const unsigned seen = 1U << least->laps | laps_between(least->value, up, 1) |
                          laps_between(least->value, -up & word_mask(), -1);
    return __builtin_popcount(seen) > 2;
}

static bool would_wait(void)
{
    struct outcome outcomes[SUPPOSITIONS];
    trial.lap_steps = 0;
    trial.steps_left = LONG_STEPS;
    const int count = rehearse_all(outcomes);
    return (seems_to_wait(outcomes, count) ||
            (rehearse_at_length(outcomes, count) && seems_to_wait(outcomes, count))) &&
           !is_a_bound(outcomes, count);
}

bool sim_is_waiting(const struct sim_access *read)
{
    static struct sim_lookup answers;
    struct sim_answer *answer = sim_answer_for(&answers, read);
    if (!sim_is_time_to_ask(answer))
        return answer->yes;
    trial.word = sim_word_of(read);
    trial.pc = read->call.pc;
    trial.path = sim_call_path(sim_current, read->call);
    trial.answer = answer;
    return answer->yes = sim_ask(would_wait, true); // A guess must not invent a race.
}
