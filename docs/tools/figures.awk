# Defines every {{name}} that the pages use, and the .dat files that charts.gp draws.
#
#   awk -v folder=FOLDER -f csv.awk -f figures.awk docs/data/*.csv

function ratio(table, row) {
    return at(table, row, "cub_us") / at(table, row, "ours_us")
}

function vs_cub(key) {
    return sprintf("%.2f", cell("bench", key, "cub_us") / cell("bench", key, "ours_us"))
}

function of_limit(key) {
    return sprintf("%.0f", 100 * cell("bench", key, "limit_us") / cell("bench", key, "ours_us"))
}

function headlines(    sum, scan) {
    put("card", about["bench", "card"])
    put("cuda_version", about["bench", "CUDA"])
    put("cub_version", about["bench", "CUB"])
    put("newer_cub_version", about["bench_cccl", "CUB"])
    put("newer_cub_card", about["bench_cccl", "card"])
    sum = "sum,u32," LARGE
    scan = "scan,u32," LARGE
    put("read_gbs", rounded(4 * LARGE / cell("bench", sum, "limit_us") / 1000))
    put("copy_gbs", rounded(8 * LARGE / cell("bench", scan, "limit_us") / 1000))
    put("sum_limit_us", rounded(cell("bench", sum, "limit_us")))
    put("sum_vs_cub", vs_cub(sum))
    put("sum_of_limit", of_limit(sum))
    put("small_sum_vs_cub", vs_cub("sum,u32," SMALL))
    put("scan_vs_cub", vs_cub(scan))
    put("scan_of_limit", of_limit(scan))
    put("small_scan_vs_cub", vs_cub("scan,u32," SMALL))
}

# ---- Against CUB ----

# CUB's time over ours in one of the four files of rows, or a dash if that has no time for CUB.
function ratio_in(table, key,    row) {
    row = find(table, key)
    return row && at(table, row, "cub_us") != "" ? sprintf("%.2f", ratio(table, row)) : "–"
}

function put_comparison(name, label, row, key,    cub) {
    if (!started[name]++)
        start_table(name, "Case | n | Ours | CUB | Limit | Ratio | Queued | Ratio to " \
            about["bench_cccl", "CUB"] " | Queued", 1)
    cub = at("bench", row, "cub_us")
    put_row(name, label " | " size_name(at("bench", row, "n")) " | " \
        rounded(at("bench", row, "ours_us")) " | " (cub == "" ? "–" : rounded(cub)) " | " \
        rounded(at("bench", row, "limit_us")) " | " ratios(key))
}

function ratios(key) {
    return ratio_in("bench", key) " | " ratio_in("bench_queued", key) " | " \
        ratio_in("bench_cccl", key) " | " ratio_in("bench_cccl_queued", key)
}

# For the row scan,u32,65536 these are {{ratio_scan_u32_65536}}, {{of_limit_...}} and {{us_...}}.
function name_figures(row, key,    name) {
    name = key
    gsub(/[^a-z0-9]/, "_", name)
    put("ratio_" name, ratio_in("bench", key))
    put("of_limit_" name, of_limit(key))
    put("us_" name, rounded(at("bench", row, "ours_us")))
}

function every_row(    row, primitive, variant, key) {
    for (row = 1; row <= rows["bench"]; row++) {
        primitive = at("bench", row, "primitive")
        variant = at("bench", row, "case")
        key = primitive "," variant "," at("bench", row, "n")
        name_figures(row, key)
        put_comparison("rows_" primitive, variant, row, key)
        if ((" " ratios(key)) ~ / 0\./)
            put_comparison("losses_table", primitive " " variant, row, key)
        if (variant ~ /^(u32|keep-50%|u8-uniform)$/)
            put(primitive ".dat", at("bench", row, "n") " " ratio("bench", row))
    }
    if (!started["losses_table"])
        put("losses_table", "This run had none.")
}

function means(table, name,    row, text) {
    start_table(name, "Work | Rows | Mean ratio | Worst | Queued mean | Queued worst", 1)
    for (row = 1; row <= rows[table]; row++) {
        text = line[table, row]
        gsub(/,/, " | ", text)
        put_row(name, text)
    }
}

