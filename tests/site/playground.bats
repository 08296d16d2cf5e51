#!/usr/bin/env bats
# The playground, as a reader meets it.
# shellcheck disable=SC2016,SC2154 # The dollars are JavaScript's. `try` sets said and output.

load ../helpers
load ../browser/browser
load site

RACE=$ROOT/tests/faults/missing_barrier.cu
FETCHED='performance.getEntriesByType("resource").filter(({name}) => name.includes(".bin")).length'
HOSTILE='</script><img src=x onerror=document.title=1>'

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    use_laptop
    use_scheme light
    forget_drafts
    open_page playground.html
}

# marked SEVERITY: the script for the lines that have such a mark.
marked() {
    echo "\$\$('.cm-line:has(.cm-lintRange-$1)').map((line) => line.textContent.trim()).join()"
}

# limit_network BYTES_PER_SECOND [OFFLINE]
limit_network() {
    devtools Network.enable '{}'
    devtools Network.emulateNetworkConditions \
        '{"offline": '"${2:-false}"', "latency": 0, "downloadThroughput": '"$1"', "uploadThroughput": -1}'
}

@test "the compiler comes when first needed, with a progress bar and a second chance, and only once" {
    assert_page 0 "$FETCHED"
    limit_network -1 true
    try Run
    [[ $said == 'The compiler could not be loaded'* ]] || fail "$said"
    webdriver /se/log '{"type": "browser"}' >/dev/null

    limit_network 8000000
    push Run
    assert_page true '$("progress").position > 0 && $("progress").position < 1'
    limit_network -1
    await_result
    assert_contains PASS

    open_page playground.html
    try Run
    assert_contains PASS
    assert_page 0 "$FETCHED"
    assert_page 0 "performance.getEntriesByType('resource').filter(({name}) => !name.startsWith('$SITE/')).length"
    assert_no_errors
}

@test "findings and the compiler's errors are on their lines" {
    paste_code <"$RACE"
    try Run
    assert_page 'out[t] = slot[63 - t]; // FAULT' "$(marked error)"
    assert_page 'slot[t] = t + 1; // FAULT' "$(marked info)"
    push main.cu:10
    assert_page 'slot[t] = t + 1; // FAULT' '$(".cm-activeLine").textContent.trim()'

    sed 's/t = threadIdx.x/t = threadidx.x/' "$RACE" | paste_code
    try Run
    assert_equal 'No program was built.' "$said"
    assert_page 'int t = threadidx.x;' "$(marked error)"
}

@test "the seed and the card are the reader's, and costs are the native ones, with an estimate" {
    paste_code <"$RACE"
    choose seed 77
    try Run
    assert_contains 'seed 77 repeats this run'
    choose seed many
    try Run
    assert_contains "'many'"

    cp "$ROOT/samples/standalone/17_transpose.cu" main.cu
    "$SIMCC" main.cu
    paste_code <main.cu
    choose seed 1
    choose card t4
    try Costs
    assert_contains 'Estimated for the T4'
    assert_equal "$(SIMCC_CARD=t4 SIMCC_COST=1 ./a.out 2>&1 | grep -Ei 'sectors|conflicts|barriers')" \
        "$(grep -Ei 'sectors|conflicts|barriers' <<<"$output")"
}

@test "the stepper opens at the finding" {
    paste_code <"$RACE"
    try Step
    enter_frame '$(".workbench iframe")'
    assert_page true '$("#source").textContent.includes("slot[63 - t]") && $$(".thread").length === 64'
    assert_page true '$("#source").scrollTop > 0'
    enter_frame null
    assert_no_errors
}

@test "a link brings the code and the choices, runs nothing, and leaves the reader's own code alone" {
    local link
    printf '#include <stdio.h>\nint main() { puts("%s \xc3\xa9"); }' "$HOSTILE" | tee shared.cu | paste_code
    choose seed 5
    push Share
    link=$(evaluate '$("[name=link]").value')
    echo -n '// mine' | paste_code

    open_page "${link#"$SITE/"}"
    assert_page "$(<shared.cu)" "$CODE"
    assert_page '5 undefined' '$("[name=seed]").value + " " + $(".workbench").dataset.state'
    try Run
    assert_equal "$HOSTILE é" "$output"
    assert_page 0 '$$(".runnable img:not(.cm-widgetBuffer)").length'

    link=${link::-20}
    open_page "${link#"$SITE/"}"
    assert_page true '$(".refusal").textContent.includes("link is damaged")'
    assert_page '// mine' "$CODE"
    assert_no_errors
}

