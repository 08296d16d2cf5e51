/** @file
 *  What the parts of the benchmark share: memory, data, checking, timing and reporting. */
#pragma once
#include "cuda_check.cuh"
#include "peer.h"

#include <functional>
#include <string>
#include <vector>

// ---- Memory and data (workbench.cu) ----

/** The most items in an array, and the bytes that they take at 8 each, with room to start late. */
constexpr size_t LARGEST = size_t{1} << 28;
constexpr size_t BUFFER_BYTES = LARGEST * 8 + 512;

/** Device memory, allocated once and before any timing. */
struct Workbench {
    char *input;
    char *output;   ///< Every timed call writes here.
    char *expected; ///< What it should write.
    Scratch scratch;
    cudaDeviceProp card;
};
extern Workbench workbench;
void open_workbench();

/** A size to measure, and how many items past an aligned address its arrays start. */
struct Size {
    size_t count;
    size_t offset;
};
constexpr Size SIZES[] = {{1 << 16, 0}, {1 << 20, 0}, {1 << 24, 0}, {100000007, 1}, {LARGEST, 0}};

template <typename T>
T *typed(char *buffer, size_t offset = 0)
{
    return reinterpret_cast<T *>(buffer) + offset;
}

/** Uniform: random bits. Constant: every byte is 42. Skewed: each bit is set one time in eight.
 *  Smooth: runs of 256 bytes that differ in their low two bits, like a photograph. */
enum Data { UNIFORM, CONSTANT, SKEWED, SMOOTH };
constexpr const char *DATA_NAMES[] = {"uniform", "constant", "skewed", "smooth"};
void fill_input(Data data);

/** Fills the input with random bits if T is an integer, and else with values from 0 to 1. */
template <typename T>
void fill_input_numbers();

/** Floats may differ from CUB's by this much times the larger of 1 and their size, because the two
 *  add in different orders. Integers must be equal. */
template <typename T>
constexpr double TOLERANCE = 0;
template <>
inline constexpr double TOLERANCE<float> = 1e-4;
template <>
inline constexpr double TOLERANCE<double> = 1e-12;

/** Whether @p count items of the output, from @p offset on, agree with the expected ones. */
template <typename T>
bool output_agrees(size_t offset, size_t count);

// ---- Timing (timing.cu) ----

using Call = std::function<cudaError_t()>;

/** Median times of one call, in microseconds, with its input not in L2. */
struct Times {
    double called; ///< From an idle GPU, so the host's work to launch is included.
    double queued; ///< Behind other work, which hides the host's share: the GPU's time alone.
};

/** Times the @p calls in turn, lap after lap, so that a drifting clock treats all alike. The first
 *  @p output_bytes of the output are poisoned before each. */
std::vector<Times> time_calls(const std::vector<Call> &calls, size_t output_bytes);

void poison_output(size_t bytes);

/** Runs @p call once on a poisoned output, and exits with status 1 unless it wrote the @p count
 *  expected items from @p offset on. */
template <typename T>
void require_right(const Call &call, size_t offset, size_t count, const std::string &name)
{
    poison_output((offset + count) * sizeof(T));
    CUDA_CHECK(call());
    if (!output_agrees<T>(offset, count)) {
        fprintf(stderr, "bench: %s gave a wrong result; no file was written\n", name.c_str());
        exit(1);
    }
}

/** The memory's limits: a kernel that only reads the input, and the runtime's own copy of it. */
Call plain_read(size_t bytes);
Call plain_copy(size_t bytes);

/** The time to copy a @p share of some bytes and only read the rest. */
Times blend(Times read, Times copy, double share);

// ---- Reporting (report.cu) ----

/** One comparison with CUB. */
struct Row {
    std::string primitive;
    std::string variant; ///< The `case` column.
    std::string group;   ///< Rows of one group share a mean.
    size_t count;
    Times ours, cub, limit;
};
void report_row(const Row &row);

/** For work that CUB has no call for. The row's `cub_us` is left empty, and no mean includes it. */
constexpr Times NO_PEER = {0, 0};

/** One row of learning.csv, which has lessons 18 to 23. Each has a peer of its own. */
struct LearningRow {
    std::string work;
    std::string variant;
    size_t count;
    double amount; ///< The bytes moved, the operations done, or the edges followed.
    const char *peer;
    Times ours, theirs, limit; ///< The last two may be NO_PEER.
};

void report_learning(const LearningRow &row);

/** Says that @p peer is not installed, once. */
void skip_peer(const char *peer);

/** What the rungs of one ladder share. */
struct Ladder {
    const char *primitive;
    std::string variant;
    size_t count;
    size_t written_bytes; ///< The size of the result.
    Call limit;
    int rungs = 0; ///< Measured so far.
};

/** Times the ladder's next rung, which the caller has checked, for ladders.csv. */
void report_rung(Ladder *ladder, const char *idea, const Call &call);

/** Begins another file of results. @p about goes into a `#` line. */
void begin_table(const std::string &file, const char *about, const char *columns);
/** Adds a line to the file last begun, and prints it. */
__attribute__((format(printf, 1, 2))) void add_line(const char *format, ...);

/** Prints the means, and writes every file into @p folder. The comparison with CUB goes into
 *  NAME.csv, NAME_queued.csv and NAME_means.csv. */
void write_report(const std::string &folder, const std::string &name);

// ---- The parts (main.cu) ----

/** A comparison runs once for each CUB. The rest, such as ladders, run once. */
enum PartKind { COMPARISON, OTHER };

/** Adds a part that `bench FOLDER NAME` runs. Call it to initialize a static variable. */
bool add_part(const char *name, void (*run)(), PartKind kind);
