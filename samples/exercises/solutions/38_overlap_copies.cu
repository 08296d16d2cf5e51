// Exercise 38 (Trim, lesson 10): Copy while you compute
//
// Copy `count` values from `in` to the device, have start_work change them there, and copy them to
// `out`. `in` and `out` are pinned host memory, and `device` has room for all the values. `count`
// is at least 1. Return only when `out` is complete.
//
// start_work(values, count, stream) launches a kernel in that stream, and returns at once. The
// grader defines it. It changes each value by itself, so you may call it on any part of the array.
//
// The starter is right, but it leaves the GPU idle during both copies.
//
// Budget: an estimated 220 microseconds on an H100 from start to end, for 540,001 values.

void process(const double *in, double *out, double *device, int count)
{
    // SOLUTION
    const int PARTS = 4;
    const int each = (count + PARTS - 1) / PARTS;
    cudaStream_t streams[PARTS];
    int first = 0;
    for (cudaStream_t &stream : streams) {
        cudaStreamCreate(&stream);
        const int length = min(each, count - first);
        const size_t bytes = length * sizeof(double);
        cudaMemcpyAsync(device + first, in + first, bytes, cudaMemcpyHostToDevice, stream);
        start_work(device + first, length, stream);
        cudaMemcpyAsync(out + first, device + first, bytes, cudaMemcpyDeviceToHost, stream);
        first += length;
    }
    for (cudaStream_t stream : streams) {
        cudaStreamSynchronize(stream);
        cudaStreamDestroy(stream);
    }
    // STARTER
    // cudaMemcpy(device, in, count * sizeof(double), cudaMemcpyHostToDevice);
    // start_work(device, count, 0);
    // cudaMemcpy(out, device, count * sizeof(double), cudaMemcpyDeviceToHost);
    // END
}
