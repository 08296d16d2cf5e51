#!/usr/bin/env bats
# The exercises in a browser: hints, what is kept, the files that are handed in, and a course's site.
# shellcheck disable=SC2016,SC2154 # The dollars are JavaScript's. `try` sets said and output.

load ../helpers
load ../exercises/helpers
load ../browser/browser
load site

COUNT='$(".count").textContent.split(" ")[0]'
LOADED='$(".files [role=status]").textContent'

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    forget_drafts
    open_page practice.html
}

# A test that starts a browser of its own says so in OWN, as the command that ends it.
teardown() {
    "${OWN:-true}"
}

# load_files FILE...: as if the reader had picked them.
load_files() {
    evaluate "($LOADED = '')" >/dev/null
    webdriver "/element/$(evaluate '$("[type=file]")' | jq -r '.[]')/value" \
        "$(realpath "$@" | jq -Rs '{text: rtrimstr("\n")}')" >/dev/null
    assert_page true "$LOADED > ''"
    output=$(evaluate "$LOADED")
}

@test "an exercise has its task, hints one at a time, and the native grader's feedback" {
    open_exercise 03_butterfly
    assert_page true '$(".task").textContent.length > 100 && /marks\s+here are for practice/.test($("main").textContent)'
    assert_page 0 '$$(".hints li").length'
    push 'Show hint 1'
    assert_page 1 '$$(".hints li").length'
    push 'Show hint 2'
    assert_page 2 '$$(".hints li").length'

    try Check
    assert_page true '$$(".cm-lintRange-error, .cm-lint-marker-error").length > 0'
    classroom exercises ANSWERS="$PWD/answers" >/dev/null
    assert_equal "$(places_in "$(classroom grade ANSWERS="$PWD/answers" EX=3)")" "$(places_in "$output")"
    assert_contains ': race: '

    try Step
    assert_page 1 '$$(".workbench iframe").length'
    paste_code <"$(solution_of 03)"
    try Costs
    assert_contains 'Estimated for the '
    assert_no_errors
}

@test "answers, hints and passes survive a reload, and reach a second tab" {
    local first second
    open_exercise 02_group_sum
    paste_code <"$(solution_of 02)"
    try Check
    push 'Show hint 1'
    assert_page 1 '$$(".hints li").length'
    open_exercise 04_tile_scratch
    echo -n '// first tab' | paste_code
    webdriver /refresh '{}' >/dev/null
    assert_page '// first tab' "$CODE"
    assert_page 1 "$COUNT"

    first=$(curl --silent --noproxy '*' "$DRIVER/window" | jq '{handle: .value}')
    second=$(webdriver /window/new '{"type": "tab"}')
    webdriver /window "$second" >/dev/null
    open_page practice.html#04_tile_scratch
    assert_page '// first tab' "$CODE"
    echo -n '// second tab' | paste_code
    open_exercise 02_group_sum
    assert_page 1 '$$(".hints li").length'
    curl --silent --noproxy '*' --request DELETE "$DRIVER/window" >/dev/null
    webdriver /window "$first" >/dev/null
    assert_page '// second tab' "$CODE"

    push 'Start again'
    assert_page false "$CODE.includes('second tab')"
    push 'Bring back'
    assert_page '// second tab' "$CODE"
}

@test "an answer survives the browser's crash" {
    BATS_FILE_TMPDIR=$PWD start_browser
    OWN=stop_browser
    open_page practice.html
    echo -n '// before the crash' | paste_code
    assert_page 0 localStorage.length # The edit is no longer on its way.
    pkill -KILL -f -- "--user-data-dir=$PWD/profile"
    stop_browser
    BATS_FILE_TMPDIR=$PWD start_browser
    open_page practice.html
    assert_page '// before the crash' "$CODE"
}

@test "the download is what the gradebook takes, and loading it brings everything back" {
    open_exercise 02_group_sum
    paste_code <"$(solution_of 02)"
    try Check
    push 'Show hint 1'
    assert_page 1 '$$(".hints li").length'
    devtools Browser.setDownloadBehavior "{\"behavior\": \"allow\", \"downloadPath\": \"$PWD\"}"
    push Download
    timeout 20 sh -c 'until [ -e answers.zip ]; do sleep 0.1; done'

    mkdir class
    cp answers.zip class/student.zip
    course_of course.txt '01_thread_place 1' '02_group_sum 2'
    mark_class COURSE="$PWD/course.txt"
    [[ $(row_of student) == 0,2,2,* ]] || fail "$(cat marks.csv)"

    forget_drafts
    open_page practice.html#02_group_sum
    assert_page 0 "$COUNT"
    load_files answers.zip
    assert_equal 'Answers loaded: 1.' "$output"
    assert_page '1 1' "$COUNT + ' ' + \$\$('.hints li').length"
    try Check
    [[ $said == PASS:* ]] || fail "$said"
}

