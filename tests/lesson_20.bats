#!/usr/bin/env bats
# Lesson 20: a multiply of floats.
# bats file_tags=both
load helpers

@test "20: two triangles of ones give the least of row, column and terms" {
    assert_equal '1 1 1 1 1 2 2 2 1 2 2 2' "$(result_of 20_matmul --rows 3 --columns 4 --terms 2)"
    assert_equal '0 0' "$(result_of 20_matmul --rows 1 --columns 2 --terms 0)"
}

@test "20: a product that cannot fit, and two sizes" {
    run sample 20_matmul --rows 16M --columns 16M
    assert_refused 3 memory
    run sample 20_matmul --n 4 --terms 2
    assert_refused 2 --n --terms
}

@test "20: every rung at shapes round its tile" {
    run_cuda "$ROOT/tests/tuned/matmul.cu"
    assert_status 0
    assert_equal '79 cases are right' "$output"
}

# bats test_tags=sim
@test "20: slabs that are read before their copies end are a race" {
    run_mutant 20_matmul 20_matmul.cuh 's/^ {16}__pipeline_wait_prior\(0\);//'
    assert_refused 1 'error: race'
}

# bats test_tags=gpu
@test "20: large and ragged matrices" {
    require_gpu
    run sample 20_matmul --rows 2047 --columns 1029 --terms 3001
    assert_passed
}
