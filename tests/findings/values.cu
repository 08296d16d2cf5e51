// Indices inside an object, locals that are not set, and arithmetic that overflows.
// clang-format off
#include "cases.cuh"

/* ---- Indices ---- */

__global__ void column_past_row(int *out, bool fixed)
{
    __shared__ int tile[4][8];
    const int x = threadIdx.x, y = threadIdx.y, right = fixed ? x : x + 1;
    tile[y][x] = x;
    __syncthreads();
    if (y == 2)
        out[x] = tile[y][right]; // column_past_row: warning: out-of-bounds: thread (7,2) reads tile[2][8], but tile has 4 x 8 elements
}

__global__ void column_past_last_row(int *out, bool fixed)
{
    __shared__ int tile[4][8];
    tile[3][fixed ? 7 : 8] = *out; // column_past_last_row: error: out-of-bounds: thread 0 writes tile[3][8], but
}

__global__ void column_before_row(int *out, bool fixed)
{
    __shared__ float tile[2][4];
    tile[1][(int)threadIdx.x - !fixed] = out[3]; // column_before_row: warning: out-of-bounds: thread 0 writes tile[1][-1], but
}

__global__ void both_past_the_end(int *out, bool fixed)
{
    __shared__ int tile[2][4];
    tile[2 - fixed][5 - 2 * fixed] = *out; // both_past_the_end: error: out-of-bounds: thread 0 writes tile[2][5], but
}

__global__ void row_past_plane(int *out, bool fixed)
{
    __shared__ int cube[3][4][5];
    cube[1][4 - fixed][out[0] + 2] = 1; // row_past_plane: warning: out-of-bounds: thread 0 writes cube[1][4][2], but cube has 3 x 4 x 5 elements
}

__constant__ int weights[3][3];

__global__ void constant_column(int *out, bool fixed)
{
    *out = weights[0][3 - fixed]; // constant_column: warning: out-of-bounds: thread 0 reads weights[0][3], but
}

__global__ void local_written(int *out, bool fixed)
{
    int best[4];
    for (int i = 0; i < (fixed ? 4 : 100); i++)
        best[i] = i; // local_written: error: out-of-bounds: thread 0 writes best[4], but best has 4 elements
    *out = best[3];
}

__global__ void local_table(int *out, bool fixed)
{
    const int steps[] = {1, 2, 4};
    *out = steps[3 - fixed]; // local_table: error: out-of-bounds: thread 0 uses steps[3], but steps has 3 elements
}

__global__ void local_column(int *out, bool fixed)
{
    int m[2][2] = {{1, 2}, {3, 4}};
    *out = m[0][2 - fixed]; // local_column: warning: out-of-bounds: thread 0 reads m[0][2], but m has 2 x 2 elements
}

__global__ void local_last_column(int *out, bool fixed)
{
    int m[2][2] = {};
    m[1][2 - fixed] = 1; // local_last_column: error: out-of-bounds: thread 0 writes m[1][2], but
    *out = m[0][0];
}

__device__ void shift_up(int items[4], int last)
{
    for (int i = last; i > 0; i--)
        items[i] = items[i - 1]; // local_by_pointer: error: out-of-bounds: thread 0 writes mine[4], but that local array has 4 elements
}

__global__ void local_by_pointer(int *out, bool fixed)
{
    int unused = 0, mine[4] = {1, 2, 3, 4};
    shift_up(mine, 4 - fixed);
    *out = mine[3] + unused;
}

__device__ int before(const int *at)
{
    return at[-1]; // local_before_start: error: out-of-bounds: thread 0 reads b[-1], but
}

__global__ void local_before_start(int *out, bool fixed)
{
    int a[2], b[2];
    a[0] = a[1] = b[0] = b[1] = 1;
    *out = before(a + 1) + before(b + fixed);
}

struct Particle {
    int position[3], mass, speed[3];
};

__global__ void member_in_memory(int *out, bool fixed)
{
    Particle *p = (Particle *)out;
    p[1].speed[3 - fixed] = 1; // member_in_memory: warning: out-of-bounds: thread 0 uses p[1].speed[3], but p[1].speed has 3 elements
}

__global__ void member_of_local(int *out, bool fixed)
{
    Particle p = {};
    *out = p.position[3 - fixed]; // member_of_local: warning: out-of-bounds: thread 0 reads p.position[3], but
}

__global__ void member_past_local(int *out, bool fixed)
{
    Particle p = {};
    p.speed[3 - fixed] = 1; // member_past_local: error: out-of-bounds: thread 0 writes p.speed[3], but
    *out = p.mass;
}

__global__ void member_of_parameter(Particle p, int *out, bool fixed)
{
    *out = p.speed[3 - fixed]; // member_of_parameter: error: out-of-bounds: thread 0 reads p.speed[3], but
}

static void member_of_parameter()
{
    member_of_parameter<<<1, 1>>>({}, zeros(1), fixed);
}

/* ---- Locals that are not set ---- */

__global__ void set_on_one_path(int *out, bool fixed)
{
    int value;
    if (threadIdx.x < 5 || fixed)
        value = 1;
    out[threadIdx.x] = value; // set_on_one_path: error: uninitialised: thread 5 reads value, a local variable
}

