/** @file
 *  Lesson 20 against a plain loop. */
#include "matmul_ladder.cuh"
#include "products.cuh"

int main()
{
    for (int rung = 0; rung < 3; rung++) {
        check_shapes(MATMUL_LADDER[rung], PLAIN_TILE, PLAIN_TILE);
        check_shapes(MATMUL_LADDER[3 + rung], MATMUL_TILE, MATMUL_DEPTH);
    }
    check_product<float>({"tuned", device_matmul}, 130, 132, 50);
    return report_cases();
}
