#include "core/gpu.h"

const struct sim_gpu *sim_gpu(void)
{
    static const struct sim_gpu h100 = {
        .name = "H100",
        .sms = 132,
        .clock_mhz = 1980,
        .l1_kib = 256,
        .l2_kib = 51200,
        .memory_gb_per_s = 2800,
        .kernel_us = 2,
        .event_us = 2.5,
        .host_launch_us = 3,
        .host_call_us = 1,
        .host_wait_us = 4,
        .host_malloc_us = 100,
        .host_free_us = 100,
        .copy_engines = 2,
        .pinned_to_gpu_gb_per_s = 50,
        .pinned_to_host_gb_per_s = 50,
        .pinned_both_ways_gb_per_s = 62,
        .pageable_to_gpu_gb_per_s = 12,
        .pageable_to_host_gb_per_s = 12,
        .pinned_copy_us = 5,
        .pageable_copy_us = 10,
    };
    return &h100;
}
