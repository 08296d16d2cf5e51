#include "exercise.cuh"

static __device__ int place_of_chunk(int row, int chunk);

namespace driver {

enum { ROWS = 32, CHUNKS = 4, COUNT = ROWS * CHUNKS };

static __global__ void by_rows_and_columns(const int4 *in, int4 *out)
{
    __shared__ int4 tile[COUNT];
    const int lane = threadIdx.x;
    for (int i = lane; i < COUNT; i += 32)
        tile[place_of_chunk(i / CHUNKS, i % CHUNKS)] = in[i];
    __syncwarp();
    for (int chunk = 0; chunk < CHUNKS; ++chunk)
        out[lane * CHUNKS + chunk] = tile[place_of_chunk(lane, chunk)];
}

static __global__ void list_places(int *places)
{
    places[threadIdx.x] = place_of_chunk(threadIdx.x / CHUNKS, threadIdx.x % CHUNKS);
}

static void test_places()
{
    check_case("each row and chunk");
    int *device = blank<int>(COUNT);
    list_places<<<1, COUNT>>>(device);
    const int *places = download(device, COUNT);
    for (int i = 0; check_is_judge() && i < COUNT; ++i) {
        if (places[i] < 0 || places[i] >= COUNT)
            check_fail("wrong-value", "chunk %d of row %d is at %d, outside the array", i % CHUNKS,
                       i / CHUNKS, places[i]);
        for (int other = 0; other < i; ++other) {
            if (places[other] == places[i])
                check_fail("wrong-value",
                           "chunk %d of row %d and chunk %d of row %d are both at %d",
                           other % CHUNKS, other / CHUNKS, i % CHUNKS, i / CHUNKS, places[i]);
        }
    }
}

static void test_tile()
{
    check_case("a tile that is stored by rows and loaded by columns");
    const int *values = random_array<int>(4 * COUNT, -999, 999);
    int *out = blank<int>(4 * COUNT);
    by_rows_and_columns<<<1, 32>>>((const int4 *)upload(values, 4 * COUNT), (int4 *)out);
    compare("out", download(out, 4 * COUNT), check_is_judge() ? values : NULL, 4 * COUNT);
    check_budget("bank conflicts", check_take_cost().bank_conflicts, 0);
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    test_places();
    test_tile();
}
