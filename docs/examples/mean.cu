// The third class has no students, so its mean mark divides by zero.
#include <stdio.h>

__global__ void print_means()
{
    const int totals[] = {210, 320, 0};
    const int students[] = {3, 4, 0};
    const unsigned me = threadIdx.x;
#ifdef FIXED
    if (students[me] == 0)
        return;
#endif
    printf("%d\n", totals[me] / students[me]); // FAULT
}

int main()
{
    print_means<<<1, 3>>>();
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
