// Prints the bank conflicts of a tile's load, for several distances of its rows.
// With an argument, it prints the warp and block barriers that a named barrier counts as.
#include <initializer_list>
#include <mma.h>
#include <simcc.h>
#include <stdio.h>

using namespace nvcuda;

__global__ void load(int distance, bool by_hand)
{
    __shared__ __align__(32) half tile[16 * 72];
    const int lane = threadIdx.x;
    if (!by_hand) {
        wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
        wmma::load_matrix_sync(a, tile, distance);
        return;
    }
    int words[4];
    asm volatile(
        "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
        : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
        : "r"((unsigned)__cvta_generic_to_shared(tile + lane % 16 * distance + lane / 16 * 8)));
}

__global__ void meet(int threads)
{
    asm volatile("bar.sync 1, %0;" ::"r"(threads));
}

int main(int argc, char **)
{
    simcc_set_cost(SIMCC_COST_COUNT);
    for (int threads = 32; argc > 1 && threads <= 64; threads *= 2) {
        meet<<<1, 64>>>(threads);
        const simcc_cost cost = simcc_take_cost();
        printf(" %llu %llu", cost.warp_barriers, cost.block_barriers);
    }
    for (int by_hand = 0; argc == 1 && by_hand < 2; by_hand++) {
        for (int distance : {16, 64, 72}) {
            load<<<1, 32>>>(distance, by_hand);
            printf(" %llu", simcc_take_cost().bank_conflicts);
        }
    }
    puts("");
}
