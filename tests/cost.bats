#!/usr/bin/env bats
# Operation counts: exact, alike under gcc and clang, and as a profiler measures them on a GPU.

load helpers

setup_file() {
    local compiler program
    for compiler in g++ clang++; do
        command -v "$compiler" >/dev/null || continue
        for program in counts loops patterns fragments; do
            "$SIMCC" -ccbin "$compiler" "$ROOT/tests/cost/$program.cu" \
                -o "$BATS_FILE_TMPDIR/$program-$compiler"
        done
    done
}

# assert_prints EXPECTED PROGRAM [ARGUMENT...]: under each compiler that is installed.
assert_prints() {
    local program
    for program in "$BATS_FILE_TMPDIR/$2"-*; do
        run "$program" "${@:3}"
        assert_status 0
        assert_equal "$1" "$output"
    done
}

# assert_counts KERNEL NAME=COUNT...: these are all the totals that are not zero.
assert_counts() {
    assert_prints " ${*:2}" counts "$1"
}

counts() {
    local programs=("$BATS_FILE_TMPDIR"/counts-*)
    "${programs[0]}" "$@"
}

@test "both compilers are tried" {
    command -v g++ >/dev/null || skip 'needs g++'
    command -v clang++ >/dev/null || skip 'needs clang++'
    [ -x "$BATS_FILE_TMPDIR/counts-g++" ]
    [ -x "$BATS_FILE_TMPDIR/counts-clang++" ]
}

@test "a tree sum costs what it does on paper" {
    # In a block, 127 additions of two reads and a write are made by 8 warps' turns in 7 rounds.
    local reads=$((2 * 127 + 1)) writes=$((128 + 127))
    local work=$((reads + writes + 128 + 1))
    assert_counts tree_sum block_barriers=$((2 * 7)) shared_reads=$((2 * reads)) \
        shared_writes=$((2 * writes)) shared_requests=$((2 * (4 + 3 * 8 + 1))) \
        global_requests=$((2 * (4 + 1))) global_sectors=$((2 * (16 + 1))) shared_bytes=512 \
        launches=1 blocks=2 work=$((2 * work)) busiest_block_work=$work
}

@test "shuffles and votes count once for a warp, and a barrier once for its tile" {
    assert_counts warp_operations warp_barriers=$((2 + 4)) shuffles=4 votes=2 launches=1 blocks=1 \
        work=$((5 * 64)) busiest_block_work=$((5 * 64))
}

@test "a tile's rows conflict as eight rows of 16 bytes do, by WMMA and by ldmatrix" {
    # Four matrices. Rows 32 bytes apart take two passes, 128 apart eight, and 144 apart one.
    assert_prints ' 4 28 0 4 28 0' fragments
}

@test "a named barrier for all of a block counts as a block barrier, so no budget misses it" {
    assert_prints ' 2 0 0 1' fragments barriers
}

@test "a tensor-core multiply counts its products and its tiles, and its trace shows halves" {
    cd "$BATS_TEST_TMPDIR"
    "$SIMCC" "$ROOT/docs/examples/tensor_tiles.cu" -lcublas
    run -0 env SIMCC_COST=1 SIMCC_TRACE=1 SIMCC_ROOFLINE=roofline.svg ./a.out
    output=$(tr -s ' ' <<<"$output")
    assert_contains "mma products $((16 ** 3)) with $((256 ** 3)) multiply-adds"
    assert_contains "global stores $((4 * 16 * 16)) requests $((256 * 256 * 4 / 32)) sectors"
    assert_contains 'value -3,-2 -1,0 1,2 3,-3'
    assert_contains 'Cost of cublasSgemmEx'
    grep -q 'half, by mma' roofline.svg
}

@test "atomics collide only within their own warp" {
    assert_counts atomics block_barriers=1 shared_atomics=40 global_atomics=40 \
        atomic_collisions=$((32 - 4 + 8 - 4)) shared_writes=4 shared_requests=1 shared_bytes=16 \
        launches=1 blocks=1 work=84 busiest_block_work=84
}

@test "a struct is one access, however the compiler copies it" {
    # Only the store of one field, with a stride of four words, has conflicts.
    assert_counts structs shared_reads=32 shared_writes=$((4 * 32)) shared_requests=5 \
        bank_conflicts=3 shared_bytes=$((32 * (8 + 16))) launches=1 blocks=1 work=160 \
        busiest_block_work=160
}

