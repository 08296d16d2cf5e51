# awk -f accuracy.awk MEASURED.csv ESTIMATED.csv: prints each estimate beside its measured time, and
# then how close each set of kernels came. An error is the larger time over the smaller, less 1.

BEGIN { FS = "," }
/^#/ || $1 == "set" { next }
FILENAME == ARGV[1] { measured[$1, $2, $3] = $4; next }

!(($1, $2, $3) in measured) {
    printf "%s has no time for %s %s\n", ARGV[1], $2, $3 >"/dev/stderr"
    status = 1
    next
}

{
    if (!($1 in count))
        sets[++set_count] = $1
    i = ++count[$1]
    family[$1, i] = $2
    name[$1, i] = $3
    real[$1, i] = measured[$1, $2, $3]
    estimate[$1, i] = $4
}

function factor(a, b) { return a > b ? a / b : b / a }

function print_kernels(set,    i, ratio) {
    printf "\n%-36s %12s %13s %7s\n", set, "measured, us", "estimated, us", "ratio"
    for (i = 1; i <= count[set]; i++) {
        ratio = estimate[set, i] / real[set, i]
        printf "  %-34s %12.1f %13.1f %7.2f%s\n", family[set, i] " " name[set, i], real[set, i],
            estimate[set, i], ratio, (ratio > 2 || ratio < 0.5 ? "  not within 2x" : "")
    }
}

# Fills `factors` in rising order.
function sort_factors(set, factors,    i, j, next_factor) {
    for (i = 1; i <= count[set]; i++) {
        next_factor = factor(real[set, i], estimate[set, i])
        for (j = i; j > 1 && factors[j - 1] > next_factor; j--)
            factors[j] = factors[j - 1]
        factors[j] = next_factor
    }
}

# Of one family's kernels whose measured times are 1.5 times apart or more.
function judge_pairs(set,    i, j) {
    for (i = 1; i <= count[set]; i++)
        for (j = 1; j <= count[set]; j++) {
            if (family[set, i] != family[set, j] || real[set, i] < 1.5 * real[set, j])
                continue
            pairs[set]++
            if (estimate[set, i] > estimate[set, j])
                in_order[set]++
            else
                printf "  out of order: %s %s is slower than %s\n", family[set, i], name[set, i],
                    name[set, j]
        }
}

function print_summary(set,    factors, n, near, median, title) {
    sort_factors(set, factors)
    n = count[set]
    while (near < n && factors[near + 1] <= 2)
        near++
    median = (factors[int((n + 1) / 2)] + factors[int(n / 2) + 1]) / 2
    title = set
    sub(/_/, " ", title)
    printf "| %s | %.0f%% | %d of %d | %d of %d |\n", title, 100 * (median - 1), near, n,
        in_order[set], pairs[set]
}

END {
    for (s = 1; s <= set_count; s++) {
        print_kernels(sets[s])
        judge_pairs(sets[s])
    }
    print "\n| Kernels | Median error | Within 2× | Pairs in order |\n|---|--:|--:|--:|"
    for (s = 1; s <= set_count; s++)
        print_summary(sets[s])
    exit status
}
