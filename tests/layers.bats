#!/usr/bin/env bats
# The lint rules that keep includes pointing one way, Linux in platform, and modules out of circles.

load helpers

# check_line FILE LINE: `run`s the rule on a FILE that holds LINE.
check_line() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p "$(dirname "common/$1")"
    echo "$2" >"common/$1"
    run awk -f "$ROOT/tests/layers.awk" "common/$1"
}

@test "an include that points up, or at a sample, is refused on its line" {
    while read -r file header; do
        check_line "$file" "#include \"$header\""
        assert_refused 1 "common/$file:1: error: "
    done <<'END'
sim/core/threads/switching.c checks/race/order.h
sim/core/threads/switching.c ../report/names.h
sim/report/names.c tools/loops.h
sim/tools/cost/cost.c checks/race/order.h
sim/checks/race/race.c cuda/calls.h
sim/cuda/launch.c cuda/libraries/graphs/graph.h
sim/cuda/copy.c simcc/base/list.h
sim/platform/linux/threads.c core/grid.h
sim/core/grid.c platform/linux/inline.h
sim/simcc/driver/main.c core/grid.h
sim/simcc/nvcc_rules/refusals.c simcc/driver/options.h
sim/simcc/rewrite/launch.c simcc/nvcc_rules/refusals.h
sim/simcc/object/line_table.c simcc/rewrite/rewrite.h
sim/simcc/tokens/source.c simcc/rewrite/rewrite.h
sim/simcc/base/list.c simcc/tokens/source.h
sim/simcc/rewrite/launch.c platform/commands.h
sim/simcc/driver/main.c platform/dwarf/reader.h
sim/include/simcc.h core/grid.h
base/text.c harness.h
harness/run.c 01_cg_reduce.cuh
END
}

@test "an include that points down is allowed" {
    while read -r file header; do
        check_line "$file" "#include \"$header\""
        assert_status 0
    done <<'END'
sim/hooks.c checks/race/race.h
sim/checks/race/race.c report/findings.h
sim/core/threads/switching.c simcc/core.h
sim/core/threads/switching.c base/text.h
sim/core/memory/mappings.c platform/mappings.h
sim/simcc/driver/build.c simcc/nvcc_rules/nvcc_rules.h
sim/simcc/rewrite/launch.c simcc/tokens/source.h
sim/simcc/object/line_table.c platform/dwarf/reader.h
END
}

@test "only platform and simcc/object may name Linux or a processor" {
    for line in '#include <unistd.h>' '#include <sys/mman.h>' '#include <elf.h>' \
        '#if defined(__x86_64__)' '#ifdef __aarch64__' 'fopen("/proc/self/maps", "r");'; do
        for file in sim/core/grid.c sim/include/simcc.h sim/simcc/driver/main.c; do
            check_line "$file" "$line"
            assert_refused 1 "common/$file:1: error: only platform"
        done
        for file in sim/platform/linux/threads.c sim/simcc/object/object_file.c grader/main.c; do
            check_line "$file" "$line"
            assert_status 0
        done
    done
}

@test "modules that use each other in a circle are refused, with the way round it" {
    cd "$BATS_TEST_TMPDIR"
    echo 'int b(void); int a(void) { return b(); }' >a.c
    echo 'extern int c; int b(void) { return c; }' >b.c
    echo 'int c;' >c.c
    echo 'int a(void); int c; int back(void) { return a(); }' >back.c
    "${CC:-cc}" -c a.c b.c c.c back.c
    "$ROOT/tests/circles" a.o b.o c.o
    run -1 "$ROOT/tests/circles" a.o b.o back.o
    assert_equal 'a.o uses b of b.o,b.o uses c of back.o,back.o uses a of a.o' \
        "$(sed -n 's/^    //p' <<<"$output" | sort | paste -sd,)"
}