function histograms_against_cub(    kinds, labels, kind, data, text) {
    split("u8,rgba,u16-4096,u16-65536", kinds)
    split("Bytes;RGBA, 3 of 4;16 bits, 4096 bins;16 bits, 65,536 bins", labels, ";")
    start_table("histogram_vs_cub", "Samples | " DATA_HEADINGS, 1)
    for (kind = 1; kind in kinds; kind++) {
        text = labels[kind]
        for (data = 1; data in DATA; data++)
            text = text " | " vs_cub("histogram," kinds[kind] "-" DATA[data] "," LARGE)
        put_row("histogram_vs_cub", text)
    }
}

function compaction(    shares, share, key) {
    split("1%,50%,99%", shares)
    start_table("compact_table", "Kept | Time, µs | Of the limit | CUB's time over ours", 0)
    for (share = 1; share in shares; share++) {
        key = "compact,keep-" shares[share] "," LARGE
        put_row("compact_table", shares[share] " | " rounded(cell("bench", key, "ours_us")) " | " \
            of_limit(key) "% | " vs_cub(key))
    }
}

# ---- The ladders ----

function array_ladder(primitive,    name, rung, small, large) {
    name = primitive "_ladder"
    small = primitive ",u32," SMALL ","
    large = primitive ",u32," LARGE ","
    start_table(name, "Rung | " size_name(SMALL) " items, µs | " size_name(LARGE) " items, µs", 1)
    for (rung = 1; find("ladders", large rung); rung++)
        put_row(name, cell("ladders", large rung, "idea") " | " \
            rounded(cell("ladders", small rung, "us")) " | " \
            rounded(cell("ladders", large rung, "us")))
    put_row(name, "*the limit* | " rounded(cell("ladders", small 1, "limit_us")) " | " \
        rounded(cell("ladders", large 1, "limit_us")))
}

# A row for each rung, and a column of microseconds for each case that was measured.
function ladder_by_case(primitive, with_size, with_limit,    name, row, keys, count, text, rung, column) {
    name = primitive "_ladder"
    for (row = 1; row <= rows["ladders"]; row++) {
        if (at("ladders", row, "primitive") != primitive || at("ladders", row, "rung") != 1)
            continue
        keys[++count] = primitive "," at("ladders", row, "case") "," at("ladders", row, "n") ","
        text = text " | " at("ladders", row, "case") \
            (with_size ? ", " size_name(at("ladders", row, "n")) " items" : "")
    }
    if (!count)
        fail("ladders.csv has no row " primitive)
    start_table(name, "Rung" (with_size || count > 1 ? text : " | Time"), 1)
    for (rung = 1; find("ladders", keys[1] rung); rung++) {
        text = cell("ladders", keys[1] rung, "idea")
        for (column = 1; column <= count; column++)
            text = text " | " rounded(cell("ladders", keys[column] rung, "us"))
        put_row(name, text)
    }
    if (!with_limit)
        return
    text = "*the limit*"
    for (column = 1; column <= count; column++)
        text = text " | " rounded(cell("ladders", keys[column] 1, "limit_us"))
    put_row(name, text)
}

function histogram_speeds(rung, column,    data, key, text) {
    for (data = 1; data in DATA; data++) {
        key = "histogram," DATA[data] "," BYTES "," rung
        text = text " | " rounded(BYTES / cell("ladders", key, column) / 1000)
    }
    return text
}

function histogram_ladder(    rung, key) {
    start_table("histogram_ladder", "Rung | " DATA_HEADINGS, 1)
    key = "histogram,uniform," BYTES ","
    for (rung = 1; find("ladders", key rung); rung++)
        put_row("histogram_ladder", cell("ladders", key rung, "idea") histogram_speeds(rung, "us"))
    put_row("histogram_ladder", "*the limit*" histogram_speeds(1, "limit_us"))
}

# ---- Lessons 18 to 23 ----

