// Fast maths turns powf into __powf, and flushes tiny values. Build with --use_fast_math
#include <cstdio>
__global__ void k(float x, float y, float tiny)
{
    printf("%g %g\n", powf(x, y), tiny * 0.01f);
}
int main()
{
    k<<<1, 1>>>(-2, 2, 1e-37f);
    cudaDeviceSynchronize();
}
