/** @file
 *  Driver for lesson 21: multiplies halves by each rung of the ladder that the GPU can run. */
#include "21_tensor_cores.cuh"
#include "tensor_ladder.cuh"

#include "product_driver.cuh"

int main(int argc, char **argv)
{
    return drive_products(argc, argv, "21_tensor_cores",
                          "a warp multiplies small matrices in one instruction", TENSOR_LADDER,
                          {nullptr, nullptr, nullptr, 70, 80, 136});
}
