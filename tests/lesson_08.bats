#!/usr/bin/env bats
# Lesson 8: the histogram with shared atomics. histograms.bats has what lessons 7 to 9 share.
# bats file_tags=both
load helpers

@test "08: sizes round a tile, for every mapping, layout and type" {
    run_cuda "$ROOT/tests/lessons/histograms.cu" 8
    assert_status 0
    assert_equal '208 cases are right' "$output"
}

@test "08: a block that gets no tile adds nothing" {
    assert_equal '5 0' "$(result_of 08_histogram_shared --n 5 --bins 2 --blocks 50)"
}

# bats test_tags=sim
@test "08: a block that gets no tile must still write its zeros" {
    run_mutant 08_histogram_shared 08_histogram_shared.cuh \
        's/^    write_copy\(/if (blockIdx.x < map.tiles) &/' --blocks 20
    assert_failed
}
