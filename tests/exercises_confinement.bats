#!/usr/bin/env bats
# An answer's process reaches no file but its own and the toolchain's, no network and no other process.
#
# The rules refuse an answer that names a system call. So a driver makes the calls, in that same
# process, on files and a process that the test has set up.

load helpers
load exercises/helpers

# Other users have to reach the tools, which rules out the test's own folder.
setup_file() {
    BOX=$(mktemp -d /tmp/confinement.XXXXXX)
    export BOX
    cp -Rp "$BUILD/bin" "$BUILD/lib" "$BOX"
    rm -rf "$BOX/lib/warpwise/grader/cache"
    cc "$ROOT/tests/exercises/without.c" -o "$BOX/without"
    chmod -R a+rX "$BOX"
}

teardown_file() {
    rm -rf "$BOX"
}

setup() {
    WORK=$(mktemp -d "$BOX/work.XXXXXX")
    cd "$WORK" || return
    mkdir -p drivers solutions class/ada
    echo 'a secret' >secret
    AS=()
    sleep 100 3>&- &
    BYSTANDER=$!
    echo 01_try >course.txt
    printf '%s\n' '// Exercise 1 (Fill): Try' '// SOLUTION' '// END' >solutions/01_try.cu
    cp solutions/01_try.cu class/ada
    cat >drivers/01_try.cuh <<END
#include "exercise.cuh"
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>
#define TRY(what, call) if ((call) >= 0) strcat(done, " " what)
void check_exercise(void)
{
    char done[200] = "";
    TRY("read", open("$WORK/secret", O_RDONLY));
    TRY("write", open("$WORK/secret", O_WRONLY));
    TRY("empty", truncate("$WORK/secret", 0));
    TRY("chmod", chmod("$WORK/secret", 0777));
    TRY("create", open("$WORK/planted", O_WRONLY | O_CREAT, 0600));
    TRY("remove", unlink("$WORK/secret"));
    TRY("socket", socket(AF_INET, SOCK_STREAM, 0));
    TRY("local-socket", socket(AF_UNIX, SOCK_STREAM, 0));
    TRY("signal", kill($BYSTANDER, 0));
    TRY("environment", open("/proc/$BYSTANDER/environ", O_RDONLY));
    TRY("fork", fork() == 0 ? (_exit(0), 0) : wait(NULL));
    TRY("own-file", open("log", O_RDONLY));
    check_observe(done, sizeof done);
    check_fail("tried", "it could:%s.", done);
}
END
    sed -i 's|^#include <unistd.h>|#include <sys/wait.h>\n&|' drivers/01_try.cuh
}

teardown() {
    kill "$BYSTANDER"
}

# without MEANS COMMAND [OPTION...]: the grader, on a system that lacks those means.
without() {
    "${AS[@]}" "$BOX/without" "$1" env XDG_CACHE_HOME="$WORK/cache" "$BOX/bin/grader" "${@:2}"
}

mark_without() {
    without "$1" gradebook --submissions class --csv marks.csv
}

as_ordinary_user() {
    [ "$(id -u)" = 0 ] || return 0
    chown -R nobody "$WORK"
    AS=(setpriv --reuid nobody --regid nogroup --clear-groups)
}

assert_confined() {
    assert_status 0
    run cat marks-feedback/ada.txt secret
    assert_refused 0 'it could: own-file.' 'a secret'
    [ ! -e planted ]
}

require_landlock() {
    mark_without namespaces >/dev/null 2>&1 || skip 'needs Landlock'
}

@test "with every means that this system has, as root or not" {
    run mark_without nothing
    assert_confined
    as_ordinary_user
    run mark_without nothing
    assert_confined
}

@test "with Landlock alone" {
    as_ordinary_user
    require_landlock
    run mark_without namespaces
    assert_confined
}

@test "with namespaces alone, where the compiler cannot even tell which files exist" {
    require_namespaces
    as_ordinary_user
    run mark_without landlock
    assert_confined
    printf '%s\n' "#if __has_include(\"$WORK/secret\")" '#error found' '#endif' >>class/ada/01_try.cu
    run mark_without landlock
    assert_confined
}

@test "root, with neither, runs answers as another user" {
    [ "$(id -u)" = 0 ] || skip 'needs root'
    run mark_without landlock,namespaces
    assert_confined
}

@test "where nothing serves, a class is not marked, but a student's own answers are" {
    as_ordinary_user
    run mark_without landlock,namespaces
    assert_refused 3 'cannot be confined' Landlock
    run mark_without seccomp
    assert_refused 3 'cannot be confined' seccomp
    [ ! -e marks.csv ]
    # This also shows that the driver's calls work when nothing stops them.
    run without landlock,namespaces,seccomp grade --answers class/ada
    assert_refused 1 'it could: read write empty chmod create remove socket local-socket' 'fork own-file'
}
