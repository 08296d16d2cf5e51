/** @file
 *  Lesson 5 in every block: each move, in its long and its short form, in place and not. */
#include "05_block_shuffle.cuh"

#include "sweep.cuh"

#include <limits.h>

constexpr int ITEMS = 3;

/** What one thread starts with and ends with. A move that leaves an output alone must keep it. */
struct Moves {
    unsigned offset, rotated, up[ITEMS], down[ITEMS], last, first;
};

static __global__ void make_moves(const unsigned *values, Moves *moves, int distance)
{
    __shared__ unsigned slots[MAX_BLOCK_SIZE];
    Moves mine = moves[thread_rank()];
    unsigned items[ITEMS];
    for (int item = 0; item < ITEMS; item++)
        items[item] = mine.down[item] = values[thread_rank() * ITEMS + item];

    block_offset(items[0], mine.offset, distance, slots);
    mine.rotated = block_rotate(items[0], distance);
    mine.last = block_up(items, mine.up);
    mine.first = block_down_with_first(mine.down, mine.down, slots);
    moves[thread_rank()] = mine;
}

static void check_distance(dim3 block, int threads, int distance)
{
    const int count = threads * ITEMS;
    Array<unsigned> input(count);
    Array<Moves> moves(threads);
    const std::vector<Moves> before = moves.host;
    const std::vector<unsigned> &values = input.host;
    make_moves<<<1, block>>>(input.device, moves.device, distance);
    const Moves *got = moves.download();

    for (int rank = 0; rank < threads; rank++) {
        const long long source = static_cast<long long>(rank) + distance;
        const bool inside = source >= 0 && source < threads;
        const long long wrapped = (source + threads * (1LL << 32)) % threads;
        expect(inside ? values[source * ITEMS] : before[rank].offset, got[rank].offset, "offset",
               rank);
        expect(values[wrapped * ITEMS], got[rank].rotated, "rotate", rank);
        expect(values[count - 1], got[rank].last, "the block's last item", rank);
        expect(values[0], got[rank].first, "the block's first item", rank);
    }
    for (int index = 0; index < count; index++) {
        const Moves &holder = got[index / ITEMS];
        expect(index > 0 ? values[index - 1] : before[0].up[0], holder.up[index % ITEMS], "up",
               index);
        expect(values[index + 1 < count ? index + 1 : index], holder.down[index % ITEMS], "down",
               index);
    }
}

/** Three bytes and no default constructor, yet trivially copyable. */
struct Colour {
    unsigned char red, green, blue;
    __device__ explicit Colour(int rank) : red(rank), green(rank >> 8), blue(7) {}
};

static __global__ void rotate_colours(int *sources)
{
    const Colour colour = block_rotate(Colour(thread_rank()), 1);
    sources[thread_rank()] = colour.blue == 7 ? colour.red + 256 * colour.green : -1;
}

static void check(dim3 block, int threads)
{
    // Small blocks try every distance; the others take turns.
    const int distances[] = {
        0,       1,      -1, 33, threads - 1, 1 - threads, threads, -threads, 2 * threads + 3,
        INT_MAX, INT_MIN};
    for (int index = 0; index < 11; index++) {
        if (threads <= 66 || index == threads % 11)
            check_distance(block, threads, distances[index]);
    }
    if (block.y == 1)
        return;
    Array<int> sources(threads);
    rotate_colours<<<1, block>>>(sources.device);
    sources.download();
    for (int rank = 0; rank < threads; rank++)
        expect((rank + 1) % threads, sources.host[rank], "a rotated struct", rank);
}

int main()
{
    sweep_blocks(check);
}
