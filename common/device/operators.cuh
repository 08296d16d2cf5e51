/** @file
 *  Operators for reductions and scans.
 *
 *  A collective calls `op(left, right)`, where `left` comes from the lower ranks. The operator must
 *  be associative. It need not be commutative. */
#pragma once
#include <cuda_runtime.h>

/** Adds. */
//! [sum]
struct Sum {
    /** Returns @p left + @p right. */
    template <typename T>
    __host__ __device__ T operator()(T left, T right) const
    {
        return left + right;
    }
};
//! [sum]

/** Keeps the greater. */
struct Max {
    /** Returns the greater of the two, or @p left if neither is. */
    template <typename T>
    __host__ __device__ T operator()(T left, T right) const
    {
        return left < right ? right : left;
    }
};

//! [affine]
/** The map x -> scale * x + shift, modulo 2^32. */
struct Affine {
    unsigned scale; ///< Multiplies x.
    unsigned shift; ///< Is added afterwards.
};

/** Associative but not commutative, so it exposes a collective that swaps its operands. */
struct Compose {
    /** Returns the map that applies @p first and then @p second. */
    __host__ __device__ Affine operator()(Affine first, Affine second) const
    {
        return {second.scale * first.scale, second.scale * first.shift + second.shift};
    }
};
//! [affine]
