/** @file
 *  The real GPU that SIMCC_CARD names: its sizes, and the speeds from which times are estimated. */
#pragma once

/** A GB is 10^9 bytes. */
struct sim_gpu {
    char name[64];
    double sms, clock_mhz;
    double l1_kib, l2_kib;
    double memory_gb_per_s;

    double kernel_us;      /**< From the start of an empty kernel to the start of the next. */
    double event_us;       /**< What two events add to the time of the work between them. */
    double host_launch_us; /**< The host's time to queue a launch or a copy. */
    double host_call_us;   /**< The same for an event, or another light call. */
    double host_wait_us;   /**< From the end of the GPU's work until a wait for it returns. */
    double host_malloc_us, host_free_us;

    double copy_engines; /**< How many copies over PCIe can run at once: one each way if 2. */
    double pinned_to_gpu_gb_per_s, pinned_to_host_gb_per_s;
    double pinned_both_ways_gb_per_s; /**< The sum, with a copy each way at once. */
    double pageable_to_gpu_gb_per_s, pageable_to_host_gb_per_s;
    double pinned_copy_us, pageable_copy_us; /**< What a copy takes besides its bytes. */
};

const struct sim_gpu *sim_gpu(void);
