/** @file
 *  The benchmark's device memory: allocating it, filling it and comparing it. */
#include "bench.h"

#include <type_traits>

Workbench workbench;

constexpr int BLOCKS = 2048;
constexpr int THREADS = 256;
constexpr size_t STRIDE = size_t{BLOCKS} * THREADS;

void open_workbench()
{
    if (const cudaError_t error = cudaGetDeviceProperties(&workbench.card, 0)) {
        fprintf(stderr, "bench: it needs a GPU: %s\n", cudaGetErrorString(error));
        exit(3);
    }
    workbench.scratch.bytes = size_t{1} << 30; // CUB keeps a copy of 65536 bins for each block.
    const size_t needed = 3 * BUFFER_BYTES + workbench.scratch.bytes;
    size_t available = 0, total = 0;
    CUDA_CHECK(cudaMemGetInfo(&available, &total));
    if (available < needed) {
        fprintf(stderr, "bench: it needs %zu MiB of GPU memory, and %zu MiB are free\n",
                needed >> 20, available >> 20);
        exit(3);
    }
    CUDA_CHECK(cudaMalloc(&workbench.input, BUFFER_BYTES));
    CUDA_CHECK(cudaMalloc(&workbench.output, BUFFER_BYTES));
    CUDA_CHECK(cudaMalloc(&workbench.expected, BUFFER_BYTES));
    CUDA_CHECK(cudaMalloc(&workbench.scratch.memory, workbench.scratch.bytes));
}

/** 32 bits that look random, from any @p number. */
static __device__ unsigned scramble(uint64_t number)
{
    number = (number ^ number >> 30) * 0xbf58476d1ce4e5b9;
    number = (number ^ number >> 27) * 0x94d049bb133111eb;
    return number >> 32;
}

static __device__ unsigned word_of(Data data, size_t index)
{
    const unsigned random = scramble(4 * index + 1);
    if (data == CONSTANT)
        return 0x2a2a2a2a;
    if (data == SKEWED)
        return random & scramble(4 * index + 2) & scramble(4 * index + 3);
    if (data == SMOOTH)
        return (scramble(index / 64 * 4) & 0xfc) * 0x01010101 | (random & 0x03030303);
    return random;
}

template <typename T>
static __global__ void fill(T *items, Data data)
{
    for (size_t i = blockIdx.x * THREADS + threadIdx.x; i < BUFFER_BYTES / sizeof(T); i += STRIDE)
        items[i] = std::is_integral_v<T> ? word_of(data, i) : word_of(data, i) * 0x1p-32;
}

void fill_input(Data data)
{
    fill<<<BLOCKS, THREADS>>>(typed<unsigned>(workbench.input), data);
    CUDA_CHECK(cudaGetLastError());
}

template <typename T>
void fill_input_numbers()
{
    using Filled = std::conditional_t<std::is_integral_v<T>, unsigned, T>;
    fill<<<BLOCKS, THREADS>>>(typed<Filled>(workbench.input), UNIFORM);
    CUDA_CHECK(cudaGetLastError());
}
template void fill_input_numbers<unsigned>();
template void fill_input_numbers<uint64_t>();
template void fill_input_numbers<float>();
template void fill_input_numbers<double>();

template <typename T>
static __global__ void flag_wrong(const T *expected, const T *got, size_t count, double tolerance,
                                  unsigned *wrong)
{
    for (size_t i = blockIdx.x * THREADS + threadIdx.x; i < count; i += STRIDE) {
        const double wanted = expected[i];
        const bool near = fabs(got[i] - wanted) < tolerance * fmax(1.0, fabs(wanted));
        if (got[i] != expected[i] && !near)
            atomicOr(wrong, 1U);
    }
}

template <typename T>
bool output_agrees(size_t offset, size_t count)
{
    auto *flag = static_cast<unsigned *>(workbench.scratch.memory);
    CUDA_CHECK(cudaMemset(flag, 0, sizeof *flag));
    flag_wrong<<<BLOCKS, THREADS>>>(typed<T>(workbench.expected, offset),
                                    typed<T>(workbench.output, offset), count, TOLERANCE<T>, flag);
    CUDA_CHECK(cudaGetLastError());
    unsigned wrong = 0;
    CUDA_CHECK(cudaMemcpy(&wrong, flag, sizeof wrong, cudaMemcpyDeviceToHost));
    return wrong == 0;
}
template bool output_agrees<unsigned>(size_t, size_t);
template bool output_agrees<uint64_t>(size_t, size_t);
template bool output_agrees<float>(size_t, size_t);
template bool output_agrees<double>(size_t, size_t);
