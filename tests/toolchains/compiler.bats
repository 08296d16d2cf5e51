#!/usr/bin/env bats
# The short check that tests/toolchains/run gives each compiler: a little of everything that leans
# on the compiler's instrumentation, its debugging information, its C++ library or the processor.

load ../helpers
load ../findings/helpers
load ../exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

@test "a sample passes, and counts its costs" {
    run sample 01_cg_reduce --cost
    assert_passed
}

@test "the machine code is decoded well enough to estimate each limit" {
    SIMCC_OPTIMISE=1 "$SIMCC" "$ROOT/tests/timers/limits.cu" -o limits
    SIMCC_CHECK=none SIMCC_COST=1 SIMCC_REPORT=report.json ./limits 2>/dev/null
    jq -e '[[.profile[].estimated_us], [49.5, 24.5, 135, 19.8, 6.8, 10.1, 39.5, 950, 54.9, 40.8, 1.7]]
        | transpose | all(.[0] / .[1] | . > 0.9 and . < 1.1)' report.json ||
        fail "$(jq -c '[.profile[].estimated_us]' report.json)"
}

@test "races are found on their lines" {
    check_cases races.cu
}

@test "overruns, misaligned accesses and unwritten memory are found on their lines" {
    check_cases memory.cu
}

@test "bad indices, unset locals and overflows are found on their lines" {
    check_cases values.cu
}

@test "intrinsics and atomics give what a GPU gives" {
    for name in intrinsics atomics; do
        run_cuda "$ROOT/tests/conformance/$name.cu"
        diff "$ROOT/tests/conformance/$name.expected" - <<<"$output"
    done
}

@test "optimised kernels give the same as checked ones, on several cores" {
    SIMCC_OPTIMISE=1 "$SIMCC" -O2 --extended-lambda "$ROOT/tests/modes/correct.cu" -o correct
    for name in chain collectives variables restless_wait; do
        assert_equal "$(./correct "$name")" "$(SIMCC_CHECK=none SIMCC_CORES=2 ./correct "$name")"
    done
}

@test "the passes agree on addresses, lambdas and shared memory" {
    COMPILER=$SIMCC LEVELS=-O2 JOBS=1 "$ROOT/tests/valid/run" one_function_two_addresses \
        device_function_pointers local_functor_shared arch_macro
}

@test "CUB's collectives are right and silent" {
    [ -n "$(command -v nvcc)" ] || [ -d /usr/include/cub ] || skip 'needs CUB'
    run_cuda "$ROOT/tests/libraries/cub_block.cu"
    assert_equal ok "$output"
}

@test "the grader passes a solution, and fails its starter" {
    classroom exercises ANSWERS="$PWD" >/dev/null
    run classroom grade ANSWERS="$PWD" EX=6
    assert_status 2
    answer_with "$PWD" 06 <"$(solution_of 06)"
    classroom grade ANSWERS="$PWD" EX=6
}
