/** @file
 *  Driver for lesson 20: multiplies floats by each rung of the ladder. */
#include "20_matmul.cuh"
#include "matmul_ladder.cuh"

#include "product_driver.cuh"

int main(int argc, char **argv)
{
    return drive_products(argc, argv, "20_matmul", "each item that is loaded is used many times",
                          MATMUL_LADDER, {nullptr, nullptr, nullptr, 50, 60, 40});
}
