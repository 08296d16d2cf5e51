// expect: bad-call
// Formats that a kernel's printf does not have, and a size_t given to %d.
#include <cstdio>
__global__ void k(size_t n)
{
    printf("n = %zu\n", n);
    printf("%.*f\n", 2, 3.14159);
    printf("%d %d\n", n, 2);
}
int main()
{
    k<<<1, 1>>>(5);
    cudaDeviceSynchronize();
}
