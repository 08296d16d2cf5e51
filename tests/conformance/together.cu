// Which lanes of a warp are together, as __activemask() and coalesced_threads() tell, and the order
// in which they print. Each case has a kernel of its own, and a block of 8 by 4 threads.
#include <cooperative_groups.h>
#include <stdio.h>

namespace cg = cooperative_groups;

enum { LANES = 32, COUNTERS = 16 };

/** `four` is 4, which the compiler must not know. */
#define CASE(name) __global__ void name(unsigned *masks, int *counts, int four)

__device__ int lane()
{
    return threadIdx.y * blockDim.x + threadIdx.x;
}

/** One lane adds for all that are here together, so they must all have the same counter. */
__device__ int count(int *counter)
{
    const cg::coalesced_group group = cg::coalesced_threads();
    int first = 0;
    if (group.thread_rank() == 0)
        first = atomicAdd(counter, (int)group.size());
    return group.shfl(first, 0) + (int)group.thread_rank();
}

/** Each kind of lane leaves its mask, and is counted. */
__device__ __noinline__ void note(unsigned *masks, int *counter)
{
    masks[lane()] = __activemask();
    count(counter);
}

CASE(after_a_branch)
{
    if (lane() & 1)
        count(counts);
    note(masks, counts + 1);
}

CASE(branch_in_a_loop)
{
    for (int bin = 0; bin < four; bin++)
        if (lane() % 4 == bin)
            note(masks, counts + bin);
}

CASE(nested_loops)
{
    for (int row = 0; row < four; row++) {
        int column = 0;
        while (column <= row) {
            if (lane() % 4 == row && lane() / 8 == column)
                note(masks, counts + 4 * row + column);
            column++;
        }
    }
}

CASE(after_an_inner_loop)
{
    for (int row = 0; row < four; row++) {
#pragma unroll 1
        for (int turn = 0; turn < (lane() + row) % 4; turn++)
            count(counts + 4 * row + turn);
        masks[lane()] += __popc(__activemask());
    }
}

CASE(with_continue)
{
#pragma unroll 1
    for (int bin = 0; bin < four; bin++) {
        masks[lane()] += __popc(__activemask());
        if (lane() % 4 != bin)
            continue;
        count(counts + bin);
    }
}

CASE(with_break)
{
#pragma unroll 1
    for (int turn = 0; turn < four; turn++) {
        if (lane() % 5 == turn)
            break;
        count(counts + turn);
    }
    masks[lane()] = __activemask();
}

CASE(on_the_way_out)
{
#pragma unroll 1
    for (int bin = 0; bin < four; bin++) {
        if (lane() % 5 == bin) {
            note(masks, counts + bin);
            break;
        }
    }
}

CASE(in_a_condition)
{
    int left = lane() % four;
    do {
        if (left % 2)
            count(counts);
        left--;
    } while (__any_sync(__activemask(), left > 0));
    masks[lane()] = left;
}

__device__ void count_unless_first(int *counts, int kind)
{
    if (kind == 0)
        return;
    count(counts);
    if (kind == 1)
        return;
    count(counts + 1);
}

CASE(with_return)
{
    count_unless_first(counts, lane() % four);
    if (lane() >= 20)
        return;
    note(masks, counts + 2);
}

CASE(from_two_branches)
{
    if (lane() % 3 == 0)
        note(masks, counts);
    else if (lane() % 3 == 1)
        note(masks, counts + 1);
    else
        note(masks, counts + 2);
    count(counts + 3);
}

CASE(in_one_expression)
{
    const int place = lane() < four ? count(counts) : count(counts + 1);
    masks[lane()] = place + ((lane() % 2 && count(counts + 2) < 4) || count(counts + 3) < 0);
}

CASE(in_a_switch)
{
    switch (lane() % four) {
    case 0:
        note(masks, counts);
        break;
    case 1:
    case 2:
        note(masks, counts + 1);
        break;
    default:
        note(masks, counts + 2);
    }
    count(counts + 3);
}

CASE(with_goto)
{
    int bin = 0;
again:
    if (lane() % 4 == bin)
        count(counts + bin);
    if (++bin < four)
        goto again;
    masks[lane()] = __activemask();
}

__device__ void descend(int *counts, int depth)
{
    if (depth > 0)
        descend(counts + 1, depth - 1);
    count(counts);
}

CASE(in_a_recursion)
{
    descend(counts, lane() % four);
}

CASE(after_a_long_branch)
{
    if (lane() % 4 == 0)
        for (int i = 0; i < 100 * four; i++)
            atomicMax(counts, 1);
    masks[lane()] = __activemask();
}

CASE(through_ptx)
{
    for (int bin = 0; bin < four; bin++)
        if (lane() % 4 == bin) {
            asm volatile("activemask.b32 %0;" : "=r"(masks[lane()]));
            atomicAdd(counts + bin, 1);
        }
}

CASE(printing)
{
    if (lane() >= 3)
        return;
    printf("first %d\n", lane());
#pragma unroll 1
    for (int turn = 0; turn < lane() + four - 3; turn++)
        printf("turn %d of %d\n", turn, lane());
    if (lane() == 2)
        printf("only %d\n", lane());
    printf("last %d\n", lane());
}

static void run(const char *name, void (*kernel)(unsigned *, int *, int))
{
    unsigned *device, host[LANES + COUNTERS];
    cudaMalloc(&device, sizeof host);
    cudaMemset(device, 0, sizeof host);
    kernel<<<1, dim3(8, 4)>>>(device, (int *)device + LANES, 4);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(device);
    printf("%s =>", name);
    for (const int i : {0, 1, 2, 3, 4, 11, 31})
        printf(" %x", host[i]);
    printf(", counts");
    for (int i = LANES; i < LANES + COUNTERS; i++)
        printf(" %u", host[i]);
    printf("\n");
}

#define RUN(kernel) run(#kernel, kernel)

int main()
{
    RUN(after_a_branch);
    RUN(branch_in_a_loop);
    RUN(nested_loops);
    RUN(after_an_inner_loop);
    RUN(with_continue);
    RUN(with_break);
    RUN(on_the_way_out);
    RUN(in_a_condition);
    RUN(with_return);
    RUN(from_two_branches);
    RUN(in_one_expression);
    RUN(in_a_switch);
    RUN(with_goto);
    RUN(in_a_recursion);
    RUN(after_a_long_branch);
    RUN(through_ptx);
    RUN(printing);
    return cudaDeviceSynchronize() != cudaSuccess;
}
