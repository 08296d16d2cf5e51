#!/usr/bin/env bats
# The stepper's page, from real runs: by itself, and in the lessons.
# shellcheck disable=SC2016 # The dollars are JavaScript's.

load ../helpers
load browser

STEP='$("#step b").textContent'
LINE='$("#source [aria-current]").textContent.trim()'
DOING='$$("#doing p, #doing li").map((line) => line.textContent).join(" ")'
# marks CLASS: the script for the names of the elements of memory that have it.
marks() {
    echo "\$\$('#memory td.$1').map((cell) => cell.title.match(/^[^ ,]+/)).join()"
}
MARKED='$$(".thread.faulty").map((cell) => $$(".thread").indexOf(cell)).join()'

setup_file() {
    # It is built in one folder, and runs in another.
    (cd "$ROOT" && "$SIMCC" tests/stepper/kernels.cu -o "$BATS_FILE_TMPDIR/kernels")
    "$SIMCC" "$ROOT/tests/stepper/multiply.cu" -o "$BATS_FILE_TMPDIR/multiply"
    start_browser
}

teardown_file() {
    stop_browser
}

setup() {
    use_laptop
    use_scheme light
}

# open_kernel NAME [STATUS]: runs that kernel of kernels.cu, and opens its page.
open_kernel() {
    cd "$BATS_TEST_TMPDIR" || return
    run env SIMCC_HTML="$1.html" "$BATS_FILE_TMPDIR/kernels" "$1"
    assert_status "${2:-0}"
    visit "$PWD/$1.html"
}

# open_multiply VERSION
open_multiply() {
    cd "$BATS_TEST_TMPDIR" || return
    run env SIMCC_HTML=page.html "$BATS_FILE_TMPDIR/multiply" "$1"
    visit "$PWD/page.html"
}

# in_view SELECTOR PANE: the script for whether that pane shows all of that element.
in_view() {
    echo "((inner, outer) => inner.width > 0 && inner.top >= outer.top && inner.left >= outer.left &&
        inner.bottom <= Math.min(outer.bottom, innerHeight) && inner.right <= outer.right)(
        \$('$1').getBoundingClientRect(), \$('$2').getBoundingClientRect())"
}

# tab_to SELECTOR: presses Tab until that has the focus.
tab_to() {
    local try
    for ((try = 0; try < 30; try++)); do
        [ "$(evaluate "document.activeElement.matches('$1')")" = false ] || return 0
        press Tab
    done
    fail "Tab never reaches $1"
}

# assert_origin THREAD TEXT: a click on that thread's value tells this.
assert_origin() {
    click "\$\$('.thread')[$1]"
    assert_page "$2" '$("#trail p").textContent.replace(/^.*?: /, "")'
}

@test "it steps by button and by key, with each thread's value and the source line" {
    open_kernel ranks
    local values='$$(".thread span").slice(0, 6).map((value) => value.textContent).join()'
    assert_page 0,1,2,3,4,5 "$values"
    click '$("#next")'
    assert_page 0,1,3,5,7,9 "$values"
    assert_page 'const unsigned left = __shfl_up_sync(ALL_LANES, sum, distance);' "$LINE"
    press Right Right Left
    assert_page 'Step 3 of 6: ' "$STEP"
    press End Right
    assert_page 0,1,3,6,10,15 "$values"
    assert_page 'out[threadIdx.x] = static_cast<int>(sum);' "$LINE"
    click '$("#back")'
    assert_page 'Step 5 of 6: ' "$STEP"
    press Home Left
    assert_page 'Step 1 of 6: ' "$STEP"
    assert_page 0 'performance.getEntriesByType("resource").length'
    assert_no_errors
}

@test "a click shows the inputs of a value, and not what its thread merely loaded" {
    open_kernel scan
    press End
    assert_origin 33 'out[33] = 595. It came from 34 inputs: in[0 to 33].'
    assert_origin 0 'out[0] = 524800. It came from 1024 inputs: in[0 to 1023].'

    # The same 1024 threads on a phone.
    use_phone
    assert_origin 1000 'out[1000] = 501501. It came from 1001 inputs: in[0 to 1000].'
    assert_page true 'document.documentElement.scrollWidth <= 375 &&
        ["#next", "#source", "#trail"].map((part) => $(part).getBoundingClientRect())
            .every((box) => box.top >= 0 && box.bottom <= innerHeight)'
    click '$("#trail .input")'
    assert_page 'sums[t] = in[t];' "$LINE"
    assert_no_errors
}

