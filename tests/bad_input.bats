#!/usr/bin/env bats
# What every sample does with bad input. Samples and their options are found, not listed, so a new
# one is tested from the start.
load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# capped NAME [OPTION...]: a sample, on the simulator, with little memory and little time.
# AddressSanitizer reserves terabytes of addresses, so its builds go without the memory cap.
capped() {
    local cap=(--as=$((2 << 30)))
    [[ ${WARPWISE_LDFLAGS:-} != *address* ]] || cap=()
    prlimit --cpu=20 "${cap[@]}" "$SAMPLES/$1" --sim "${@:2}"
}

# options_of NAME PLACEHOLDER: the options that --help shows with this kind of value.
options_of() {
    "$SAMPLES/$1" --help | sed -En "s/^  (--[a-z-]+) ($2)( .*|$)/\1/p"
}

# samples_with OPTION
samples_with() {
    local name
    for name in $(sample_names); do
        if "$SAMPLES/$name" --help | grep -q -- "^  $1 "; then
            echo "$name"
        fi
    done
}

# refuses STATUS TEXT NAME [OPTION...]: the sample exits so, with TEXT on standard error.
# It makes thousands of calls, and `run` would take most of the time.
refuses() {
    local status=0 message
    message=$(capped "${@:3}" 2>&1 >/dev/null) || status=$?
    [[ $status = "$1" && $message == *"$2"* ]] ||
        fail "${*:3}: wanted status $1 and '$2', got status $status and '$message'"
}

# assert_too_large TEXT: status 3 with TEXT, or status 2 from a sample whose --n, or whose counters,
# stop short of the size.
assert_too_large() {
    if [ "$status" = 2 ]; then
        assert_contains ' --'
    else
        assert_refused 3 "$1"
    fi
}

@test "--help and --version work, and fit 80 columns" {
    version=$(sed -n 's/^VERSION := //p' "$ROOT/Makefile")
    [ -n "$(sample_names)" ]
    for name in $(sample_names); do
        assert_equal "$name (Warpwise) $version" "$("$SAMPLES/$name" --version)"
        run "$SAMPLES/$name" --help
        assert_refused 0 "Usage: $name" --gpu --sim --seed --trace --svg --html --cost --json SIMCC_MEMORY
        [ "$(wc -L <<<"$output")" -le 80 ] || fail "$name: --help is too wide"
    done
}

@test "malformed and huge numbers are refused, naming the option and its range" {
    for name in $(sample_names); do
        for option in $(options_of "$name" 'N|SHAPE'); do
            for value in 1,000 64x '' -99999999999 99999999999999999999; do
                refuses 2 "$option takes" "$name" "$option" "$value"
            done
        done
    done
}

@test "zero and minus one either work or are refused by name" {
    for name in $(sample_names); do
        for option in $(options_of "$name" 'N|SHAPE'); do
            for value in 0 -1; do
                run capped "$name" "$option" "$value"
                [ "$status" = 0 ] || assert_refused 2 "$option"
            done
        done
    done
}

@test "impossible block shapes are refused" {
    for name in $(samples_with --threads); do
        for shape in 0 -32 1025 32x33 1x1x65 8x0 2x2x2x2; do
            refuses 2 '--threads takes' "$name" --threads "$shape"
        done
    done
}

@test "unknown options, stray words and unknown choices are refused" {
    for name in $(sample_names); do
        refuses 2 "unknown option '--nonsense'" "$name" --nonsense
        refuses 2 "'stray'" "$name" stray
        for option in $(options_of "$name" NAME); do
            refuses 2 "$option takes one of" "$name" "$option" nonsense
        done
    done
}

@test "an option is never taken as the value of the one before" {
    for name in $(sample_names); do
        for option in $(options_of "$name" 'FILE|NAME|N|SHAPE'); do
            refuses 2 "$option needs a value before '--trace'" "$name" "$option" --trace
        done
    done
    [ ! -e ./--trace ]
    capped 01_cg_reduce --svg=--trace
    [ -s ./--trace ]
}

