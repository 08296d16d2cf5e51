/** @file
 *  Lesson 3 in every block. Up to two warps, it tries every width; past that, one. */
#include "03_warp_scan.cuh"

#include "sweep.cuh"

static void check_width(dim3 block, int threads, int width)
{
    Array<Matrix> values(threads), inclusive(threads), exclusive(threads), shared(threads);
    make_invertible(values);
    scan_warps<<<1, block>>>(values.device, inclusive.device, Multiply(), width);
    inclusive.download();
    scan_warps_exclusive<<<1, block>>>(values.device, exclusive.device, IDENTITY, Multiply(),
                                       width);
    exclusive.download();
    scan_warps_shared<<<1, block>>>(values.device, shared.device, Multiply(), width);
    shared.download();

    Matrix product = IDENTITY;
    for (int rank = 0; rank < threads; rank++) {
        if (rank % width == 0)
            product = IDENTITY;
        expect(product, exclusive.host[rank], "the exclusive scan", rank);
        product = Multiply()(product, values.host[rank]);
        expect(product, inclusive.host[rank], "the inclusive scan", rank);
        expect(product, shared.host[rank], "the scan through shared memory", rank);
    }
}

static void check(dim3 block, int threads)
{
    for (int width = 2; width <= 32; width *= 2) {
        if (threads <= 64 || width == 2 << threads % 5)
            check_width(block, threads, width);
    }
}

int main()
{
    sweep_blocks(check);
}
