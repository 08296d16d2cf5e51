#!/usr/bin/env bats
# What the histograms of lessons 7 to 9 share: options, input, limits and identical counts.
# bats file_tags=both
load helpers

HISTOGRAMS=(07_histogram_global 08_histogram_shared 09_histogram_sort)

# count BYTES BINS CHANNELS ACTIVE: the histogram of the numbers on standard input.
count() {
    awk -v bytes="$1" -v bins="$2" -v channels="$3" -v active="$4" '
        { for (i = 1; i <= NF; i++) counts[seen++ % channels * bins + int($i * bins / 256 ^ bytes)]++ }
        END { for (i = 0; i < active * bins; i++) printf "%s%d", i ? " " : "", counts[i] }'
}

# all_give EXPECTED [OPTION...]
all_give() {
    local name
    for name in "${HISTOGRAMS[@]}"; do
        assert_equal "$1" "$(result_of "$name" "${@:2}")" || return
    done
}

# all_refuse TEXT [OPTION...]
all_refuse() {
    local name
    for name in "${HISTOGRAMS[@]}"; do
        run sample "$name" "${@:2}"
        assert_refused 2 "$1" || return
    done
}

setup() {
    FILE="$BATS_TEST_TMPDIR/real data"
    gzip -c "$ROOT"/samples/0*.cu* | head -c 6000 >"$FILE"
}

@test "histograms: the ramp" {
    all_give "$(seq 0 19999 | awk '{ print $1 % 256 }' | count 1 256 1 1)"
    all_give "$(seq 0 2999 | awk '{ print $1 % 256 }' | count 1 7 3 2)" --n 1000 --bins 7 --channels 3 --active 2
}

@test "histograms: a file of bytes, of RGBA and of 16-bit samples" {
    all_give "$(od -An -v -tu1 "$FILE" | count 1 256 1 1)" --input "$FILE"
    all_give "$(od -An -v -tu1 "$FILE" | count 1 10 4 3)" --input "$FILE" --bins 10 --channels 4 --active 3 --mapping dynamic
    all_give "$(od -An -v -tu2 "$FILE" | count 2 1000 2 2)" --input "$FILE" --bins 1000 --channels 2 --type u16 --counter u64
}

@test "histograms: standard input" {
    for name in "${HISTOGRAMS[@]}"; do
        assert_equal '3 1' "$(printf 'abc\200' | result_of "$name" --bins 2 --input -)"
    done
}

@test "histograms: nothing to count gives zeros" {
    : >"$FILE"
    all_give '0 0 0' --bins 3 --input "$FILE"
    all_give '0 0 0' --bins 3 --n 0
}

@test "histograms: identical counts on every kind of data" {
    for data in uniform constant skewed smooth; do
        expected=$(result_of 07_histogram_global --data "$data" --n 3000 --seed 5 --mapping dynamic --items 3)
        assert_equal 3000 $((${expected// /+}))
        all_give "$expected" --data "$data" --n 3000 --seed 5
    done
}

@test "histograms: bad layouts are refused" {
    all_refuse '--active must be from 1 to 2' --channels 2 --active 3
    all_refuse --input --input "$FILE" --n 10
    all_refuse --input --input "$FILE" --data uniform
    printf 'RGBARG' >"$FILE"
    all_refuse pixel --input "$FILE" --channels 4
}

@test "histograms: a count that could overflow names the option that works" {
    all_refuse '--counter u64' --n 4G
}

@test "histograms: too many bins for shared memory names a number that works" {
    for name in 08_histogram_shared 09_histogram_sort; do
        run sample "$name" --type u16 --bins 65536
        assert_refused 2 07_histogram_global
        [[ $output =~ --bins\ ([0-9]+) ]] || fail "$output"
        run sample "$name" --type u16 --bins "${BASH_REMATCH[1]}" --n 100
        assert_passed
    done
}

# bats test_tags=gpu
@test "histograms: more than 2^32 samples, in one bin too" {
    require_gpu
    all_give $(((1 << 32) + 5)) --n $(((1 << 32) + 5)) --bins 1 --counter u64 --threads 256
}
