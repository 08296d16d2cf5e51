/** @file
 *  Atomics and fences. Checked threads run one at a time, so for them these are plain code. */
#include "core/arithmetic.h"
#include "core/events.h"
#include "core/stopping.h"
#include "core/threads/memory_operations.h"
#include "core/threads/questions.h"
#include "core/threads/rehearsal.h"
#include "core/threads/taking_turns.h"
#include "core/threads/waiting.h"
#include "core/worker_lock.h"
#include "simcc/rounding.h"

typedef unsigned long long bits;

static bits add_narrow(enum simcc_format format, bits a, bits b)
{
    const double x = simcc_widen(format, (unsigned short)a);
    const double y = simcc_widen(format, (unsigned short)b), sum = x + y;
    return simcc_narrow(format, SIM_RESULT(double, sum, "+", x, y), simcc_round_rn);
}

static bool is_less(bits a, bits b, enum simcc_type type, unsigned bytes)
{
    const bits sign = type == SIMCC_SIGNED ? 1ULL << (8 * bytes - 1) : 0;
    return (a ^ sign) < (b ^ sign);
}

static inline bits updated(enum simcc_atomic_operation operation, const void *address, bits old,
                           bits value, bits compare, enum simcc_type type, unsigned bytes)
{
    switch (operation) {
    case SIMCC_ATOMIC_ADD:
        return type == SIMCC_FLOAT ? sim_atomic_sum(old, value, bytes, address) : old + value;
    case SIMCC_ATOMIC_ADD_HALF:
        return add_narrow(SIMCC_HALF_FORMAT, old, value);
    case SIMCC_ATOMIC_ADD_BFLOAT16:
        return add_narrow(SIMCC_BFLOAT16_FORMAT, old, value);
    case SIMCC_ATOMIC_LOAD:
        return old;
    case SIMCC_ATOMIC_STORE:
    case SIMCC_ATOMIC_EXCHANGE:
        return value;
    case SIMCC_ATOMIC_MIN:
        return is_less(value, old, type, bytes) ? value : old;
    case SIMCC_ATOMIC_MAX:
        return is_less(old, value, type, bytes) ? value : old;
    case SIMCC_ATOMIC_INCREMENT:
        return old >= value ? 0 : old + 1;
    case SIMCC_ATOMIC_DECREMENT:
        return old == 0 || old > value ? value : old - 1;
    case SIMCC_ATOMIC_AND:
        return old & value;
    case SIMCC_ATOMIC_OR:
        return old | value;
    case SIMCC_ATOMIC_XOR:
        return old ^ value;
    default:
        return old == compare ? value : old;
    }
}

/* Both supported processors are little-endian, so a value's bytes are the first of its bits. */
static bits load(const void *address, unsigned bytes)
{
    uint32_t word;
    if (bytes == sizeof word) { // A constant size compiles to one instruction.
        memcpy(&word, address, sizeof word);
        return word;
    }
    bits value = 0;
    memcpy(&value, address, bytes);
    return value;
}

static void store(void *address, bits value, unsigned bytes)
{
    if (bytes == 4)
        memcpy(address, &value, 4);
    else
        memcpy(address, &value, bytes);
}

/* ---- Unchecked, with other cores at work ---- */

/** Replaces what @p address holds if it is still @p old. If not, @p old learns what it is. */
static inline bool replace(void *address, bits *old, bits new, unsigned bytes)
{
#define REPLACE(Word)                                                                              \
    __atomic_compare_exchange_n((Word *)address, (Word *)old, (Word) new, false, __ATOMIC_SEQ_CST, \
                                __ATOMIC_SEQ_CST)
    typedef uint16_t __attribute__((may_alias)) half_word;
    typedef uint32_t __attribute__((may_alias)) word;
    return bytes == 4   ? REPLACE(word)
           : bytes == 8 ? REPLACE(bits)
           : bytes == 2 ? REPLACE(half_word)
                        : REPLACE(unsigned char);
#undef REPLACE
}

static inline bits load_atomically(const void *address, unsigned bytes)
{
    return bytes == 4   ? __atomic_load_n((const uint32_t *)address, __ATOMIC_SEQ_CST)
           : bytes == 8 ? __atomic_load_n((const bits *)address, __ATOMIC_SEQ_CST)
           : bytes == 2 ? __atomic_load_n((const uint16_t *)address, __ATOMIC_SEQ_CST)
                        : __atomic_load_n((const unsigned char *)address, __ATOMIC_SEQ_CST);
}

static void note_unchecked_order(enum simcc_scope scope, enum simcc_order order)
{
    if (order != SIMCC_RELAXED && scope != SIMCC_BLOCK_SCOPE &&
        !__atomic_load_n(&sim_grid.has_unchecked_fences, __ATOMIC_RELAXED))
        __atomic_store_n(&sim_grid.has_unchecked_fences, true, __ATOMIC_RELAXED);
}

