# shellcheck shell=bash
# What the tests of build/site share. `make test-site` runs the files in this folder. Where a test
# takes a sample, EVERY_FILE=1 has it take all.
# shellcheck disable=SC2016,SC2034 # The dollars are JavaScript's. The tests read the variables.

SAID='$(".workbench [role=status]:has(+ progress)").textContent'
CODE='$$(".cm-line").map((line) => line.textContent).join("\n")'

# serve FOLDER: sets SITE to its address, which is in a folder of the host, as a course's would be.
serve() {
    local host=$BATS_FILE_TMPDIR/host
    mkdir -p "$host/courses"
    ln -sfn "$1" "$host/courses/gpu 101"
    node "$BUILD/web/build/serve.js" "$host" 0 >"$host.log" 3>&- &
    export SERVER_PROCESS=$!
    until SITE=$(grep -o 'http://[0-9.:]*' "$host.log"); do
        kill -0 "$SERVER_PROCESS" || return
        sleep 0.1
    done
    export SITE+=/courses/gpu%20101
}

# open_site FOLDER
open_site() {
    serve "$1"
    start_browser
    use_laptop
}

close_site() {
    stop_browser
    kill "$SERVER_PROCESS"
}

# Each test file has a server and a browser of its own.
setup_file() {
    open_site "$BUILD/site"
}

teardown_file() {
    close_site
}

# open_page PAGE: a page that has an editor from the start.
open_page() {
    visit about:blank
    visit "$SITE/$1"
    assert_page 1 '$$(".cm-editor").length'
}

# Empties the reader's drafts, and keeps the compiler.
forget_drafts() {
    visit "$SITE/index.html"
    evaluate '(localStorage.clear(), indexedDB.databases().then((all) => Promise.all(all
        .filter(({name}) => !name.endsWith("compiler"))
        .map(({name}) => new Promise((done) => (indexedDB.deleteDatabase(name).onsuccess = done))))))' >/dev/null
}

# press_with Control|Shift KEY
press_with() {
    webdriver /actions "$(jq -n --arg held "$1" --arg key "$2" '
        {Control: "\uE009", Shift: "\uE008", Enter: "\uE007", Tab: "\uE004", End: "\uE010"} as $names |
        [$names[$held], $names[$key] // $key] as $keys |
        {actions: [{type: "key", id: "keyboard", actions: [{type: "keyDown", value: $keys[]},
                                                           {type: "keyUp", value: $keys[1, 0]}]}]}')" >/dev/null
}

# paste_code: puts standard input in place of all that the editor holds.
paste_code() {
    evaluate '$(".cm-content").focus()' >/dev/null
    press_with Control a
    evaluate '((clipboardData) => (clipboardData.setData("text/plain", '"$(jq -Rs .)"'),
        $(".cm-content").dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}))))(new DataTransfer())' >/dev/null
}

# choose FIELD VALUE
choose() {
    evaluate "Object.assign(\$('.runnable [name=$1]'), {value: $(jq -n --arg value "$2" '$value')})
        .dispatchEvent(new Event('change'))" >/dev/null
}

# push LABEL: clicks the button whose label starts so.
push() {
    click "((button) => (button.scrollIntoView({block: 'center'}), button))(
        \$\$('.runnable button').find((each) => each.textContent.startsWith('$1')))"
}

# Waits for a run to end. Sets `said` to how it ended, and `output` to what it printed.
await_result() {
    local all
    all=$(evaluate 'new Promise(function look(done) {
        if (!/passed|ended/.test($(".workbench").dataset.state)) setTimeout(look, 10, done);
        else done('"$SAID"' + "\n" + $(".printed").textContent);
    })')
    said=${all%%$'\n'*}
    output=${all:${#said}+1}
}

# try LABEL
try() {
    push "$1"
    await_result
}

# sample_of EVERY: every so many lines of standard input, starting with the first.
sample_of() {
    awk -v every="$([ "${EVERY_FILE:-}" = 1 ] && echo 1 || echo "$1")" '(NR - 1) % every == 0'
}

# places_in TEXT: each finding's line, severity and kind.
places_in() {
    grep -Eo '[^ /]+:[0-9]+: (error|warning): [a-z-]+:' <<<"$1" || true
}

# open_exercise NAME: chooses it on the page of exercises.
open_exercise() {
    choose exercise "$1"
    assert_page "$1.cu" '$(".keys code").textContent'
}