__global__ void set_in_an_earlier_round(int *out, bool fixed)
{
    for (int round = 0; round < 2; round++) {
        double value;
        if (round == 0 || fixed)
            value = 1;
        out[round] = (int)value; // set_in_an_earlier_round: error: uninitialised: thread 0 reads value
    }
}

__global__ void running_maximum(int *out, bool fixed)
{
    int i, most;
    if (fixed)
        most = 0;
    for (i = 0; i < 4; i++)
        most = max(most, out[i]); // running_maximum: error: uninitialised: thread 0 reads most
    *out = most;
}

__global__ void loop_with_no_start(int *out, bool fixed)
{
    if (!fixed)
        for (unsigned i; i < 4; i++) // loop_with_no_start: error: uninitialised: thread 0 reads i
            out[i] = 1;
    else
        *out = 1;
}

__global__ void counts_not_cleared(int *out, bool fixed)
{
    unsigned char counts[2][8];
    if (fixed)
        memset(counts, 0, sizeof counts);
    counts[1][*out + 3]++; // counts_not_cleared: error: uninitialised: thread 0 reads counts[1][3]
    *out = counts[1][3];
}

__global__ void array_partly_set(int *out, bool fixed)
{
    int items[4];
    for (int i = 0; i < 3 + fixed; i++)
        items[i] = i;
    *out = items[*out + 3]; // array_partly_set: error: uninitialised: thread 0 reads items[3]
}

__global__ void field_not_set(int *out, bool fixed)
{
    float3 force;
    force.x = 0;
    if (fixed)
        force.y = 0;
    force.y += 1; // field_not_set: error: uninitialised: thread 0 reads byte 4 of force
    *out = (int)force.y;
}

__device__ int warp_total(int value)
{
    for (int distance = 16; distance; distance /= 2)
        value += __shfl_xor_sync(ALL, value, distance);
    return value;
}

__global__ void passed_on(int *out, bool fixed)
{
    int value;
    if (threadIdx.x < 20 || fixed)
        value = 1;
    out[threadIdx.x] = warp_total(value); // passed_on: error: uninitialised: thread 20 reads value
}

/* ---- Overflow ---- */

__global__ void wide_shift(int *out, bool fixed)
{
    *out = __popc((1u << (fixed ? 5 : 37)) - 1); // wide_shift: error: overflow: thread 0 shifts a value of 32 bits by 37
}

__global__ void rotation_by_zero(int *out, bool fixed)
{
    const unsigned x = 0x1234, by = fixed;
    *out = (int)(x << by | x >> (32 - by)); // rotation_by_zero: warning: overflow: thread 0 shifts a value of 32 bits by 32
}

__global__ void signed_product(int *out, bool fixed)
{
    const int side = fixed ? 40000 : 50000;
    *out = side * side; // signed_product: warning: overflow: thread 0 computes 50000 * 50000, which does not fit in 32 signed bits
}

__global__ void signed_difference(int *out, bool fixed)
{
    const long long least = LLONG_MIN + fixed;
    *(long long *)out = least - 1; // signed_difference: warning: overflow: thread 0 computes -9223372036854775808 - 1
}

__global__ void large_float(int *out, bool fixed)
{
    *out = (int)(fixed ? 3e5f : *out + 3e10f); // large_float: error: overflow: thread 0 converts 3e+10 to 'int'
}

__global__ void bright_pixel(int *out, bool fixed)
{
    *out = (unsigned char)(*out + 256.5 - fixed); // bright_pixel: warning: overflow: thread 0 converts 256.5 to 'unsigned char'
}

static void run_chosen_case()
{
    CASE(column_past_row, 1, dim3(8, 4));
    CASE(column_past_last_row, 1, 1);
    CASE(column_before_row, 1, 4);
    CASE(both_past_the_end, 1, 1);
    CASE(row_past_plane, 1, 1);
    CASE(constant_column, 1, 1);
    CASE(local_written, 1, 1);
    CASE(local_table, 1, 1);
    CASE(local_column, 1, 1);
    CASE(local_last_column, 1, 1);
    CASE(local_by_pointer, 1, 1);
    CASE(local_before_start, 1, 1);
    CASE(member_in_memory, 1, 1);
    CASE(member_of_local, 1, 1);
    CASE(member_past_local, 1, 1);
    CASE(set_on_one_path, 1, 8);
    CASE(set_in_an_earlier_round, 1, 1);
    CASE(running_maximum, 1, 1);
    CASE(loop_with_no_start, 1, 1);
    HOST_CASE(member_of_parameter);
    CASE(counts_not_cleared, 1, 1);
    CASE(array_partly_set, 1, 1);
    CASE(field_not_set, 1, 1);
    CASE(passed_on, 1, 32);
    CASE(wide_shift, 1, 1);
    CASE(rotation_by_zero, 1, 1);
    CASE(signed_product, 1, 1);
    CASE(signed_difference, 1, 1);
    CASE(large_float, 1, 1);
    CASE(bright_pixel, 1, 1);
}
