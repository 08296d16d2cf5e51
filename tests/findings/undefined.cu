// Values that a thread may hold but must not use. Each fixed case still takes the value.
// clang-format off
#include "cases.cuh"
#include <assert.h>

/* ---- Absent lanes: eight lanes take part, and the fix is to drop what the others give ---- */

static const unsigned EIGHT = 0xff;

__device__ bool drops(bool fixed, int gap) { return fixed && threadIdx.x + gap >= 8; }

__global__ void absent_in_sum(int *out, bool fixed)
{
    int sum = 1;
    for (int gap = fixed ? 4 : 16; gap; gap /= 2)
        sum += __shfl_down_sync(EIGHT, sum, gap); // absent_in_sum: error: bad-mask: thread 0 (lane 0) shuffles from lane 16
    if (threadIdx.x == 0)
        *out = sum;
}

__global__ void absent_in_maximum(int *out, bool fixed)
{
    const float other = __shfl_down_sync(EIGHT, 1.0f, 4); // absent_in_maximum: error: bad-mask: thread 4 (lane 4)
    out[threadIdx.x] = fmaxf(2, drops(fixed, 4) ? 0 : other) > 2;
}

__global__ void absent_in_minimum(int *out, bool fixed)
{
    const unsigned other = __shfl_down_sync(EIGHT, 1u, 4); // absent_in_minimum: error: bad-mask: thread 4 (lane 4)
    atomicAdd(out, min(5u, drops(fixed, 4) ? 0 : other));
}

__global__ void absent_times_zero(int *out, bool fixed)
{
    const double other = __shfl_down_sync(EIGHT, 1.0, 4); // absent_times_zero: error: bad-mask: thread 4 (lane 4)
    ((double *)out)[threadIdx.x] = 1 + (fixed && threadIdx.x > 3 ? 0 : other * (threadIdx.x < 4));
}

__global__ void absent_through_shared(int *out, bool fixed)
{
    __shared__ int passed[8];
    passed[threadIdx.x] = __shfl_down_sync(EIGHT, 1, 1); // absent_through_shared: error: bad-mask: thread 7 (lane 7)
    __syncthreads();
    if (threadIdx.x == 0)
        *out = passed[7 - fixed];
}

__global__ void absent_printed(int *, bool fixed)
{
    const int other = __shfl_down_sync(EIGHT, 1, 1); // absent_printed: error: bad-mask: thread 7 (lane 7)
    if (threadIdx.x == 7 - fixed)
        printf("%d\n", other);
}

__global__ void absent_asserted(int *, bool fixed)
{
    const int other = __shfl_down_sync(EIGHT, 1, 1); // absent_asserted: error: bad-mask: thread 7 (lane 7)
    assert(other != 0 || drops(fixed, 1));
}

__global__ void absent_as_index(int *out, bool fixed)
{
    const int other = __shfl_down_sync(EIGHT, 1, 1); // absent_as_index: error: bad-mask: thread 7 (lane 7)
    out[threadIdx.x * 4 + (drops(fixed, 1) ? 0 : other & 3)] = 1;
}

__global__ void absent_in_one_block(int *out, bool fixed)
{
    const int other = __shfl_down_sync(EIGHT, 1, 1); // absent_in_one_block: error: bad-mask: thread 7 (lane 7)
    if (threadIdx.x == 7 - fixed && blockIdx.x == 11)
        *out = other;
}

__global__ void absent_in_last_of_many(int *out, bool fixed)
{
    const int other = __shfl_down_sync(EIGHT, 1, 1); // absent_in_last_of_many: error: bad-mask: thread 7 (lane 7)
    if (threadIdx.x == 7 - fixed && blockIdx.x == gridDim.x - 1)
        *out = other;
}

/* ---- Unset locals ---- */

__global__ void unset_is_broadcast(int *out, bool fixed)
{
    int first;
    if (threadIdx.x == 0)
        first = atomicAdd(out, 32);
    first = __shfl_sync(ALL, first, !fixed); // unset_is_broadcast: error: uninitialised: thread 1 reads first
    out[1 + threadIdx.x] = first;
}

__global__ void unset_is_compared(int *out, bool fixed)
{
    int previous, runs = 0;
    for (int i = 0; i < 4; i++) {
        const int value = out[i] + 77;
        runs += (value != previous) | (fixed && i == 0); // unset_is_compared: error: uninitialised: thread 0 reads previous
        previous = value;
    }
    out[9] = runs;
}

__global__ void unset_flag(int *out, bool fixed)
{
    bool found;
    if (out[0])
        found = true;
    if (found && !fixed) // unset_flag: error: uninitialised: thread 0 reads found
        out[1] = 1;
}

__global__ void unset_divisor(int *out, bool fixed)
{
    int count;
    if (threadIdx.x < 4)
        count = 2;
    const int mean = 8 / count; // unset_divisor: error: uninitialised: thread 4 reads count
    if (threadIdx.x < 5 - fixed)
        out[threadIdx.x] = mean;
}

