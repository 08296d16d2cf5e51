/** @file
 *  A NaN that a kernel makes from numbers, and that reaches global memory.
 *
 *  A NaN has spare bits, which every copy keeps. A new one gets a mark there, with the number of
 *  the place that made it. From then on the launch's stores are watched. A marked NaN that is
 *  stored is reported, and gets a GPU's bits. A 16-bit NaN has no room for a mark, so it is taken
 *  to be the last one that was narrowed in its block. */
#include "checks/arithmetic/operation_text.h"
#include "core/memory/access.h"
#include "report/findings.h"

enum { MARK = 0x7fe5a300, MOST_ORIGINS = 256, NARROW_NAN = 0x7fff, FLOAT_NAN = 0x7fffffff };

/** One operation of one thread. */
struct making {
    struct sim_computation operation;
    const struct sim_place *place;
    uint64_t launch, block;
    unsigned rank;
};

static struct origin {
    uintptr_t path;
    struct making nan, infinity; /**< The latest NaN from there, and what made its operand. */
    bool is_reported;
} origins[MOST_ORIGINS];
static unsigned origin_count;

/** The latest that were made from finite numbers: a positive and a negative one. */
static struct making infinities[2];

/** Hung on no block, since few launches need it: each slot's latest NaN of 16 bits. */
static struct narrowed {
    struct origin *origin;
    uint64_t block;
} * narrowed;

/** A store is announced before it happens, and is looked at when the next one is. */
static struct store {
    const struct sim_thread *thread;
    char *address;
    size_t bytes;
} store;

/* ---- Marks ---- */

union single {
    uint32_t bits;
    float value;
};

static struct origin *origin_of(double value)
{
    const uint32_t number = ((union single){.value = (float)value}.bits & INT32_MAX) - MARK;
    return number < origin_count ? &origins[number] : NULL;
}

/** It has the sign that a GPU's NaN has, which printf shows. */
static double marked(const struct origin *origin, double nan)
{
    return copysign((union single){MARK + (uint32_t)(origin - origins)}.value, nan);
}

unsigned simcc_float_nan_bits(float nan)
{
    return origin_of(nan) ? FLOAT_NAN : (union single){.value = nan}.bits;
}

unsigned long long simcc_double_nan_bits(double nan)
{
    if (origin_of(nan))
        nan = sim_gpu_nan(signbit(nan) ? sizeof(double) : sizeof(float));
    unsigned long long bits;
    memcpy(&bits, &nan, sizeof bits);
    return bits;
}

/* ---- Operations ---- */

static struct making making_of(const struct sim_computation *operation,
                               const struct sim_place *place)
{
    return (struct making){
        *operation,
        place ? place : sim_kept_place(sim_device_place(sim_current->stack, operation->call)),
        sim_grid.serial, sim_current->block->rank, sim_current->rank};
}

static double infinite_operand(const struct sim_computation *operation)
{
    for (unsigned i = 0; i < operation->operand_count; i++)
        if (isinf(operation->operands[i]))
            return operation->operands[i];
    return 0;
}

/** The likeliest maker of an infinity that sim_current holds. It may have changed the sign. */
static struct making source_of(double infinity)
{
    const struct making *same = &infinities[infinity < 0], *opposite = &infinities[infinity > 0];
    const bool made_opposite = opposite->launch == sim_grid.serial &&
                               opposite->block == sim_current->block->rank &&
                               opposite->rank == sim_current->rank;
    return same->launch != sim_grid.serial && made_opposite ? *opposite : *same;
}

static struct origin *new_nan(const struct sim_computation *operation)
{
    const uintptr_t path = sim_call_path(sim_current, operation->call);
    struct origin *origin = origins;
    while (origin < origins + origin_count && origin->path != path)
        origin++;
    if (origin == origins + MOST_ORIGINS)
        return NULL;
    if (origin == origins + origin_count)
        origins[origin_count++] = (struct origin){.path = path};
    const double infinity = infinite_operand(operation);
    origin->nan = making_of(operation, origin->nan.place);
    origin->infinity = infinity ? source_of(infinity) : (struct making){0};
    sim_grid.detours |= SIM_MARKED_NAN;
    return origin;
}

static struct origin *last_narrowed(const struct sim_block *block)
{
    return narrowed && narrowed[block->slot].block == block->rank ? narrowed[block->slot].origin
                                                                  : NULL;
}

static struct origin *origin_of_result(const struct sim_computation *operation)
{
    if (!operation->name)
        return last_narrowed(sim_current->block);
    struct origin *first = NULL;
    bool is_new = true;
    for (unsigned i = 0; i < operation->operand_count; i++) {
        struct origin *origin = origin_of(operation->operands[i]);
        first = origin && (!first || origin < first) ? origin : first;
        is_new &= !isnan(operation->operands[i]);
    }
    return is_new ? new_nan(operation) : first;
}

static void hear_operation(struct sim_computation *operation)
{
    if (isinf(operation->result)) {
        if (!infinite_operand(operation))
            infinities[operation->result < 0] = making_of(operation, NULL);
        return;
    }
    struct origin *origin = origin_of_result(operation);
    if (!origin)
        return;
    operation->result = marked(origin, operation->result);
    if (operation->bytes == sizeof(uint16_t)) {
        narrowed = narrowed ? narrowed : ww_new(sim_grid.slot_count, sizeof *narrowed);
        narrowed[sim_current->block->slot] = (struct narrowed){origin, sim_current->block->rank};
    }
}

