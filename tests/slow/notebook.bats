#!/usr/bin/env bats

load ../helpers

@test "the notebook fetches the course, runs lesson 01, marks an exercise and checks a kernel" {
    require_python
    "$PYTHON" -c 'import nbclient, ipykernel' || skip 'needs nbclient and ipykernel'
    cd "$BATS_TEST_TMPDIR"
    mkdir origin notebook
    cp -r "$ROOT"/{Makefile,.gitignore,common,docs,samples,tests} origin
    git -C origin init -q
    git -C origin add .
    git -C origin -c user.name=test -c user.email= commit -qm 'The course'
    cd notebook
    run -0 env -i HOME="$PWD" PATH="$(dirname "$PYTHON"):$PATH" WARPWISE="file://$BATS_TEST_TMPDIR/origin" \
        "$PYTHON" "$ROOT/tests/python/run_notebook.py" "$ROOT/docs/examples/python/warpwise.ipynb" \
        "$ROOT/samples/exercises/solutions/01_thread_place.cu"
    assert_contains 'PASS 8/8'
    assert_contains 'FAIL'
    assert_contains 'Hint 1'
    assert_contains 'agree with'
    [[ ${output##*agree with} == *PASS* ]] || fail "$output"
}
