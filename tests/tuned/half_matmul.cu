/** @file
 *  Lesson 21 against a plain loop. */
#include "products.cuh"
#include "tensor_ladder.cuh"

int main()
{
    for (const ProductRung<half> rung : TENSOR_LADDER)
        check_shapes(rung, MMA_ROWS, MMA_DEPTH);
    check_product<half>({"tuned", device_half_matmul}, 130, 264, 72);
    check_product<half>({"tuned", device_half_matmul}, 9, 248, 5 * MMA_DEPTH - 8);
    check_product<half>({"narrow tiles", launch_pipelined<2>}, 9, 136, 4 * MMA_DEPTH);
    return report_cases();
}