# A dash if the peer was not installed.
function peer_figure(format, over, under) {
    return over == "" || under == "" ? "–" : sprintf(format, over / under)
}

function shares_of_copy(key,    limit) {
    limit = 100 * cell("learning", key, "limit_us")
    return sprintf("%.0f%% (%s)", limit / cell("learning", key, "ours_us"),
        peer_figure("%.0f%%", limit, cell("learning", key, "peer_us")))
}

function rows_of_copy(    row, columns) {
    start_table("rows_of_copy", "Items in a row | Softmax, float | bfloat16 | Layer norm, float | " \
        "bfloat16", 0)
    for (row = 1; row <= rows["learning"]; row++) {
        columns = at("learning", row, "case")
        if (at("learning", row, "work") == "softmax" && sub(/^float-/, "", columns))
            put_row("rows_of_copy", columns " | " shares_of_copy("softmax,float-" columns) " | " \
                shares_of_copy("softmax,bfloat16-" columns) " | " \
                shares_of_copy("layer-norm,float-" columns) " | " \
                shares_of_copy("layer-norm,bfloat16-" columns))
    }
}

function put_against_peer(name, row, label, heading, figure,    peer) {
    if (!started[name]++)
        start_table(name, "Case | Ours, µs | " heading " | " at("learning", row, "peer") \
            ", µs | Its time over ours", 1)
    peer = at("learning", row, "peer_us")
    put_row(name, label " | " rounded(at("learning", row, "ours_us")) " | " figure " | " \
        (peer == "" ? "–" : rounded(peer)) " | " \
        peer_figure("%.2f", peer, at("learning", row, "ours_us")))
}

function against_peers(    row, work, label, words, ours, teraflops) {
    for (row = 1; row <= rows["learning"]; row++) {
        work = at("learning", row, "work")
        split(label = at("learning", row, "case"), words, "-")
        ours = at("learning", row, "ours_us")
        teraflops = rounded(at("learning", row, "amount") / ours / 1e6)
        if (work == "filter")
            put_against_peer("learning_filter", row, label, "Of a copy's speed",
                sprintf("%.0f%%", 100 * at("learning", row, "limit_us") / ours))
        else if (work == "multiply")
            put_against_peer("learning_multiply_" words[1], row, "side " words[2], "TFLOP/s", teraflops)
        else if (work == "attention")
            put_against_peer("learning_attention", row,
                words[1] ", " (words[2] == "full" ? "no mask" : "causal"), "TFLOP/s", teraflops)
    }
    put("search_gain", sprintf("%.0f", cell("learning", "search,power-law", "peer_us") / \
        cell("learning", "search,power-law", "ours_us")))
}

# ---- The teaching lessons ----

# Billions of samples a second, which for bytes is GB/s.
function speed(key, strategy) {
    return cell("strategies", key, "n") / cell("strategies", key, strategy "_us") / 1000
}

function strategies(    names, row, key, i, times, speeds) {
    split("global,shared,sort,tuned", names)
    start_table("strategies_table", "Data | Bins | Global | Shared | Sorting | Tuned", 1)
    start_table("strategies_256", "Data | Global atomics | Shared atomics | Sorting | Tuned", 1)
    for (row = 1; row <= rows["strategies"]; row++) {
        split(line["strategies", row], key)
        times = speeds = ""
        for (i = 1; i in names; i++) {
            times = times " | " rounded(at("strategies", row, names[i] "_us"))
            speeds = speeds " | " rounded(speed(key[1] "," key[2] "," key[3], names[i]))
            if (key[3] == 256)
                put(names[i] "_" key[1] "_gbs", rounded(speed(key[1] ",u8,256", names[i])))
        }
        put_row("strategies_table", key[1] " | " key[3] times)
        if (key[3] == 256)
            put_row("strategies_256", key[1] speeds)
        gsub(/\|/, "", speeds)
        put(key[1] ".dat", key[3] speeds)
    }
}

