#!/usr/bin/env bats
# The estimate of a launch, with its reasons: as text, as JSON and in pictures.

load helpers

LIMITS=$ROOT/tests/timers/limits.cu

setup_file() {
    unset SIMCC_OPTIMISE
    cd "$BATS_FILE_TMPDIR" || return
    "$SIMCC" -O2 "$LIMITS" -o limits
    SIMCC_CHECK=none SIMCC_COST=1 SIMCC_REPORT=report.json SIMCC_ROOFLINE=roofline.svg \
        ./limits >/dev/null 2>profile.txt
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
}

@test "each kernel gets an H100's time, its limit, its costliest line and fitting advice" {
    local number=0 kernel measured limit advice line
    while IFS='|' read -r kernel measured limit advice; do
        line=$(grep -n "// $kernel\$" "$LIMITS" | cut -d: -f1)
        jq -e --arg kernel "$kernel" --arg limit "$limit" --arg advice "$advice" \
            ".profile[$number] | .kernel == \$kernel and .limit == \$limit and
             (.advice | contains(\$advice)) and .share > 0.7 and .share <= 1 and
             .estimated_us > 0.75 * $measured and .estimated_us < 1.25 * $measured and
             (${line:-0} == 0 or .lines[0].line == ${line:-0})" report.json ||
            fail "$kernel: $(jq -c ".profile[$number]" report.json)"
        number=$((number + 1))
    done <<'END'
copy|47.6|memory bandwidth|Move fewer bytes
strided|31.5|memory bandwidth|neighbouring items
banks|135|L1 and shared memory|bank conflicts
banks|19.7|L1 and shared memory|several results
polynomial|6.8|instruction issue|Do less arithmetic
polynomial|10.9|double arithmetic|Use float
divide|44|integer arithmetic|Avoid / and %
one_address|952|atomics|Combine values
one_warp|58.2|latency|more blocks
tiny_blocks|41.5|starting the kernel and its blocks|fewer blocks
empty|1.95|starting the kernel and its blocks|larger input
END
    assert_equal "1 0 $number 3" \
        "$(jq -r '"\(.format) \(.findings | length) \(.profile | length) \(.profile[-1].launches)"' report.json)"
}

@test "the text calls it an estimate, names the card, and fits a terminal" {
    run sed -n '/^Cost of strided/,/^Cost of banks/p' profile.txt
    assert_contains '  Estimated for the H100: 2'
    assert_contains '    limit          memory bandwidth, 9'
    assert_contains '    occupancy      100%'
    assert_contains 'limits.cu:15  const float value'
    assert_contains '    try            Let neighbouring lanes'
    assert_equal '' "$(grep -v '^simcc:' profile.txt | awk 'length > 80')"
}

@test "a report has no profile unless costs are asked for" {
    SIMCC_CHECK=none SIMCC_REPORT=plain.json ./limits
    assert_equal '["findings","format"]' "$(jq -c keys plain.json)"
}

@test "a sample's JSON has the profile under --cost, and its ladder has estimates" {
    assert_equal transpose_naive \
        "$(sample 17_transpose --cost --json 2>/dev/null | jq -r '.profile[0].kernel')"
    assert_equal null "$(sample 17_transpose --json | jq .profile)"
    SIMCC_CHECK=sample SIMCC_CARD=a100 run sample 17_transpose --n 1M
    assert_contains 'Estimated for the A100'
    sed -n '/^Estimated/,/^$/p' <<<"$output" |
        awk 'NR == 3 { first = $(NF - 1) } NF { last = $(NF - 1) } END { exit first < 2 * last }'
}

@test "waiting at a grid barrier is no work, and blocks share a queue's work evenly" {
    cat >tuned.cu <<'END'
#include "11_device_scan.cuh"
#include "12_device_histogram.cuh"
int main()
{
    const size_t count = 1 << 19;
    unsigned *in, *out;
    void *scratch;
    cudaMalloc(&in, 4 * count), cudaMalloc(&out, 4 * count), cudaMemset(in, 0, 4 * count);
    cudaMalloc(&scratch, device_scan_scratch_bytes<unsigned>(count));
    run_sum_ahead(ScanJob<unsigned>{in, out, count, true}, scratch, nullptr);
    HistogramShape shape = {};
    shape.pixels = count, shape.channels = shape.active = 1, shape.bins = 256;
    device_histogram(reinterpret_cast<unsigned char *>(in), out, shape);
    return cudaDeviceSynchronize();
}
END
    build_cuda tuned tuned.cu
    SIMCC_CHECK=sample SIMCC_COST=1 SIMCC_REPORT=tuned.json ./tuned 2>/dev/null
    jq -e '.profile | length == 2 and all(.estimated_us < 7)' tuned.json ||
        fail "$(jq -c '[.profile[].estimated_us]' tuned.json)"
}

@test "the roofline is valid, keeps a template's instances apart, and marks only kernels with flops" {
    xmllint --noout roofline.svg
    assert_equal 2 "$(grep -c 'banks&lt;&lt;&lt;2112, 256&gt;&gt;&gt;' roofline.svg)"
    # The key has two marks. Four kernels have one for L2, and one_warp has one for memory too.
    assert_equal 8 "$(grep -c '<circle' roofline.svg)"
    grep -q 'estimates for the H100' roofline.svg
}

@test "the time line shows kernels of four streams side by side" {
    "$SIMCC" "$ROOT/tests/timers/timers.cu" -o timers
    SIMCC_CHECK=none SIMCC_TIMELINE=streams.svg ./timers streams
    xmllint --noout streams.svg
    grep -q '>stream 4<' streams.svg
    # The key's kernel comes last.
    grep 'rect class="box result"' streams.svg | tail -n 5 | head -n 4 | awk -F'"' '
        NR == 1 { end = $4 + $8 } $4 >= end || rows[$6]++ { exit 1 }'
}

@test "a picture that cannot be written is refused before the run" {
    for name in SIMCC_ROOFLINE SIMCC_TIMELINE; do
        run env $name=absent/picture.svg ./limits
        assert_refused 2 "cannot write absent/picture.svg ($name): No such file"
        refute_contains cudaSuccess
    done
}
