#!/usr/bin/env bats
# Lesson 12: the tuned histogram.
# bats file_tags=both
load helpers

@test "12: the ramp fills its bins evenly" {
    run sample 12_device_histogram
    assert_passed
    assert_equal '256 256 256 256' "$(result_of 12_device_histogram --n 1K --bins 4)"
    assert_equal '0 0' "$(result_of 12_device_histogram --n 0 --bins 2 --counter u64)"
}

@test "12: a file's counts agree with od and awk, for each layout and type" {
    local file=$BATS_TEST_TMPDIR/samples
    head -c 9600 "$BUILD/bin/simcc" >"$file"
    for layout in '1 1 1' '1 4 3' '2 3 2'; do
        read -r bytes channels active <<<"$layout"
        expected=$(od -An -v -w"$bytes" -tu"$bytes" "$file" |
            awk -v channels="$channels" -v active="$active" -v values=$((256 ** bytes)) '
                { counts[(NR - 1) % channels * 10 + int($1 * 10 / values)]++ }
                END { for (i = 0; i < active * 10; i++) printf "%s%d", (i ? " " : ""), counts[i] }')
        assert_equal "$expected" "$(result_of 12_device_histogram --input "$file" --bins 10 \
            --type u$((8 * bytes)) --channels "$channels" --active "$active" --offset 1)"
    done
}

@test "12: every layout, alignment and kind of table" {
    run_cuda "$ROOT/tests/tuned/histogram.cu"
    assert_status 0
    assert_equal '117 cases are right' "$output"
}

# bats test_tags=sim
@test "12: the table follows the card's shared memory" {
    run sample 12_device_histogram --type u16 --bins 65536 --n 5000
    assert_passed
    assert_contains '32768 rows x 1 columns. Slices: 2.'
    SIMCC_CARD=small run sample 12_device_histogram --type u16 --bins 65536 --n 5000
    assert_passed
    assert_contains '13108 rows x 1 columns. Slices: 5.'

    run sample 12_device_histogram --channels 3 --n 40000
    assert_passed
    assert_contains '768 rows x 32 columns'
    SIMCC_CARD=small run sample 12_device_histogram --channels 3 --n 40000
    assert_passed
    assert_contains '768 rows x 16 columns'
}

# bats test_tags=sim
@test "12: with lane columns no two lanes collide, even on constant data" {
    run sample 12_device_histogram --data constant
    assert_passed
    assert_equal 0 "$(awk '/lane columns/ { print $NF; exit }' <<<"$output")"
    [ "$(awk '/16-byte loads/ { print $NF; exit }' <<<"$output")" -gt 19000 ]
}

@test "12: a count that could overflow names the option that works" {
    run sample 12_device_histogram --n 4G
    assert_refused 2 '--counter u64'
}

# bats test_tags=sim
@test "12: forgetting that the start shifts the channels fails" {
    run_mutant 12_device_histogram parts/12_device_histogram/3_lane_columns.cuh 's/samples.head \+ //' --channels 3 --offset 2
    assert_failed
}

# bats test_tags=gpu
@test "12: more than 2^32 samples in one bin" {
    require_gpu
    local n=$((2 ** 32 + 12345))
    assert_equal $n "$(result_of 12_device_histogram --n $n --bins 1 --counter u64 --offset 1)"
}