/* ---- The finding ---- */

static const char *advice_for_infinity(const struct sim_computation *source)
{
    if (!source->name)
        return "test for the infinity before this operation. In a softmax, this happens while all "
               "the scores so far are -INFINITY";
    if (strstr(source->name, "exp"))
        return "keep the exponent small: in a softmax, subtract the largest value first, as in "
               "expf(x - largest)";
    if (strstr(source->name, "log"))
        return "the logarithm of 0 is -inf: leave out the terms that are 0, or keep the argument "
               "above 0";
    if (source->bytes == sizeof(uint16_t))
        return "the value is too large for 16 bits: compute and add up in float, and convert only "
               "the result";
    return source->operands[1] == 0 && *source->name == '/'
               ? "decide what the result should be when that divisor is 0, and test for it"
               : "the value is too large for its type: scale the values down, or use a wider type";
}

static const char *advice_for(const struct sim_computation *operation)
{
    const char *name = operation->name;
    if (*name == '/' || strstr(name, "mod") || strstr(name, "rem") || strstr(name, "div"))
        return "decide what the result should be when the divisor is 0, as it is for an empty or "
               "all-zero input, and test for it";
    if (strcmp(name, "__powf") == 0)
        return "__powf, which --use_fast_math makes of powf, needs a base above 0: multiply "
               "instead, as in x * x";
    if (strstr(name, "pow"))
        return "a negative base needs a whole exponent: find out why the base is negative";
    if (strstr(name, "sqrt") || strstr(name, "log"))
        return "find out why the argument is negative. Rounding can make a difference negative, "
               "as in mean(x * x) - mean * mean: add up the squares of x - mean instead";
    return "find out why the argument is outside the function's range. If only rounding put it "
           "there, clamp it with fminf and fmaxf";
}

static void report(struct origin *origin)
{
    // Another fault may have given the kernel undefined values, which soon make a NaN.
    if (origin->is_reported || sim_has_other_findings(SIM_NOT_A_NUMBER))
        return;
    origin->is_reported = true;
    const struct making *nan = &origin->nan, *source = &origin->infinity;
    struct sim_block block = {.rank = nan->block};
    const struct sim_thread maker = {.block = &block, .rank = nan->rank};
    struct sim_finding *finding =
        sim_open_thread_finding(&maker, SIM_NOT_A_NUMBER, SIM_WARNING,
                                (struct sim_call){.pc = nan->operation.call.pc}, origin);
    finding->place = *nan->place;
    finding->cause = origins;
    sim_accuse(finding, "computes %s, which is NaN, and that reaches global memory",
               sim_operation_text(&nan->operation).text);
    if (!infinite_operand(&nan->operation)) {
        sim_advise(finding, "%s", advice_for(&nan->operation));
        return;
    }
    if (source->place)
        sim_note(finding, source->place, "the infinity %s from %s here",
                 source->launch == nan->launch ? "comes" : "may come, in an earlier launch,",
                 sim_operation_text(&source->operation).text);
    else
        sim_note(finding, nan->place,
                 "the infinity comes from the input, or from a constant "
                 "such as INFINITY");
    sim_advise(finding, "%s", advice_for_infinity(&source->operation));
}

/* ---- Stores ---- */

static void look_for_double(char *address)
{
    double value;
    memcpy(&value, address, sizeof value);
    if (!origin_of(value))
        return;
    report(origin_of(value));
    const unsigned long long bits = simcc_double_nan_bits(value);
    memcpy(address, &bits, sizeof bits);
}

static void look_for_float(char *address)
{
    float value;
    memcpy(&value, address, sizeof value);
    if (!origin_of(value))
        return;
    report(origin_of(value));
    memcpy(address, &(uint32_t){FLOAT_NAN}, sizeof value);
}

static bool holds_narrow_nan(const char *address, size_t bytes)
{
    uint16_t parts[2] = {0};
    memcpy(parts, address, bytes < sizeof parts ? bytes : sizeof parts);
    // The largest int starts like one.
    return parts[0] == NARROW_NAN || (parts[1] == NARROW_NAN && parts[0] != UINT16_MAX);
}

static void look_at_store(void)
{
    for (size_t at = 0; at < store.bytes; at += sizeof(float)) {
        const size_t rest = store.bytes - at;
        if (rest >= sizeof(double) && at % sizeof(double) == 0)
            look_for_double(store.address + at);
        if (rest >= sizeof(float))
            look_for_float(store.address + at);
        struct origin *origin = last_narrowed(store.thread->block);
        if (origin && holds_narrow_nan(store.address + at, rest))
            report(origin);
    }
    store.bytes = 0;
}

static void hear_access(const struct sim_access *access)
{
    if (!origin_count || !sim_writes(access->kind))
        return;
    look_at_store();
    if (access->region->space != SIMCC_SHARED)
        store = (struct store){sim_current, sim_address_of(access), access->bytes};
}

static void end_turn(const struct sim_thread *last)
{
    (void)last;
    look_at_store();
}

static void end_launch(void)
{
    store.bytes = origin_count = 0;
    free(narrowed);
    narrowed = NULL;
}

const struct sim_listener sim_not_a_number_listener = {
    .not_finite = hear_operation,
    .access = hear_access,
    .end_turn = end_turn,
    .end_launch = end_launch,
    .has_shortcut = true, // It takes the shortcut away itself, once it has marked a NaN.
};
