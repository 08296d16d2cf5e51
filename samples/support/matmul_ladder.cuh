/** @file
 *  Lesson 20's rungs in one list. */
#pragma once
#include "20_matmul.cuh"
#include "product_rung.cuh"

/** The rungs, from the plainest up. */
constexpr ProductRung<float> MATMUL_LADDER[] = {
    {"naive", run_by_tiles<float, multiply_plainly<false>, PLAIN_TILE, PLAIN_TILE, PLAIN_TILE>},
    {"coalesced", run_by_tiles<float, multiply_plainly<true>, PLAIN_TILE, PLAIN_TILE, PLAIN_TILE>},
    {"tiled", run_by_tiles<float, multiply_tiled<PLAIN_TILE>, PLAIN_TILE, PLAIN_TILE, PLAIN_TILE>},
    {"register tiles",
     run_by_tiles<float, multiply_in_registers<THREAD_TILE>, MATMUL_TILE, 16, 16>},
    {"wide loads", run_by_tiles<float, multiply_wide<>, MATMUL_TILE, MATMUL_THREADS>},
    {"double buffering", device_matmul}};
