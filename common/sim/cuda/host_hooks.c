/** @file
 *  What host code calls in place of the hooks in hooks.c. Nearly all of its
 *  accesses are to its own memory, and a function this small turns them away soonest. */
#include "cuda/host_accesses.h"

#define HOOK(name)                                                                                 \
    void __tsan_##name(void *address);                                                             \
    void simcc_host_##name(void *address)                                                          \
    {                                                                                              \
        if (__builtin_expect(sim_may_be_in_a_region(address), 0))                                  \
            __tsan_##name(address);                                                                \
    }

#define HOOKS(bytes) HOOK(read##bytes) HOOK(write##bytes)

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

/* Instrumentation turns std::atomic and its kin into calls to the rest. That is host code, so each
 * simply does what was asked, with the strongest ordering. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

static void follow(const volatile void *address, size_t bytes, enum sim_access_kind kind)
{
    if (sim_may_be_in_a_region((const void *)address))
        sim_follow_host_access((const void *)address, bytes, kind);
}

#define UPDATE(bits, name, builtin)                                                                \
    uint##bits##_t __tsan_atomic##bits##_##name(volatile uint##bits##_t *address,                  \
                                                uint##bits##_t value, int order)                   \
    {                                                                                              \
        follow(address, sizeof value, SIM_ATOMIC_WRITE);                                           \
        return builtin(address, value, __ATOMIC_SEQ_CST);                                          \
    }

#define COMPARE_EXCHANGE(bits, name)                                                               \
    int __tsan_atomic##bits##_##name(volatile uint##bits##_t *address, uint##bits##_t *expected,   \
                                     uint##bits##_t value, int order, int failure_order)           \
    {                                                                                              \
        if (sim_may_be_in_a_region((const void *)address))                                         \
            sim_follow_host_swap((const void *)address, sizeof value);                             \
        return __atomic_compare_exchange_n(address, expected, value, 0, __ATOMIC_SEQ_CST,          \
                                           __ATOMIC_SEQ_CST);                                      \
    }

#define ATOMIC_HOOKS(bits)                                                                         \
    UPDATE(bits, exchange, __atomic_exchange_n)                                                    \
    UPDATE(bits, fetch_add, __atomic_fetch_add)                                                    \
    UPDATE(bits, fetch_sub, __atomic_fetch_sub)                                                    \
    UPDATE(bits, fetch_and, __atomic_fetch_and)                                                    \
    UPDATE(bits, fetch_or, __atomic_fetch_or)                                                      \
    UPDATE(bits, fetch_xor, __atomic_fetch_xor)                                                    \
    COMPARE_EXCHANGE(bits, compare_exchange_strong)                                                \
    COMPARE_EXCHANGE(bits, compare_exchange_weak)                                                  \
    uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                                     \
        volatile uint##bits##_t *address, uint##bits##_t expected, uint##bits##_t value,           \
        int order, int failure_order)                                                              \
    {                                                                                              \
        __tsan_atomic##bits##_compare_exchange_strong(address, &expected, value, order,            \
                                                      failure_order);                              \
        return expected;                                                                           \
    }                                                                                              \
    uint##bits##_t __tsan_atomic##bits##_load(const volatile uint##bits##_t *address, int order)   \
    {                                                                                              \
        follow(address, sizeof *address, SIM_ATOMIC_READ);                                         \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                         \
    }                                                                                              \
    void __tsan_atomic##bits##_store(volatile uint##bits##_t *address, uint##bits##_t value,       \
                                     int order)                                                    \
    {                                                                                              \
        __tsan_atomic##bits##_exchange(address, value, order);                                     \
    }

ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)

void __tsan_atomic_thread_fence(int order)
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void __tsan_atomic_signal_fence(int order) __attribute__((alias("__tsan_atomic_thread_fence")));
