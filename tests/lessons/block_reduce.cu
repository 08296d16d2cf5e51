/** @file
 *  Lesson 2 in every block, on all its threads and on some, with an operator that needs order. */
#include "02_block_reduce.cuh"

#include "sweep.cuh"

static __global__ void write_masks(unsigned *masks, int valid)
{
    masks[thread_rank()] = first_lanes_mask(lanes_among(valid));
}

/** A mask that names a lane too many can hang a GPU, so this comes before any shuffle. */
static void check_masks()
{
    Array<unsigned> masks(96);
    for (int valid = 0; valid <= 96; valid++) {
        write_masks<<<1, 96>>>(masks.device, valid);
        masks.download();
        for (int rank = 0; rank < 96; rank++)
            expect(rank < valid, (masks.host[rank] >> rank % 32 & 1) != 0, "a mask's bit", rank);
    }
}

/** A count that the compiler knows gives different code from one that it does not. */
template <int Valid>
static __global__ void sum_first_ranks(int *sum)
{
    __shared__ int warp_results[MAX_WARPS];
    const int reduced = block_reduce(thread_rank(), Sum(), warp_results, Valid);
    if (thread_rank() == 0)
        *sum = reduced;
}

template <int Valid>
static void check_constant()
{
    Array<int> sum(1);
    sum_first_ranks<Valid><<<1, 512>>>(sum.device);
    expect(Valid * (Valid - 1) / 2, *sum.download(), "the sum of a constant count", Valid);
}

static void check(dim3 block, int threads)
{
    Array<Matrix> values(threads), result(1);
    make_invertible(values);
    for (const int valid : {threads, 1 + values.host[0].b % threads}) {
        reduce_block<<<1, block>>>(values.device, result.device, valid, Multiply());
        Matrix product = IDENTITY;
        for (int rank = 0; rank < valid; rank++)
            product = Multiply()(product, values.host[rank]);
        expect(product, *result.download(), "the product of the valid matrices", valid);
    }
}

int main()
{
    check_masks();
    check_constant<20>();
    check_constant<100>();
    check_constant<512>();
    sweep_blocks(check);
}
