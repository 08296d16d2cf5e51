/** @file
 *  Checks for the test programs, each of which prints only `ok` if all of them hold. */
#pragma once
#include <stdio.h>

static int failures;

static inline void expect(long long got, long long expected, int line)
{
    if (got != expected) {
        printf("line %d: got %lld, not %lld\n", line, got, expected);
        failures++;
    }
}

#define EXPECT(got, expected) expect((long long)(got), (long long)(expected), __LINE__)

/** The value at a device address. */
template <class T>
T fetch(const T *address)
{
    T value{};
    EXPECT(cudaMemcpy(&value, address, sizeof value, cudaMemcpyDeviceToHost), cudaSuccess);
    return value;
}

static inline int verdict(void)
{
    EXPECT(cudaGetLastError(), cudaSuccess);
    if (failures == 0)
        puts("ok");
    return failures != 0;
}
