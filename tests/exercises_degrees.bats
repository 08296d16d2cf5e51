#!/usr/bin/env bats
# Marks by degrees: points for parts, budgets in steps, and late work.

load helpers
load exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export TZ=EST5
}

mark() {
    "$GRADER" gradebook --course course.txt --csv marks.csv --submissions class "$@"
}

# An exercise whose answer gets a size, and must double that many values.
write_exercise() {
    mkdir -p drivers solutions private
    cat >drivers/1_twice.cuh <<'END'
#include "exercise.cuh"
static void twice(int *values, int count);
namespace driver {
static void test(int count)
{
    check_case("%d values", count);
    int *values = random_array<int>(count, 1, 99), *device = upload(values, count);
    check_needs_kernel();
    twice(device, count);
    for (int i = 0; i < count; ++i)
        values[i] *= 2;
    compare("values", download(device, count), values, count);
}
}
void check_exercise(void)
{
    driver::test(1);
    if (check_round() == 2 && check_points(1, "rare"))
        driver::test(20);
    if (check_points(2, "small"))
        driver::test(30);
    if (check_points(4, "large")) {
        driver::test(40);
        const simcc_cost cost = check_take_cost();
        check_budget_step("blocks", cost.blocks, 1, 0.75);
        check_budget_step("blocks", cost.blocks, 2, 0.5);
        check_budget("blocks", cost.blocks, 4);
    }
}
END
    echo 'void check_private_cases(void) { if (check_points(3, "secret")) driver::test(50); }' \
        >private/1_twice.cuh
    cat >solutions/1_twice.cu <<'END'
#include <stdlib.h>
__global__ void kernel(int *values, int count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] *= 2;
}
void twice(int *values, int count)
{
    int blocks = 1;
    // FLAW
    kernel<<<blocks, 64>>>(values, count);
}
END
}

# flawed STUDENT CODE
flawed() {
    mkdir -p "class/$1"
    sed "s|// FLAW|$2|" solutions/1_twice.cu >"class/$1/1_twice.cu"
}

@test "a part that fails, crashes or is slow loses its own points, and the others still count" {
    write_exercise
    course_of course.txt '1_twice 20'
    flawed right ''
    flawed mixed 'if (count == 20) abort(); if (count == 30) ++count; blocks = 2;'
    flawed hidden 'if (count == 50) return; blocks = 3;'
    flawed slowest 'blocks = 5;'
    flawed basic 'if (count == 1) return;'
    mark
    assert_equal '20,20,' "$(row_of right)"
    assert_equal '12,12,1_twice out-of-bounds' "$(row_of mixed)"
    assert_equal '10,10,1_twice over-budget' "$(row_of hidden)"
    assert_equal '12,12,1_twice over-budget' "$(row_of slowest)"
    assert_equal '0,0,1_twice wrong-value' "$(row_of basic)"
    run cat marks-feedback/mixed.txt
    assert_contains '0 of 4: small (out-of-bounds)'
    assert_contains '6 of 8: large (over-budget)'
    assert_contains '0 of 2: rare (crash)'
    assert_contains 'With 30 values:'
    grep -q '0 of 6: a private part (wrong-value)' marks-feedback/hidden.txt
    refute_found -E 'secret|50 values' marks-feedback/hidden.txt
    grep -q 'blocks: 1, and the budget is 1$' marks-feedback/right.txt

    sed -i 's/(2, "small")/(0, "small")/' drivers/1_twice.cuh
    run mark
    assert_refused 2 'check_points() needs points above 0'
}

@test "a budget on the estimated time fails one warp, which a budget on sectors lets pass" {
    mkdir -p drivers solutions
    cat >drivers/1_twice.cuh <<'END'
#include "exercise.cuh"
static void twice(int *values, int count);
void check_exercise(void)
{
    using namespace driver;
    const int count = 1 << 16;
    check_use_all_sms();
    check_case("%d values", count);
    int *values = random_array<int>(count, 1, 99), *device = upload(values, count);
    twice(device, count);
    for (int i = 0; i < count; ++i)
        values[i] *= 2;
    compare("values", download(device, count), values, count);
    const simcc_cost cost = check_take_cost();
    check_budget("sectors", cost.global_sectors, count / 4);
    check_budget("estimated nanoseconds", cost.estimated_ns, 3500);
}
END
    cat >solutions/1_twice.cu <<'END'
__global__ void kernel(int *values, int count)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        values[i] *= 2;
}
void twice(int *values, int count)
{
    int blocks, threads = 256;
    cudaDeviceGetAttribute(&blocks, cudaDevAttrMultiProcessorCount, 0);
    // FLAW
    kernel<<<blocks, threads>>>(values, count);
}
END
    course_of course.txt '1_twice 20'
    flawed right ''
    flawed narrow 'blocks = 1; threads = 32;'
    SIMCC_CARD=t4 mark
    assert_equal '20,20,' "$(row_of right)"
    [[ $(row_of narrow) == *'1_twice over-budget' ]]
    grep -q 'estimated nanoseconds' marks-feedback/narrow.txt
}

