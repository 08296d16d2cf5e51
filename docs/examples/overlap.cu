// Copies four chunks to the GPU, works on each, and copies it back: first in one stream, then in
// four.
#include <string.h>

constexpr int CHUNKS = 4, CHUNK = 1 << 16, THREADS = 256;
constexpr size_t BYTES = CHUNK * sizeof(float);

__global__ void iterate(float *values)
{
    float *mine = &values[blockIdx.x * blockDim.x + threadIdx.x];
    float x = *mine;
    for (int lap = 0; lap < 4000; lap++)
        x = x * 0.5f + 1;
    *mine = x;
}

int main()
{
    float *host, *device;
    cudaMallocHost(&host, CHUNKS * BYTES);
    memset(host, 0, CHUNKS * BYTES);
    cudaMalloc(&device, CHUNKS * BYTES);
    cudaStream_t streams[CHUNKS];
    for (cudaStream_t &stream : streams)
        cudaStreamCreate(&stream);

    for (int used = 1; used <= CHUNKS; used *= CHUNKS) {
        //! [chunks]
        for (int chunk = 0; chunk < CHUNKS; chunk++) {
            cudaStream_t stream = streams[chunk % used];
            float *there = device + chunk * CHUNK, *here = host + chunk * CHUNK;
            cudaMemcpyAsync(there, here, BYTES, cudaMemcpyHostToDevice, stream);
            iterate<<<CHUNK / THREADS, THREADS, 0, stream>>>(there);
            cudaMemcpyAsync(here, there, BYTES, cudaMemcpyDeviceToHost, stream);
        }
        //! [chunks]
        cudaDeviceSynchronize();
    }
    cudaFree(device);
    cudaFreeHost(host);
}
