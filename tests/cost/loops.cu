/** @file
 *  Lanes that go their own ways through loops still form the right requests.
 *
 *  Each walk runs twice: in a kernel, where a visit is a store, and on the host, where the walk
 *  itself names the statement and the iteration. The two must give the same counts. */
#include <simcc.h>
#include <stdio.h>

#include <map>
#include <set>

enum { THREADS = 48, SEEDS = 25, SECTOR_INTS = 8 };

struct Walker {
    int thread;
    unsigned random;
    int *items;
    std::map<long, std::set<int>> *sectors; // On the host: those that each request touches.

    __host__ __device__ int below(int limit)
    {
        random = random * 1664525U + 1013904223U;
        return (int)(random >> 16) % limit;
    }
};

struct Store {
    static __device__ void visit(Walker &walker, int, int = 0, int = 0)
    {
        walker.items[walker.thread] = 1;
    }
};

struct Note {
    static void visit(Walker &walker, int statement, int outer = 0, int inner = 0)
    {
        const long request =
            ((walker.thread / 32 * 1000L + statement) * 1000 + outer) * 1000 + inner;
        (*walker.sectors)[request].insert(walker.thread / SECTOR_INTS);
    }
};

template <typename V>
__host__ __device__ void uneven_loops(Walker &walker)
{
    for (int i = 0, end = walker.below(6); i < end; i++)
        if (walker.below(3) == 0)
            V::visit(walker, 1, i);
        else
            V::visit(walker, 2, i);
    V::visit(walker, 3);
    for (int i = 0, end = walker.below(4); i < end; i++)
        V::visit(walker, 4, i);
}

template <typename V>
__host__ __device__ void nested_loops(Walker &walker)
{
    for (int i = 0, end = walker.below(5); i < end; i++) {
        for (int j = 0, inner_end = walker.below(4); j < inner_end; j++)
            if (walker.below(4) == 0)
                V::visit(walker, 1, i, j);
        V::visit(walker, 2, i);
        int j = 0;
        do
            V::visit(walker, 3, i, j++);
        while (walker.below(2));
    }
}

template <typename V>
__host__ __device__ void continue_and_break(Walker &walker)
{
    int i = -1;
    while (++i < 8) {
        if (walker.below(3) == 0)
            continue;
        V::visit(walker, 1, i);
        if (walker.below(8) == 0)
            break;
        switch (walker.below(3)) {
        case 0:
            continue;
        case 1:
            V::visit(walker, 2, i);
        }
        V::visit(walker, 3, i);
    }
    V::visit(walker, 4);
}

template <typename V>
__host__ __device__ void early_exit(Walker &walker)
{
    for (int i = 0;; i++) {
        for (int j = 0; j < 3; j++) {
            if (walker.below(12) == 0)
                return;
            V::visit(walker, 1, i, j);
        }
    }
}

template <typename V>
__attribute__((noinline)) __host__ __device__ void callee(Walker &walker, int statement, int outer)
{
    for (int j = 0, end = walker.below(3); j < end; j++)
        V::visit(walker, statement, outer, j);
}

template <typename V>
__host__ __device__ void calls(Walker &walker)
{
    for (int i = 0, end = walker.below(4); i < end; i++) {
        callee<V>(walker, 1, i);
        callee<V>(walker, 2, i);
    }
}

template <typename V>
__host__ __device__ void descend(Walker &walker, int node)
{
    if (node >= 16 || walker.below(4) == 0)
        return;
    descend<V>(walker, 2 * node);
    for (int i = 0, end = walker.below(3); i < end; i++)
        V::visit(walker, node, i);
    descend<V>(walker, 2 * node + 1);
}

template <typename V>
__host__ __device__ void recursion(Walker &walker)
{
    descend<V>(walker, 1);
}

static __host__ __device__ Walker start(int thread, unsigned seed, int *items)
{
    return {thread, (seed * THREADS + thread) * 2654435761U, items, nullptr};
}

template <void (*Walk)(Walker &)>
__global__ void walk(int *items, unsigned seed)
{
    Walker walker = start((int)threadIdx.x, seed, items);
    Walk(walker);
}

template <void (*OnDevice)(Walker &), void (*OnHost)(Walker &)>
static void check(const char *name, int *items)
{
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        std::map<long, std::set<int>> requests;
        for (int thread = 0; thread < THREADS; thread++) {
            Walker walker = start(thread, seed, nullptr);
            walker.sectors = &requests;
            OnHost(walker);
        }
        size_t sectors = 0;
        for (const auto &request : requests)
            sectors += request.second.size();

        simcc_set_seed(seed);
        walk<OnDevice><<<1, THREADS>>>(items, seed);
        const simcc_cost cost = simcc_take_cost();
        if (cost.global_requests != requests.size() || cost.global_sectors != sectors || !sectors) {
            printf("%s, seed %u: %llu requests and %llu sectors, not %zu and %zu\n", name, seed,
                   cost.global_requests, cost.global_sectors, requests.size(), sectors);
            return;
        }
    }
    printf("%s ok\n", name);
}

int main()
{
    int *items;
    cudaMalloc(&items, THREADS * sizeof *items);
    simcc_set_cost(SIMCC_COST_COUNT);
    check<uneven_loops<Store>, uneven_loops<Note>>("uneven", items);
    check<nested_loops<Store>, nested_loops<Note>>("nested", items);
    check<continue_and_break<Store>, continue_and_break<Note>>("continue", items);
    check<early_exit<Store>, early_exit<Note>>("exit", items);
    check<calls<Store>, calls<Note>>("calls", items);
    check<recursion<Store>, recursion<Note>>("recursion", items);
    return cudaFree(items);
}
