#!/usr/bin/env bats
# Lesson 23: breadth-first search.
# bats file_tags=both
load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# graph_file KIND VERTICES ENTRY...: a Matrix Market file, whose vertices count from 1.
graph_file() {
    printf '%s\n' "%%MatrixMarket matrix coordinate $1" "$2 $2 $(($# - 2))" "${@:3}" >graph.mtx
}

@test "23: levels on a grid are distances along its streets" {
    assert_equal '2 1 2 1 0 1 2 1 2' "$(result_of 23_graph_search --graph grid --n 9 --source 4)"
    assert_equal 0 "$(result_of 23_graph_search --n 1)"
    assert_equal '0 -1 -1' "$(result_of 23_graph_search --n 3 --degree 0)"
}

@test "23: a file's edges have a direction unless it is symmetric, and a zero is no edge" {
    graph_file 'real general' 5 '1 1 1' '1 2 1' '2 3 -4' '4 1 1' '3 5 0'
    assert_equal '0 1 2 -1 -1' "$(result_of 23_graph_search --input graph.mtx)"
    graph_file 'pattern symmetric' 4 '2 1' '3 2' '4 1'
    assert_equal '2 1 0 3' "$(result_of 23_graph_search --input graph.mtx --source 2)"
}

@test "23: a frontier of a block's edges, and one more or fewer" {
    for leaves in 255 256 257; do
        mapfile -t edges < <(seq -f '%g 1' 2 $((leaves + 1)))
        graph_file 'pattern symmetric' $((leaves + 1)) "${edges[@]}"
        assert_equal "1 0$(printf ' 2%.0s' $(seq 2 "$leaves"))" \
            "$(result_of 23_graph_search --input graph.mtx --source 1)"
    done
}

@test "23: every rung equals a serial search of random graphs" {
    for graph in power-law uniform; do
        run sample 23_graph_search --graph $graph --n 777 --degree 3 --seed 5
        assert_passed
    done
}

@test "23: a matrix that is not square, a source that is no vertex, and too many edges" {
    printf '%s\n' '%%MatrixMarket matrix coordinate pattern general' '2 3 1' '1 3' >wide.mtx
    run sample 23_graph_search --input wide.mtx
    assert_refused 2 square '2 x 3'
    run sample 23_graph_search --n 5 --source 5
    assert_refused 2 '0 to 4'
    SIMCC_MEMORY=64G WARPWISE_HOST_MEMORY=64G run sample 23_graph_search --n 1M --degree 2049
    assert_refused 2 edges limit
}

# bats test_tags=sim
@test "23: a loop that meets one vertex many times is estimated as work, and not as waiting" {
    run sample 23_graph_search
    sed -n '/^Estimated/,/^$/p' <<<"$output" |
        awk 'NR == 3 { first = $(NF - 1) } NF { last = $(NF - 1) } END { exit first < 4 * last }'
}

# bats test_tags=sim
@test "23: an edge that goes to the vertex before its owner fails" {
    run_mutant 23_graph_search 23_graph_search.cuh 's/edges_before <= number/edges_before < number/'
    assert_failed
}

# bats test_tags=gpu
@test "23: a million vertices" {
    require_gpu
    run sample 23_graph_search --n 1M --degree 8
    assert_passed
}
