#!/usr/bin/env bats
# An exercise's tables of numbers, as people and spreadsheets save them.

load helpers
load exercises/helpers

setup_file() {
    "$SIMCC" -I "$ROOT/common" -I "$GRADER_HOME/check" "$ROOT/tests/exercises/print_table.c" \
        "$GRADER_HOME"/check/{on_gpu.o,libcheck.a} -o "$BATS_FILE_TMPDIR/print_table"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir data
}

# read_table: prints the numbers in standard input, or why they are refused.
read_table() {
    cat >data/table
    : >log
    "$BATS_FILE_TMPDIR/print_table" <<<"1 0 0 0 0 $(printf '0 %.0s' {1..16})" || sed 's/^failed driver: //' log
}

# assert_tables: each line is a file, with printf's escapes, then `=>` and the start of its outcome.
assert_tables() {
    local line expected got
    while IFS= read -r line; do
        expected=${line#* => }
        got=$(LC_ALL=C.UTF-8 printf '%b' "${line% => *}" | read_table)
        [[ $expected != table* ]] || got=${got:0:${#expected}}
        [ "$expected" = "$got" ] || fail "$line" "got: $got" || return
    done
}

@test "separators, headings, comments and each country's numbers are read rightly" {
    assert_tables <<'END'
1,2\n3,4 => 1 2|3 4
1, 2,\r\n\r\n3,\t4e1,\r\n,,\r\n => 1 2|3 40
  1   2\r 30 \t-4\r => 1 2|30 -4
1\t\t2\n123456789\t3 => 1 2|123456789 3
,1,,2\n,3,,4 => 1 2|3 4
sep=;\nResults of 2026;\n"a, b";"c\nd"\n1,5;2\n3;4 => 1.5 2|3 4
Table 1\nEU,NA,Item #\n1,2,3 => 1 2 3
#####\n# x,y\n#1,2\n1,2 # it's "first\n#TODO\n3,4,# last => 1 2|3 4
1,5\t2,5\n3,5\t4,5 => 1.5 2.5|3.5 4.5
1,5 2,5\n3,5 4,5 => 1.5 2.5|3.5 4.5
"1,5","2"\n"3","4,25" => 1.5 2|3 4.25
\u22121,2,3\n4,5,6 => -1 2 3|4 5 6
"1,000",2.5\n"-3,000,000.25",4 => 1000 2.5|-3000000.25 4
1.000;2,5\n1.234.567,5;1,5E+03 => 1000 2.5|1234567.5 1500
1\u202f000,5;2\u00a0000\n3 000;4'000 => 1000.5 2000|3000 4000
1,250;2,500 => 1.25 2.5
1.250,2.500 => 1.25 2.5
255,000,128\n2026,01,05 => 255 0 128|2026 1 5
nan,-inf,0x10,.5,+2. => nan -inf 16 0.5 2
END
    local encoding
    for encoding in UTF-8 UTF-16LE UTF-16BE; do
        assert_equal '1.5 -2' "$(printf '\xef\xbb\xbf1,5\t−2\r\n' | iconv -f UTF-8 -t $encoding | read_table)"
    done
}

@test "no row is dropped and no number is split: the line and the cause are named" {
    assert_tables <<'END'
1,2\n#DIV/0!,4\n5,6 => table:2: "#DIV/0!" is not a number
1;2\n#NV;4 => table:2: "#NV" is not a number
1,2\n#####,4 => table:2: "#####" is not a number
#N/A\n1\n2 => table:1: "#N/A" is not a number
1,#NAME?\n2,#REF! => table:1: "#NAME?" is not a number
a,b\nn/a,2\n3,4 => table:2: "n/a" is not a number
n/a,2,\n3,4,5 => table:1: "n/a" is not a number
lost,2\n3,4 => table:1: "lost" is not a number (if this line is a heading
$1,5%\n3,4 => table:1: "$1" is not a number
1 2\n3,4,5 => table:1: "1 2" is not a number
1,2\nTotal,2 => table:2: "Total" is not a number
1,,3\n,5,6 => table:2: column 1 is empty
1\t\t3\n4\t5\t6 => table:1: column 2 is empty
1 2\n3 => table:2: this row has 1 numbers, but the first has 2
"1,000","2,000"\n"3,000","4,000" => table:1: "1,000" may mean 1000 or 1:
1,5\t2.5\n1.000\t2 => table:2: "1.000" may mean 1 or 1000:
1,500\n2,050 => table:2: "2,050" may be one number or two
Wert\n1,5\n2,25 => table:2: "1,5" may be one number or two
a,b,c\n1,2,\n3,4, => table:2: there is no number under "c"
a,"b\n1,2 => table:1: a quote starts here
a,b\n => table holds no numbers
 => table holds no numbers
PK\3\4\0\0 => table is not text
END
}
