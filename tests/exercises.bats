#!/usr/bin/env bats
# The exercises themselves: which answers pass, which fail, and why.

load helpers
load exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# Prints the lines of wrong_answers.txt that hold an answer.
wrong_answers() {
    grep '^[0-9]' "$ROOT/tests/exercises/wrong_answers.txt"
}

@test "all 24 solutions pass" {
    run classroom grade ANSWERS=samples/exercises/solutions
    assert_status 0
    assert_equal 'PASS 24/24' "${lines[-1]}"
}

# bats test_tags=gpu
@test "all 24 solutions are right on a GPU too" {
    require_gpu
    run classroom grade ANSWERS=samples/exercises/solutions GPU=1 NVCC="$NVCC" TIME_LIMIT=300
    assert_passed
    assert_equal 24 "$(grep -c 'right on the GPU too' <<<"$output")"
}

@test "each starter compiles, and fails for its intended reason" {
    classroom exercises ANSWERS="$PWD/answers"
    run classroom grade ANSWERS="$PWD/answers" JSON="$PWD/results.json"
    assert_contains 'FAIL 0/24'
    local reasons=(
        1:wrong-value 2:wrong-value 3:race 4:race 5:divergent-barrier 6:over-budget 7:race
        8:bad-mask 9:wrong-value 10:over-budget 11:wrong-value 12:wrong-value 13:race
        14:wrong-value 15:over-budget 16:wrong-value 17:wrong-value 18:race 19:wrong-value 20:race
        21:over-budget 22:race 23:over-budget 24:wrong-value)
    assert_equal "${reasons[*]}" \
        "$(jq -r '[.tests[] | .number + ":" + .extra_data.reason] | join(" ")' results.json)"
    # These two share their reason with plain slips, so look closer.
    run jq -r '.tests[7, 11].output' results.json
    assert_contains 'gets an undefined value'
    assert_contains 'With max as the operator'
    refute_found -lE '// (SOLUTION|STARTER|END)' answers/*.cu
}

@test "every exercise has plausible wrong answers, and each fails for its reason" {
    local number reasons script count=0 surprises=''
    while read -r number reasons script; do
        edited_answer "class/$((++count))" "$number" "$script"
    done < <(wrong_answers)
    assert_equal 24 "$(wrong_answers | cut -c 1-2 | sort -u | wc -l)"

    mark_class >/dev/null
    count=0
    while read -r number reasons script; do
        count=$((count + 1))
        [[ $(reason_of $count) =~ ^($reasons)$ ]] ||
            surprises+="$number $(reason_of $count), not $reasons: $script"$'\n'
        # In exercise 2 only the group's own barrier fits, so that is what the advice must name.
        [[ $number != 02 || $reasons != @(race|divergent-barrier) ]] ||
            grep -qF 'group.sync()' "marks-feedback/$count.txt" ||
            surprises+="no advice to call group.sync(): $script"$'\n'
    done < <(wrong_answers)
    [ -z "$surprises" ] || fail "$surprises"
}

@test "answers that are right by luck, or only on a CPU, fail whatever the seed" {
    cp -R "$ROOT/tests/exercises/must_fail" class
    mark_class
    assert_equal 'race not-allowed compile-error out-of-bounds' "$(for student in fence_for_barrier \
        forged_pass helper_is_host_code local_array_overrun; do reason_of $student; done | xargs)"
    # These two depend on the data and the schedule.
    find class -mindepth 1 -maxdepth 1 ! -name 'warps_*' ! -name 'cleared_*' -exec rm -r {} +
    local seed
    for seed in 2 3 77 48151623 ''; do
        assert_equal bad-mask "$(reason_of warps_assumed_full)"
        [[ $(reason_of cleared_by_atomics) == @(race|wrong-value) ]]
        [ -z "$seed" ] || mark_class SEED=$seed
    done
}

@test "a correct answer written another way passes each exercise" {
    local number
    for number in {01..24}; do
        awk -v number="$number" '/^== / { mine = $2 == number; next } mine' \
            "$ROOT/tests/exercises/other_answers.txt" | answer_with answers "$number"
    done
    run classroom grade ANSWERS="$PWD/answers" SEED=987654321987
    assert_status 0
    assert_equal 'PASS 24/24' "${lines[-1]}"
}

@test "nvcc compiles every driver with its solution, and with its starter" {
    require_nvcc
    local folder name checks=$GRADER_HOME/check drivers=$GRADER_HOME/drivers
    # A namespace for each makes two runs of nvcc do for 48.
    printf '#include <%s>\n' cooperative_groups.h limits.h string.h check.h >headers.h
    for folder in "$SOLUTIONS" "$GRADER_HOME/starters"; do
        for name in $(course_names); do
            echo "namespace exercise_$name {"
            sed '/^#/d' "$checks"/{driver,exercise}.cuh "$drivers/serial.cuh"
            sed -En 's/^#include "(block|combine).cuh"/\1/p' "$drivers/$name.cuh" |
                while read -r part; do sed '/^#/d' "$drivers/$part.cuh"; done
            sed '/^#include/d' "$drivers/$name.cuh" "$folder/$name.cu"
            echo '}'
        done >"$(basename "$folder").cu"
    done
    printf '%s\n' solutions.cu starters.cu | xargs -P 2 -n 1 \
        "$NVCC" -std=c++17 -w -I "$checks" -include headers.h -c
}

@test "each exercise has three hints, a driver with a judge, and a section in each guide" {
    local name
    for name in $(course_names); do
        assert_equal "$name 3" \
            "$name $(awk -v RS= 'END { print NR }' "$ROOT/samples/exercises/hints/$name.txt")"
        grep -q '^#include "exercise.cuh"' "$ROOT/samples/exercises/drivers/$name.cuh"
        grep -qF "{#exercise_${name:0:2}}" "$ROOT/docs/pages/exercises.md"
        grep -qF "#exercise_${name:0:2})" "$ROOT/docs/pages/plans.md"
    done
}

@test "a misplaced marker in a solution is an error, so no solution leaks into a starter" {
    printf '%s\n' 'int x;' '    // STARTER' 'secret' '    // END' >lost.cu
    run "$GRADER" starter lost.cu
    assert_refused 2 'lost.cu:2: this marker'
    printf '%s\n' '// SOLUTION' 'secret' >open.cu
    run "$GRADER" starter open.cu
    assert_refused 2 'no END'
    refute_contains secret
}
