#!/usr/bin/env bats
# The memory model, streams, schedules, and findings as data.

load helpers
load findings/helpers

# program NAME: writes standard input to NAME.cu in a scratch folder, and goes there.
program() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >"$1.cu"
}

# check_generated FILE PROGRAMS: a good share of the runs have a race, and none is judged wrongly.
check_generated() {
    run_cuda "$ROOT/tests/findings/$1" "$2"
    [[ ${lines[-1]} =~ ^([0-9]+)\ ordered,\ ([0-9]+)\ racy,\ 0\ judged ]] || fail "${output: -2000}" || return
    [ "${BASH_REMATCH[1]}" -gt $(($2 / 2)) ] || return
    [ "${BASH_REMATCH[2]}" -gt $(($2 / 2)) ]
}

@test "each race program is named on a marked line under one of four seeds, and is silent when fixed" {
    cd "$ROOT/tests/races"
    for file in *.cu; do
        kind=$(sed -n '1s|// expect: ||p' "$file")
        marked=$(grep -n '// FAULT' "$file" | cut -d: -f1 | paste -sd'|')
        "$SIMCC" "$file" -o "$BATS_TEST_TMPDIR/faulty"
        "$SIMCC" -DFIXED "$file" -o "$BATS_TEST_TMPDIR/fixed"
        named=
        for seed in 1 2 3 4; do
            [ -n "$named" ] || named=$(SIMCC_SEED=$seed "$BATS_TEST_TMPDIR/faulty" 2>&1 |
                grep -E "^$file:($marked): (error|warning): $kind: " || true)
            run env SIMCC_SEED=$seed "$BATS_TEST_TMPDIR/fixed"
            assert_equal ok "$output"
        done
        [ -n "$named" ] || fail "$file: no $kind on line $marked"
    done
}

@test "races that volatile, fences, scopes and asynchronous copies do not cure" {
    check_cases flags.cu
}

@test "races that only look like a wait, a first guess or a harmless search" {
    check_cases excuses.cu
}

@test "races between streams, and with the host" {
    check_cases streams.cu
}

@test "generated kernels get the verdict that vector clocks give, in every disguise" {
    check_generated generated.cu 3000
}

@test "so do generated locks" {
    check_generated generated_locks.cu 1500
}

@test "so do generated programs with streams" {
    check_generated generated_streams.cu 1500
}

@test "advice names the call that is missing, and the wait that did not help" {
    while read -r file name advice; do
        run_cuda "$ROOT/tests/findings/$file.cu" "$name" </dev/null
        assert_contains "$advice"
    done <<'END'
flags in_any_group need group.sync() between
flags in_a_group here team.sync()
flags block_barrier_in_tile call group.sync() instead
flags own_copy cg::wait(group)
streams default_and_non_blocking cudaStreamWaitEvent(this stream, event)
streams early_event note: this waits for an event that was recorded before that work
streams wrong_stream note: this waits for a different stream
streams wrong_stream call cudaStreamSynchronize() on its stream
streams host_waits_too_early move the cudaEventRecord after it
streams no_release produce needs __threadfence()
streams input_changed call cudaDeviceSynchronize() before this line
END
}

@test "seed 1 starts blocks in order, seed 2 in reverse, and others start each block once" {
    program order <<'END'
__global__ void start() { printf("%d ", blockIdx.x); }
int main() { start<<<300, 1>>>(); return cudaDeviceSynchronize(); }
END
    SIMCC_SEED=1 run_cuda order.cu
    assert_equal "$(seq -s ' ' 0 299) " "$output"
    SIMCC_SEED=2 run_cuda order.cu
    assert_equal "$(seq -s ' ' 299 -1 0) " "$output"
    for seed in 3 4 1K; do
        SIMCC_SEED=$seed run_cuda order.cu
        [ "$(seq -s ' ' 0 299) " != "$output" ]
        assert_equal "$(seq 0 299)" "$(xargs -n 1 <<<"$output" | sort -n)"
    done
}

@test "a racing += loses counts, within a block and between blocks" {
    program count <<'END'
__managed__ int hits;
__global__ void count() { hits += 1; }
int main(int, char **sizes)
{
    count<<<atoi(sizes[1]), atoi(sizes[2])>>>();
    cudaDeviceSynchronize();
    printf("%d\n", hits);
}
END
    for shape in '1 64' '64 1'; do
        # shellcheck disable=SC2086 # Two numbers.
        run_cuda count.cu $shape
        assert_refused 1 'count.cu:2: error: race:'
        [ "${lines[-1]}" -lt 32 ]
    done
}

@test "a finding is printed, and is in the report, while its launch is still stuck" {
    program stuck <<'END'
__device__ int word;
__global__ void stuck() { word = threadIdx.x; __syncthreads(); for (;;) {} }
int main() { stuck<<<1, 2>>>(); }
END
    "$SIMCC" stuck.cu -o stuck
    SIMCC_STEPS=1024G SIMCC_REPORT=report.json timeout 60 ./stuck 2>errors 3>&- &
    until grep -qs race report.json || ! kill -0 $!; do sleep 0.1; done
    kill $!
    grep -q '^stuck.cu:2: error: race: ' errors
    assert_equal race "$(jq -r '.findings[].kind' report.json)"
}

@test "the report holds what was printed, as JSON, whatever the file is called" {
    cd "$BATS_TEST_TMPDIR"
    cp "$ROOT/tests/faults/missing_barrier.cu" 'caf'$'\303\251'' <1>.cu'
    "$SIMCC" caf*.cu -o faulty
    "$SIMCC" -DFIXED caf*.cu -o fixed
    run --separate-stderr env SIMCC_REPORT='my report.json' ./faulty
    assert_status 1
    # shellcheck disable=SC2154 # `run` sets stderr.
    assert_equal "$stderr" "$(jq -r '.findings[] | "\(.file):\(.line): \(.severity): \(.kind): \(.message)",
        (.notes[] | "\(.file):\(.line): note: \(.message)"), "\(.file):\(.line): note: \(.advice)",
        "simcc: seed \(.seed) repeats this run (SIMCC_SEED=\(.seed))"' 'my report.json')"
    assert_equal reverse "$(SIMCC_REPORT=/dev/fd/4 ./faulty 4>&1 >/dev/null 2>&1 | jq -r '.findings[].kernel')"
    SIMCC_REPORT='my report.json' ./fixed
    assert_equal '{"format":1,"findings":[]}' "$(jq -c . 'my report.json')"
    run env SIMCC_REPORT=no/such/folder ./fixed
    assert_refused 2 'cannot write no/such/folder (SIMCC_REPORT)'
}
