#!/usr/bin/env bats
# The README shows real output and measured figures, and its links lead somewhere.

load helpers

BENCHMARK=$ROOT/docs/data/bench_cccl.csv

# shown FIRST LAST: the README's lines from one pattern to another.
shown() {
    sed -n "/$1/,/$2/p" "$ROOT/README.md"
}

@test "the first sample prints what the README shows" {
    assert_equal "$(shown '^01_cg_reduce:' '^PASS' | sed 2d)" "$(sample 01_cg_reduce | sed 2d)"
}

@test "the README's finding is the one that simcc gives" {
    cd "$ROOT"
    "$SIMCC" tests/faults/missing_barrier.cu -o "$BATS_TEST_TMPDIR/reverse"
    run "$BATS_TEST_TMPDIR/reverse"
    assert_equal "$(shown '^tests.*error: race' '^wrong')" "$output"
}

@test "the README links to every lesson, and to no missing file" {
    cd "$ROOT"
    for source in samples/[0-9][0-9]_*.cu; do
        grep -qF "](${source}h)" README.md || fail "no link to ${source}h"
    done
    while read -r target; do
        [ -e "$target" ] || fail "no such file: $target"
    done < <(grep -oP '\]\(\K[^)#]+' README.md)
}

# speed_row WORK KEYS: the row of the speed table for the benchmark's rows that start with KEYS, a
# regular expression. Several rows give a range.
speed_row() {
    awk -F , -v work="$1" -v keys="^$2," '
        function range(values, format,    row, least, most) {
            for (row in values) {
                if (least == "" || values[row] < least)
                    least = values[row]
                if (values[row] > most)
                    most = values[row]
            }
            if (least == "")
                return ""
            least = sprintf(least >= 100 ? "%.0f" : format, least)
            most = sprintf(most >= 100 ? "%.0f" : format, most)
            return " " least (least == most ? "" : " to " most)
        }
        $1 == "primitive" { for (i = 1; i <= NF; i++) column[$i] = i }
        $0 ~ keys {
            share[NR] = 100 * $column["limit_us"] / $column["ours_us"]
            if ($column["cub_us"] != "")
                ratio[NR] = $column["cub_us"] / $column["ours_us"]
        }
        END { print "| " work " |" range(ratio, "%.2f") " |" range(share, "%.0f") "% |" }
    ' "$BENCHMARK"
}

# measured_with NAME: what the benchmark's file records under that name.
measured_with() {
    sed -n "s/^# $1: //p" "$BENCHMARK"
}

@test "the README's speed table has the benchmark's figures, and names its GPU and versions" {
    expected=$(
        speed_row 'Sum of 2^28 u32' "sum,u32,$((2 ** 28))"
        speed_row 'Inclusive scan of 2^28 u32' "scan,u32,$((2 ** 28))"
        speed_row 'Scan of 2^27 steps of x = a·x + b' "recurrence,float,$((2 ** 27))"
        speed_row 'Histogram of 2^30 bytes, on four kinds of data' "histogram,u8-[a-z]*,$((2 ** 30))"
        speed_row 'Compaction of 2^28 u32, keeping half' "compact,keep-50%,$((2 ** 28))"
        speed_row 'Segmented sum of 2^26 floats, on ten shapes' "segmented,[^,]*,$((2 ** 26))"
        speed_row 'Sort of 2^28 uniform u32 keys' "sort,keys-uniform,$((2 ** 28))"
        speed_row 'Transpose of 8192 × 8192 floats' transpose,8192x8192
    )
    diff <(echo "$expected") <(shown '^## Speed' '^Lessons 18' | grep '^|' | tail -n +3)

    gpu=$(measured_with card)
    run shown '^## Speed' '^## '
    assert_contains "CUB $(measured_with CUB), on an ${gpu#NVIDIA } with CUDA $(measured_with CUDA),"
}

@test "the README's ratios for lessons 18 to 22 are the benchmark's" {
    expected=$(for key in softmax,float- 'filter,' multiply,float-4096 multiply,half-4096 'attention,'; do
        awk -F , "/^$key/"' { printf "%.2f\n", $7 / $5 }' "$ROOT/docs/data/learning.csv" | sort -n |
            sed -n '1p; $p' | uniq | paste -sd ' ' | sed 's/ / to /'
    done)
    assert_equal "$expected" "$(shown '^Lessons 18' '^## ' | sed -En 's/.*\| ([0-9].*) \|$/\1/p')"
}
