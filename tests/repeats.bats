#!/usr/bin/env bats
# Launches that are skipped as repeats. With real timers none is, which gives the right results.

load helpers

setup_file() {
    unset SIMCC_OPTIMISE
    "$SIMCC" "$ROOT/tests/timers/repeats.cu" -o "$BATS_FILE_TMPDIR/repeats"
}

# An estimate has a label, and takes more checked blocks.
results_in() {
    grep -v 'are estimates for\|^simcc: checked' <<<"$1"
}

# compare MODE CASE: fails unless skipping changes nothing that is printed. It sets $skipped.
compare() {
    local expected
    export SIMCC_CHECK=$1 SIMCC_CORES=2
    SIMCC_TIMERS=real run timeout 60 "$BATS_FILE_TMPDIR/repeats" "$2"
    assert_contains 'skipped 0'
    expected="$status $(results_in "${output/skipped 0/}")"
    run timeout 60 "$BATS_FILE_TMPDIR/repeats" "$2"
    [[ $output =~ skipped\ ([0-9]+) ]] || fail "$output"
    skipped=${BASH_REMATCH[1]}
    output=$(results_in "${output/skipped $skipped/}")
    assert_equal "$expected" "$status $output" || fail "$2 under $1"
}

@test "a timing loop runs only its first laps, also with a fill, a copy or several kernels in it" {
    local mode name
    for mode in all sample none; do
        for name in same chain filled copied managed; do
            compare $mode $name
            ((skipped >= 85)) || fail "$name under $mode: only $skipped of 100 laps were skipped"
        done
    done
}

@test "a launch that adds to its output, prints, allocates or shares memory with a thread always runs" {
    local mode name
    for mode in all none; do
        for name in adds prints allocates thread; do
            compare $mode $name
            assert_equal 0 "$skipped" || fail "$name under $mode"
        done
    done
}

@test "a skipped launch still races with another stream" {
    compare all stream_race
    ((skipped >= 85)) || fail "only $skipped laps were skipped"
    assert_contains "repeats.cu:$(grep -n '// stream_race' "$ROOT/tests/timers/repeats.cu" | cut -d: -f1): error: race:"
}

@test "seeded loops of launches, copies and unseen writes give the same results with skipping" {
    local mode
    for mode in all sample none; do
        compare $mode seeded
        assert_status 0
        ((skipped >= 1000)) || fail "under $mode, only $skipped launches were skipped"
    done
}
