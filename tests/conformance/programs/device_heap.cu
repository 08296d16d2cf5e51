// expect: bad-call
// A kernel's heap has 8 MiB, and the runtime's calls may not touch it.
#include <cstdio>
__global__ void k(int **p)
{
    void *big = malloc(16 << 20);
    printf("16 MiB: %s\n", big ? "given" : "null");
    free(big);
    *p = (int *)malloc(4);
    **p = 7;
}
int main()
{
    int **d, *q, h;
    cudaMalloc(&d, 8);
    k<<<1, 1>>>(d);
    cudaMemcpy(&q, d, 8, cudaMemcpyDeviceToHost);
    printf("%s\n", cudaGetErrorName(cudaMemcpy(&h, q, 4, cudaMemcpyDeviceToHost)));
    printf("%s\n", cudaGetErrorName(cudaFree(q)));
}