@test "--gpu conflicts with every option that needs the simulator" {
    for name in $(sample_names); do
        for option in --sim --trace --cost --svg=x.svg --html=x.html; do
            run "$SAMPLES/$name" --gpu "$option"
            assert_refused 2 "--gpu and ${option%=*} conflict"
        done
    done
}

@test "--input conflicts with the options that make data" {
    echo data >file
    for name in $(samples_with --input); do
        if options_of "$name" N | grep -qx -- --n; then
            refuses 2 conflict "$name" --input file --n 5
        fi
        if options_of "$name" NAME | grep -qx -- --data; then
            refuses 2 conflict "$name" --input file --data uniform
        fi
    done
}

@test "--gpu with no GPU cannot run, and the default says why it uses the simulator" {
    export CUDA_VISIBLE_DEVICES=
    for name in $(sample_names); do
        run "$SAMPLES/$name" --gpu
        assert_refused 3 '--gpu needs a GPU'
    done
    run "$SAMPLES/01_cg_reduce"
    assert_passed
    [[ ${lines[1]} =~ ^'Running on the CPU simulator ('.*(nvcc|driver) ]]
}

@test "a missing file and a folder are refused by name" {
    mkdir folder
    for name in $(samples_with --input); do
        refuses 2 "'absent': No such file" "$name" --input absent
        refuses 2 "'folder': Is a directory" "$name" --input folder
    done
    for name in $(sample_names); do
        refuses 2 "'absent/x.svg': No such file" "$name" --svg absent/x.svg
        refuses 2 "'folder': Is a directory" "$name" --svg folder
        refuses 2 "--html 'absent/x.html': No such file" "$name" --html absent/x.html
    done
}

@test "an empty file counts as nothing, and JSON stays valid whatever it is called" {
    file=$'-"\\ \n\xff é.raw'
    : >"./$file"
    for name in $(samples_with --input | grep -Ev 'equalize|segmented|convolution|graph'); do
        capped "$name" --input "$file" --json >out.json
        assert_equal "$name true" "$(jq -r '"\(.sample) \(all(.result[]; . == 0))"' out.json)"
        iconv -f UTF-8 -t UTF-8 out.json >/dev/null
    done
}

@test "a file that ends in the middle of a pixel is refused" {
    printf 1234567 >seven
    for name in $(samples_with --channels); do
        refuses 2 'in the middle of a' "$name" --input seven --channels 4
        refuses 2 'in the middle of a' "$name" --input seven --type u16
    done
}

@test "input past the memory limit is refused before it is read or made" {
    truncate -s 100G huge
    for name in $(samples_with --input); do
        refuses 3 SIMCC_MEMORY "$name" --input huge
        SIMCC_MEMORY=16M refuses 3 SIMCC_MEMORY "$name" --input /dev/zero
    done
    for name in $(samples_with --n); do
        run capped "$name" --n 1024G
        assert_too_large SIMCC_MEMORY
        SIMCC_MEMORY=1M refuses 3 SIMCC_MEMORY "$name" --n 16M
    done
}

# bats test_tags=gpu
@test "too little memory for a GPU run is refused, with the sizes" {
    require_gpu
    for name in $(samples_with --n); do
        # Lesson 6 keeps a few words per tile, so the largest GPUs have room for this.
        WARPWISE_HOST_MEMORY=1G run sample "$name" --n 1024G
        assert_too_large ' memory: this needs'
    done
}

@test "a full disk is an error, for text, JSON, help and pictures" {
    for name in $(sample_names); do
        for option in --seed=1 --json --help; do
            status=0
            output=$(capped "$name" "$option" 2>&1 >/dev/full) || status=$?
            assert_refused 3 "$name: cannot write to standard output: No space left"
        done
    done
    refuses 3 'No space left' 01_cg_reduce --svg /dev/full
    refuses 3 'No space left' 01_cg_reduce --html /dev/full
}

@test "a closed pipe is an error, not a signal" {
    mkfifo pipe
    # shellcheck disable=SC2094 # The reader is only there so that opening the writer returns.
    exec {reader}<>pipe {writer}>pipe
    exec {reader}<&-
    for name in $(sample_names); do
        status=0
        output=$(capped "$name" 2>&1 >&"$writer") || status=$?
        assert_refused 3 'Broken pipe'
    done
}