@test "inputs are followed through a maximum, an atomic, a comparison, an index and a struct" {
    local made='made from indices, constants or parameters.'
    open_kernel maximum
    press End
    assert_origin 9 'out[9] = 16. It came from 8 inputs: in[8 to 15].'
    open_kernel ranks
    press End
    assert_origin 5 "out[5] = 15. It came from what threads 0 to 5 $made"
    open_kernel histogram
    press End
    assert_origin 5 "out[5] = 4. It came from 4 inputs: in[4, 12, 20, 28]. \
It also came from what thread 5 $made"
    open_kernel compare
    press End
    assert_origin 2 'out[2] = 1. It came from 2 inputs: in[10, 102].'
    open_kernel gather
    press End
    assert_origin 1 'out[1] = 2129. It came from 3 inputs: in[124, 500, 625].'
    assert_origin 5 'out[5] = 2004. It came from 1 input: in[500].'
}

@test "a finding is shown at its step with both threads marked, and source text stays text" {
    open_kernel race 1
    assert_page true \
        '$("#findings").textContent.startsWith("error: race: thread 0 reads slots[32]")'
    assert_page 'out[threadIdx.x] = slots[threadIdx.x ^ BLOCK];' "$LINE"
    assert_page 0,32 "$MARKED"
    click '$$("#findings button")[1]'
    assert_page \
        'slots[threadIdx.x] = in[threadIdx.x]; // </script><b id="markup">&amp; <!-- stays text' \
        "$LINE"
    assert_page null '$("#markup")'

    open_kernel diverge 1
    assert_page 0,32 "$MARKED"
    assert_page '__syncthreads();' "$LINE"
    press Home
    assert_page '' "$MARKED"
    assert_no_errors
}

@test "a finding is shown in a late block, between blocks, and past the end of the record" {
    open_kernel overrun 1
    assert_page true '$("#launch").value.includes("block 31 of 32")'
    assert_page 'const int next = in[i + 1];' "$LINE"
    assert_page 31 "$MARKED"

    open_kernel collide 1
    assert_page 3,36 "$MARKED"
    assert_page 'Block 0,Block 1' '$$("#threads h3 b").map((name) => name.textContent).join()'

    open_kernel late 1
    assert_page '*out = in[ITEMS];' "$LINE"
    assert_page true '$("#step").textContent.includes("after the last step that was recorded")'
    assert_no_errors
}

@test "a block and its arrays have their shapes, and the keyboard alone follows a thread" {
    open_multiply working
    assert_page '16 16' '["left", "top"].map((side) =>
        new Set($$(".thread").map((cell) => cell.getBoundingClientRect()[side])).size).join(" ")'
    assert_page '256,17,256,17' '$$("#memory table").slice(0, 2)
        .map((table) => [table.querySelectorAll("td").length, table.rows.length]).join()'
    tab_to '#find'
    press '(5, 2)' Enter
    assert_page true 'document.activeElement === $$(".thread")[37]'
    press Right Right Right Right Right Right Right Right
    assert_page 'Step 9 of 41: ' "$STEP"
    assert_page 'Thread (5,2), rank 37, reads left[2][5] = 7. reads right[5][5] = 1 from (5,5).' "$DOING"
    assert_page 'left[2][5],right[5][5]' "$(marks followed)"
    assert_page '32 0' '["read", "written"].map((mark) => $$(`#memory td.${mark}`).length).join(" ")'
    press Down
    assert_page '(5,3)' '$("#find").value'
    click '$("#find")'
    press 16,0
    assert_page "Give a thread's rank, from 0 to 255, or an index up to (15,15)." '$("#doing").textContent'
    assert_no_errors
}

@test "with a barrier gone, a followed thread runs its own lines, and reads before the store it misses" {
    local line='$("#place").textContent.split(":").pop()' expected
    open_multiply no_second
    tab_to '#find'
    press 0 Tab ' ' Home
    for expected in 14 15 17; do
        assert_page $expected "$line"
        press Right
    done
    assert_page 19 "$line"

    open_multiply no_first
    assert_page 'Thread (0,0) read left[0][1] first. Thread (1,0) wrote it after that.' \
        '$(".order").textContent.replace(/, at step \d+/g, "")'
    assert_page true "$DOING.includes('reads left[0][1] = -431602080, not written yet')"
    assert_page 'left[0][1]·' "$(marks faulty) + \$('td.faulty').textContent"
    click '$$("#findings button")[1]'
    assert_page 'left[0][1]2' "$(marks faulty) + \$('td.faulty').textContent"
    assert_no_errors
}

