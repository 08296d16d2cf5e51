#!/usr/bin/env bats
# Lesson 15: a sum for each segment, and a sparse matrix times a vector.
# bats file_tags=both
load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# product TEXT [OPTION...]: the result for a file that holds TEXT, with its backslash escapes.
product() {
    printf '%b' "$1" >'a matrix é.mtx'
    result_of 15_segmented_reduce --input 'a matrix é.mtx' "${@:2}"
}

# refuses LINE CAUSE TEXT
refuses() {
    printf '%b' "$3" >bad.mtx
    run sample 15_segmented_reduce --input bad.mtx
    assert_refused 2 "'bad.mtx', line $1: " "$2"
}

BANNER='%%MatrixMarket matrix'
GENERAL="$BANNER coordinate real general\n"

@test "15: in the default run, segment s has s items and sums to s(s^2 + 1)/2" {
    run sample 15_segmented_reduce
    assert_passed
    assert_contains 'an even share'
    assert_equal "$(seq 0 99 | awk '{ printf "%s%d", (NR > 1 ? " " : ""), $1 * ($1 ^ 2 + 1) / 2 }')" \
        "$(result_of 15_segmented_reduce --n 4950)"
}

@test "15: every type, with no items, one, and a short last segment" {
    for type in u32 u64 float double; do
        assert_equal '10 26 19' \
            "$(result_of 15_segmented_reduce --type $type --n 10 --length 4 --offset 1)"
    done
    assert_equal 0 "$(result_of 15_segmented_reduce --n 0)"
    assert_equal '0 1' "$(result_of 15_segmented_reduce --n 1)"
}

