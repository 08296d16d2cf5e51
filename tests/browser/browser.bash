# shellcheck shell=bash
# Drives Chromium through chromedriver's WebDriver interface, with curl and jq. A test file calls
# start_browser and stop_browser once. `make test-browser` runs the files in this folder.
#
# A SCRIPT is a JavaScript expression, in which $(selector) is the first match and $$(selector) is
# an array of them all.
# shellcheck disable=SC2016 # The dollars are jq's and JavaScript's.

# webdriver PATH JSON: prints the answer's value.
webdriver() {
    curl --silent --show-error --noproxy '*' --max-time 320 \
        --header 'Content-Type: application/json' --data @- "$DRIVER$1" <<<"$2" |
        jq -r '.value | if type == "object" and .error then .message | halt_error else . end'
}

start_browser() {
    local log=$BATS_FILE_TMPDIR/chromedriver.log port session
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --disable-smooth-scrolling
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'
        "--user-data-dir=$BATS_FILE_TMPDIR/profile")
    [ "$(id -u)" != 0 ] || flags+=(--no-sandbox) # Chromium does not start as root with it on.
    hash chromium chromedriver curl || fail 'The browser tests need these: run "make setup".'
    chromedriver --port=0 >"$log" 2>&1 3>&- &
    export DRIVER_PROCESS=$!
    until port=$(grep -Po 'successfully on port \K[0-9]+' "$log"); do
        kill -0 "$DRIVER_PROCESS" || return
        sleep 0.1
    done
    export DRIVER=http://127.0.0.1:$port/session
    session=$(webdriver '' "$(printf '%s\n' "${flags[@]}" |
        jq -Rn --arg binary "$(command -v chromium)" \
        '{capabilities: {alwaysMatch: {"goog:loggingPrefs": {browser: "SEVERE"},
          timeouts: {script: 300000},
          "goog:chromeOptions": {$binary, args: [inputs]}}}}')")
    DRIVER+=/$(jq -r .sessionId <<<"$session")
}

stop_browser() {
    curl --silent --noproxy '*' --max-time 20 --request DELETE "$DRIVER" >/dev/null
    kill "$DRIVER_PROCESS"
}

# devtools COMMAND JSON
devtools() {
    webdriver /goog/cdp/execute "{\"cmd\": \"$1\", \"params\": $2}" >/dev/null
}

use_laptop() {
    devtools Emulation.setDeviceMetricsOverride \
        '{"width": 1366, "height": 768, "deviceScaleFactor": 1, "mobile": false}'
}

# use_phone [WIDTH]
use_phone() {
    devtools Emulation.setDeviceMetricsOverride \
        '{"width": '"${1:-375}"', "height": 700, "deviceScaleFactor": 1, "mobile": true}'
}

# use_scheme light|dark
use_scheme() {
    devtools Emulation.setEmulatedMedia \
        '{"features": [{"name": "prefers-color-scheme", "value": "'"$1"'"}]}'
}

# visit FILE|URL
visit() {
    webdriver /url "$(jq -n --arg url "${1/#\//file:///}" '{$url}')" >/dev/null
}

go_back() {
    webdriver /back '{}' >/dev/null
}

# evaluate SCRIPT: prints its value.
evaluate() {
    webdriver /execute/sync "$(jq -n --arg script "$1" '{args: [], script: "
        const $ = (selector) => document.querySelector(selector);
        const $$ = (selector) => [...document.querySelectorAll(selector)];
        return (\($script));"}')"
}

# assert_page EXPECTED SCRIPT: it has that value, or comes to have it within PATIENCE seconds.
assert_page() {
    local got deadline=$((SECONDS + ${PATIENCE:-20}))
    until got=$(evaluate "$2" 2>&1) && [ "$got" = "$1" ]; do
        [ "$SECONDS" -lt "$deadline" ] || fail "$2" "expected: $1" "     got: $got" || return
        sleep 0.1
    done
}

# click SCRIPT: clicks that element as a user would, and so fails if it is hidden or covered.
click() {
    local element
    element=$(evaluate "$1" | jq -er '.[]') || fail "nothing to click: $1" || return
    webdriver "/element/$element/click" '{}' >/dev/null
}

# press KEY...: each is the name of a key, or text to type.
press() {
    webdriver /actions "$(printf '%s\n' "$@" | jq -Rn '
        {Tab: "\uE004", Enter: "\uE007", Escape: "\uE00C", PageDown: "\uE00F", End: "\uE010",
         Home: "\uE011", Left: "\uE012", Right: "\uE014", Down: "\uE015"} as $names |
        {actions: [{type: "key", id: "keyboard", actions: [inputs | $names[.] // . | split("")[] |
            {type: "keyDown", value: .}, {type: "keyUp", value: .}]}]}')" >/dev/null
}

# enter_frame SCRIPT: later commands go to that frame, or with null to the whole page.
enter_frame() {
    webdriver /frame "{\"id\": $(evaluate "$1")}" >/dev/null
}

# Since the last call, no script has failed and no file was missing.
assert_no_errors() {
    assert_equal '[]' "$(webdriver /se/log '{"type": "browser"}')"
}
