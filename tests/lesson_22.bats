#!/usr/bin/env bats
# Lesson 22: attention.
# bats file_tags=both
load helpers

@test "22: equal keys give the mean of the positions that a query sees" {
    firsts() { xargs -n "$1" | cut -d ' ' -f 1 | xargs; }
    assert_equal '0 0.5 1 1.5' "$(result_of 22_attention --length 4 | firsts 64)"
    assert_equal '0.5 0.5 0.5 0.5' \
        "$(result_of 22_attention --length 2 --heads 2 --mask none --size 128 | firsts 128)"
}

@test "22: another size of head, and heads that cannot fit" {
    run sample 22_attention --size 32
    assert_refused 2 --size
    run sample 22_attention --heads 65535 --length 1M
    assert_refused 3 memory
}

@test "22: both sizes and masks at lengths round each tile, and huge scores" {
    run_cuda "$ROOT/tests/tuned/attention.cu"
    assert_status 0
    assert_equal '56 cases are right' "$output"
}

# bats test_tags=sim
@test "22: a query that sees one key too many fails" {
    run_mutant 22_attention parts/22_attention/3_warp_steps.cuh 's/> last\)/> last + 1)/' --length 9
    assert_failed
}

# bats test_tags=gpu
@test "22: a sequence whose scores would not fit" {
    require_gpu
    run sample 22_attention --length 40001
    assert_passed
    assert_contains 'Skipped "three kernels"'
}
