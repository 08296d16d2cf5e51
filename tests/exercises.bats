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
        8:wrong-value 9:wrong-value 10:over-budget 11:wrong-value 12:wrong-value 13:race
        14:wrong-value 15:over-budget 16:wrong-value 17:wrong-value 18:race 19:wrong-value 20:race
        21:over-budget 22:race 23:over-budget 24:wrong-value)
    assert_equal "${reasons[*]}" \
        "$(jq -r '[.tests[] | .number + ":" + .extra_data.reason] | join(" ")' results.json)"
    # These two share their reason with plain slips, so look closer.
    run jq -r '.tests[7, 11].output' results.json
    assert_contains 'warning: bad-mask'
    assert_contains 'With max as the operator'
    assert_equal '' "$(grep -lE '// (SOLUTION|STARTER|END)' answers/*.cu)"
}

@test "every exercise has plausible wrong answers, and each fails for its reason" {
    local number reason script count=10 expected=''
    while read -r number reason script; do
        edited_answer "class/$((++count))" "$number" "$script"
        expected+="$count $number ${reason%!}"$'\n'
    done < <(wrong_answers)
    assert_equal 24 "$(wrong_answers | cut -c 1-2 | sort -u | wc -l)"

    classroom gradebook SUBMISSIONS="$PWD/class" CSV="$PWD/marks.csv" >/dev/null
    # Each row ends with its failures, of which all but one are missing files.
    sed -E '1d; s/\r//; s/[0-9a-z_]+ missing//g; s/\|//g; s/^"([0-9]+)".*, */\1 /; s/_[a-z_]+//;
        s/ +$//' marks.csv | diff <(printf %s "$expected") -
}

@test "the racy answers marked so would pass if only their output were compared" {
    local number reason script name tried=0
    while read -r number reason script; do
        edited_answer "racy$((++tried))" "$number" "$script"
        name=$(basename "$(solution_of "$number")" .cu)
        printf '#include "%s"\n' "drivers/$name.cuh" "racy$tried/$name.cu" >main.cu
        # These are the checks that a GPU gets: values, and no findings.
        "$SIMCC" -I "$GRADER_HOME" main.cu "$GRADER_HOME"/{check,on_gpu}.o -o values_only
        ./values_only <<<'1 output-is-right-for-every-thread' 3>verdict 2>findings || true
        assert_equal "$number output-is-right-for-every-thread" "$number $(cat verdict)"
        grep -q ': race: ' findings
    done < <(wrong_answers | grep '^.. race! ')
    [ "$tried" -ge 5 ]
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
    local folder source name
    # A namespace for each makes two runs of nvcc do for 48.
    printf '#include <%s>\n' cooperative_groups.h limits.h check.h >headers.h
    for folder in "$SOLUTIONS" "$GRADER_HOME/starters"; do
        for source in "$folder"/*.cu; do
            name=$(basename "$source" .cu)
            echo "namespace exercise_$name {"
            sed '/^#pragma once/d; /^#include/d' "$GRADER_HOME/driver.cuh" \
                "$GRADER_HOME/drivers/serial.cuh"
            sed -En 's/^#include "(block|combine).cuh"/\1/p' "$GRADER_HOME/drivers/$name.cuh" |
                while read -r part; do sed '/^#/d' "$GRADER_HOME/drivers/$part.cuh"; done
            sed '/^#include/d' "$GRADER_HOME/drivers/$name.cuh" "$source"
            echo '}'
        done >"$(basename "$folder").cu"
    done
    printf '%s\n' solutions.cu starters.cu | xargs -P 2 -n 1 \
        "$NVCC" -std=c++17 -w -I "$GRADER_HOME" -include headers.h -c
}

@test "each exercise has three hints, a driver, a line in the course and a section in each guide" {
    local source name
    for source in "$SOLUTIONS"/*.cu; do
        name=$(basename "$source" .cu)
        assert_equal "$name 3" \
            "$name $(awk -v RS= 'END { print NR }' "$ROOT/samples/exercises/hints/$name.txt")"
        [ -f "$ROOT/samples/exercises/drivers/$name.cuh" ]
        grep -q "^$name " "$ROOT/samples/exercises/course.txt"
        grep -qF "{#exercise_${name:0:2}}" "$ROOT/docs/pages/exercises.md"
        grep -qF "(#exercise_${name:0:2})" "$ROOT/docs/pages/instructors.md"
    done
}

@test "a misplaced marker in a solution is an error, so no solution leaks into a starter" {
    printf '%s\n' 'int x;' '    // STARTER' 'secret' '    // END' >lost.cu
    run awk -f "$ROOT/common/grader/starter.awk" lost.cu
    assert_refused 1 'lost.cu:2: error'
    printf '%s\n' '// SOLUTION' 'secret' >open.cu
    run awk -f "$ROOT/common/grader/starter.awk" open.cu
    assert_refused 1 'no END'
}
