#!/usr/bin/env bats

load ../helpers

@test "10,000 random products of each shape and type equal a GPU's, bit for bit" {
    cd "$ROOT/tests/conformance/tensor"
    SIMCC_OPTIMISE=1 "$SIMCC" -arch=sm_90 products.cu -o "$BATS_TEST_TMPDIR/products"
    SIMCC_CHECK=none "$BATS_TEST_TMPDIR/products" 10000 | diff - products_10000.expected
}
