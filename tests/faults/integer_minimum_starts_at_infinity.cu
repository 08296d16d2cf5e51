// expect: overflow
// advice: an integer has no infinity
// A templated minimum starts from INFINITY, which no integer type can hold.
#include <climits>
#include <cmath>
#include <cstdio>
const int B = 64, N = 50;
template <class T>
__global__ void least(const T *v, int n, T *out)
{
    __shared__ T best[B];
    int t = threadIdx.x;
#ifdef FIXED
    best[t] = LLONG_MAX;
#else
    best[t] = INFINITY; // FAULT
#endif
    for (int i = t; i < n; i += B)
        best[t] = min(best[t], v[i]);
    for (int half = B / 2; half; half /= 2) {
        __syncthreads();
        if (t < half)
            best[t] = min(best[t], best[t + half]);
    }
    if (t == 0)
        *out = best[0];
}
int main()
{
    long long h[N], got, *v, *out;
    for (int i = 0; i < N; i++)
        h[i] = 90 - i;
    cudaMalloc(&v, sizeof h), cudaMalloc(&out, sizeof got);
    cudaMemcpy(v, h, sizeof h, cudaMemcpyHostToDevice);
    least<<<1, B>>>(v, N, out);
    cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
    puts(got == 91 - N ? "ok" : "wrong");
}
