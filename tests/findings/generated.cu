// A seeded property test of the race check.
//
// It builds a small kernel as a list of events, keeping a textbook vector clock for each thread,
// and adds only accesses that the clocks show to be ordered. Into every second kernel it plants one
// that is not. The simulator must report a race in exactly those, whatever its schedule.
#include <simcc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The threads that act are the first LANES lanes of each warp.
enum { BLOCKS = 2, WARPS = 2, LANES = 3, ACTORS = BLOCKS * WARPS * LANES, BYTES = 16, EVENTS = 40 };
enum action { READ, WRITE, ATOMIC, BLOCK_BARRIER, WARP_BARRIER, HAND_OVER };

struct event {
    int action, actor;
    int other; // A warp barrier's mask, or who is handed over to.
    int shared, offset, bytes;
};

__device__ void access(const event &step, char *address, int value)
{
    long long held = value * 0x0101010101010101LL;
    if (step.action == ATOMIC)
        atomicAdd((int *)address, 1);
    else if (step.action == WRITE)
        memcpy(address, &held, step.bytes);
    else
        memcpy(&held, address, step.bytes);
}

__global__ void perform(const event *events, char *global, int *flags)
{
    __shared__ __align__(8) char shared[BYTES];
    if (threadIdx.x < BYTES)
        shared[threadIdx.x] = 0;
    __syncthreads();
    const int lane = threadIdx.x % 32, warp = blockIdx.x * WARPS + threadIdx.x / 32;
    const int self = warp * LANES + lane;
    for (int i = 0; lane < LANES && i < EVENTS; i++) {
        const event step = events[i];
        if (step.action <= ATOMIC && step.actor == self)
            access(step, (step.shared ? shared : global) + step.offset, i + 1);
        if (step.action == BLOCK_BARRIER && step.actor / (WARPS * LANES) == (int)blockIdx.x)
            __syncthreads();
        if (step.action == WARP_BARRIER && step.actor / LANES == warp && step.other >> lane & 1)
            __syncwarp(step.other);
        if (step.action == HAND_OVER && step.actor == self) {
            __threadfence();
            atomicExch(&flags[i], 1);
        }
        if (step.action == HAND_OVER && step.other == self) {
            while (!((volatile int *)flags)[i]) {
            }
            __threadfence();
        }
    }
}

static event events[EVENTS];
// Each actor's clock is the set of events that happen before what it does next.
static unsigned long long known[ACTORS];

static int below(int limit)
{
    return (int)(random() % limit);
}

static bool meets(const event &step, int actor)
{
    if (step.action == BLOCK_BARRIER)
        return actor / (WARPS * LANES) == step.actor / (WARPS * LANES);
    return actor / LANES == step.actor / LANES && step.other >> actor % LANES & 1;
}

static void advance_clocks(int index)
{
    const event &step = events[index];
    if (step.action <= ATOMIC) {
        known[step.actor] |= 1ULL << index;
    } else if (step.action == HAND_OVER) {
        known[step.other] |= known[step.actor];
    } else {
        unsigned long long all = 0;
        for (int actor = 0; actor < ACTORS; actor++)
            all |= meets(step, actor) ? known[actor] : 0;
        for (int actor = 0; actor < ACTORS; actor++)
            known[actor] |= meets(step, actor) ? all : 0;
    }
}

enum verdict { ORDERED, RACY, DEPENDS_ON_SCHEDULE };

static verdict judge(int index)
{
    const event &a = events[index];
    verdict result = ORDERED;
    for (int i = 0; a.action <= ATOMIC && i < index; i++) {
        const event &b = events[i];
        if (b.action > ATOMIC || known[a.actor] >> i & 1 || a.shared != b.shared ||
            (a.shared && a.actor / (WARPS * LANES) != b.actor / (WARPS * LANES)) ||
            a.offset >= b.offset + b.bytes || b.offset >= a.offset + a.bytes ||
            (a.action == b.action && a.action != WRITE))
            continue;
        // Such a pair passes if the plain access follows its own thread's atomic on that flag.
        if (a.action == ATOMIC || b.action == ATOMIC)
            result = result == RACY ? RACY : DEPENDS_ON_SCHEDULE;
        else
            result = RACY;
    }
    return result;
}

static event random_event()
{
    static const int actions[] = {READ,         READ,          READ,     READ,
                                  WRITE,        WRITE,         ATOMIC,   WARP_BARRIER,
                                  WARP_BARRIER, BLOCK_BARRIER, HAND_OVER};
    event step = {
        actions[below(sizeof actions / sizeof *actions)], below(ACTORS), 0, below(2), 0, 0};
    step.other = step.action == HAND_OVER ? below(ACTORS) : 1 + below((1 << LANES) - 1);
    step.bytes = step.action == ATOMIC ? 4 : 1 << below(4);
    step.offset = below(BYTES / step.bytes) * step.bytes;
    return step;
}

/** Returns whether the kernel has a race. */
static bool generate(bool want_race)
{
    memset(known, 0, sizeof known);
    const int plant_from = want_race ? below(EVENTS) : EVENTS;
    bool racy = false;
    for (int i = 0; i < EVENTS; i++) {
        verdict result;
        do {
            events[i] = random_event();
            result = judge(i);
        } while (result != ORDERED && (result != RACY || racy || i < plant_from));
        racy |= result == RACY;
        advance_clocks(i);
    }
    return racy;
}

int main(int, char **argv)
{
    event *device_events;
    char *global;
    int *flags, counts[2] = {0, 0}, wrong = 0;
    cudaMalloc(&device_events, sizeof events);
    cudaMalloc(&global, BYTES);
    cudaMalloc(&flags, EVENTS * sizeof(int));
    for (int seed = 1; seed <= atoi(argv[1]); seed++) {
        srandom(seed);
        const bool racy = generate(seed % 2);
        cudaMemcpy(device_events, events, sizeof events, cudaMemcpyHostToDevice);
        cudaMemset(global, 0, BYTES);
        cudaMemset(flags, 0, EVENTS * sizeof(int));
        simcc_set_seed(seed);
        const int errors_before = simcc_error_count();
        perform<<<BLOCKS, WARPS * 32>>>(device_events, global, flags);
        counts[racy]++;
        if (racy != (simcc_error_count() > errors_before) && ++wrong < 10)
            printf("seed %d: %s\n", seed, racy ? "a race was missed" : "false alarm");
    }
    printf("%d ordered, %d racy, %d judged wrongly\n", counts[0], counts[1], wrong);
}
