// Host programs of launches, copies, events and waits, on pinned memory: see generated.cuh.
// Only steps that the clocks show to be safe are added, but every second program has one more.
#include "generated.cuh"

// Stream 0 is the default one, and the last is non-blocking.
enum { STREAMS = 4, HOST = STREAMS, EVENTS = 2, BYTES = 12, STEPS = 24 };
enum action { KERNEL, COPY, HOST_ACCESS, RECORD, WAIT_EVENT, SYNC_EVENT, SYNC_STREAM, SYNC_DEVICE };

struct step {
    int action, stream, event;
    int writes, from, to;
};

__global__ void use(char *bytes, bool writes)
{
    char held = 0;
    if (writes)
        bytes[threadIdx.x]++;
    else
        memcpy(&held, &bytes[threadIdx.x], 1);
}

__global__ void use_rearranged(char *bytes, bool writes)
{
    char held = 0;
    if (!writes)
        memcpy(&held, &bytes[threadIdx.x], 1);
    else
        bytes[threadIdx.x]++;
}

static step steps[STEPS];
static bool racy;
static struct clocks {
    event_set of[STREAMS + 1], events[EVENTS];
} now;

static void enter(clocks *next, int stream)
{
    next->of[stream] |= next->of[HOST];
    for (int other = 0; other < STREAMS - 1; other++)
        if (stream < STREAMS - 1 && (stream == 0 || other == 0))
            next->of[stream] |= next->of[other];
}

/** Advances the clocks over a step, and returns whether it races with an earlier one. */
static bool follow(clocks *next, int index)
{
    const step &b = steps[index];
    const int owner = b.action == HOST_ACCESS ? (int)HOST : b.stream;
    if (b.action == KERNEL || b.action == COPY || b.action == RECORD ||
        (b.action == SYNC_STREAM && b.stream == 0))
        enter(next, b.stream);
    if (b.action == RECORD)
        next->events[b.event] = next->of[b.stream];
    if (b.action == WAIT_EVENT || b.action == SYNC_EVENT)
        next->of[b.action == WAIT_EVENT ? b.stream : (int)HOST] |= next->events[b.event];
    for (int stream = 0; stream < STREAMS; stream++)
        if (b.action == SYNC_DEVICE || (b.action == SYNC_STREAM && stream == b.stream))
            next->of[HOST] |= next->of[stream];
    bool races = false;
    for (int i = 0; b.action <= HOST_ACCESS && i < index; i++) {
        const step &a = steps[i];
        races |= a.action <= HOST_ACCESS && !(next->of[owner] >> i & 1) && (a.writes || b.writes) &&
                 a.from < b.to && b.from < a.to;
    }
    if (b.action <= HOST_ACCESS)
        next->of[owner] |= 1ULL << index;
    return races;
}

static void generate(int seed)
{
    static const int actions[] = {KERNEL, KERNEL, KERNEL,     COPY,       COPY,       HOST_ACCESS,
                                  RECORD, RECORD, WAIT_EVENT, WAIT_EVENT, SYNC_EVENT, SYNC_STREAM};
    const int plant_from = seed % 2 ? below(STEPS) : STEPS;
    now = {};
    racy = false;
    for (int i = 0; i < STEPS; i++) {
        clocks next;
        bool races;
        do {
            const int from = below(BYTES);
            steps[i] = {below(40) ? actions[below(sizeof actions / sizeof *actions)] : SYNC_DEVICE,
                        below(STREAMS),
                        below(EVENTS),
                        below(2),
                        from,
                        from + 1 + below(BYTES - from)};
            next = now;
            races = follow(&next, i);
        } while (races && (racy || i < plant_from));
        racy |= races;
        now = next;
    }
}

static void take(const step &step, cudaStream_t stream, cudaEvent_t event, char *bytes, char *spare,
                 disguise disguise)
{
    const int count = step.to - step.from;
    char held[BYTES] = {};
    if (step.action == KERNEL && disguise == REARRANGED)
        use_rearranged<<<1, count, 0, stream>>>(bytes, step.writes);
    else if (step.action == KERNEL)
        use<<<1, count, 0, stream>>>(bytes, step.writes);
    else if (step.action == COPY)
        cudaMemcpyAsync(step.writes ? bytes : spare, step.writes ? spare : bytes, count,
                        cudaMemcpyDefault, stream);
    else if (step.action == HOST_ACCESS)
        memcpy(step.writes ? bytes : held, step.writes ? held : bytes, count);
    else if (step.action == RECORD)
        cudaEventRecord(event, stream);
    else if (step.action == WAIT_EVENT)
        cudaStreamWaitEvent(stream, event, 0);
    else if (step.action == SYNC_EVENT)
        cudaEventSynchronize(event);
    else if (step.action == SYNC_STREAM)
        cudaStreamSynchronize(stream);
    else
        cudaDeviceSynchronize();
}

static bool run_in(disguise disguise)
{
    static char *spares = allocate<char>((STEPS + 1) * BYTES), *pinned;
    cudaStream_t streams[STREAMS + 1] = {};
    cudaEvent_t events[EVENTS];
    if (!pinned)
        cudaMallocHost(&pinned, BYTES);
    cudaMemset(spares, 0, (STEPS + 1) * BYTES);
    cudaDeviceSynchronize();
    for (int i = 1; i <= STREAMS; i++)
        cudaStreamCreateWithFlags(&streams[i], i >= STREAMS - 1 ? cudaStreamNonBlocking : 0);
    for (cudaEvent_t &event : events)
        cudaEventCreate(&event);
    for (int i = 0; i < STEPS; i++) {
        const step &step = steps[i];
        take(step, streams[step.stream], events[step.event], pinned + step.from, spares + i * BYTES,
             disguise);
        if (disguise == WITH_UNRELATED_CALLS) {
            cudaMemsetAsync(spares + STEPS * BYTES, 0, BYTES, streams[STREAMS]);
            cudaStreamSynchronize(streams[STREAMS]);
        }
    }
    cudaDeviceSynchronize();
    for (int i = 1; i <= STREAMS; i++)
        cudaStreamDestroy(streams[i]);
    for (cudaEvent_t event : events)
        cudaEventDestroy(event);
    return racy;
}
