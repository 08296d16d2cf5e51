/** @file
 *  A driver that exercises the harness itself. `--do` picks what it does. */
#include "driver.cuh"

#include <limits.h>
#include <math.h>

enum task { ECHO, WRONG, FLOATS, DATA, READ, WRITE, CHART, RACE, STUCK, ALLOCATE, PROGRESS };

static int task = ECHO, distance = -3, tile = 16, kind = DATA_RAMP, width = 1;
static size_t n = 2048;
static dim3 block(8, 4);
static bool loud;
static const char *file;

static __global__ void race(int *word)
{
    *word = (int)threadIdx.x;
}

static __global__ void wait_for_ever(int *flag)
{
    while (atomicAdd(flag, 0) == 0) {
    }
}

static void echo()
{
    const long long values[] = {distance, tile, (long long)n, block.x, block.y, block.z, loud};
    add_result(values, sizeof values / sizeof *values);
    say("some text\n");
    check_heading("number");
    check_int(LLONG_MIN, LLONG_MIN, "smallest");
    check_unsigned(ULLONG_MAX, ULLONG_MAX, "%s", file ? file : "largest");
}

static void go_wrong()
{
    short expected[1000] = {}, got[1000] = {};
    check_array(expected, got, 1000, {}, "equal");
    got[733] = -7;
    got[900] = 1;
    check_array(expected, got, 1000, {96, 2}, "unequal");
    check_grid(2);
    check_array(expected, got, 1000, {96, 2}, "unequal, in two blocks");
    check_quietly(true);
    check_int(1, 1, "quiet success");
    check_int(2016, 736, "quiet failure");
}

static void compare_floats()
{
    const float expected[] = {1000, 0.5F}, got[] = {1000.5F, 0.5F};
    const float odd[] = {INFINITY, NAN, 0.25F};
    check_float(1, 1.25, 0.25, "at the bound");
    check_float(1, 1.5, 0.25, "past the bound");
    check_float(INFINITY, INFINITY, 0, "infinity");
    check_float(1, NAN, INFINITY, "not a number");
    check_array_near(expected, got, 2, {}, 1e-3, "near");
    check_array_near(expected, got, 2, {}, 1e-4, "not near");
    check_array(odd, odd, 3, {}, "a NaN in an array");
    add_result(odd, 3);
}

static void make_data()
{
    unsigned char *bytes = host_array<unsigned char>(n * width);
    fill_data(bytes, n, width, (data_kind)kind);
    add_result_items({bytes, n, (size_t)width, ELEMENT_UNSIGNED});
    free(bytes);
}

static void read_file()
{
    const file_contents input = read_input(file, width, "pixel", n);
    add_result(input.bytes, input.size);
    free(input.bytes);
}

static void write_file()
{
    char *zeros = host_array<char>(n);
    require_writable("file", file);
    write_output(file, zeros, n);
    free(zeros);
}

static void draw_charts()
{
    unsigned *counts = host_array<unsigned>(n);
    fill_data(counts, n, sizeof *counts, DATA_RAMP);
    chart_histogram("ramp", counts, n, 2);
    free(counts);
}

static void launch(void (*kernel)(int *))
{
    const int zero = 0;
    int *word = to_device(&zero, 1);
    check_int(1, 1, "before the launch");
    kernel<<<1, 64>>>(word);
    finish_launch("kernel");
    device_free(word);
}

int main(int argc, char **argv)
{
    option_choice("do", &task,
                  "echo|wrong|floats|data|read|write|chart|race|stuck|allocate|progress",
                  "what to do");
    option_int("distance", &distance, -100, 100, "a signed number");
    option_power_of_two("tile", &tile, 1, 32, "a power of two");
    option_size("n", &n, 0, MAX_ITEMS, "a size");
    option_threads(&block);
    option_flag("loud", &loud, "a flag");
    option_file("file", &file, "a file");
    option_choice("data", &kind, DATA_KINDS, "a kind of data");
    option_power_of_two("width", &width, 1, 8, "bytes in an item");
    option_note("A note.");
    harness_start(argc, argv, "probe", "the harness at work");
    option_conflict("loud", "file");

    switch (task) {
    case ECHO:
        echo();
        break;
    case WRONG:
        go_wrong();
        break;
    case FLOATS:
        compare_floats();
        break;
    case DATA:
        make_data();
        break;
    case READ:
        read_file();
        break;
    case WRITE:
        write_file();
        break;
    case CHART:
        draw_charts();
        break;
    case RACE:
        launch(race);
        break;
    case STUCK:
        launch(wait_for_ever);
        break;
    case ALLOCATE:
        device_free(device_array<int>(n));
        break;
    default:
        progress("working", 1, 4);
        progress("working", 4, 4);
    }
    return harness_finish("--loud");
}