@test "the course file gives any budget steps" {
    # The solution has 5 shuffles, which is the budget.
    local extra
    for extra in 0 1 5 6; do
        edited_answer class/$extra 06 \
            "s|// SOLUTION|for (int i = 0; i < $extra; ++i) value = __shfl_xor_sync(~0u, value, 0);|"
    done
    course_of course.txt 'within-2x=50% over-budget=10%' '6 10 within-1.2x=80%'
    mark
    assert_equal '10 8 5 1' "$(sed -n 's/^"[0-9]",\([0-9.]*\),.*/\1/p' marks.csv | xargs)"
    grep -q 'shuffles: 5, and the budget is 5' marks-feedback/0.txt
}

# hand_in NAME...: right answers to exercise 6.
hand_in() {
    rm -rf class
    local name
    for name; do
        install -D "$(solution_of 06)" "class/${name}06_warp_sum.cu"
    done
}

@test "each day after the due date takes off its share, by Blackboard's names or the roster" {
    course_of course.txt 'due=2026-03-01T17:00 late=40%' '6 10'
    hand_in 'Lab 1_'{ada_attempt_2026-03-01-17-00-59_,bo_attempt_2026-03-01-17-01-00_} \
        'Lab 1_cy_attempt_2026-03-04-09-00-00_' di/
    run mark
    assert_contains $'Late:\nbo\ncy\n'
    assert_contains $'says when:\ndi\n'
    assert_equal '10,10,,|6,6,,"06_warp_sum 1 day late"|0,0,,"06_warp_sum 3 days late"|10,10,,' \
        "$(for name in ada bo cy di; do row_of $name; done | paste -sd '|')"
    grep -q 'handed in 1 day late, which takes off 40%' marks-feedback/bo.txt

    rm class/*_ada_*
    printf '%s\n' 'Username,Last modified (submission),Extension' bo,2026-03-01T22:00Z, cy,-,2 \
        'di,"Monday, 2 March 2026, 5:30 PM",' >roster.csv
    mark --roster roster.csv
    assert_equal '10 6 2' "$(sed -n 's/^"[a-z]*",\([0-9.]*\),.*/\1/p' marks.csv | xargs)"
    local cells
    for cells in '3/2/2026 17:30,' ,two; do
        printf '%s\n' Username,Submitted,Extension "bo,$cells" >roster.csv
        run mark --roster roster.csv
        assert_refused 2 'roster.csv:2: ' "\"${cells/,/}\""
    done
}

@test "Canvas's LATE_ is flagged, and with a penalty counts as one day" {
    course_of course.txt '6 10'
    hand_in ada_1_70_ bo_LATE_2_71_
    mark
    assert_equal '10,10,, 10,10,,"06_warp_sum late"' "$(row_of ada_1) $(row_of bo_2)"
    rm class/ada*
    course_of course.txt '6 10 late=25%'
    mark
    grep -q '^"bo_2",.*,7.5' marks-canvas.csv
}

@test "Gradescope's metadata gives the time and any extension" {
    course_of course.txt '6 10 due=2026-03-01 late=10%'
    hand_in ''
    local pair
    for pair in 01:8 02:9; do
        jq -n --arg day "${pair%:*}" '{created_at: "2026-03-02T21:30:00.365935-08:00",
            assignment: {due_date: "2026-03-01T20:59:00.000000-08:00"},
            users: [{assignment: {due_date: "2026-03-\($day)T20:59:00.000000-08:00"}}]}' >metadata.json
        "$GRADER" grade --answers class --metadata metadata.json --json results.json
        assert_equal "${pair#*:}" "$(jq .score results.json)"
    done
}

@test "steps and due dates are printed so that they mean the same anywhere, and mistakes are named" {
    course_of course.txt 'due=2026-03-01 late=5%' '6 within-1.5x=80%' '7 due=none' '8 due=2026-07-01T09:30+02:00'
    "$GRADER" course >plain.txt
    run cat plain.txt
    assert_contains 'within-1.5x=80% due=2026-03-01T23:59:59-0500 late=5%'
    assert_contains 'visible late=5%'
    assert_contains 'due=2026-07-01T02:30:59-0500'
    TZ=JST-9 "$GRADER" course --course plain.txt >far.txt
    "$GRADER" course --course far.txt | diff plain.txt -
    local mistake
    for mistake in due=3/1/2026 due=2026-02-30 due=26-03-01 due=2026-03-01T25:00 'due=2026-03-01 17:00' \
        late=10 within-1x=50% within-x=50% within-2=50%; do
        course_of course.txt 6 "$mistake"
        run "$GRADER" course
        assert_refused 2 'course.txt:2: '
    done
}
