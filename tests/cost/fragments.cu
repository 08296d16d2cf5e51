// Prints the bank conflicts of a tile's load, for several distances of its rows.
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

int main()
{
    simcc_set_cost(SIMCC_COST_COUNT);
    for (int by_hand = 0; by_hand < 2; by_hand++) {
        for (int distance : {16, 64, 72}) {
            load<<<1, 32>>>(distance, by_hand);
            printf(" %llu", simcc_take_cost().bank_conflicts);
        }
    }
    puts("");
}
