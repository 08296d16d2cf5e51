#!/usr/bin/env bats
# SIMCC_CHECK's three modes, optimised host code, progress on a terminal, and the limits.

load helpers

SOURCES=$ROOT/tests/modes

setup_file() {
    unset SIMCC_OPTIMISE
    "$SIMCC" --extended-lambda "$SOURCES/correct.cu" -o "$BATS_FILE_TMPDIR/correct"
    "$SIMCC" "$SOURCES/faulty.cu" -o "$BATS_FILE_TMPDIR/faulty" 2>/dev/null
    "$SIMCC" -O2 "$SOURCES/host.cu" -o "$BATS_FILE_TMPDIR/host"
}

setup() {
    export SIMCC_CORES=3 SIMCC_STRICT=1 SIMCC_TIMERS=real
}

# run_case MODE PROGRAM CASE
run_case() {
    SIMCC_CHECK=$1 run timeout 60 "$BATS_FILE_TMPDIR/$2" "$3"
}

# assert_result CASE RESULT: in every mode, and unchecked also on one core.
assert_result() {
    local setting
    for setting in all:3 sample:3 none:3 none:1; do
        SIMCC_CORES=${setting#*:} run_case "${setting%:*}" "${PROGRAM:-correct}" "$1"
        assert_status 0 || fail "in $setting"
        assert_equal "$2" "${lines[0]}" || fail "$1 in $setting"
    done
}

# assert_found MODE PROGRAM CASE KIND: on the line that is marked with the case's name.
assert_found() {
    run_case "$1" "$2" "$3"
    assert_status 1
    local line
    line=$(grep -n "// $3\$" "$SOURCES/$2.cu" | cut -d: -f1)
    assert_contains "$2.cu:$line: error: $4:"
}

# on_terminal COMMAND: `run`s it with a terminal for its output.
on_terminal() {
    command -v script >/dev/null || skip 'needs script'
    run script -qec "$1" /dev/null </dev/null
}

@test "look-backs, locks and flags finish in every mode" {
    assert_result chain 300
    assert_result lock $((300 * 4))
    assert_result restless_wait 64
    assert_result last_block $((299 * 300 / 2))
    assert_result warp_waits_for_warp $((300 * 2))
}

@test "blocks that wait for later blocks finish in every mode" {
    assert_result grid_sync 10
    assert_result own_grid_barrier 10
    assert_result wait_for_next 300
}

@test "barriers, shuffles and atomics give the same in every mode" {
    assert_result collectives $((300 * (63 * 64 / 2 + 32 + 8 + 1)))
    assert_result many_atomics $((2 * 300 * 64 * 20))
}

@test "checked and optimised code share variables, function pointers and the heap" {
    assert_result variables $((300 * (64 * 15 + 20 + 64)))
    assert_result change_argument $((300 * 64 * 2))
    assert_result own_heap $((300 * 2))
    run_case none correct speak
    assert_equal 300 "$(grep -x 'block [0-9]* speaks' <<<"$output" | sort -u | wc -l)"
}

@test "every mode works without the unchecked pass" {
    SIMCC_OPTIMISE=0 "$SIMCC" --extended-lambda "$SOURCES/correct.cu" -o "$BATS_FILE_TMPDIR/plain"
    PROGRAM=plain assert_result chain 300
    PROGRAM=plain assert_result variables $((300 * (64 * 15 + 20 + 64)))
    SIMCC_OPTIMISE=yes run "$SIMCC" "$SOURCES/correct.cu" -o "$BATS_FILE_TMPDIR/plain"
    assert_refused 2 'SIMCC_OPTIMISE' '0 or 1'
}

@test "every lesson passes unchecked, and with the same integers" {
    local name mode expected
    for name in $(sample_names); do
        [[ $name != *_equalize ]] || continue # It needs a picture.
        for mode in all none sample; do
            SIMCC_CHECK=$mode run --separate-stderr result_of "$name"
            assert_status 0 || fail "$name in $mode"
            [ $mode != all ] || expected=$output
            # The order of atomics decides a float's last bits, and the order of a queue.
            [[ $output == *.* ]] ||
                assert_equal "$(tr ' ' '\n' <<<"$expected" | sort -n)" \
                    "$(tr ' ' '\n' <<<"$output" | sort -n)" || fail "in $name"
        done
    done
}

@test "only unchecked blocks run optimised code" {
    run_case none host kernel_is_optimised
    assert_equal 1 "${lines[0]}"
    run_case all host kernel_is_optimised
    assert_equal 0 "$output"
}

@test "volatile reads still let a warp's lanes keep step" {
    run_case none faulty lockstep
    assert_equal $((31 * 32 / 2)) "${lines[0]}"
}

@test "one line says how much was checked, unless all was" {
    run_case all correct chain
    assert_equal 300 "$output"
    run_case none correct chain
    assert_equal $'300\nsimcc: checked 0 of 300 blocks, in 0 of 1 launch (SIMCC_CHECK=none)' "$output"
    run_case sample correct collectives
    assert_contains 'simcc: checked 10 of 300 blocks, in 1 of 1 launch (SIMCC_CHECK=sample)'
    # The first 8 launches, then the 16th, 32nd and 64th.
    run_case sample correct many_launches
    assert_equal 1000 "${lines[0]}"
    assert_contains 'checked 33 of 1000 blocks, in 11 of 100 launches'
    run_case sample correct restless_wait
    assert_equal 64 "$output"
}

@test "costs are scaled up from some of the blocks" {
    SIMCC_COST=1 run_case none correct collectives
    assert_contains 'shuffles            3000'
    assert_contains 'scaled up from 131 of the 300 blocks'
}

@test "blocks that run only for a timer's estimate add no finding under none, unless they crash" {
    SIMCC_TIMERS=estimate run_case none faulty missing_barrier
    assert_status 0
    assert_contains 'checked 0 of 300 blocks'
    SIMCC_TIMERS=estimate run_case none faulty all_crash
    assert_status 1
    assert_contains 'null pointer'
}

@test "sampling finds faults in the first, the last and neighbouring blocks" {
    assert_found sample faulty missing_barrier race
    assert_found sample faulty last_overruns out-of-bounds
    assert_found sample faulty neighbours_race race
    assert_found sample faulty never_written uninitialised
    run_case none faulty missing_barrier
    assert_status 0
}

@test "the seed picks the other blocks" {
    local seed blocks=()
    for seed in 1 2 3 1; do
        SIMCC_SEED=$seed assert_found sample faulty inner_overruns out-of-bounds
        blocks+=("$(grep -o 'block [0-9]\+' <<<"$output" | head -n 1)")
    done
    assert_equal "${blocks[0]}" "${blocks[3]}"
    [ "${blocks[0]}" != "${blocks[1]}" ] || [ "${blocks[0]}" != "${blocks[2]}" ]
}

@test "what unchecked blocks wrote causes no false alarm" {
    assert_result written_unchecked $((300 * 64))
}

@test "an unchecked deadlock ends with a message on its line" {
    local name
    for name in flag_never_set lock_never_freed endless_loop missed_grid_sync; do
        SIMCC_STEPS=32M assert_found none faulty $name deadlock
        assert_contains cudaErrorLaunchTimeout
    done
}

@test "an unchecked crash or failed assertion stops every core" {
    assert_found none faulty null_pointer crash
    assert_found none faulty endless_recursion crash
    assert_found none faulty all_crash crash
    assert_equal 1 "$(grep -c 'error: crash' <<<"$output")"
    assert_found none faulty failed_assert crash
    assert_contains cudaErrorAssert
}

@test "settings that make no sense are refused" {
    run_case some correct chain
    assert_refused 2 'SIMCC_CHECK must be all, sample or none'
    SIMCC_CORES=0 run_case none correct chain
    assert_refused 2 SIMCC_CORES
}

@test "-O optimises host code, which keeps its state and its checks" {
    run_case all host is_optimised
    assert_equal 2 "$output"
    PROGRAM=host assert_result shares_state $((4 * 11111))
    PROGRAM=host assert_result sums_managed_memory $((2 * (99 * 100 / 2 + 98 * 99 * 100 / 6)))
    assert_found all host reads_device_memory host-pointer
    assert_found all host reads_too_soon race
    assert_found all host races_through_pointer race
}

@test "a long launch shows its progress, on a terminal only" {
    on_terminal "'$BATS_FILE_TMPDIR/faulty' slow"
    [[ $output =~ [0-9]+\ of\ 300\ blocks,\ about\ [0-9]+\ s\ left.*SIMCC_CHECK=sample ]] || fail "$output"
    on_terminal "SIMCC_CHECK=none SIMCC_CORES=1 '$BATS_FILE_TMPDIR/faulty' slow"
    assert_contains 'of 300 blocks, about'
    run_case all faulty slow
    assert_equal 0 "$output"
}

@test "a program that reads an event timer is told once that it is an estimate" {
    unset SIMCC_TIMERS
    run_case all faulty timed
    assert_equal 1 "$(grep -c 'are estimates for the' <<<"$output")"
}

@test "128,000 allocations work, and the late ones are still checked" {
    run_case all correct many_allocations
    assert_equal 128000 "$output"
    assert_found all faulty late_overrun out-of-bounds
}

@test "unchecked, device memory is half of the host's, and a refusal names the limit" {
    run_case all correct memory_size
    assert_contains '1024 MiB, cudaErrorMemoryAllocation'
    assert_contains SIMCC_MEMORY
    run_case none correct memory_size
    assert_contains "$(($(getconf _PHYS_PAGES) * $(getconf PAGESIZE) / 2 >> 20)) MiB, cudaErrorMemory"
    SIMCC_MEMORY=8M run_case none correct memory_size
    assert_contains '8 MiB, cudaErrorMemoryAllocation'
}

@test "workers start in a program with more thread-local storage than a usual stack" {
    "$SIMCC" "$SOURCES/large_thread_locals.cu" -o "$BATS_FILE_TMPDIR/large_thread_locals"
    PROGRAM=large_thread_locals assert_result - $((64 * 32))
}