@test "answers load as people save them, replace nothing for good, and bad files are named" {
    echo -n '// typed here' | paste_code
    printf '// from Notepad \xc3\xa9\r\n// line two' | iconv -f utf-8 -t utf-16 >'01_Thread_Place (1).cu.txt'
    echo 'int x;' >notes.cu
    load_files 01_* notes.cu
    assert_contains 'Answers replaced: 1.'
    assert_contains 'Not named after any exercise here: notes.cu.'
    assert_page $'// from Notepad é\n// line two' "$CODE"

    echo other >01_thread_place.cu
    load_files 01_*
    assert_contains 'are two answers to one exercise'
    echo text >answers.zip
    load_files answers.zip
    assert_equal 'Nothing was loaded. answers.zip is damaged, or is not a zip file.' "$output"
    truncate -s 2M 01_thread_place.cu
    load_files 01_thread_place.cu
    assert_contains 'larger than 1 MiB'

    push 'Bring back'
    assert_page '// typed here' "$CODE"
}

@test "a draft as the first site stored it still opens" {
    evaluate 'new Promise((done) => (indexedDB.open("warpwise /courses/gpu%20101/").onsuccess = ({target}) => {
        const transaction = target.result.transaction("drafts", "readwrite");
        transaction.objectStore("drafts").put({text: "// now", earlier: ["// then"], passed: "// now", hints: 2},
                                              "exercise 01_thread_place");
        transaction.oncomplete = done;
    })).then(() => null)' >/dev/null
    open_page practice.html
    assert_page '// now 1 2' "[$CODE, $COUNT, \$\$('.hints li').length].join(' ')"
    push 'Bring back'
    assert_page '// then' "$CODE"
}

# all_text SITE: every file of the site that is ours, with the download unpacked.
all_text() {
    find "$1" -type f ! -name '*.bin' -exec cat {} +
    gunzip <"$(echo "$1"/run/warpwise-*.bin)"
}

@test "an instructor's site marks their own exercise, and holds no solution or private case" {
    "$GRADER" new mine >/dev/null
    sed -i '0,/= factors\[row\]/s//= \/* only_in_the_solution *\/ factors[row]/' mine/solutions/01_scale_rows.cu
    echo '// only_in_the_private_cases' >>mine/private/01_scale_rows.cuh
    classroom --assume-old="${WARPWISE_BUILD:-build}/docs/html/index.html" site COURSE="$PWD/mine/course.txt" SITE="$PWD/site"
    all_text site >text
    grep -aq scale_rows text
    grep -q only_in_the_solution mine/solutions/01_scale_rows.cu
    refute_found -ac -e only_in_the_ -e 'solutions/0' text

    BATS_FILE_TMPDIR=$PWD open_site "$PWD/site"
    OWN=close_site
    open_page practice.html
    assert_page 1 '$$("select option").length'
    try Check
    [[ $said == 'FAIL: wrong-value'* ]] || fail "$said" "$output"
    paste_code <mine/solutions/01_scale_rows.cu
    try Check
    [[ $said == PASS:* ]] || fail "$said" "$output"
}

@test "the book's own site holds no solution either" {
    all_text "$BUILD/site" >text
    grep -aq 52_forward_pass text
    sed -sn '/\/\/ SOLUTION/,/\/\/ \(STARTER\|END\)/s|.*; // \(.\{40,\}\)|\1|p' "$SOLUTIONS"/*.cu >remarks
    [ "$(wc -l <remarks)" -gt 10 ]
    sed '/\/\/ SOLUTION/,/\/\/ \(STARTER\|END\)/d' "$SOLUTIONS"/*.cu \
        "$ROOT"/samples/{*.cuh,parts/*/*,standalone/*} | grep -oFf remarks >shared
    grep -vxFf shared remarks >solutions_alone
    refute_found -aoFf solutions_alone text
}
