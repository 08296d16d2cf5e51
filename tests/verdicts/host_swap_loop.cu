// expect: silence
// Host and kernel both update one managed word, and only with system-wide atomics.
// The host's plain read only supplies the expected value of its own compare-and-swap.
#include <cstdio>
__global__ void lift(int *top)
{
    atomicMax_system(top, (int)threadIdx.x);
}
int main()
{
    int *top;
    cudaMallocManaged(&top, sizeof(int));
    *top = 0;
    lift<<<1, 32>>>(top);
    for (;;) {
        int seen = *top;
        if (__sync_bool_compare_and_swap(top, seen, seen > 20 ? seen : 20))
            break;
    }
    cudaDeviceSynchronize();
    printf("%d, expected 31\n", *top);
}
