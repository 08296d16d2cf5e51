#!/usr/bin/env bats
# Lesson 2: block reduce.
# bats file_tags=both
load helpers

@test "02: the ranks of n threads sum to n(n-1)/2" {
    assert_equal 4950 "$(result_of 02_block_reduce)"
    assert_equal 0 "$(result_of 02_block_reduce --threads 1)"
    assert_equal 1770 "$(result_of 02_block_reduce --threads 5x3x4)"
    assert_equal 523776 "$(result_of 02_block_reduce --threads 1024)"
}

@test "02: only the valid threads count" {
    for valid in 1 20 32 33 100; do
        assert_equal $((valid * (valid - 1) / 2)) "$(result_of 02_block_reduce --valid "$valid")"
    done
}

@test "02: no valid threads, or more than there are, is refused" {
    run sample 02_block_reduce --valid 0
    assert_refused 2 --valid
    run sample 02_block_reduce --threads 64 --valid 65
    assert_refused 2 --valid '1 to 64'
}

@test "02: every block size and shape" {
    run_cuda "$ROOT/tests/lessons/block_reduce.cu"
    assert_status 0
    assert_equal '1036 blocks are right' "$output"
}

# bats test_tags=sim
@test "02: swapped operands fail" {
    run_mutant 02_block_reduce 02_block_reduce.cuh 's/op\(value, right\)/op(right, value)/'
    assert_failed
}
