/** @file
 *  The benchmark: `bench FOLDER [PART]` measures every part, or one, and writes CSV files there. */
#include "bench.h"

#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    void (*run)();
} PARTS[] = {{"sum", bench_sums},
             {"scan", bench_scans},
             {"difference", bench_differences},
             {"compact", bench_compactions},
             {"histogram", bench_histograms},
             {"ladders", bench_ladders},
             {"strategies", bench_strategies},
             {"mappings", bench_mappings}};

static int usage()
{
    fprintf(stderr, "usage: bench FOLDER [PART]\nFOLDER must be writable. The parts are:");
    for (const auto &part : PARTS)
        fprintf(stderr, " %s", part.name);
    fprintf(stderr, "\n");
    return 2;
}

int main(int argc, char **argv)
{
    std::vector<void (*)()> chosen;
    for (const auto &part : PARTS) {
        if (argc == 2 || (argc == 3 && strcmp(argv[2], part.name) == 0))
            chosen.push_back(part.run);
    }
    if (chosen.empty() || access(argv[1], W_OK) != 0)
        return usage();

    open_workbench();
    for (const auto run : chosen)
        run();
    write_report(argv[1]);
    return 0;
}