@test "15: whatever the segments, their sums add up to the whole" {
    for shape in one power-law mostly-empty; do
        sums=$(result_of 15_segmented_reduce --n 600 --segments $shape)
        assert_equal $((600 * 601 / 2)) $((${sums// /+}))
    done
}

@test "15: every rung, and matrices in order, round a part and a tile" {
    run_cuda "$ROOT/tests/tuned/segments.cu"
    assert_status 0
    assert_equal '79 cases are right' "$output"
}

# bats test_tags=sim
@test "15: forgetting what earlier warps left over fails" {
    run_mutant 15_segmented_reduce 15_segmented_reduce.cuh 's/work.op\(earlier, own\)/own/'
    assert_failed
}

@test "15: each format, field and symmetry gives the product worked out by hand" {
    assert_equal '0 0 0 5' "$(result_of 15_segmented_reduce --input "$ROOT/docs/examples/springs.mtx")"
    # The entries are out of order, one is listed twice, and row 2 is empty.
    assert_equal '7.5 0 -2' "$(product "${GENERAL}3 4 4\n3 1 -2\n1 4 1\n1 1 1.5\n1 4 .5\n")"
    assert_equal '3 0 -2' "$(product "${GENERAL}3 4 2\n3 1 -2\n1 4 3\n" --vector ones)"
    assert_equal '4 3 3' "$(product "$BANNER coordinate pattern symmetric\n3 3 3\n1 1\n3 1\n2 3\n")"
    assert_equal '-10 5' "$(product "$BANNER coordinate integer skew-symmetric\n2 2 1\n2 1 5\n")"
    assert_equal '22 28' "$(product "$BANNER array real general\n2 3\n1\n2\n3\n4\n5\n6\n")"
    assert_equal '5 8' "$(product "$BANNER array real symmetric\n2 2\n1\n2\n3\n")"
    assert_equal '-8 -8 8' "$(product "$BANNER array real skew-symmetric\n3 3\n1\n2\n3\n")"
    assert_equal '0 0' "$(product "${GENERAL}2 2 0\n")"
}

@test "15: a file gives the same product however it was saved" {
    local text="${GENERAL}2 2 2\n1 2 15\n2 1 -3\n"
    for saved in "${text//\\n/\\r\\n}" "${text//\\n/\\r}" "\xef\xbb\xbf$text" "${text%??}" \
        "\n%%MATRIXMARKET Matrix COORDINATE Real General \n%\n% caf\xe9\n\n 2\t2  2\n1 2 1.5D+01 % a\n%\n2 1 -3E0\n\n"; do
        assert_equal '30 -3' "$(product "$saved")"
    done
    assert_equal '30 -3' \
        "$(printf '%b' "$text" | iconv -t UTF-16 | result_of 15_segmented_reduce --input -)"
}

@test "15: a bad file gets its line and the cause" {
    refuses 1 'the file is empty' ''
    refuses 1 'there is no header' '2 2 1\n1 1 1\n'
    refuses 1 'not a text file' 'PK\003\004\0'
    refuses 1 'too little' "$BANNER coordinate real\n"
    refuses 1 "'diagonal' should be one of: general" "$BANNER coordinate real diagonal\n"
    refuses 1 'complex values' "$BANNER coordinate complex general\n"
    refuses 1 'cannot be a pattern' "$BANNER array pattern general\n"
    refuses 2 'ends before' "$GENERAL% nothing more\n"
    refuses 2 'rows, columns and entries' "${GENERAL}2 2\n"
    refuses 2 'number of rows is -2' "${GENERAL}-2 2 1\n"
    refuses 2 'number of columns is 3000000000' "${GENERAL}2 3000000000 1\n"
    refuses 2 'must be square' "$BANNER coordinate real symmetric\n2 3 0\n"
    refuses 2 'which is the limit' "$BANNER array real general\n100000 100000\n"
    refuses 4 'row is 0, but must be a whole number from 1 to 2' "${GENERAL}2 3 1\r\n\r\n0 1 1\r\n"
    refuses 3 'column is 4' "${GENERAL}2 3 1\n1 4 1\n"
    refuses 3 'column is 1.5' "${GENERAL}2 3 1\n1 1.5 1\n"
    refuses 3 'a row, a column and a value' "${GENERAL}2 3 1\n1 1\n"
    refuses 3 'a pattern has no values' "$BANNER coordinate pattern general\n2 3 1\n1 1 7\n"
    refuses 3 'use a decimal point' "${GENERAL}2 3 1\n1 1 1,5\n"
    refuses 3 "'?[2J' is not a number" "${GENERAL}2 3 1\n1 1 \033[2J\n"
    refuses 3 'not a finite number' "${GENERAL}2 3 1\n1 1 1e999\n"
    refuses 3 'says integer' "$BANNER coordinate integer general\n2 3 1\n1 1 0.5\n"
    refuses 3 'diagonal' "$BANNER coordinate real skew-symmetric\n2 2 1\n1 1 1\n"
    refuses 3 'after 1 of the 2000000000 entries' "${GENERAL}2 3 2000000000\n1 1 1\n"
    refuses 4 'more entries than the 1 that line 2' "${GENERAL}2 3 1\n1 1 1\n2 2 1\n"
    refuses 4 'mirrors that of line 3' "$BANNER coordinate real symmetric\n2 2 2\n2 1 1\n1 2 1\n"
}

@test "15: a packed file, an overflow and a matrix too large for the host are refused" {
    gzip <"$ROOT/docs/examples/springs.mtx" >packed
    run sample 15_segmented_reduce --input packed
    assert_refused 2 'is compressed'
    printf '%b' "${GENERAL}1 2 1\n1 2 1e308\n" >overflow
    run sample 15_segmented_reduce --input overflow
    assert_refused 2 'row 1 times x is too large'
    printf '%b' "${GENERAL}2000000000 2 0\n" >tall
    WARPWISE_HOST_MEMORY=64M run sample 15_segmented_reduce --input tall
    assert_refused 3 'too little host memory'
}

# bats test_tags=gpu
@test "15: more than 2^32 items" {
    require_gpu
    run sample 15_segmented_reduce --n $((2 ** 32 + 12345)) --offset 1
    [ "$status" != 3 ] || [[ $output != *memory* ]] || skip 'needs 17 GB of GPU memory'
    assert_passed
}

# bats test_tags=gpu
@test "15: the GPU and the simulator give the same integers" {
    require_gpu
    options=(--n 20001 --data uniform --segments power-law --seed 5)
    simulated=$(BACKEND=sim result_of 15_segmented_reduce "${options[@]}")
    assert_equal "$simulated" "$(result_of 15_segmented_reduce "${options[@]}")"
}