@test "a factor that is multiplied by zero is an input, and what a branch leaves out is not" {
    open_multiply zeros
    press End
    click '$$(".thread")[37]'
    assert_page true '$("#trail p").textContent.includes("It came from 64 inputs: a[64 to 95]; b[5, 37, ")'
    open_kernel masked
    press End
    local made='made from indices, constants or parameters.'
    assert_origin 0 "out[0] = 0. It came from 1 input: in[0]. It also came from what thread 0 $made"
    assert_origin 1 "out[1] = 0. It came from what thread 1 $made"
}

@test "colours show a bank conflict and scattered sectors, in dark mode and on a phone" {
    local colours='new Set($$(".thread").map((cell) => getComputedStyle(cell).backgroundImage)).size'
    use_scheme dark
    use_phone 390
    open_kernel strided
    tab_to '#colour'
    press Down
    assert_page 1 "$colours"
    assert_page true "$DOING.includes('32 lanes of warp 0 use 32 words in 1 bank, with 32 in one bank')"
    press Down
    assert_page 32 "$colours"
    assert_page true "$DOING.includes('use 128 bytes, in 32 sectors')"
    tab_to '#find'
    press 31
    assert_page true "$(in_view '.thread.followed' '#threads')"
    tab_to '#view'
    press Down
    assert_page true "$(in_view 'td.followed.written' '#memory')"
    assert_page true 'document.documentElement.scrollWidth <= 390'
    # Light text, on a dark page and on dark stripes.
    assert_page true '[["body", "backgroundColor"], ["td.read", "backgroundImage"]].every(([part, paint]) => {
        const style = getComputedStyle($(part));
        const light = (colour) => colour.match(/rgb\((\d+), (\d+), (\d+)/).slice(1).reduce((a, b) => +a + +b);
        return light(style.color) - light(style[paint]) > 450; })'
    assert_no_errors
}

@test "every stepper page of the book replays, and a broken one says what was broken" {
    local pages=("$BUILD"/docs/html/steps_*.html)
    assert_equal 34 ${#pages[@]}
    python3 "$ROOT/tests/stepper/replay.py" "${pages[@]}"

    visit "$BUILD/docs/html/steps_01_cg_reduce_broken_64.html"
    assert_page true '$("#note").textContent.includes("Taken out: group.sync();")'
    assert_page 'workspace[32]' "$(marks faulty)"
    assert_page 't0 ⚠ workspace[32],t32 ⚠ workspace[32]' \
        '$$(".thread.faulty").map((cell) => cell.firstChild.textContent).join()'
    assert_page true '$(".order").textContent.startsWith("Thread 0 read workspace[32] first")'
    visit "$BUILD/docs/html/steps_03_warp_scan_broken_8.html"
    assert_page true '/call __syncwarp\(\)/.test($("#findings").textContent)'
    visit "$BUILD/docs/html/steps_04_block_scan_broken_1024.html"
    assert_page true '$("#note").textContent.includes("every warp does have a lane 31")'
    assert_no_errors
}

@test "lessons 01 to 05 embed it, at a choice of block sizes and broken" {
    local lesson size
    for lesson in 01 02 03 04 05; do
        visit "$BUILD/docs/html/index.html"
        visit "$BUILD/docs/html/lesson_$lesson.html"
        click '$$("[name=threads]").at(-1)'
        size=$(evaluate '$("[name=threads]:checked").value')
        evaluate '$("iframe").scrollIntoView()'
        enter_frame '$("iframe")'
        assert_page "$size" '$$(".thread").length'
        click '$("#next")'
        press Right
        assert_page true "/^Step [23] /.test($STEP)"
        enter_frame null

        click '$("[name=threads][checked]")'
        click '$("[value=broken]")'
        enter_frame '$("iframe")'
        assert_page true "$MARKED !== ''"
        enter_frame null
        go_back
        assert_page index.html 'location.pathname.split("/").pop()'
    done
    assert_no_errors
}
