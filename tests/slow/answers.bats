#!/usr/bin/env bats
# The listed mistakes fail, and answers that are written another way pass.

load ../helpers
load ../exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

@test "every exercise has plausible wrong answers, and each fails for its reason" {
    local number reasons script count=0 surprises=''
    grep -h '^[0-9]' "$ROOT"/tests/exercises/wrong_answers*.txt >mistakes
    assert_equal 52 "$(cut -c 1-2 mistakes | sort -u | wc -l)"
    while read -r number reasons script; do
        edited_answer "class/$((++count))" "$number" "$script"
    done <mistakes

    mark_class COURSE="$FULL_COURSE" SEED=1 >/dev/null
    count=0
    while read -r number reasons script; do
        count=$((count + 1))
        [[ $(reason_of $count) =~ ^($reasons)$ ]] ||
            surprises+="$number $(reason_of $count), not $reasons: $script"$'\n'
        # In exercise 2 only the group's own barrier fits, so that is what the advice must name.
        [[ $number != 02 || $reasons != @(race|divergent-barrier) ]] ||
            grep -qF 'group.sync()' "marks-feedback/$count.txt" ||
            surprises+="no advice to call group.sync(): $script"$'\n'
    done <mistakes
    [ -z "$surprises" ] || fail "$surprises"
}

@test "a correct answer written another way passes each exercise" {
    local number
    for number in {01..52}; do
        awk -v number="$number" 'FNR == 1 || /^== / { mine = $2 == number; next } mine' \
            "$ROOT"/tests/exercises/other_answers*.txt | answer_with answers "$number"
    done
    run classroom grade COURSE="$FULL_COURSE" ANSWERS="$PWD/answers" SEED=987654321987
    assert_refused 0 'PASS 52/52'
}

@test "answers that are right by luck, or only on a CPU, fail whatever the seed, and unusual right ones pass" {
    mkdir class
    cp -R "$ROOT"/tests/exercises/must_{fail,pass}/* class
    local seed student
    for seed in 2 48151623; do
        mark_class COURSE="$FULL_COURSE" SEED=$seed
        for student in "$ROOT"/tests/exercises/must_pass/*; do
            assert_equal "$student passed" "$student $(reason_of "${student##*/}")"
        done
        assert_equal 2 "$(grep -l ', passed$' marks-feedback/* | wc -l)"
        assert_equal 'race not-allowed compile-error out-of-bounds bad-mask wrong-method compile-error' \
            "$(for student in fence_for_barrier forged_pass helper_is_host_code local_array_overrun \
                warps_assumed_full block0_spins no_device_qualifier; do reason_of $student; done | xargs)"
    done
}
