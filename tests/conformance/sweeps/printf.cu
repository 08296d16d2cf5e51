#include "sweep.cuh"
#define P(...)                                                                                     \
    do {                                                                                           \
        printf("%s => ", #__VA_ARGS__);                                                            \
        int n_ = printf(__VA_ARGS__);                                                              \
        printf(" ret %d\n", n_);                                                                   \
    } while (0)
__global__ void k()
{
    P("plain");
    P("%d %i %u", -1, 2, 3u);
    P("%5d|%-5d|%05d|%+d|% d", 1, 2, 3, 4, 5);
    P("%x %X %#x %o", 255, 255, 255, 8);
    P("%ld %lld %llu %lx", -1L, -2LL, ~0ull, 1L << 40);
    P("%hd %hu", (short)-3, (unsigned short)65535);
    P("%hhd", (char)65);
    P("%hhu %d", (unsigned char)200, 7);
    P("%f %e %g %a", 1.5, 1.5, 1.5, 1.5);
    P("%.2f %10.3e %G %lf", 2.675, 1e10, 1e-10, 0.1f);
    P("%f %f", INFINITY, NAN);
    P("%f", o(0.f) / o(0.f));
    P("%c%c", 'o', 'k');
    P("%s|%5s|%.2s", "ab", "cd", "efg");
    P("100%%");
    P("%p", (void *)0);
    P("%p", (void *)0x10);
    P("%zu", sizeof(int));
    P("%zu %d", sizeof(int), 7);
    P("%zd %zx", (size_t)5, (size_t)255);
    P("%td", (ptrdiff_t)5);
    P("%jd", (long)5);
    P("%*d|", 5, 42);
    P("%.*f|", 2, 3.14159);
    P("%F", 1.5);
    P("%d", 1, 2);
    P("%d %d", (size_t)1, 2);
    P("%d %d", 1, (size_t)2);
    P("%lu %d", sizeof(int), 7);
    P("%d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d "
      "%d %d",
      1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
      27, 28, 29, 30, 31, 32);
}
__global__ void say(int n)
{
    printf("kernel %d\n", n);
}
int main()
{
    int *d, h;
    cudaMalloc(&d, 4);
    cudaMemset(d, 0, 4);
    L(k<<<1, 1>>>());
    say<<<1, 1>>>(1);
    printf("host 1\n");
    cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
    printf("host after memcpy\n");
    say<<<1, 1>>>(2);
    cudaStreamSynchronize(0);
    printf("host after stream sync\n");
    cudaDeviceSynchronize();
}
