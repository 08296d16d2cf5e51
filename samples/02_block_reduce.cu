/** @file
 *  Driver for lesson 2: reduces one block with several types and operators. */
#include "02_block_reduce.cuh"

#include "block_driver.cuh"

/** Reduces the first @p valid of the block's @p values on the device. */
template <typename T, typename Op>
static T reduce(const T *values, dim3 block, int valid, Op op)
{
    T *device_values = to_device(values, thread_count(block));
    T *device_result = output_array<T>(1);
    reduce_block<<<1, block>>>(device_values, device_result, valid, op);
    finish_launch("reduce_block");
    T result;
    collect(&result, device_result, 1);
    device_free(device_values);
    return result;
}

template <typename T, typename Op>
static T serial_reduce(const T *values, int valid, Op op)
{
    T result = values[0];
    for (int rank = 1; rank < valid; rank++)
        result = op(result, values[rank]);
    return result;
}

static void check_ranks(dim3 block, int valid)
{
    int values[MAX_BLOCK_SIZE];
    fill_data(values, MAX_BLOCK_SIZE, sizeof(int), DATA_RAMP);
    show_begin();
    const int sum = reduce(values, block, valid, Sum());
    show_end();
    add_result(&sum, 1);
    check_heading("reduction");
    check_int(valid * (valid - 1) / 2, sum, "sum of %d ranks", valid);
}

static void check_random_ints(dim3 block, int valid)
{
    int values[MAX_BLOCK_SIZE];
    fill_ints(values, MAX_BLOCK_SIZE, -1000, 1000);
    check_int(serial_reduce(values, valid, Sum()), reduce(values, block, valid, Sum()),
              "sum of random ints");

    // A reduction that pads with zeros gets this one wrong.
    fill_ints(values, MAX_BLOCK_SIZE, -1000000, -1);
    check_int(serial_reduce(values, valid, Max()), reduce(values, block, valid, Max()),
              "max of negative ints");
}

static void check_doubles(dim3 block, int valid)
{
    double values[MAX_BLOCK_SIZE];
    fill_doubles(values, MAX_BLOCK_SIZE, -1, 1);
    // A tree rounds differently from a loop.
    check_float(serial_reduce(values, valid, Sum()), reduce(values, block, valid, Sum()), 1e-10,
                "sum of random doubles");
}

static void check_arg_max(dim3 block, int valid)
{
    // So few different values that the greatest comes several times.
    Located values[MAX_BLOCK_SIZE];
    for (int rank = 0; rank < MAX_BLOCK_SIZE; rank++)
        values[rank] = {static_cast<float>(random_bits() % 16), rank};
    check_int(serial_reduce(values, valid, ArgMax()).index,
              reduce(values, block, valid, ArgMax()).index, "arg-max: first place of the greatest");
}

static void check_affine_maps(dim3 block, int valid)
{
    Affine maps[MAX_BLOCK_SIZE];
    fill_affine_maps(maps, MAX_BLOCK_SIZE);
    const Affine expected = serial_reduce(maps, valid, Compose());
    const Affine got = reduce(maps, block, valid, Compose());
    check_unsigned(expected.scale, got.scale, "maps ax + b composed in order: a");
    check_unsigned(expected.shift, got.shift, "maps ax + b composed in order: b");
}

int main(int argc, char **argv)
{
    dim3 block(100);
    int valid = 0;
    option_threads(&block);
    option_int("valid", &valid, 1, MAX_BLOCK_SIZE,
               "only the first N threads hold data (by default, all)");
    harness_start(argc, argv, "02_block_reduce", "warp shuffles, then one barrier");

    const int threads = static_cast<int>(thread_count(block));
    if (valid > threads)
        bad_usage("--valid must be from 1 to %d, the block's threads, not %d", threads, valid);
    if (valid == 0)
        valid = threads;

    say("The first %d of %d threads hold data. Ranks 0 to n-1 sum to n(n-1)/2.\n"
        "The other rows reduce random data, and expect what a serial loop gives.\n\n",
        valid, threads);
    check_ranks(block, valid);
    check_random_ints(block, valid);
    check_doubles(block, valid);
    check_arg_max(block, valid);
    check_affine_maps(block, valid);
    return harness_finish("--valid 20    --threads 5x3x4    --trace    --cost");
}
