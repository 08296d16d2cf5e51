/** @file
 *  Lesson 2 in every block, on all its threads and on some, with an operator that needs order. */
#include "02_block_reduce.cuh"

#include "sweep.cuh"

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
    sweep_blocks(check);
}
