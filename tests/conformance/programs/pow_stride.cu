// expect: overflow
// The stride of a scan or a reduction, as students often work it out.
#include <cmath>
#include <cstdio>
__global__ void k(int n, float x)
{
    for (int d = 0; d < n; d++)
        if ((int)pow(2, d) != 1 << d)
            printf("(int)pow(2, %d) = %d\n", d, (int)pow(2, d));
    for (int d = 0; d < n; d++)
        if ((int)log2((double)(1 << d)) != d)
            printf("(int)log2(%d) = %d\n", 1 << d, (int)log2((double)(1 << d)));
    printf("__powf(-2, 2) = %g\n", __powf(x, 2));
}
int main()
{
    k<<<1, 1>>>(31, -2);
    cudaDeviceSynchronize();
}
