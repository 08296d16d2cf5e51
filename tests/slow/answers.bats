#!/usr/bin/env bats
# Exercises 25 to 52: the listed mistakes fail, and answers that are written another way pass.

load ../helpers
load ../exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    grep '^[0-9]' "$FULL_COURSE" | tail -n +25 >later.txt
}

@test "25 to 52: each listed mistake fails for its reason" {
    local number reasons script count=0 surprises=''
    grep -h '^[0-9]' "$ROOT"/tests/exercises/wrong_answers_*.txt >mistakes
    assert_equal 28 "$(cut -c 1-2 mistakes | sort -u | wc -l)"
    while read -r number reasons script; do
        edited_answer "class/$((++count))" "$number" "$script"
    done <mistakes

    mark_class COURSE="$PWD/later.txt" >/dev/null
    count=0
    while read -r number reasons script; do
        count=$((count + 1))
        [[ $(reason_of $count) =~ ^($reasons)$ ]] ||
            surprises+="$number $(reason_of $count), not $reasons: $script"$'\n'
    done <mistakes
    [ -z "$surprises" ] || fail "$surprises"
}

@test "25 to 52: a correct answer written another way passes each" {
    local number
    for number in {25..52}; do
        awk -v number="$number" 'FNR == 1 || /^== / { mine = $2 == number; next } mine' \
            "$ROOT"/tests/exercises/other_answers_*.txt | answer_with answers "$number"
    done
    run classroom grade COURSE="$PWD/later.txt" ANSWERS="$PWD/answers" SEED=987654321987
    assert_refused 0 'PASS 28/28'
}