@test "code stays text in the stepper, and a program cannot put a page of its own there" {
    sed "s|// FAULT|// $HOSTILE|" "$RACE" | paste_code
    try Step
    enter_frame '$(".workbench iframe")'
    assert_page true "\$('#source').textContent.includes('$HOSTILE') && !\$('img')"
    enter_frame null

    printf '#include <stdio.h>\nint main() { fputs("%s", fopen("steps.html", "w")); }' "$HOSTILE" | paste_code
    try Run
    assert_page 0 '$$(".runnable iframe").length'
}

@test "Stop ends an endless program, even one that prints without end, and the next run is whole" {
    local body
    for body in 'for (volatile int i = 0;; i = 1) {}' 'for (;;) puts("again and again");'; do
        printf '#include <stdio.h>\nint main() { puts("begun"); %s }' "$body" | paste_code
        push Run
        PATIENCE=60 assert_page true '$(".printed").textContent.startsWith("begun")'
        sleep 1
        try Stop
        assert_equal Stopped. "$said"
        [ "${#output}" -le 100000 ]
    done
    push 'Start again'
    assert_page true "$CODE.includes('__global__')"
    try Run
    assert_contains PASS
}

@test "an endless kernel is named, and a greedy program runs out of its own memory" {
    printf '__global__ void k(int *p) { while (!*(volatile int *)p) {} }\n%s' \
        'int main() { int *p; cudaMalloc(&p, 4); cudaMemset(p, 0, 4); k<<<1, 32>>>(p); cudaFree(p); }' | paste_code
    try Run
    assert_contains 'main.cu:1: error: deadlock: '

    printf '#include <stdio.h>\n#include <stdlib.h>\n%s' \
        'int main() { int n = 0; while (malloc(1 << 26)) n++; printf("refused: %d", n <= 32); }' | paste_code
    try Run
    assert_equal 'refused: 1' "$output"

    echo 'int deeper(int n) { return deeper(n + 1) + 1; } int main() { return deeper(0); }' | paste_code
    try Run
    [[ $said == *'its stack ran out.' ]] || fail "$said"
}

@test "the keyboard alone opens a lesson's program, edits it, runs it and leaves it" {
    visit "$SITE/lesson_01.html"
    evaluate '$(".runnable button").focus()' >/dev/null
    press Enter
    assert_page true 'document.activeElement === $(".cm-content")'
    press '#error typed' Enter
    press_with Control Enter
    await_result
    assert_contains 'standalone/01_cg_reduce.cu:1:2: error: typed'
    press Escape Tab
    assert_page Run 'document.activeElement.textContent'
}

@test "nothing is wider than a phone, and the editor is dark where the page is" {
    local page
    use_phone 390
    use_scheme dark
    for page in practice playground; do
        open_page "$page.html"
        paste_code <"$RACE"
        press_with Control Enter
        await_result
        assert_page true 'document.documentElement.scrollWidth <= 390 &&
            $$(".runnable .controls > *, .cm-editor").every((each) => each.getBoundingClientRect().right <= 390)'
        assert_page true '$$(".cm-editor, .cm-gutters, .printed, .runnable select")
            .every((each) => getComputedStyle(each).backgroundColor.match(/\d+/)[0] < 80)'
    done
}

@test "a browser that lacks a feature is told which, and still has the lesson" {
    local script
    script=$(webdriver /goog/cdp/execute '{"cmd": "Page.addScriptToEvaluateOnNewDocument",
        "params": {"source": "delete window.WebAssembly; delete window.DecompressionStream;"}}')
    visit "$SITE/lesson_01.html"
    devtools Page.removeScriptToEvaluateOnNewDocument "$script"
    push 'Edit and run'
    assert_page true '$(".refusal").textContent.includes("lacks: WebAssembly, DecompressionStream.")'
    assert_page true '$("main").textContent.includes("__global__")'

    visit "$BUILD/site/playground.html"
    assert_page true '$(".refusal").textContent.includes("make serve")'
    assert_no_errors
}
