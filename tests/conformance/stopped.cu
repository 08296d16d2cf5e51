/** @file
 *  What the calls return after a fault has stopped a kernel. Such an error lasts as long as the
 *  process, so each fault is made in a child. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRY(...) printf("  %s: %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__))

enum Fault { MISALIGNED, NULL_POINTER, ASSERTION, TRAP, FAULT_COUNT };

__global__ void commit(int fault, char *memory, int *null)
{
    if (fault == MISALIGNED)
        *(int *)(memory + 1) = 1;
    if (fault == NULL_POINTER)
        *null = 1;
    assert(fault != ASSERTION);
    if (fault == TRAP)
        __trap();
}

static void calls_after(int fault)
{
    char *memory, *more;
    int value;
    cudaMalloc(&memory, 64);
    commit<<<1, 1>>>(fault, memory, NULL);
    TRY(cudaDeviceSynchronize());
    TRY(cudaPeekAtLastError());
    TRY(cudaGetLastError());
    TRY(cudaGetLastError());
    TRY(cudaMalloc(&more, 64));
    TRY(cudaGetLastError());
    TRY(cudaMemset(memory, 0, 4));
    TRY(cudaMemcpy(&value, memory, 4, cudaMemcpyDeviceToHost));
    TRY(cudaGetDeviceCount(&value));
    TRY(cudaFree(memory));
    cudaGetLastError();
    commit<<<1, 1>>>(FAULT_COUNT, NULL, NULL);
    TRY(cudaGetLastError());
    TRY(cudaDeviceSynchronize());
}

int main()
{
    const char *names[] = {"a misaligned store", "a null pointer", "a failed assert", "__trap"};
    for (int fault = 0; fault < FAULT_COUNT; fault++) {
        printf("After %s:\n", names[fault]);
        fflush(stdout);
        if (fork() == 0) {
            calls_after(fault);
            return 0;
        }
        wait(NULL);
    }
    return 0;
}
