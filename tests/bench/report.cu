/** @file
 *  The benchmark's table and its CSV files. Nothing is written until every result has been checked.
 */
#include "bench.h"

extern "C" {
#include "base/files.h"
}

#include <algorithm>
#include <math.h>
#include <set>
#include <stdarg.h>

struct Table {
    std::string file;
    std::string text;
};

static std::vector<Row> rows;
static std::vector<std::string> rungs, learning_rows;
static std::vector<Table> tables;

/** A figure that depends on CUB's time, or nothing if the row has NO_PEER. */
static std::string figure(double value, int decimals)
{
    char text[32] = "";
    if (value > 0)
        snprintf(text, sizeof text, "%.*f", decimals, value);
    return text;
}

void report_row(const Row &row)
{
    if (rows.empty()) {
        printf("%s. Times in microseconds; a ratio above 1 means that ours is faster.\n\n",
               workbench.card.name);
        printf("%-10s %-18s %10s %7s %7s %7s %8s %6s %7s\n", "primitive", "case", "n", "ours",
               "CUB", "limit", "CUB/ours", "queued", "of limit");
    }
    rows.push_back(row);
    printf("%-10s %-18s %10zu %7.1f %7s %7.1f %8s %6s %7.0f%%\n", row.primitive.c_str(),
           row.variant.c_str(), row.count, row.ours.called, figure(row.cub.called, 1).c_str(),
           row.limit.called, figure(row.cub.called / row.ours.called, 2).c_str(),
           figure(row.cub.queued / row.ours.queued, 2).c_str(),
           100 * row.limit.called / row.ours.called);
    fflush(stdout);
}

void report_learning(const LearningRow &row)
{
    if (learning_rows.empty())
        printf("\n%-10s %-18s %9s %9s %9s %9s\n", "work", "case", "ours", "peer", "peer/ours",
               "of limit");
    const double ours = row.ours.queued;
    printf("%-10s %-18s %9.1f %9s %9s %9s  %s\n", row.work.c_str(), row.variant.c_str(), ours,
           figure(row.theirs.queued, 1).c_str(), figure(row.theirs.queued / ours, 2).c_str(),
           (figure(100 * row.limit.queued / ours, 0) + (row.limit.queued > 0 ? "%" : "")).c_str(),
           row.theirs.queued > 0 ? row.peer : "");
    fflush(stdout);
    char line[256];
    snprintf(line, sizeof line, "%s,%s,%zu,%.0f,%.2f,%s,%s,%s", row.work.c_str(),
             row.variant.c_str(), row.count, row.amount, ours, row.peer,
             figure(row.theirs.queued, 2).c_str(), figure(row.limit.queued, 2).c_str());
    learning_rows.emplace_back(line);
}

void skip_peer(const char *peer)
{
    static std::set<std::string> skipped;
    if (skipped.insert(peer).second)
        printf("Skipped: %s is not installed, so its times are left empty.\n", peer);
}

void report_rung(Ladder *ladder, const char *idea, const Call &call)
{
    const auto times = time_calls({call, ladder->limit}, ladder->written_bytes);
    char line[256];
    snprintf(line, sizeof line, "%s,%s,%zu,%d,%s,%.2f,%.2f", ladder->primitive,
             ladder->variant.c_str(), ladder->count, ++ladder->rungs, idea, times[0].called,
             times[1].called);
    rungs.emplace_back(line);
}

static void start_file(const std::string &file, const std::string &about, const char *columns)
{
    int cuda = 0;
    CUDA_CHECK(cudaRuntimeGetVersion(&cuda));
    const int cub = cub_version();
    char versions[512];
    snprintf(versions, sizeof versions, "# card: %s\n# CUDA: %d.%d\n# CUB: %d.%d.%d\n",
             workbench.card.name, cuda / 1000, cuda % 1000 / 10, cub / 100000, cub / 100 % 1000,
             cub % 100);
    tables.push_back({file, versions + ("# " + about) + "\n" + columns + "\n"});
}