static bits perform_unchecked(enum simcc_atomic_operation operation, void *address, bits value,
                              bits compare, enum simcc_type type, unsigned bytes,
                              struct sim_call call)
{
    if ((uintptr_t)address & (bytes - 1))
        sim_stop_misaligned(address, bytes, call);
    bits old = load_atomically(address, bytes), new;
    do
        new = updated(operation, address, old, value, compare, type, bytes);
    while (new != old && !replace(address, &old, new, bytes));
    if (new == old) {
        sim_poll_unchecked(address, value, false, call);
    } else {
        sim_core.changes++;
        sim_end_long_turn(call);
    }
    return old;
}

/* ---- Checked ---- */

/** Announces an atomic whose region has been found, unless that starts a rehearsal. */
static void announce(struct sim_access *access, bool changes, bits operand)
{
    // Whether an update waits matters only if it is then a read, or may meet a volatile write.
    if (!sim_only_stores(access) && (!changes || sim_grid.has_volatile_writes))
        access->waits = sim_is_waiting(access);
    if (sim_is_rehearsing())
        return;
    if (access->waits && !changes)
        access->kind = SIM_ATOMIC_READ;
    if (changes)
        sim_note_old_value(access);
    SIM_ANNOUNCE(access, (access));
    sim_core.changes += changes;
    if (!changes)
        SIM_ANNOUNCE(poll, (access, operand));
}

static struct sim_access atomic_access(enum simcc_atomic_operation operation, size_t bytes,
                                       enum simcc_scope scope, enum simcc_order order,
                                       struct sim_call call)
{
    sim_calling_thread();
    return (struct sim_access){
        .bytes = bytes,
        .kind = operation == SIMCC_ATOMIC_LOAD ? SIM_ATOMIC_READ : SIM_ATOMIC_WRITE,
        .call = call,
        .operation = operation,
        .scope = scope,
        .order = order,
    };
}

static bits perform(struct sim_access *access, void *address, bits value, bits compare,
                    enum simcc_type type)
{
    const unsigned bytes = (unsigned)access->bytes;
    access->operand = value;
    access->expected = compare;
    const bool found = sim_begin_access(address, bytes, access);
    bits old = load(address, bytes);
    bits new = updated(access->operation, address, old, value, compare, type, bytes);
    access->fails = access->operation == SIMCC_ATOMIC_COMPARE_SWAP && old != compare;
    if (found)
        announce(access, new != old, value);
    else if (new != old && sim_is_rehearsing())
        sim_rehearse_change(address, new);
    if (sim_is_rehearsing()) // If that has only just begun, the word holds a supposed value.
        return found ? load(address, bytes) : old;
    if (load(address, bytes) != old) { // A listener may supply the value that is read.
        old = load(address, bytes);
        new = updated(access->operation, address, old, value, compare, type, bytes);
    }
    if (new != old)
        store(address, new, bytes);
    else // It may be waiting for another thread.
        sim_give_way(access->call);
    return old;
}

bits simcc_atomic(enum simcc_atomic_operation operation, void *address, bits value, bits compare,
                  enum simcc_type type, unsigned bytes, enum simcc_scope scope)
{
    if (sim_is_unchecked() && sim_current)
        return perform_unchecked(operation, address, value, compare, type, bytes, SIM_CALLER());
    struct sim_access access = atomic_access(operation, bytes, scope, SIMCC_RELAXED, SIM_CALLER());
    return perform(&access, address, value, compare, type);
}

bits simcc_ordered_atomic(enum simcc_atomic_operation operation, void *address, bits value,
                          bits compare, enum simcc_type type, unsigned bytes,
                          enum simcc_scope scope, enum simcc_order order)
{
    if (sim_is_unchecked() && sim_current) {
        note_unchecked_order(scope, order);
        return perform_unchecked(operation, address, value, compare, type, bytes, SIM_CALLER());
    }
    struct sim_access access = atomic_access(operation, bytes, scope, order, SIM_CALLER());
    return perform(&access, address, value, compare, type);
}

void simcc_wide_atomic(enum simcc_atomic_operation operation, void *address, void *value,
                       enum simcc_scope scope, enum simcc_order order)
{
    enum { BYTES = 16 };
    const bool stores = operation == SIMCC_ATOMIC_STORE;
    struct sim_access access = atomic_access(operation, BYTES, scope, order, SIM_CALLER());
    if (sim_is_unchecked()) {
        note_unchecked_order(scope, order);
        sim_begin_alone();
        memcpy(stores ? address : value, stores ? value : address, BYTES);
        sim_stop_being_alone();
        sim_poll_unchecked(address, 0, false, access.call);
        return;
    }
    if (sim_begin_access(address, BYTES, &access))
        announce(&access, stores, 0);
    if (!stores)
        memcpy(value, address, BYTES);
    if (sim_is_rehearsing())
        return;
    if (stores)
        memcpy(address, value, BYTES);
    else
        sim_give_way(access.call);
}

void simcc_ordered_fence(enum simcc_scope scope, enum simcc_order order)
{
    sim_calling_thread();
    if (sim_is_unchecked()) {
        note_unchecked_order(scope, order);
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
        sim_end_long_turn(SIM_CALLER());
    } else if (!sim_is_rehearsing()) {
        SIM_ANNOUNCE(fence, (scope, order));
    }
}
