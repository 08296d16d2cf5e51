# Fills in the manual's lists from the help: simcc --help | awk -f manual.awk - simcc.1

function escaped(text) {
    sub(/^ +/, "", text)
    gsub(/-/, "\\-", text)
    return text
}

FNR == NR {
    if ($0 ~ /^Options/) {
        options = ".PP\n" $0 "\n.EX\n"
        while (getline > 0 && $0 != "") {
            gsub(/-/, "\\-")
            options = options substr($0, 3) "\n"
        }
    }
    if (match($0, /^  SIMCC_[A-Z_]+:/)) {
        getline meaning
        variables = variables ".TP\n\\fB" substr($0, 3, RLENGTH - 3) "\\fR" \
            escaped(substr($0, RLENGTH)) "\n" escaped(meaning) "\n"
    }
    next
}

$0 == ".\\\" OPTIONS" { print options ".EE"; next }
$0 == ".\\\" VARIABLES" { printf "%s", variables; next }

{ print }
