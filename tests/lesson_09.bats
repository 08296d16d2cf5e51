#!/usr/bin/env bats
# Lesson 9: the histogram by sorting. histograms.bats has what lessons 7 to 9 share.
# bats file_tags=both
load helpers

@test "09: sizes round a tile, for every mapping, layout and type" {
    run_cuda "$ROOT/tests/lessons/histograms.cu" 9
    assert_status 0
    assert_equal '208 cases are right' "$output"
}

@test "09: the padding of a partial tile is not counted" {
    printf '\377\377\0' >"$BATS_TEST_TMPDIR/three"
    assert_equal '1 0 0 2' "$(result_of 09_histogram_sort --bins 4 --input "$BATS_TEST_TMPDIR/three")"
    assert_equal '3 0 0 0' "$(result_of 09_histogram_sort --bins 4 --n 3)"
}

# bats test_tags=sim
@test "09: the last table counts an atomic a sample, and none for sorting" {
    run sample 09_histogram_sort --n 5000
    assert_passed
    [[ $output =~ global\ atomics\ +5000\ +0\  ]] || fail "$output"
    [[ $output =~ shared\ atomics\ +0\ +5000\  ]] || fail "$output"
    [[ $output =~ sorting\ +0\ +0\  ]] || fail "$output"
}

# bats test_tags=sim
@test "09: a block too large for a small card is refused" {
    SIMCC_CARD=small run sample 09_histogram_sort --threads 1024
    assert_refused 2 'shared memory' '--threads 256'
    SIMCC_CARD=small run sample 09_histogram_sort --threads 256
    assert_passed
}

# bats test_tags=sim
@test "09: counting the padding fails" {
    run_mutant 09_histogram_sort 09_histogram_sort.cuh 's/\+= valid;/+= first + Items;/'
    assert_failed
}
