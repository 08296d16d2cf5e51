#!/usr/bin/env bats
# Stored drivers that do not include exercise.cuh get a judge, and give the marks that they did.
# shellcheck disable=SC2016 # The backtick is the grader's.

load helpers
load exercises/helpers

STORED=$ROOT/tests/exercises/stored

setup_file() {
    cp -Rp "$BUILD/bin" "$BUILD/lib" "$BATS_FILE_TMPDIR"
    wrap_simcc "$BATS_FILE_TMPDIR"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    GRADER=$BATS_FILE_TMPDIR/bin/grader
    : >"$FAULT"
}

@test "each solution passes, and each starter fails for its values" {
    run "$GRADER" verify --course "$STORED"
    assert_refused 0 'PASS 4/4' 'in a driver that includes exercise.cuh'
    assert_equal 4 "$(grep -c 'solution passed; starter failed: wrong-value' <<<"$output")"
}

@test "their budgets and the rules still apply" {
    sed 's/add<<<1, count>>>(values);/& add<<<1, 1>>>(values), add<<<1, 1>>>(values + 1);/;
        s/return result/& - first(values) - first(values + 1)/;
        1a int first(const int *p) { int x; cudaMemcpy(&x, p, 4, cudaMemcpyDefault); return x; }' \
        "$STORED/solutions/26_total.cu" >26_total.cu
    run "$GRADER" grade --course "$STORED" --answers . --ex 26
    assert_contains 'over-budget: launches: 3, but the budget is 1'
    echo 'char *path = getenv("PATH");' >>26_total.cu
    run "$GRADER" grade --course "$STORED" --answers . --ex 26
    assert_contains 'not-allowed: `getenv'
}

@test "a runner that only claims to have passed fails each" {
    forge_passes
    run "$GRADER" grade --course "$STORED" --answers "$STORED/solutions"
    assert_equal 4 "$(grep -c 'failed: unconfirmed' <<<"$output")"
}
