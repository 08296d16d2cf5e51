#include "sweep.cuh"
// Works for about 300 ms on a GPU, which outlasts any call that does not wait, even on a busy one.
__global__ void slow(int *p)
{
#ifndef __SIMCC__
    for (int i = 0; i < 3000; i++)
        __nanosleep(100000);
#endif
    *p = 1;
}
__global__ void copy1(int *to, const int *from)
{
    *to = *from;
}
int *d, *d2, *pin, *flag, h[64];
cudaStream_t s, nb;
cudaEvent_t a, b;
// Did the call wait for the slow kernel in stream st? The simulator reports a host race if it
// thinks not.
#define W(st, ...)                                                                                 \
    do {                                                                                           \
        cudaDeviceSynchronize();                                                                   \
        *flag = 0;                                                                                 \
        slow<<<1, 1, 0, st>>>(flag);                                                               \
        __VA_ARGS__;                                                                               \
        int seen = *(volatile int *)flag;                                                          \
        printf("[%s] %s => waits %d\n", #st, #__VA_ARGS__, seen);                                  \
        cudaDeviceSynchronize();                                                                   \
    } while (0)
int main()
{
    float ms;
    void *p;
    cudaMalloc(&d, 256);
    cudaMalloc(&d2, 256);
    cudaMallocHost(&pin, 256);
    cudaMallocHost(&flag, 256);
    cudaMemset(d, 0, 256);
    cudaMemset(d2, 0, 256);
    memset(pin, 0, 256);
    cudaStreamCreate(&s);
    cudaStreamCreateWithFlags(&nb, cudaStreamNonBlocking);
    cudaEventCreate(&a);
    cudaEventCreate(&b);
    slow<<<1, 1>>>(flag);
    copy1<<<1, 1>>>(d, d2);
    cudaMemcpy(d, d2, 4, cudaMemcpyDeviceToDevice);
    cudaDeviceSynchronize();
    W(0, cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost));
    W(0, cudaMemcpy(d, h, 4, cudaMemcpyHostToDevice));
    W(0, cudaMemcpy(d, pin, 4, cudaMemcpyHostToDevice));
    W(0, cudaMemcpy(d, d2, 4, cudaMemcpyDeviceToDevice));
    W(0, cudaMemcpy(h, h + 8, 4, cudaMemcpyHostToHost));
    W(0, cudaMemcpy(h, d, 0, cudaMemcpyDeviceToHost));
    W(0, cudaMemset(d, 0, 4));
    W(0, cudaMemset(pin, 0, 4));
    W(s, cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost));
    W(nb, cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost));
    W(s, cudaMemcpyAsync(h, d, 4, cudaMemcpyDeviceToHost, s));
    W(s, cudaMemcpyAsync(pin, d, 4, cudaMemcpyDeviceToHost, s));
    W(s, cudaMemcpyAsync(d, h, 4, cudaMemcpyHostToDevice, s));
    W(s, cudaMemcpyAsync(pin, pin + 8, 4, cudaMemcpyHostToHost, s));
    W(s, cudaStreamSynchronize(0));
    W(nb, cudaStreamSynchronize(0));
    W(0, cudaStreamSynchronize(s));
    W(0, cudaStreamSynchronize(nb));
    W(cudaStreamPerThread, cudaStreamSynchronize(0));
    W(0, cudaFree(0));
    cudaMalloc(&p, 4);
    W(nb, cudaFree(p));
    W(0, cudaMalloc(&p, 4));
    cudaMallocHost(&p, 4);
    W(nb, cudaFreeHost(p));
    W(0, cudaStreamQuery(0));
    W(0, cudaEventRecord(a); cudaEventQuery(a));
    W(s, cudaEventRecord(a, 0); cudaEventSynchronize(a));
    W(nb, cudaEventRecord(a, 0); cudaEventSynchronize(a));
    W(s, cudaEventRecord(a, s); cudaStreamWaitEvent(nb, a); cudaStreamSynchronize(nb));
    cudaMallocAsync(&p, 4, s);
    cudaStreamSynchronize(s);
    W(nb, cudaFree(p));
    W(0, cudaGetLastError());
    cudaEventRecord(a);
    slow<<<1, 1>>>(d);
    cudaEventRecord(b);
    E(cudaEventElapsedTime(&ms, a, b));
    E(cudaStreamQuery(0));
    E(cudaEventQuery(b));
    E(cudaEventSynchronize(b));
    E(cudaEventElapsedTime(&ms, a, b));
}
