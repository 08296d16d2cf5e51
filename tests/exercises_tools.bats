#!/usr/bin/env bats
# Looking inside an answer: step, cost and debug, and the feedback that leads to them.

load helpers
load exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# tool COMMAND NUMBER [OPTION...]
tool() {
    "$GRADER" "$1" --ex "$2" --library "$ROOT/samples/exercises" "${@:3}"
}

racy_scan() {
    edited_answer answers 13 '/Everyone has read/d'
}

plain_multiply() {
    answer_with answers 28 <<'END'
__global__ void multiply(const float *a, const float *b, float *c, int m, int k, int n)
{
    const int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
    if (row >= m || column >= n)
        return;
    float sum = 0;
    for (int i = 0; i < k; ++i)
        sum += a[row * k + i] * b[i * n + column];
    c[row * n + column] = sum;
}
END
}

@test "step writes the failing case's page, and grade points to it" {
    racy_scan
    SIMCC_HTML=x.html run classroom grade EX=13 ANSWERS="$PWD/answers"
    assert_contains 'marking ignores SIMCC_HTML. In its place, use: make step EX=13'
    assert_contains 'To watch it step by step: make step EX=13 ANSWERS='
    assert_contains 'put __syncthreads() (__syncwarp() if one warp works alone) between'
    run tool step 13
    assert_refused 0 'With a block of 8 threads'
    assert_equal "$PWD/build/steps/13_scan_in_place.html" "${lines[-1]}"
    grep -qF '"text":"thread 1 reads scratch[0], which thread 0 wrote' "${lines[-1]}"
    grep -qF 'scratch[rank] += left;' "${lines[-1]}"
}

@test "a failure that needs a later round or case is the one that is shown" {
    edited_answer answers 13 's/return scratch\[rank\];/return scratch[rank] + (threads == 1024);/'
    run tool step 13
    assert_refused 0 'With a block of 1024 threads'
    grep -qF '"shape":[1024,1,1]' "${lines[-1]}"
    grep -qF 'error: wrong-value: thread 0' "${lines[-1]}"
}

@test "an exceeded budget names the lines that spend it, and cost lists them" {
    plain_multiply
    run tool grade 28
    assert_refused 1 '520, but the budget is 40'
    assert_contains 'answers/28_tiled_multiply.cu:8: note: this line spends 512 of the 520'
    assert_contains 'answers/28_tiled_multiply.cu:9: note: this line spends 8 of the 520'
    assert_contains 'grader cost --ex=28'
    run tool cost 28
    assert_refused 0 '28_tiled_multiply.cu:8  sum += a[row * k + i]'
    assert_contains 'global loads         512 requests'
}

@test "lines are named for a budget of several counts, and of estimated time" {
    tool exercises 6
    run tool grade 6
    assert_contains 'uses of shared memory'
    local total spent
    total=$(sed -n 's/.*shared memory: \([0-9]*\), but.*/\1/p' <<<"$output")
    spent=$(sed -n 's/.*this line spends \([0-9]*\) of.*/\1/p' <<<"$output" | paste -sd +)
    assert_equal "$total" $((spent))
    run tool cost 6
    assert_contains '06_warp_sum.cu:'
    refute_contains '.cuh:'

    tool exercises 37
    run tool grade 37
    [[ $output =~ estimated\ nanoseconds.*37_enough_warps.cu:[0-9]+:\ note:\ this\ line\ spends ]] ||
        fail "$output"
}

@test "debug stops in the answer, names the thread, runs on to the fault, and lists the block" {
    command -v gdb >/dev/null || skip 'needs gdb'
    racy_scan
    run tool debug 13 <<<$'continue\nprint distance\ninfo cuda threads\nquit'
    assert_refused 0 '[kernel run, block 0, thread 0: warp 0, lane 0]'
    assert_contains 'has just found a fault here'
    assert_contains '[kernel run, block 0, thread 1: warp 0, lane 1]'
    assert_contains 'thread 0 waits at __syncthreads(), at 13_scan_in_place.cu:13'
    assert_contains 'thread 1 is running, at 13_scan_in_place.cu:15'
    assert_contains 'each of threads 2 to 7 is ready to go on, at 13_scan_in_place.cu:13'

    # The answer is confined here too, and gets none of the user's variables.
    plain_multiply
    SECRET=mine run tool debug 28 <<<$'info proc status\npipe info proc | sed -n "s|^process |/proc/|p" | xargs -I P grep -aE "Seccomp:|SECRET" P/status P/environ\nquit'
    assert_contains 'thread (0,0): warp 0'
    assert_contains $'Seccomp:\t2'
    refute_contains SECRET=mine
}

@test "in a course of one's own they use a public case, though only a private one fails" {
    "$GRADER" new . >/dev/null
    mkdir answers
    sed 's/const dim3 block(32, 8);/& if (rows == 300) return;/' solutions/01_scale_rows.cu \
        >answers/01_scale_rows.cu
    run "$GRADER" grade
    assert_refused 1 'private cases'
    refute_contains 'grader step'
    run "$GRADER" step --ex 1
    assert_refused 0 'Every public case passes'
    grep -qF scale_kernel "${lines[-1]}"
    refute_found -e extremes -e check_private "${lines[-1]}"
    run "$GRADER" cost --ex 1
    assert_refused 0 '01_scale_rows.cu:'
}

@test "an answer that is missing, does not compile or launches nothing gets the cause" {
    run tool step 13
    assert_refused 1 'There is no file answers/13_scan_in_place.cu'
    echo 'int broken = ;' | answer_with answers 13
    run tool cost 13
    assert_refused 1 'answers/13_scan_in_place.cu:1:'
    run "$GRADER" debug
    assert_refused 2 EX
    tool exercises 25
    run tool step 25
    assert_refused 1 'nothing to step through'
}
