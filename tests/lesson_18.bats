#!/usr/bin/env bats
# Lesson 18: softmax and layer norm.
# bats file_tags=both
load helpers

@test "18: equal scores share a row evenly, and masked ones get nothing" {
    for type in float bfloat16; do
        assert_equal '1 0 0.5 0.5 0.5 0.5' "$(result_of 18_softmax --rows 3 --columns 2 --type $type)"
    done
}

@test "18: no rows, a matrix that cannot fit, and two sizes" {
    run sample 18_softmax --rows 0
    assert_passed
    run sample 18_softmax --rows 1G --columns 16M
    assert_refused 3 memory
    run sample 18_softmax --n 400 --rows 2
    assert_refused 2 --n --rows
}

@test "18: rows round each kernel's limits, masked, unaligned and in place" {
    run_cuda "$ROOT/tests/tuned/softmax.cu"
    assert_status 0
    assert_equal '176 cases are right' "$output"
}

# bats test_tags=sim
@test "18: totals that are joined without scaling fail" {
    run_mutant 18_softmax parts/18_softmax/6_long_rows.cuh 's/, shift, count\)/, 0, count)/'
    assert_failed
}

# bats test_tags=gpu
@test "18: many rows of each kind" {
    require_gpu
    for columns in 16 1001 32768 50257 1M; do
        run sample 18_softmax --n 4M --columns $columns --type bfloat16
        assert_passed
    done
}
