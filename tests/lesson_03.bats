#!/usr/bin/env bats
# Lesson 3: warp scan.
# bats file_tags=both
load helpers

# running_sums THREADS WIDTH: 1, 1+2, 1+2+3 and so on, starting afresh every WIDTH values.
running_sums() {
    awk -v n="$1" -v w="$2" 'BEGIN { for (i = 0; i < n; i++) print s = i % w ? s + i % w + 1 : 1 }' | xargs
}

@test "03: 1 to 32 lanes" {
    assert_equal "$(running_sums 32 32)" "$(result_of 03_warp_scan)"
    for lanes in 1 2 20 31; do
        assert_equal "$(running_sums "$lanes" 32)" "$(result_of 03_warp_scan --threads "$lanes")"
    done
}

@test "03: segments of every width, with a short last one" {
    for width in 2 4 8 16 32; do
        assert_equal "$(running_sums 45 "$width")" "$(result_of 03_warp_scan --threads 5x9 --width "$width")"
    done
    run sample 03_warp_scan --width 12
    assert_refused 2 --width
}

@test "03: it shows what subtracting gives" {
    run sample 03_warp_scan
    assert_passed
    assert_contains '1, 1e30, lane 1: subtracting gives 0'
    assert_contains 'max of 5, 3, lane 1: subtracting gives 2'
}

@test "03: every block size and shape" {
    run_cuda "$ROOT/tests/lessons/warp_scan.cu"
    assert_status 0
    assert_equal '1036 blocks are right' "$output"
}

# bats test_tags=sim
@test "03: a low lane that adds its own value fails" {
    run_mutant 03_warp_scan 03_warp_scan.cuh 's/if \(place >= distance\)/if (place >= 1)/'
    assert_failed
    assert_contains 'lane 1'
}
