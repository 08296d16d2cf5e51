#!/usr/bin/env bats
# Lesson 21: a multiply on tensor cores.
# bats file_tags=both
load helpers

@test "21: two triangles of ones give the least of row, column and terms" {
    assert_equal '1 1 1 1 2 2 1 2 3' "$(result_of 21_tensor_cores --n 9)"
}

@test "21: every rung at shapes round its tile" {
    run_cuda "$ROOT/tests/tuned/half_matmul.cu"
    assert_status 0
    assert_equal '55 cases are right' "$output"
}

# bats test_tags=sim
@test "21: the swizzle removes 28 conflicts from each ldmatrix" {
    run sample 21_tensor_cores --rows 128 --columns 128 --terms 64
    # Four warps load eight squares for each 16 terms.
    assert_equal "$((4 * 8 * 4 * 28)) 0" \
        "$(awk 'NF == 7 && ($1 == "mma.sync" || $1 == "swizzle") { print $6 }' <<<"$output" | xargs)"
}

# bats test_tags=sim
@test "21 and 22: a build for sm_75 says which rungs it skips, and runs the others" {
    for case in '21_tensor_cores 3 2/2' '22_attention 1 4/4'; do
        read -r name skipped checks <<<"$case"
        build_driver "$BATS_TEST_TMPDIR/old" "$ROOT/samples/$name.cu" -arch=sm_75
        run "$BATS_TEST_TMPDIR/old"
        assert_refused 0 "PASS $checks"
        assert_equal "$skipped" "$(grep -c '^Skipped .*sm_80' <<<"$output")"
    done
}

# bats test_tags=gpu
@test "21: large and ragged matrices" {
    require_gpu
    for columns in 1032 1029; do
        run sample 21_tensor_cores --rows 2047 --columns $columns --terms 3000
        assert_passed
    done
}
