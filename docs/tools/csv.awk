# Reads the benchmark's CSV files, and gives figures.awk the means to look up and write figures.
# A table is named after its file, and its first line that is not a comment names its columns.

BEGIN { FS = "," }

FNR == 1 {
    table = FILENAME
    gsub(/.*\/|\.csv$/, "", table)
    named = 0
}

{ sub(/\r$/, "") }

/^#/ {
    if (match($0, /: /))
        about[table, substr($0, 3, RSTART - 3)] = substr($0, RSTART + 2)
    next
}

!named {
    named = split($0, column_names)
    next
}

{
    line[table, ++rows[table]] = $0
    for (i = 1; i <= NF; i++)
        cells[table, rows[table], column_names[i]] = $i
}

function fail(message) {
    print "docs/data: error: " message | "cat >&2"
    exit 1
}

# The number of the row whose first columns are `key`, or 0.
function find(table, key,    row) {
    for (row = 1; row <= rows[table]; row++)
        if (index(line[table, row], key ",") == 1)
            return row
    return 0
}

function at(table, row, column) {
    if (!((table, row, column) in cells))
        fail(table ".csv has no column " column)
    return cells[table, row, column]
}

function cell(table, key, column) {
    if (!find(table, key))
        fail(table ".csv has no row " key)
    return at(table, find(table, key), column)
}

# Adds a line to what {{name}} stands for.
function put(name, text) {
    print text >>(folder "/" name)
    close(folder "/" name)
}

# Starts a Markdown table. Columns after the first `words` hold numbers, and are set to the right.
function start_table(name, headings, words,    parts, count, i, rule) {
    count = split(headings, parts, "|")
    for (i = 1; i <= count; i++)
        rule = rule (i <= words ? "|---" : "|--:")
    put(name, "| " headings " |\n" rule "|")
}

function put_row(name, text) {
    put(name, "| " text " |")
}

# Three figures or so, which is all that a timing is good for.
function rounded(value) {
    return sprintf(value >= 100 ? "%.0f" : value >= 10 ? "%.1f" : "%.2f", value)
}

function size_name(n,    power) {
    for (power = 0; 2 ^ power < n; power++)
        continue
    return 2 ^ power == n ? "2<sup>" power "</sup>" : n
}
