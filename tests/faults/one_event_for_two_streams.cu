// expect: race
// advice: replaces the first
// One event is recorded in two streams and waited for once. The second record replaces the first.
#include <cstdio>
const int N = 64;
__global__ void fill(int *v, int x)
{
    v[threadIdx.x] = x; // FAULT
}
__global__ void add(const int *a, const int *b, int *c)
{
    c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; // FAULT
}
int main()
{
    int h[N], *part[2], *c;
    cudaStream_t maker[2], user;
    cudaEvent_t done;
    cudaMalloc(&c, sizeof h), cudaStreamCreate(&user), cudaEventCreate(&done);
    for (int k = 0; k < 2; k++)
        cudaMalloc(&part[k], sizeof h), cudaStreamCreate(&maker[k]);
    for (int k = 0; k < 2; k++) {
        fill<<<1, N, 0, maker[k]>>>(part[k], k + 1);
        cudaEventRecord(done, maker[k]); // FAULT
#ifdef FIXED
        cudaStreamWaitEvent(user, done);
#endif
    }
#ifndef FIXED
    cudaStreamWaitEvent(user, done); // FAULT
#endif
    add<<<1, N, 0, user>>>(part[0], part[1], c);
    cudaMemcpy(h, c, sizeof h, cudaMemcpyDeviceToHost);
    puts(h[0] == 3 && h[N - 1] == 3 ? "ok" : "wrong");
}
