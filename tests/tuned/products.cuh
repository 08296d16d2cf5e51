/** @file
 *  What the tests of lessons 20 and 21 share: products of whole numbers, which are exact. */
#pragma once
#include "product_rung.cuh"
#include "reals.cuh"

template <typename T>
void check_product(ProductRung<T> rung, int m, int n, int k, size_t offset = 0)
{
    char what[64];
    snprintf(what, sizeof what, "%s, %d x %d x %d", rung.name, m, n, k);
    begin_case(what, sizeof(T), place_of(m, 0, n), offset);
    Fenced<T> a(place_of(m, 0, k), offset), b(place_of(k, 0, n), offset),
        c(place_of(m, 0, n), offset);
    fill_reals(a, place_of(m, 0, k), -2, 2, 1);
    fill_reals(b, place_of(k, 0, n), -2, 2, 1);
    std::vector<double> wanted(place_of(m, 0, n));
    for (size_t item = 0; item < wanted.size(); item++) {
        for (int term = 0; term < k; term++)
            wanted[item] +=
                real_at(a, item / n * k + term) * real_at(b, place_of(term, item % n, n));
    }
    CUDA_CHECK(rung.run({a.device, b.device, c.device, m, n, k}, nullptr));
    verify_near(c, wanted, 0, 0);
}

/** Sizes of 0 and 1, and each size round a @p tile, or a round of @p depth terms. */
template <typename T>
void check_shapes(ProductRung<T> rung, int tile, int depth)
{
    for (const int size : {0, 1}) {
        check_product(rung, size, 8, 8);
        check_product(rung, 8, size, 8);
        check_product(rung, 8, 8, size);
    }
    for (const int more : {-1, 0, 1}) {
        check_product(rung, tile + more, 8, 8);
        check_product(rung, 3, tile + more, depth + more);
    }
    check_product(rung, 5, 8, 8, 1);
}
