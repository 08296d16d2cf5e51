#!/usr/bin/env bats
# Lesson 1: one sum function for a block and its tiles.
# bats file_tags=both
load helpers

@test "01: 64 threads sum to 2016, and four tiles of 16 to 120 each" {
    assert_equal '2016 120 120 120 120' "$(result_of 01_cg_reduce)"
    run sample 01_cg_reduce
    assert_passed
    assert_contains 'cg::reduce'
}

@test "01: blocks that are no power of two" {
    assert_equal '1128 120 120 120' "$(result_of 01_cg_reduce --threads 48)"
    assert_equal '4560 496 496 496' "$(result_of 01_cg_reduce --threads 96 --tile 32)"
    assert_equal '276 28 28 28' "$(result_of 01_cg_reduce --threads 2x3x4 --tile 8)"
}

@test "01: every tile size" {
    for tile in 1 2 4 8 16 32; do
        expected=$(awk -v t="$tile" 'BEGIN { s = 496; for (i = 0; i < 32 / t; i++) s = s " " t * (t - 1) / 2; print s }')
        assert_equal "$expected" "$(result_of 01_cg_reduce --threads 32 --tile "$tile")"
    done
}

@test "01: a tile that does not divide the block is skipped, with the reason" {
    assert_equal 1225 "$(result_of 01_cg_reduce --threads 50)"
    run sample 01_cg_reduce --threads 50
    assert_contains '16 does not divide 50'
}

@test "01: other tile sizes are refused" {
    for tile in 0 3 64; do
        run sample 01_cg_reduce --tile "$tile"
        assert_refused 2 --tile 32
    done
}

@test "01: every block size and shape" {
    run_cuda "$ROOT/tests/lessons/group_sum.cu"
    assert_status 0
    assert_equal '1036 blocks are right' "$output"
}

# bats test_tags=sim
@test "01: halving downwards fails at 48 threads" {
    run_mutant 01_cg_reduce 01_cg_reduce.cuh 's|\(remaining \+ 1\) / 2|remaining / 2|' --threads 48
    assert_failed
}