__global__ void unset_struct(int *out, bool fixed)
{
    int4 all;
    if (fixed)
        all = make_int4(1, 2, 3, 4);
    *(int4 *)out = all; // unset_struct: error: uninitialised: thread 0 reads
}

__global__ void unset_field_of_copy(int *out, bool fixed)
{
    int3 point;
    point.x = point.z = 1;
    const int3 copy = point; // unset_field_of_copy: error: uninitialised: thread 0 reads byte 4 of point
    *out = fixed ? copy.z : copy.y;
}

__global__ void unset_past_grid_barrier(int *out, bool fixed)
{
    int sum;
    sum += out[0]; // unset_past_grid_barrier: error: uninitialised: thread 0 reads sum
    cg::this_grid().sync();
    out[1 + blockIdx.x] = fixed ? 0 : sum;
}

static void unset_past_grid_barrier()
{
    int *out = zeros(3);
    void *arguments[] = {&out, &fixed};
    void (*kernel)(int *, bool) = unset_past_grid_barrier;
    cudaLaunchCooperativeKernel((void *)kernel, 2, 1, arguments);
}

__global__ void unset_past_a_wait(int *out, bool fixed)
{
    int sum;
    if (blockIdx.x == 1) {
        atomicExch(out, 1);
        return;
    }
    if (fixed)
        sum = 0;
    sum++; // unset_past_a_wait: warning: uninitialised: thread 0 reads sum
    while (atomicAdd(out, 0) == 0) {}
    out[1] = sum;
}

/* ---- Unwritten parts ---- */

struct Record {
    char tag;
    double weight;
    int count, spare;
};

__global__ void fill_records(Record *records)
{
    Record &record = records[threadIdx.x];
    record.tag = 'a', record.weight = 0.1, record.count = 1;
}

static Record *records(int count)
{
    Record *device;
    cudaMalloc(&device, count * sizeof(Record));
    fill_records<<<1, count>>>(device);
    return device;
}

__global__ void use_record(const Record *in, int *out, bool fixed)
{
    const Record record = in[threadIdx.x]; // field_of_copy: error: uninitialised: thread 0 reads 24 bytes at in[0], but nothing has written bytes 1 to 7 and 20 to 23 of them
    out[threadIdx.x] = max(0, fixed ? record.count : record.spare);
}

static void field_of_copy() { use_record<<<1, 8>>>(records(8), zeros(8), fixed); }

__global__ void copy_records(const Record *in, Record *out)
{
    __shared__ Record staged[8];
    staged[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    Record record = staged[7 - threadIdx.x];
    record.count++;
    out[threadIdx.x] = record;
}

__global__ void use_field(const Record *in, int *out, bool fixed)
{
    *out = fixed ? in->count : in->spare; // copied_by_a_kernel: error: uninitialised: thread 0 reads
}

static void copied_by_a_kernel()
{
    Record *copies = (Record *)zeros(8 * sizeof(Record));
    copy_records<<<1, 8>>>(records(8), copies);
    use_field<<<1, 1>>>(copies, zeros(1), fixed);
}

__global__ void wide_load_of_shared(int *out, bool fixed)
{
    __shared__ __align__(16) float row[4];
    if (threadIdx.x < 3)
        row[threadIdx.x] = 1;
    __syncthreads();
    const float4 four = *(float4 *)row; // wide_load_of_shared: error: uninitialised: thread 0 reads 16 bytes at row[0], but nothing has written bytes 12 to 15
    out[threadIdx.x] = fmaxf(fmaxf(four.x, four.y), fixed ? four.z : four.w) == 1;
}

static void run_chosen_case()
{
    CASE(absent_in_sum, 1, 8);
    CASE(absent_in_maximum, 1, 8);
    CASE(absent_in_minimum, 1, 8);
    CASE(absent_times_zero, 1, 8);
    CASE(absent_through_shared, 1, 8);
    CASE(absent_printed, 1, 8);
    CASE(absent_asserted, 1, 8);
    CASE(absent_as_index, 1, 8);
    CASE(absent_in_one_block, 20, 8);
    CASE(absent_in_last_of_many, 10000, 8);
    CASE(unset_is_broadcast, 1, 32);
    CASE(unset_is_compared, 1, 1);
    CASE(unset_flag, 1, 1);
    CASE(unset_divisor, 1, 8);
    CASE(unset_struct, 1, 1);
    CASE(unset_field_of_copy, 1, 1);
    HOST_CASE(unset_past_grid_barrier);
    CASE(unset_past_a_wait, 2, 1);
    HOST_CASE(field_of_copy);
    HOST_CASE(copied_by_a_kernel);
    CASE(wide_load_of_shared, 1, 4);
}
