#!/usr/bin/env bats
# Lesson 5: block shuffle.
# bats file_tags=both
load helpers

moved() {
    result_of 05_block_shuffle --show "$@"
}

@test "05: the differences of the squares are the odd numbers" {
    assert_equal "$(seq 1 2 767 | xargs)" "$(result_of 05_block_shuffle)"
    assert_equal "$(seq 1 2 16383 | xargs)" "$(result_of 05_block_shuffle --threads 32x32)"
}

@test "05: an offset leaves the threads with no source unchanged" {
    assert_equal '2 3 4 5 4 5' "$(moved offset --threads 6 --distance 2)"
    assert_equal '0 1 0 1 2 3' "$(moved offset --threads 6 --distance -2)"
    assert_equal '0 1 2 3 4 5' "$(moved offset --threads 6 --distance 2147483647)"
}

@test "05: a rotation wraps, for any distance and shape" {
    assert_equal '2 3 4 5 0 1' "$(moved rotate --threads 6 --distance 2)"
    assert_equal '3 4 5 0 1 2' "$(moved rotate --threads 3x2 --distance 15)"
    assert_equal '5 0 1 2 3 4' "$(moved rotate --threads 1x3x2 --distance -13)"
}

@test "05: up and down move every item one place, in place" {
    assert_equal '0 0 1 2 3 4 5 6' "$(moved up --threads 2)"
    assert_equal '1 2 3 4 5 6 7 7' "$(moved down --threads 2)"
}

@test "05: every block size and shape" {
    run_cuda "$ROOT/tests/lessons/block_shuffle.cu"
    assert_status 0
    assert_equal '1036 blocks are right' "$output"
}

# bats test_tags=sim
@test "05: copying from the bottom fails in place" {
    run_mutant 05_block_shuffle 05_block_shuffle.cuh 's/item = Items - 1; item > 0; item--/item = 1; item < Items; item++/'
    assert_failed
}