function strategy_ratios(    data, shared, slowest, fastest) {
    shared = slowest = fastest = speed("uniform,u8,256", "shared")
    put("shared_over_global", sprintf("%.0f", shared / speed("uniform,u8,256", "global")))
    put("shared_over_sort", sprintf("%.1f", shared / speed("uniform,u8,256", "sort")))
    put("global_gain_from_bins",
        sprintf("%.0f", speed("uniform,u16,8192", "global") / speed("uniform,u8,4", "global")))
    for (data = 1; data in DATA; data++) {
        shared = speed(DATA[data] ",u8,256", "shared")
        slowest = shared < slowest ? shared : slowest
        fastest = shared > fastest ? shared : fastest
    }
    put("shared_spread", sprintf("%.2f", fastest / slowest))
}

function sorts(    row) {
    start_table("sort_table", "Data | Ours, GB/s | On CUB's sort, GB/s", 1)
    for (row = 1; row <= rows["sort"]; row++)
        put_row("sort_table", at("sort", row, "data") " | " \
            rounded(at("sort", row, "n") / at("sort", row, "ours_us") / 1000) " | " \
            rounded(at("sort", row, "n") / at("sort", row, "cub_us") / 1000))
}

function mappings(    row, skew, even, dynamic) {
    start_table("mappings_table", "Skew | Even-share, µs | Dynamic, µs", 0)
    for (row = 1; row <= rows["mappings"]; row++) {
        skew = at("mappings", row, "skew")
        even = at("mappings", row, "even_share_us")
        dynamic = at("mappings", row, "dynamic_us")
        put_row("mappings_table", skew " | " rounded(even) " | " rounded(dynamic))
        put("mappings.dat", skew " " even " " dynamic)
        if (skew == 1)
            put("dynamic_over_even", sprintf("%.2f", dynamic / even))
        if (skew == 64)
            put("dynamic_gain", sprintf("%.1f", even / dynamic))
    }
}

# ---- The simulator against the GPU's own timers and counters ----

function estimates(    row, set, key) {
    put("timed_card", about["timed_h100", "card"])
    for (row = 1; row <= rows["estimated_h100"]; row++) {
        set = at("estimated_h100", row, "set")
        key = set "," at("estimated_h100", row, "family") "," at("estimated_h100", row, "name")
        put(set ".dat", cell("timed_h100", key, "us") " " at("estimated_h100", row, "us"))
    }
}

function counts(    row, agreeing) {
    start_table("counts_table", "Pattern | Counted | Simulator | GPU | Requests, simulator | " \
        "Requests, GPU", 2)
    for (row = 1; row <= rows["ncu"]; row++) {
        agreeing += at("ncu", row, "agree") == "yes"
        put_row("counts_table", at("ncu", row, "pattern") " | " at("ncu", row, "measure") " | " \
            at("ncu", row, "simulator") " | " at("ncu", row, "ncu") " | " \
            at("ncu", row, "simulator_requests") " | " at("ncu", row, "ncu_requests"))
    }
    put("counts_agreeing", agreeing " of the " rows["ncu"])
    put("counts_source", "ncu " about["ncu", "ncu"] " on " about["ncu", "card"])
}

END {
    SMALL = 1048576
    LARGE = 268435456
    BYTES = 1073741824
    split("uniform,constant,skewed,smooth", DATA)
    DATA_HEADINGS = "Uniform | Constant | Skewed | Smooth"

    headlines()
    every_row()
    means("bench_means", "means_table")
    means("bench_cccl_means", "newer_means_table")
    histograms_against_cub()
    compaction()
    array_ladder("sum")
    array_ladder("scan")
    histogram_ladder()
    ladder_by_case("segmented", 1, 1)
    ladder_by_case("sort", 1, 1)
    ladder_by_case("transpose", 1, 1)
    ladder_by_case("softmax", 0, 1)
    ladder_by_case("filter", 0, 1)
    ladder_by_case("stencil", 0, 1)
    ladder_by_case("matmul")
    ladder_by_case("tensor")
    ladder_by_case("attention")
    ladder_by_case("search")
    rows_of_copy()
    against_peers()
    strategies()
    strategy_ratios()
    sorts()
    mappings()
    estimates()
    counts()
}
