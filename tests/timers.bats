#!/usr/bin/env bats
# What a program's timers tell. Each measured figure here is an H100's, from the same program.

load helpers

setup_file() {
    unset SIMCC_OPTIMISE
    local name
    for name in timers thread_clocks; do
        "$SIMCC" -O2 "$ROOT/tests/timers/$name.cu" -o "$BATS_FILE_TMPDIR/$name"
    done
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
    export SIMCC_CHECK=sample
}

figure() {
    awk -v name="$1" '$1 == name { print $2 }' <<<"$output"
}

# assert_near NAME VALUE [PERCENT]
assert_near() {
    local got slack=${3:-15}
    got=$(figure "$1")
    ((100 * got >= (100 - slack) * $2 && 100 * got <= (100 + slack) * $2)) ||
        fail "$1 is '$got', which is not within $slack% of $2"
}

@test "events and every host clock tell the same estimate, and one line in a pipe says so" {
    run --separate-stderr ./timers clocks
    assert_status 0
    assert_near events 456
    for name in chrono clock clock_gettime gettimeofday; do
        assert_near $name "$(figure events)" 2
    done
    (($(figure sleep) >= 3000))
    # shellcheck disable=SC2154 # run sets it.
    assert_equal 1 "$(grep -c 'estimates for the H100' <<<"$stderr")"
}

@test "a clock that is read before the wait tells only the launch, with a warning" {
    run ./timers no_wait
    assert_near no_wait 3 50
    assert_contains 'warning: bad-call: host code reads a clock'
}

@test "pinned copies beat pageable ones, and streams overlap their copies and small kernels" {
    run ./timers streams
    assert_near pinned 368
    (($(figure pageable) > 2 * $(figure pinned)))
    assert_near copies_in_turn 763
    (($(figure copies_at_once) < $(figure copies_in_turn)))
    assert_near kernels_in_turn 462
    assert_near kernels_at_once 131
}

@test "a grid that is sized by the SMs is estimated as on the whole card" {
    run ./timers grids
    assert_equal 132 "$(figure sms)"
    assert_near by_sms "$(figure by_items)"
    assert_near by_sms 24 35
}

@test "an estimate is the same in every mode, on any cores, and on a busy computer" {
    local expected
    expected=$(./timers grids 2>/dev/null)
    assert_equal "$expected" "$(SIMCC_CHECK=none SIMCC_CORES=1 ./timers grids 2>/dev/null)"
    timeout 3 taskset -c 0 sha1sum /dev/zero 3>&- &
    assert_equal "$expected" "$(SIMCC_CORES=2 taskset -c 0 ./timers grids 2>/dev/null)"
    expected=$(./timers clocks 2>/dev/null | grep -v sleep)
    assert_equal "$expected" "$(SIMCC_CHECK=all ./timers clocks 2>/dev/null | grep -v sleep)"
}

@test "real timers tell this computer's time, on a card of 4 SMs, with no label" {
    SIMCC_TIMERS=real run ./timers grids
    assert_equal 4 "$(figure sms)"
    (($(figure by_items) > 1000))
    refute_contains estimates
}

@test "clock64 tells estimated cycles, in unchecked blocks too, and a wait for it takes that long" {
    for mode in all none; do
        SIMCC_CHECK=$mode run ./thread_clocks
        assert_contains 'estimates for the H100'
        assert_near multiply_add 4 50
        assert_near l2 371 25
        assert_near shared 29
        assert_near shared_in_any_block 29
        assert_near barrier 20 50
        assert_near wait_percent 101
        assert_equal 1 "$(figure rises)"
    done
}