@test "reading an item again is free on the same line, and not on the next" {
    assert_counts repeats global_requests=5 global_sectors=20 launches=1 blocks=1 work=160 \
        busiest_block_work=160
}

@test "work is counted for each block, under any schedule" {
    local seed
    for seed in 1 2 3; do
        SIMCC_SEED=$seed assert_counts uneven_blocks global_requests=10 global_sectors=40 \
            launches=1 blocks=4 work=$((10 * 32)) busiest_block_work=$((4 * 32))
    done
}

@test "lanes line up in uneven and nested loops, continue, exits, calls and recursion" {
    assert_prints "$(printf '%s ok\n' uneven nested continue exit calls recursion)" loops
}

@test "a lane far ahead of its warp is counted in bounded memory" {
    local all=$((1 << 20))
    assert_counts long_loop global_requests=$all global_sectors=$all launches=1 blocks=1 work=$all \
        busiest_block_work=$all
}

@test "the simulator gives the figures that are published beside ncu's" {
    assert_prints "$(grep -v '^#' "$ROOT/docs/data/ncu.csv" | sed 1d | cut -d, -f1-3,6)" patterns
}

@test "the published table marks every disagreement with ncu" {
    run awk -F, '/^(shared|global),/ { rows[$8]++; wrong += ($3 == $4 && $6 == $7) != ($8 == "yes") }
        END { print wrong + 0, (rows["yes"] >= 24) }' "$ROOT/docs/data/ncu.csv"
    assert_equal '0 1' "$output"
}

@test "splits and active lanes are those that ncu measures, under each compiler" {
    local compiler measured
    measured=$(grep -v '^#' "$ROOT/docs/data/ncu_branches.csv" | sed 1d)
    assert_equal "$(cut -d, -f1,4,5 <<<"$measured")" "$(cut -d, -f1-3 <<<"$measured")"
    for compiler in g++ clang++; do
        command -v "$compiler" >/dev/null || continue
        SIMCC=$SIMCC run "$ROOT/tests/cost/compare-branches-with-ncu" --simulator -ccbin "$compiler"
        assert_equal "$(cut -d, -f1-3 <<<"$measured")" "$output"
    done
}

@test "a split is placed on its branch, and those inside min and abs do not count" {
    local program line
    line=$(grep -n '// SPLITS' "$ROOT/tests/cost/counts.cu" | cut -d: -f1)
    for program in "$BATS_FILE_TMPDIR"/counts-*; do
        SIMCC_COST=1 run "$program" divergent
        assert_contains "counts.cu:$line  if (value % 2)"$'\n''    warp splits            2 of 2 branches'
        assert_contains "counts.cu:$((line + 1))  value *= 3;"$'\n''    active lanes         50%'
        assert_contains "Warps split most at counts.cu:$line."
        assert_equal 2 "$(grep -c 'warp splits  *2' <<<"$output")"
        SIMCC_COST=1 run "$program" uniform
        assert_contains 'global stores'
        refute_contains split
        refute_contains 'active lanes'
    done
}

@test "the table shows each line, marks the worst, and fits 80 columns" {
    local line
    line=$(grep -n 'tile\[threadIdx.x\]\[threadIdx.y\] =' "$ROOT/tests/cost/counts.cu" | cut -d: -f1)
    SIMCC_COST=1 run counts transpose
    assert_status 0
    assert_equal before "${lines[0]}"
    assert_equal 'Cost of transpose: 1 block of 1024 threads' "${lines[1]}"
    assert_contains "counts.cu:$line  tile[threadIdx.x][threadIdx.y] = "
    assert_contains "shared stores         32 requests       $((32 * 31)) bank conflicts << 32x"
    assert_contains "Look first at the shared stores of counts.cu:$line."
    assert_contains 'The same as the launch before.'
    assert_equal 1 "$(grep -c 'x the best' <<<"$output")"
    assert_equal '' "$(awk 'length > 80' <<<"$output")"
}

@test "the table goes to standard error, and only when asked for" {
    SIMCC_COST=1 run --separate-stderr counts transpose
    assert_equal before "$output"
    run counts transpose
    assert_equal before "$output"
}

@test "a sample's --cost leaves its JSON alone" {
    run --separate-stderr sample 01_cg_reduce --cost --json
    assert_status 0
    assert_equal true "$(jq .passed <<<"$output")"
    # shellcheck disable=SC2154 # `run` sets it.
    [[ $stderr == *'block barriers'* ]]
}
