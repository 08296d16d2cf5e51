# shellcheck shell=bash
# What the tests of findings share.
#
# shellcheck disable=SC2154 # `run` sets output.

findings_in() {
    grep -E '^[^ ]+ (error|warning): ' <<<"$1" || true
}

# check_fault FILE: one of tests/faults, whose first line names the kind of finding. The finding
# must also hold the TEXT of each line `// advice: TEXT`.
check_fault() {
    local kind marked advice options program=$BATS_TEST_TMPDIR/program
    read -ra options <<<"$(options_of "$1")"
    kind=$(sed -n '1s|// expect: ||p' "$1")
    marked=$(grep -n '// FAULT' "$1" | cut -d: -f1 | paste -sd'|')
    "$SIMCC" "${options[@]}" "$1" -o "$program"
    run "$program"
    while read -r advice; do
        assert_contains "$advice"
    done < <(sed -n 's|^// advice: ||p' "$1")
    if [ "$kind" = wrong-result ]; then
        assert_equal wrong "$output"
    else
        [[ $(findings_in "$output") =~ ^$1:($marked):\ (error|warning):\ $kind:\ [^$'\n']+$ ]] ||
            fail "$1: not one $kind finding on line $marked:" "$output"
        run env SIMCC_STRICT=1 SIMCC_SEED=7 "$program"
        assert_status 1
        assert_contains ": $kind: "
    fi
    "$SIMCC" "${options[@]}" -DFIXED "$1" -o "$program"
    for seed in 1 2 3; do
        run env SIMCC_SEED=$seed "$program"
        assert_ok
    done
}

# check_verdict FILE: one of tests/verdicts, whose first line says how it must be judged.
check_verdict() {
    local verdict seed program=$BATS_TEST_TMPDIR/program
    verdict=$(sed -n '1s|// expect: ||p' "$1")
    "$SIMCC" "$1" -o "$program"
    for seed in 1 2 3; do
        run env SIMCC_SEED=$seed "$program"
        case $verdict in
        silence) assert_status 0 && assert_equal '' "$(findings_in "$output")" ;;
        'at most a warning') assert_status 0 && refute_contains ': error: ' ;;
        error) assert_refused 1 ': error: ' ;;
        *) false ;;
        esac || fail "$1: with seed $seed, the verdict is not '$verdict'"
    done
}

# check_cases FILE: every marked case in one of tests/findings.
check_cases() {
    local line name expected found options count=0 program=$BATS_TEST_TMPDIR/program
    cd "$ROOT/tests/findings" || return
    read -ra options <<<"$(options_of "$1")"
    "$SIMCC" "${options[@]}" "$1" -o "$program"
    while read -r line name expected; do
        run env SIMCC_STEPS=16M "$program" "$name"
        found=$(findings_in "$output")
        [[ $found == "$1:$line: $expected"* && $found != *$'\n'* ]] ||
            fail "$name: not the one finding '$1:$line: $expected':" "$output"
        assert_status "$([[ $expected == error* ]] && echo 1 || echo 0)"
        for seed in 1 2; do
            run env SIMCC_STRICT=1 SIMCC_SEED=$seed "$program" "$name" fixed
            assert_status 0
        done
        count=$((count + 1))
    done < <(grep -n '' "$1" | sed -En 's,^([0-9]+):.*// ([a-z_]+): ((error|warning): .*),\1 \2 \3,p')
    assert_equal "$(grep -c 'CASE(' "$1")" "$count"
}
