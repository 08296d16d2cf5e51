#!/usr/bin/env bats
# Lesson 19: filters and a stencil.
# bats file_tags=both
load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

@test "19: ones count the pixels under the filter" {
    assert_equal '4 6 6 4 6 9 9 6 4 6 6 4' "$(result_of 19_convolution --width 4 --height 3)"
    assert_equal '3 4 5 4 3' "$(result_of 19_convolution --width 5 --height 1 --radius 2)"
}

@test "19: a blur spreads one bright pixel by Pascal's triangle, and keeps a flat picture flat" {
    command -v pnmtopng >/dev/null || skip 'needs netpbm'
    echo 'P2 5 3 255  16 16 16 16 16  16 16 176 16 16  16 16 16 16 16' | pnmtopng -force >dot.png
    blurred='16 26 36 26 16 16 36 56 36 16 16 26 36 26 16'
    assert_equal "$blurred" "$(result_of 19_convolution --input dot.png --output blurred.png)"
    assert_equal "$blurred" "$(pngtopnm -plain blurred.png | tail -n +4 | xargs)"
    echo 'P3 2 1 255  9 99 199  9 99 199' | pnmtopng -force >flat.png
    assert_equal '9 99 199 9 99 199' "$(result_of 19_convolution --input flat.png --filter sharpen --radius 3)"
    assert_equal '128 128 128 128 128 128' "$(result_of 19_convolution --input flat.png --filter edges)"
}

@test "19: options that do not go together, and a picture that cannot fit" {
    run sample 19_convolution --filter edges
    assert_refused 2 --filter --input
    run sample 19_convolution --output out.png --width 5
    assert_refused 2 --output --width
    run sample 19_convolution --width 16M --height 16M
    assert_refused 3 memory
}

@test "19: every rung at shapes round its tile" {
    run_cuda "$ROOT/tests/tuned/filter.cu"
    assert_status 0
    assert_equal '133 cases are right' "$output"
}

# bats test_tags=sim
@test "19: mirrored weights pass the closed form, and fail on random data" {
    run_mutant 19_convolution 19_convolution.cuh 's/\[Radius \+ across\]/[Radius - across]/'
    assert_failed
    assert_contains 'FAIL 9/10'
}

# bats test_tags=sim
@test "19: without the libraries for pictures, a file is refused and the ladder still runs" {
    cc -c -I "$ROOT/common" "$ROOT/common/harness/formats/no_pictures.c"
    build_driver plain "$ROOT/samples/19_convolution.cu" no_pictures.o
    run ./plain --input photo.jpg
    assert_refused 3 libpng 'make setup'
    run ./plain --width 3
    assert_passed
}
