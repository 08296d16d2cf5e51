#include "timed.cuh"

static void process(const double *in, double *out, double *device, int count);

namespace driver {

static double factor;

static __global__ void work(double *values, int count, double factor)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        values[i] = values[i] * factor + 1;
}

static double *pinned_copy(const double *values, int count)
{
    double *pinned = NULL;
    check_cuda(cudaMallocHost(&pinned, count * sizeof(double)));
    return (double *)memcpy(pinned, values, count * sizeof(double));
}

static simcc_span test(int count)
{
    check_case("%d values", count);
    factor = check_random(2, 999);
    const double *values = random_array<double>(count, -99, 99);
    double *expected = host_array<double>(count);
    for (int i = 0; check_is_judge() && i < count; ++i)
        expected[i] = values[i] * factor + 1;

    const double *in = pinned_copy(values, count);
    double *out = pinned_copy(blank_host_array<double>(count), count);
    double *device = fresh<double>(count), *got = host_array<double>(count);
    start_span();
    check_needs_kernel();
    process(in, out, device, count);
    for (int i = 0; i < count; ++i) // It is a race if a copy may still be under way.
        got[i] = out[i];
    const simcc_span span = check_take_span();
    check_cuda(cudaGetLastError());
    compare("out", got, expected, count, {1e-9, 0});
    return span;
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    check_use_all_sms();
    test(1024);
    test(check_size(101, 199) | 1);
    test(1);
    test(5);
    if (check_round() == 0)
        check_time(test(540001).all_ns, 220);
}

// Only the answer calls this, so `used` keeps it in a build without the answer.
__attribute__((used)) static void start_work(double *values, int count, cudaStream_t stream)
{
    driver::work<<<8, 256, 0, stream>>>(values, count, driver::factor);
}
