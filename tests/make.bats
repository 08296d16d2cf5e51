#!/usr/bin/env bats
# The build's own decisions, tried in a scratch copy of the tree.
load helpers

setup() {
    mkdir "$BATS_TEST_TMPDIR/a copy"
    cd "$BATS_TEST_TMPDIR/a copy" || return
    cp -R "$ROOT"/{Makefile,common,docs,tests} .
    mkdir samples
    cp -R "$ROOT"/samples/*.cu* "$ROOT"/samples/*/ samples
    unset MAKEFLAGS NVCC CC CXX CPPFLAGS
}

# fake TOOL SCRIPT: puts a stand-in for TOOL first on the path.
fake() {
    mkdir -p "$BATS_TEST_TMPDIR/bin"
    printf '#!/bin/sh\n%s\n' "$2" >"$BATS_TEST_TMPDIR/bin/$1"
    chmod +x "$BATS_TEST_TMPDIR/bin/$1"
    PATH=$BATS_TEST_TMPDIR/bin:$PATH
}

# arch_for CARDS [VARIABLE...]: the -arch that nvcc gets where nvidia-smi reports CARDS.
arch_for() {
    fake nvcc 'printf "sm_61\nsm_70\nsm_75\nsm_86\nsm_90\n"'
    fake nvidia-smi "printf '$1'"
    make -n "${@:2}" | grep -o -- '-arch=[a-z_0-9]*' | sort -u
}

@test "the card that is present picks the architecture, unless ARCH does" {
    assert_equal -arch=sm_86 "$(arch_for '8.6\n8.6\n')"
    assert_equal -arch=sm_90 "$(arch_for '8.6\n' ARCH=sm_90)"
    assert_equal -arch=sm_86 "$(ARCH=x86_64 arch_for '8.6\n')"
    run make -n NVCC=
    assert_status 0
    refute_contains -arch=
}

@test "no card, mixed cards, or one that nvcc does not know get sm_75 and its PTX" {
    for cards in 'No devices were found\n' '8.6\n9.0\n' '99.0\n'; do
        assert_equal -arch=sm_75 "$(arch_for "$cards")"
    done
}

@test "a GPU older than sm_70 is named, and nothing is built for it" {
    assert_equal -arch=sm_70 "$(arch_for '7.0\n')"
    assert_equal -arch=sm_86 "$(arch_for '6.1\n8.6\n')"
    assert_equal -arch=sm_75 "$(arch_for '6.1\n')"
    arch_for '6.1\n' # Outside a subshell, it leaves its stand-ins on the path.
    run make all SAMPLES= SIM_FILES=
    assert_refused 0 'sm_61 GPU is too old' sm_70 simulator
    run make -n ARCH=sm_61
    assert_refused 2 'ARCH=sm_61 is too old' sm_70
}

@test "an old gcc or glibc is named before anything is compiled, and help still works" {
    fake old-gcc 'exec gcc -w -U__GNUC__ -D__GNUC__=9 "$@"'
    for compiler in CC CXX; do
        run make NVCC= "$compiler=old-gcc" simcc
        assert_refused 2 'old-gcc is gcc 9' 'gcc 11 or later'
    done
    mkdir old
    echo '#define __GLIBC_MINOR__ 31' >old/features.h
    run make NVCC= CC='gcc -Iold' simcc
    assert_refused 2 'glibc 2.31' 'glibc 2.34 or later'
    [ ! -e build ]
    make CC=old-gcc help
}

@test "warnings are errors only when asked" {
    unset WERROR
    run make -n NVCC=
    assert_status 0
    refute_contains -Werror
    run make -n NVCC= WERROR=1
    assert_contains -Werror
}

@test "a changed header or compiler flag rebuilds an object, and nothing else does" {
    object=build/harness/chart.o
    make "$object"
    run make "$object"
    assert_status 0
    refute_contains ' cc '
    run make "$object" -W common/harness/messages.h
    assert_contains ' cc '
    run make "$object" CFLAGS=-O1
    assert_contains ' cc '
}

@test "without one of the libraries for pictures, make still builds every lesson" {
    for header in stb/stb_image.h png.h libexif/exif-data.h; do
        rm -rf absent
        install -D <(echo '#error') absent/$header
        run make -n NVCC= CPPFLAGS=-Iabsent
        assert_refused 0 '-o samples/14_equalize' '-o samples/19_convolution' no_pictures.c
        refute_contains picture.c
        refute_contains -lpng
    done
}

@test "clean removes what was built and keeps answers, and goals after it start afresh" {
    mkdir -p answers build/harness
    touch answers/mine.cu build/stale samples/01_cg_reduce
    make -j clean build/harness/chart.o
    [ -e answers/mine.cu ]
    [ -e samples/01_cg_reduce.cu ]
    [ -e build/harness/chart.o ]
    [ ! -e build/stale ]
    [ ! -e samples/01_cg_reduce ]
}

@test "help lists every target" {
    run make help
    for target in setup test lint docs bench install uninstall dist clean grade help; do
        assert_contains "make $target "
    done
}

@test "setup lists what is missing where there is no apt" {
    mkdir empty
    run env PATH="$PWD/empty" common/make/setup
    assert_refused 0 'install these yourself' bats jq doxygen
}

@test "test-toolchains names an unknown toolchain, and fails where a download does" {
    export TOOLCHAIN_CACHE=$PWD/cache
    run make test-toolchains TOOLCHAINS='gcc-16 gcc-2'
    assert_refused 2 "no toolchain 'gcc-2'" gcc-11 clang-23 cub-debian
    fake micromamba 'exit 1'
    run make test-toolchains TOOLCHAINS='gcc-16 cub-cccl-3.2'
    assert_refused 2 'Failed: gcc-16 cub-cccl-3.2' '0 of 2 toolchains passed'
    [ ! -e build ]
}

@test "the runner counts passes, failures and skips, and fails if any test does" {
    # The @ is kept apart so that bats does not take these tests for this file's own.
    printf '@%s\n' 'test "a" { true; }' 'test "b" { false; }' 'test "c" { skip why; }' >some.bats
    printf '@%s\n' 'test "d" { if then; }' >broken.bats
    run env PASSES=sim "$ROOT/tests/run" "$PWD/some.bats" "$PWD/broken.bats"
    assert_refused 1 'not ok 2 b' '# skip why'
    assert_equal '1 passed, 2 failed, 1 skipped' "${lines[-1]}"
}