void begin_table(const std::string &file, const char *about, const char *columns)
{
    start_file(file, about, columns);
    printf("\n%s\n%s\n", about, columns);
}

void add_line(const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    tables.back().text += std::string(line) + "\n";
    puts(line);
}

/** One file of every row, with the times that @p clock picks. */
static void tabulate_rows(const std::string &file, double Times::*clock, const std::string &about)
{
    start_file(file,
               about + "\n# Medians of CUDA events with a cold L2. Our time includes clearing our "
                       "scratch memory.\n# limit_us is a plain read or copy of as many bytes. An "
                       "odd n starts one item past an aligned address.\n# For rgba, n counts "
                       "pixels. Our u16 bins split the type's range; CUB's take any range.",
               "primitive,case,n,ours_us,cub_us,limit_us");
    for (const Row &row : rows) {
        char line[256];
        snprintf(line, sizeof line, "%s,%s,%zu,%.2f,%s,%.2f\n", row.primitive.c_str(),
                 row.variant.c_str(), row.count, row.ours.*clock, figure(row.cub.*clock, 2).c_str(),
                 row.limit.*clock);
        tables.back().text += line;
    }
}

static void add_mean(const std::string &group)
{
    int count = 0;
    double called_logs = 0, queued_logs = 0, worst_called = INFINITY, worst_queued = INFINITY;
    for (const Row &row : rows) {
        if ((group != "all" && group != row.group) || row.cub.called == NO_PEER.called)
            continue;
        const double called = row.cub.called / row.ours.called;
        const double queued = row.cub.queued / row.ours.queued;
        count++;
        called_logs += log(called);
        queued_logs += log(queued);
        worst_called = std::min(worst_called, called);
        worst_queued = std::min(worst_queued, queued);
    }
    if (count == 0)
        return;
    add_line("%s,%d,%.2f,%.2f,%.2f,%.2f", group.c_str(), count, exp(called_logs / count),
             worst_called, exp(queued_logs / count), worst_queued);
}

static void tabulate_comparison(const std::string &name)
{
    tabulate_rows(name + ".csv", &Times::called,
                  "Each call starts on an idle GPU, so the host's work to launch it is included.");
    tabulate_rows(name + "_queued.csv", &Times::queued,
                  "Each call is queued behind other work, so only the GPU's own time counts.");
    begin_table(name + "_means.csv", "CUB's time over ours: the geometric mean and the worst row.",
                "group,rows,mean,worst,queued_mean,queued_worst");
    for (size_t i = 0; i < rows.size(); i++) {
        if (i == 0 || rows[i].group != rows[i - 1].group)
            add_mean(rows[i].group);
    }
    add_mean("all");
}

/** Replaces the file, or leaves it as it was. */
static void write_table(const std::string &folder, const Table &table)
{
    ww_save_text("bench", "table", (folder + "/" + table.file).c_str(), table.text.c_str());
}

void write_report(const std::string &folder, const std::string &name)
{
    if (!rungs.empty())
        begin_table("ladders.csv", "The rungs of each lesson. The histogram is of bytes.",
                    "primitive,case,n,rung,idea,us,limit_us");
    for (const std::string &rung : rungs)
        add_line("%s", rung.c_str());
    if (!learning_rows.empty())
        start_file("learning.csv",
                   "Lessons 18 to 23. Each call is queued behind other work, with a cold L2.\n"
                   "# amount is bytes, floating-point operations or edges. limit_us is a copy.",
                   "work,case,n,amount,ours_us,peer,peer_us,limit_us");
    for (const std::string &row : learning_rows)
        tables.back().text += row + "\n";
    if (!rows.empty())
        tabulate_comparison(name);
    for (const Table &table : tables)
        write_table(folder, table);
    printf("\nEvery result was checked. Wrote %zu files in %s.\n", tables.size(), folder.c_str());
}
