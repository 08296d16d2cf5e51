/** @file
 *  Lesson 4 in every block, with an operator that needs order. */
#include "04_block_scan.cuh"

#include "sweep.cuh"

struct Results {
    Scanned<Matrix> inclusive, exclusive;
};

/** Two scans in a row on one storage, or on none in a block of one warp. */
static __global__ void scan_twice(const Matrix *values, Results *results, Matrix identity)
{
    __shared__ Matrix warp_totals[MAX_WARPS];
    Matrix *storage = block_size() <= WARP_SIZE ? nullptr : warp_totals;
    const int rank = thread_rank();
    results[rank].inclusive = block_inclusive_scan(values[rank], Multiply(), storage);
    __syncthreads();
    results[rank].exclusive = block_exclusive_scan(values[rank], identity, Multiply(), storage);
}

static void check(dim3 block, int threads)
{
    Array<Matrix> values(threads);
    Array<Results> results(threads);
    make_invertible(values);
    scan_twice<<<1, block>>>(values.device, results.device, IDENTITY);
    const Results *got = results.download();

    Matrix product = IDENTITY;
    for (int rank = 0; rank < threads; rank++) {
        expect(product, got[rank].exclusive.prefix, "the exclusive scan", rank);
        product = Multiply()(product, values.host[rank]);
        expect(product, got[rank].inclusive.prefix, "the inclusive scan", rank);
    }
    for (int rank = 0; rank < threads; rank++) {
        expect(product, got[rank].inclusive.total, "the inclusive scan's total", rank);
        expect(product, got[rank].exclusive.total, "the exclusive scan's total", rank);
    }
}

int main()
{
    sweep_blocks(check);
}
