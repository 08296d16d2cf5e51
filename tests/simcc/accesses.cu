/** @file
 *  Each form of access must reach the simulator, which rests on how compilers instrument code.
 *  Every marked line races with a write by another thread, so each must be reported. */
#include <stdio.h>

struct Pair {
    int first, second;
};
struct Odd {
    char bytes[3];
};
struct Large {
    int values[50];
};
struct Bits {
    unsigned low : 4, high : 4;
};

template <class T>
__device__ T make()
{
    return T{};
}
template <class T>
__device__ int take(T)
{
    return 0;
}
template <class T>
__device__ T load(const T *address)
{
    return *address; // FAULT
}
__device__ Large count_down(int n)
{
    return n > 0 ? count_down(n - 1) : Large{};
}
__noinline__ __device__ Pair apart(Pair pair)
{
    return pair;
}

template <class T>
__device__ T &at(void *memory, int slot)
{
    return *(T *)((char *)memory + 256 * slot);
}

__device__ void touch(void *memory, size_t bytes)
{
    Large large = {};
    float4 vector;
    const auto copy = [](Pair pair) { return pair; };
    at<char>(memory, 0) = 1;                      // FAULT
    at<short>(memory, 1) = 1;                     // FAULT
    at<int>(memory, 2)++;                         // FAULT
    at<double>(memory, 3) += 1;                   // FAULT
    at<volatile int>(memory, 4) = 1;              // FAULT
    at<Bits>(memory, 5).high = 1;                 // FAULT
    at<int2>(memory, 6) = make_int2(1, 2);        // FAULT
    at<float3>(memory, 7) = make_float3(1, 2, 3); // FAULT
    vector = at<float4>(memory, 8);               // FAULT
    at<float4>(memory, 9) = vector;               // FAULT
    at<Large>(memory, 10) = large;                // FAULT
    large = at<Large>(memory, 11);                // FAULT
    at<Large>(memory, 12) = {};                   // FAULT
    at<Odd>(memory, 13) = make<Odd>();            // FAULT
    at<Pair>(memory, 14) = make<Pair>();          // FAULT
    at<Large>(memory, 15) = make<Large>();        // FAULT
    take(at<Pair>(memory, 16));                   // FAULT
    take(at<Large>(memory, 17));                  // FAULT
    large = load(&at<Large>(memory, 18));
    at<Pair>(memory, 19) = copy({1, 2});          // FAULT
    copy(at<Pair>(memory, 20));                   // FAULT
    memcpy(&at<char>(memory, 21), &large, 4);     // FAULT
    memcpy(&large, &at<char>(memory, 22), bytes); // FAULT
    memcpy(&large, &at<char>(memory, 23), 24);    // FAULT
    memset(&at<char>(memory, 24), 1, 24);         // FAULT
    vector = __ldg(&at<float4>(memory, 25));      // FAULT
    __stcs(&at<int>(memory, 26), 1);              // FAULT
    atomicAdd(&at<int>(memory, 27), 1);           // FAULT
    at<Large>(memory, 28) = count_down(2);        // FAULT
    at<Pair>(memory, 30) = apart({1, 2});         // FAULT
    apart(at<Pair>(memory, 31));                  // FAULT
    at<Pair>(memory, 29) = {1, 2};                // FAULT
}

__global__ void collide(int *memory, int slot, size_t bytes)
{
    if (threadIdx.x == 0)
        at<int>(memory, slot) = 0x55555555;
    else if (threadIdx.x == 32)
        touch(memory, bytes);
}

/** The argument picks the slot, and so the one line that races. */
int main(int, char **arguments)
{
    const size_t bytes = 256 * 64;
    int *memory;
    cudaMalloc(&memory, bytes);
    cudaMemset(memory, 7, bytes);
    collide<<<1, 64>>>(memory, atoi(arguments[1]), 10);
    return cudaDeviceSynchronize();
}
