#!/usr/bin/env bats
# What every program here shares: replacing a file, decoding text, and reading numbers.

load helpers

setup_file() {
    export PROBE=$BATS_FILE_TMPDIR/probe
    cc -std=c11 -D_GNU_SOURCE -I "$ROOT/common" "$ROOT/tests/base/probe.c" \
        "$ROOT"/common/base/*.c -o "$PROBE"
}

setup() {
    mkdir "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
}

# decodes BITS TEXT: the file `in` has that width, and holds TEXT, in which printf's escapes count.
decodes() {
    "$PROBE" decode in | cmp - <(printf '%s\n%b' "$1" "$2")
}

@test "a replaced file keeps its permissions, and a new one follows the umask" {
    for mode in 600 640 755; do
        echo old >file
        chmod $mode file
        "$PROBE" save file new
        assert_equal "new $mode" "$(cat file) $(stat -c %a file)"
    done
    (umask 027 && "$PROBE" save fresh new)
    assert_equal 640 "$(stat -c %a fresh)"
    assert_equal 'file fresh' "$(find . -type f -printf '%f\n' | sort | xargs)"
}

@test "a file that root replaces keeps its owner" {
    [ "$(id -u)" = 0 ] || skip 'needs root'
    echo old >file
    chown 1:2 file
    "$PROBE" save file new
    assert_equal 'new 1:2' "$(cat file) $(stat -c %u:%g file)"
}

@test "a symbolic link stays a link, even if its file is not there yet" {
    mkdir links files
    ln -s second links/first
    ln -s ../files/target links/second
    for text in one two; do
        "$PROBE" save links/first $text
        assert_equal "$text second" "$(cat files/target) $(readlink links/first)"
    done
    ln -s loop loop
    run "$PROBE" save loop text
    assert_refused 2 "cannot write the text 'loop': Too many levels"
}

@test "a pipe and standard output are written to, and not replaced" {
    assert_equal piped "$("$PROBE" save /dev/stdout piped)"
    { printf 'one ' && "$PROBE" save /dev/stdout two && printf ' three'; } >log
    assert_equal 'one two three' "$(cat log)"
    mkfifo pipe
    "$PROBE" save pipe text 3>&- &
    assert_equal text "$(cat pipe)"
    [ -p pipe ]
}

@test "a wrong path gives status 2, and a full device 3" {
    run "$PROBE" save absent/file text
    assert_refused 2 'No such file'
    run "$PROBE" save . text
    assert_refused 2 'Is a directory'
    run "$PROBE" save /dev/full text
    assert_refused 3 'No space left'
}

@test "a file that its owner may not write is left alone" {
    require_namespaces
    echo old >file
    chmod 444 file
    # In a namespace of its own, even root has no special rights.
    run unshare --user "$PROBE" save file new
    assert_refused 2 'Permission denied'
    assert_equal old "$(cat file)"
}

@test "a full disk leaves the old file whole, and no draft" {
    require_namespaces
    # shellcheck disable=SC2016 # The inner shell expands these.
    run unshare -rm sh -c 'mount -t tmpfs -o size=64k disk . && cd "$PWD" && echo old >file
        cat /dev/zero >filler 2>/dev/null
        "$PROBE" save file new
        echo "status $?:" $(cat file) $(ls -A)'
    assert_contains 'No space left'
    assert_contains 'status 3: old file filler'
}

@test "UTF-8, UTF-16 and UTF-32 give one text, in either byte order, with or without a mark" {
    local text='a \xc3\xa9 \xe2\x82\xac \xf0\x9f\x98\x80 \xf4\x8f\xbf\xbf z\n' encoding mark
    for encoding in 8 16LE 16BE 32LE 32BE; do
        for mark in '' '\xef\xbb\xbf'; do
            printf '%b' "$mark$text" | iconv -f UTF-8 -t UTF-$encoding >in
            decodes "${encoding%?E}" "$text"
        done
    done
    printf '\xff\xfe\x2d\x4e\x87\x65' >in # No ASCII, and longer as UTF-8.
    decodes 16 '\xe4\xb8\xad\xe6\x96\x87'
    printf '\x2d\x4ea\0b\0' >in # No mark, and no ASCII at the start.
    decodes 16 '\xe4\xb8\xadab'
}

@test "lines end in LF, and nothing else changes" {
    printf 'a\r\nb\rc\n\r\n\r\rd\0e\xef\xbb\xbf' >in
    decodes 8 'a\nb\nc\n\n\n\nd\0e\xef\xbb\xbf'
    printf 'a\r\nb\r' | iconv -t UTF-16 >in
    decodes 16 'a\nb\n'
    : >in
    decodes 8 ''
    printf '\xff\xfe' >in
    decodes 16 ''
}

@test "bytes that are not UTF-8 are Windows-1252" {
    # These are all but the five bytes that it leaves undefined.
    printf '%b' "$(printf '\\x%x ' {128..255} | sed -E 's/\\x(81|8d|8f|90|9d)//g')" >in
    decodes 8 "$(iconv -f WINDOWS-1252 -t UTF-8 in)"
    printf '\x81 \xc3\xa9 \xe9 \xc0\xaf \xe2\x82' >in
    decodes 8 '\xef\xbf\xbd \xc3\xa9 \xc3\xa9 \xc3\x80\xc2\xaf \xc3\xa2\xe2\x80\x9a'
}

@test "half a surrogate pair, or half a unit, is refused" {
    for bytes in '\x3d\xd8' '\x3d\xd8a\0' '\0\xde\x3d\xd8' '\x3d\xd8\x3d\xd8' 'b'; do
        printf '%b' "\xff\xfea\0$bytes" >in
        run "$PROBE" decode in
        assert_refused 1 'multibyte'
    done
    printf '\xff\xfe\0\0\0\0\x11\0' >in
    run "$PROBE" decode in
    assert_refused 1 'multibyte'
}

@test "a number is all of its text, and in its range" {
    assert_equal '7 18446744073709551615' \
        "$("$PROBE" whole 007) $("$PROBE" whole 18446744073709551615)"
    for text in '' 0 -1 +1 ' 1' '1 ' 1x 0x1 1.0 18446744073709551616; do
        run ! "$PROBE" whole "$text"
    done
    assert_equal '-1.5 2000 -0.5 0' \
        "$(for text in -1.5 +2e3 −.5 1e-999; do "$PROBE" real $text; done | xargs)"
    for text in '' ' 1' '1 ' 1,5 1.2.3 1e − −-1; do
        run ! "$PROBE" real "$text"
    done
}

# objects_of FOLDER [LEFT_OUT]: the object files of the C files in it and below, one on each line.
# The pattern LEFT_OUT sees only paths within FOLDER, so the project's own path cannot match it.
objects_of() {
    local source
    (cd "$ROOT/common/$1" && find . -name '*.c' ! -path './web/*' ! -path "./${2-}" -printf '%P\n') |
        while read -r source; do echo "$BUILD/$1/${source%c}o"; done
}

@test "no modules of the grader or its checks use each other in a circle" {
    local role
    { objects_of base && objects_of grader 'check/*'; } | xargs -d '\n' "$ROOT/tests/circles"
    for role in on_simulator on_gpu in_judge; do
        objects_of grader/check '[oi]n_*' |
            xargs -d '\n' "$ROOT/tests/circles" "$BUILD/grader/check/$role.o"
    done
}
