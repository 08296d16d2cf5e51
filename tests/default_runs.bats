#!/usr/bin/env bats
# What every sample promises with no options.
# bats file_tags=both
load helpers

@test "every sample says where it ran and passes, within 80 columns" {
    declare -A place=([sim]='CPU simulator' [gpu]=GPU)
    for name in $(sample_names); do
        run sample "$name"
        assert_passed
        [[ ${lines[0]} == "$name: "* && ${lines[1]} == "Running on the ${place[$BACKEND]} ("* ]]
        [ "$(wc -L <<<"$output")" -le 80 ] || fail "$name is too wide:" "$output"
    done
}

@test "every sample's JSON names it and its backend, and holds checks and a result" {
    declare -A backend=([sim]=simulator [gpu]=gpu)
    for name in $(sample_names); do
        assert_equal "[[\"$name\",\"${backend[$BACKEND]}\",true,true,true]]" \
            "$(sample "$name" --json | jq -sc 'map([.sample, .backend, .passed,
                ([.checks[].ok] | unique == [true]), (.result | length > 0)])')"
    done
}

# bats test_tags=gpu
@test "with no option a sample picks the GPU, and with --trace the simulator" {
    require_gpu
    run "$SAMPLES/01_cg_reduce"
    assert_refused 0 'Running on the GPU'
    run "$SAMPLES/01_cg_reduce" --trace
    assert_refused 0 'Running on the CPU simulator'
}
