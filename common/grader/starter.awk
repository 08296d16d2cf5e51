# Turns a solution into its starter. In each marked region the solution's lines go, and the
# commented lines after STARTER, if there are any, take their place:
#
#     // SOLUTION
#     return value + 1;
#     // STARTER
#     // return value; // TODO
#     // END

function move(from, to) {
    if (part !~ from)
        refuse("this marker is out of place")
    part = to
}

function refuse(why) {
    printf "%s:%d: error: %s\n", FILENAME, FNR, why > "/dev/stderr"
    refused = 1
    exit 1
}

BEGIN { part = "common" }
{ sub(/\r$/, "") }
/^[ \t]*\/\/ SOLUTION[ \t]*$/ { move("common", "solution"); next }
/^[ \t]*\/\/ STARTER[ \t]*$/ { move("solution", "starter"); next }
/^[ \t]*\/\/ END[ \t]*$/ { move("solution|starter", "common"); next }
part == "starter" { sub(/\/\/ ?/, "") }
part != "solution" { print }
END {
    if (!refused && part != "common")
        refuse("a marked region has no END")
}
