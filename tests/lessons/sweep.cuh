/** @file
 *  What the lessons' test programs share: block shapes, seeded data and comparison. */
#pragma once
#include "cuda_check.cuh"

#include <random>
#include <string.h>
#include <vector>

/** A host array with a copy on the device. */
template <typename T>
struct Array {
    std::vector<T> host;
    T *device = nullptr;

    /** @p count items of seeded random bytes. */
    explicit Array(size_t count) : host(count)
    {
        static std::minstd_rand random(1);
        auto *bytes = reinterpret_cast<unsigned char *>(host.data());
        for (size_t index = 0; index < count * sizeof(T); index++)
            bytes[index] = random() >> 8;
        CUDA_CHECK(cudaMalloc(&device, count > 0 ? count * sizeof(T) : 1));
        upload();
    }
    Array(const Array &) = delete;
    ~Array() { CUDA_CHECK(cudaFree(device)); }

    void upload()
    {
        CUDA_CHECK(
            cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
    }

    /** Waits for the last launch, and returns what is on the device. */
    const T *download()
    {
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(
            cudaMemcpy(host.data(), device, host.size() * sizeof(T), cudaMemcpyDeviceToHost));
        return host.data();
    }
};

/** A 2x2 matrix modulo 2^16. Products depend on order, and the lessons never see this type. */
struct Matrix {
    unsigned short a, b, c, d;
};

struct Multiply {
    __host__ __device__ Matrix operator()(Matrix x, Matrix y) const
    {
        return {dot(x.a, y.a, x.b, y.c), dot(x.a, y.b, x.b, y.d), dot(x.c, y.a, x.d, y.c),
                dot(x.c, y.b, x.d, y.d)};
    }
    static __host__ __device__ unsigned short dot(unsigned p, unsigned q, unsigned r, unsigned s)
    {
        return p * q + r * s;
    }
};

constexpr Matrix IDENTITY = {1, 0, 0, 1};

/** Gives each matrix an odd determinant, so that no product of them decays to zero. */
inline void make_invertible(Array<Matrix> &matrices)
{
    for (Matrix &matrix : matrices.host) {
        matrix.a |= 1;
        matrix.c &= ~1;
        matrix.d |= 1;
    }
    matrices.upload();
}

/** The case being run, for expect() to name. */
inline char current_case[200];

/** Ends the program with status 1 unless @p got has the bytes of @p expected. */
template <typename T>
void expect(const T &expected, const T &got, const char *what, size_t index = 0)
{
    if (memcmp(static_cast<const void *>(&expected), static_cast<const void *>(&got), sizeof(T)) ==
        0)
        return;
    printf("wrong: %s at %zu, in %s\n", what, index, current_case);
    exit(1);
}

/** Calls @p check for every block size from 1 to 1024, then for blocks of 2 and 3 dimensions. */
inline void sweep_blocks(void (*check)(dim3 block, int threads))
{
    std::vector<dim3> blocks;
    for (unsigned threads = 1; threads <= 1024; threads++)
        blocks.emplace_back(threads);
    blocks.insert(blocks.end(), {{1, 7},
                                 {8, 8},
                                 {3, 11},
                                 {33, 31},
                                 {1, 1024},
                                 {32, 32},
                                 {1, 1, 64},
                                 {2, 2, 2},
                                 {5, 3, 4},
                                 {7, 5, 3},
                                 {16, 8, 8},
                                 {3, 5, 64}});
    for (const dim3 block : blocks) {
        snprintf(current_case, sizeof current_case, "a block of %ux%ux%u", block.x, block.y,
                 block.z);
        check(block, static_cast<int>(block.x * block.y * block.z));
    }
    printf("%zu blocks are right\n", blocks.size());
}
