#include "exercise.cuh"

static void run_pipeline(cudaStream_t first, cudaStream_t second);

namespace driver {

static struct {
    cudaStream_t first, second;
    const int *in;
    int *left, *right, *out;
    int count;
} job;

/** One warp takes long enough for any wait to show in the estimated times. */
static __global__ void scale(const int *in, int *out, int count, int factor)
{
    for (int i = threadIdx.x; i < count; i += blockDim.x)
        out[i] = factor * in[i];
}

static __global__ void join(const int *left, const int *right, int *out, int count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] = left[i] + right[count - 1 - i];
}

static void require_stream(const char *step, cudaStream_t stream, cudaStream_t wanted)
{
    if (stream != wanted)
        check_fail("wrong-method", "%s must stay in the stream `%s`", step,
                   wanted == job.first ? "first" : "second");
}

static simcc_span test(int count)
{
    check_case("arrays of %d values", count);
    const int *in = check_random_values(count, -9999, 9999);
    int *expected = check_values(count);
    for (int i = 0; check_is_judge() && i < count; ++i)
        expected[i] = 3 * in[i] + 5 * in[count - 1 - i];

    job = {NULL, NULL, upload(in, count), blank(count), blank(count), blank(count), count};
    check_cuda(cudaStreamCreateWithFlags(&job.first, cudaStreamNonBlocking));
    check_cuda(cudaStreamCreateWithFlags(&job.second, cudaStreamNonBlocking));
    start_span(); // These streams would not wait for the uploads.
    run_pipeline(job.first, job.second);
    const simcc_span span = check_take_span();
    check_array("out", download(job.out, count), expected, count);
    return span;
}

static void test_times()
{
    const simcc_span span = test(30000);
    const unsigned long long one_kernel = check_take_cost().estimated_ns / 2;
    if (span.host_ns > one_kernel / 2)
        check_fail("wrong-method",
                   "the host waits for the device: make one stream wait for the other");
    if (span.all_ns > one_kernel * 3 / 2)
        check_fail("wrong-method", "left and right run one after the other, and not side by side");
}

} // namespace driver

void check_exercise(void)
{
    driver::test(check_size(200, 300));
    driver::test(1);
    if (check_round() == 0)
        driver::test_times();
}

// Only the answer calls these. `used` keeps them in a build without it, from which the grader
// learns what the driver itself refers to.
__attribute__((used)) static void start_left(cudaStream_t stream)
{
    using namespace driver;
    require_stream("left", stream, job.first);
    scale<<<1, 32, 0, stream>>>(job.in, job.left, job.count, 3);
}

__attribute__((used)) static void start_right(cudaStream_t stream)
{
    using namespace driver;
    require_stream("right", stream, job.second);
    scale<<<1, 32, 0, stream>>>(job.in, job.right, job.count, 5);
}

__attribute__((used)) static void start_join(cudaStream_t stream)
{
    using namespace driver;
    require_stream("the join", stream, job.second);
    join<<<(job.count + 255) / 256, 256, 0, stream>>>(job.left, job.right, job.out, job.count);
}
