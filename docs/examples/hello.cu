// The smallest CUDA program: every thread says who it is.
#include <stdio.h>

__global__ void say_hello()
{
    printf("block %u, thread %u\n", blockIdx.x, threadIdx.x);
}

int main()
{
    say_hello<<<2, 3>>>();   // Start 2 blocks of 3 threads each.
    cudaDeviceSynchronize(); // Wait until they have all finished.
    return 0;
}
