// expect: out-of-bounds
// advice: the thread's own array
// A thread's private samples for CUB's block histogram are indexed as if the array were the whole
// block's.
#include <cstdio>
#include <cub/block/block_histogram.cuh>
const int B = 32, EACH = 4, BINS = 32;
__global__ void tally(const unsigned char *in, unsigned *out)
{
    using Histogram = cub::BlockHistogram<unsigned char, B, EACH, BINS>;
    __shared__ Histogram::TempStorage scratch;
    __shared__ unsigned bins[BINS];
    unsigned char mine[EACH] = {};
    for (int k = 0; k < EACH; k++) {
        int i = k * B + threadIdx.x;
#ifdef FIXED
        mine[k] = in[i];
#else
        mine[i] = in[i]; // FAULT
#endif
    }
    Histogram(scratch).Histogram(mine, bins);
    __syncthreads();
    out[threadIdx.x] = bins[threadIdx.x];
}
int main()
{
    unsigned char h[B * EACH], *in;
    unsigned got[BINS], *out, bad = 0;
    for (int i = 0; i < B * EACH; i++)
        h[i] = i % BINS;
    cudaMalloc(&in, sizeof h), cudaMalloc(&out, sizeof got);
    cudaMemcpy(in, h, sizeof h, cudaMemcpyHostToDevice);
    tally<<<1, B>>>(in, out);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    for (unsigned n : got)
        bad += n != EACH;
    puts(bad ? "wrong" : "ok");
}
