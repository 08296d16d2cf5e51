/** @file
 *  The real GPU that SIMCC_CARD names: its sizes, and the speeds from which times are estimated.
 *
 *  These are the lines of a card's file. common/calibrate measures them, and its headings say
 *  what they mean. */
#pragma once

/** Whole numbers, each with its least and greatest value. */
#define SIM_GPU_SIZES(X)                                                                           \
    X(sms, 1, 1024)                                                                                \
    X(threads_per_sm, 1024, 4096)                                                                  \
    X(blocks_per_sm, 1, 128)                                                                       \
    X(registers_per_sm, 32768, 1 << 20)                                                            \
    X(shared_per_sm_kib, 48, 4096)                                                                 \
    X(shared_per_block_kib, 48, 227)                                                               \
    X(l1_kib, 48, 4096)                                                                            \
    X(l2_kib, 256, 1 << 20)                                                                        \
    X(memory_bus_bits, 32, 1 << 16)                                                                \
    X(copy_engines, 1, 2)

/** Real numbers, likewise. A GB is 10^9 bytes, and a latency is in cycles. */
#define SIM_GPU_SPEEDS(X)                                                                          \
    X(capability, 7, 99)                                                                           \
    X(clock_mhz, 100, 1e5)                                                                         \
    X(memory_gb_per_s, 1, 1e6)                                                                     \
    X(float_lanes, 0.1, 4096)                                                                      \
    X(double_lanes, 0.1, 4096)                                                                     \
    X(half_lanes, 0.1, 4096)                                                                       \
    X(integer_lanes, 0.1, 4096)                                                                    \
    X(multiply_lanes, 0.1, 4096)                                                                   \
    X(special_lanes, 0.1, 4096)                                                                    \
    X(tensor_lanes, 0.1, 1e6)                                                                      \
    X(shuffle_lanes, 0.1, 4096)                                                                    \
    X(barrier_lanes, 0.1, 4096)                                                                    \
    X(arithmetic_latency, 1, 1e5)                                                                  \
    X(double_latency, 1, 1e5)                                                                      \
    X(special_latency, 1, 1e5)                                                                     \
    X(tensor_latency, 1, 1e5)                                                                      \
    X(shuffle_latency, 1, 1e5)                                                                     \
    X(barrier_latency, 1, 1e5)                                                                     \
    X(branch_latency, 1, 1e5)                                                                      \
    X(memory_read_share, 0.001, 2)                                                                 \
    X(memory_copy_share, 0.001, 2)                                                                 \
    X(memory_scattered_share, 0.001, 2)                                                            \
    X(l2_read_bytes, 0.1, 4096)                                                                    \
    X(l2_write_bytes, 0.1, 4096)                                                                   \
    X(l2_read_requests, 0.001, 128)                                                                \
    X(l2_write_requests, 0.001, 128)                                                               \
    X(sm_read_bytes, 0.1, 4096)                                                                    \
    X(sm_write_bytes, 0.1, 4096)                                                                   \
    X(sm_read_requests, 0.001, 128)                                                                \
    X(sm_write_requests, 0.001, 128)                                                               \
    X(l2_usable_share, 0.001, 1)                                                                   \
    X(bank_cycles, 0.01, 1e5)                                                                      \
    X(constant_cycles, 0.01, 1e5)                                                                  \
    X(shared_latency, 1, 1e5)                                                                      \
    X(l1_latency, 1, 1e5)                                                                          \
    X(l2_latency, 1, 1e5)                                                                          \
    X(memory_latency, 1, 1e5)                                                                      \
    X(integer_atomic_cycles, 0.01, 1e5)                                                            \
    X(float_atomic_cycles, 0.01, 1e5)                                                              \
    X(sector_atomic_cycles, 0.01, 1e5)                                                             \
    X(l2_atomic_sectors, 0.001, 128)                                                               \
    X(shared_float_atomic_cycles, 0.01, 1e5)                                                       \
    X(shared_double_atomic_cycles, 0.01, 1e5)                                                      \
    X(shared_integer_collision_cycles, 0.01, 1e5)                                                  \
    X(shared_float_collision_cycles, 0.01, 1e5)                                                    \
    X(shared_double_collision_cycles, 0.01, 1e5)                                                   \
    X(kernel_us, 0.001, 1e6)                                                                       \
    X(event_us, 0, 1e6)                                                                            \
    X(graph_node_us, 0, 1e6)                                                                       \
    X(block_start_cycles, 0, 1e5)                                                                  \
    X(block_latency, 0, 1e5)                                                                       \
    X(host_launch_us, 0, 1e6)                                                                      \
    X(host_call_us, 0, 1e6)                                                                        \
    X(host_wait_us, 0, 1e6)                                                                        \
    X(host_malloc_us, 0, 1e6)                                                                      \
    X(host_free_us, 0, 1e6)                                                                        \
    X(pinned_to_gpu_gb_per_s, 0.01, 1e6)                                                           \
    X(pinned_to_host_gb_per_s, 0.01, 1e6)                                                          \
    X(pinned_both_ways_gb_per_s, 0.01, 1e6)                                                        \
    X(pageable_to_gpu_gb_per_s, 0.01, 1e6)                                                         \
    X(pageable_to_host_gb_per_s, 0.01, 1e6)                                                        \
    X(pinned_copy_us, 0, 1e6)                                                                      \
    X(pageable_copy_us, 0, 1e6)

struct sim_gpu {
    char name[64];
#define SIM_DECLARE_CONSTANT(key, least, most) double key;
    SIM_GPU_SIZES(SIM_DECLARE_CONSTANT)
    SIM_GPU_SPEEDS(SIM_DECLARE_CONSTANT)
#undef SIM_DECLARE_CONSTANT
    /** SIMCC_CARD is `large` or `small`, which borrow an H100's or a T4's figures. */
    enum { SIM_REAL_CARD, SIM_LARGE_CARD, SIM_SMALL_CARD } kind;
};

/** A bad SIMCC_CARD has ended the program before main. */
const struct sim_gpu *sim_gpu(void);
