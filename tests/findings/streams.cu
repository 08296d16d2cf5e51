// Races between streams, and between a stream and the host: see cases.cuh.
// clang-format off
#include "cases.cuh"

enum { BYTES = 32 * sizeof(int) };
static cudaStream_t a, b, non_blocking;
static cudaEvent_t event;
static int *device, *pinned, *managed;
__constant__ int factor;
__managed__ int answer;

__global__ void fill(int *to) { to[threadIdx.x] = 1; }
__global__ void scale(int *to) { to[threadIdx.x] = factor; }
__global__ void give_answer() { answer = 42; }
__global__ void count(int *total) { atomicAdd(total, 1); }

__global__ void copy(int *to, const int *from)
{
    to[threadIdx.x] = from[threadIdx.x]; // default_and_non_blocking: error: race: kernel copy reads from[0] while cudaMemset, in another stream
}

static void default_and_non_blocking()
{
    cudaMemset(device, 0, BYTES);
    copy<<<1, 32, 0, fixed ? a : non_blocking>>>(managed, device);
}

static void early_event()
{
    cudaEventRecord(event, a);
    fill<<<1, 32, 0, a>>>(device);
    if (fixed) cudaEventRecord(event, a);
    cudaStreamWaitEvent(b, event, 0);
    cudaMemcpyAsync(pinned, device, BYTES, cudaMemcpyDefault, b); // early_event: error: race: cudaMemcpyAsync reads byte 0 of the allocation while kernel fill
}

static void wrong_stream()
{
    cudaMemcpyAsync(pinned, device, BYTES, cudaMemcpyDefault, a);
    cudaStreamSynchronize(fixed ? a : b);
    printf("%d\n", pinned[3]); // wrong_stream: error: race: host code reads byte 12 of the allocation while cudaMemcpyAsync may still be writing it
}

static void host_waits_too_early()
{
    fill<<<1, 32, 0, a>>>(device);
    cudaEventRecord(event, a);
    fill<<<1, 32, 0, a>>>(managed);
    if (fixed) cudaEventRecord(event, a);
    cudaEventSynchronize(event);
    printf("%d\n", *managed); // host_waits_too_early: error: race: host code reads
}

static void buffer_refilled()
{
    cudaMemcpyAsync(device, pinned, BYTES, cudaMemcpyDefault, a);
    if (fixed) cudaStreamSynchronize(a);
    memset(pinned, 0, BYTES); // buffer_refilled: error: race: host code writes byte 0 of the allocation while cudaMemcpyAsync may still be reading it
}

static void input_changed()
{
    copy<<<1, 32>>>(device, managed);
    managed[fixed ? 32 : 31] = 2; // input_changed: error: race: host code writes byte 124 of the allocation while kernel copy may still be reading it
}

static void managed_variable()
{
    give_answer<<<1, 1>>>();
    if (fixed) cudaStreamSynchronize(0);
    printf("%d\n", answer); // managed_variable: error: race: host code reads answer while kernel give_answer
}

// Memory from malloc has been copied by the time that the call returns, unless it is pinned.
static void registered_buffer()
{
    int *buffer = (int *)malloc(BYTES);
    if (!fixed) cudaHostRegister(buffer, BYTES, 0);
    cudaMemcpyAsync(buffer, device, BYTES, cudaMemcpyDeviceToHost, a);
    printf("%d\n", *buffer); // registered_buffer: error: race: host code reads
}

static void chunks_overlap()
{
    fill<<<1, 32, 0, a>>>(device);
    cudaMemsetAsync((char *)device + BYTES - !fixed, 0, 4, b); // chunks_overlap: error: race: cudaMemsetAsync writes byte 127
}

static void constant_changed()
{
    scale<<<1, 32, 0, a>>>(device);
    cudaMemcpyToSymbolAsync(factor, pinned, sizeof factor, 0, cudaMemcpyHostToDevice, fixed ? a : b); // constant_changed: error: race: cudaMemcpyToSymbolAsync writes factor
}

static void freed_in_use()
{
    fill<<<1, 32, 0, a>>>(device);
    cudaFreeAsync(device, fixed ? a : b); // freed_in_use: error: race: cudaFreeAsync writes
}

// Atomics in two streams do not race with each other, but the copy does with both.
static void counted_in_two()
{
    count<<<1, 1, 0, a>>>(device);
    count<<<1, 1, 0, b>>>(device);
    cudaMemcpyAsync(pinned, device, 4, cudaMemcpyDefault, fixed ? 0 : a); // counted_in_two: error: race: cudaMemcpyAsync reads
}

static void same_input_twice()
{
    cudaMemcpyAsync(device, pinned, BYTES, cudaMemcpyDefault, a);
    cudaMemcpyAsync(device, pinned, BYTES, cudaMemcpyDefault, fixed ? a : b); // same_input_twice: warning: race: cudaMemcpyAsync writes
}

static void print_first(void *)
{
    printf("%d\n", *pinned); // callback_elsewhere: error: race: host code reads
}

static void callback_elsewhere()
{
    fill<<<1, 32, 0, a>>>(pinned);
    cudaLaunchHostFunc(fixed ? a : b, print_first, NULL);
}

// ---- Flags between two running kernels, and to the host ----

enum mistake { NONE, NO_RELEASE, NO_ACQUIRE, NO_BARRIER, TOO_LATE };

__global__ void produce(int *data, volatile int *flag, mistake made)
{
    data[threadIdx.x] = 1;
    if (made != NO_RELEASE) __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) *flag = 1;
    if (made == TOO_LATE) data[threadIdx.x] = 2;
}

__global__ void consume(int *out, const int *data, volatile int *flag, mistake made)
{
    if (threadIdx.x == 0) {
        while (!*flag) {}
        if (made != NO_ACQUIRE) __threadfence();
    }
    if (made != NO_BARRIER) __syncthreads();
    if (made == NO_RELEASE) *out = data[31]; // no_release: error: race: kernel consume reads data[31]
    else if (made == NO_ACQUIRE) out[threadIdx.x] = data[31]; // no_acquire: warning: race: kernel consume reads data[31]
    else if (made == NO_BARRIER) out[threadIdx.x] = data[threadIdx.x]; // no_barrier: error: race: kernel consume reads data[1]
    else out[threadIdx.x] = data[31 - threadIdx.x]; // written_too_late: error: race: kernel consume reads data[0]
}

static void hand_over(mistake made)
{
    produce<<<1, 32, 0, a>>>(device, device + 32, fixed ? NONE : made);
    consume<<<1, made == NO_RELEASE ? 1 : 32, 0, b>>>(managed, device, device + 32, fixed ? NONE : made);
}

static void no_release() { hand_over(NO_RELEASE); }
static void no_acquire() { hand_over(NO_ACQUIRE); }
static void no_barrier() { hand_over(NO_BARRIER); }
static void written_too_late() { hand_over(TOO_LATE); }

static void host_waits_for_flag()
{
    produce<<<1, 16, 0, a>>>(pinned, pinned + 16, NONE);
    while (fixed && !__atomic_load_n(pinned + 16, __ATOMIC_ACQUIRE)) {}
    printf("%d\n", *pinned); // host_waits_for_flag: error: race: host code reads
}

static void host_trusts_its_guess()
{
    count<<<1, 1, 0, a>>>(managed);
    int seen = *managed; // host_trusts_its_guess: error: race: host code reads
    while (fixed && !__atomic_compare_exchange_n(managed, &seen, seen + 1, 0, 0, 0)) {}
}

// Its own atomic tells the host nothing of the kernel's.
static void host_counts_too()
{
    count<<<1, 1, 0, a>>>(managed);
    __atomic_fetch_add(managed, 1, __ATOMIC_SEQ_CST);
    if (fixed) cudaStreamSynchronize(a);
    printf("%d\n", *managed); // host_counts_too: error: race: host code reads
}

static void ignored_queries()
{
    fill<<<1, 32, 0, a>>>(pinned);
    for (int i = 0; i < 100; i++) cudaStreamQuery(a);
    while (fixed && cudaStreamQuery(a) == cudaErrorNotReady) {}
    printf("%d\n", *pinned); // ignored_queries: error: race: host code reads
}

static void timer_in_other_stream()
{
    float milliseconds;
    cudaEvent_t start;
    cudaEventCreate(&start);
    cudaEventRecord(start, a);
    fill<<<1, 32, 0, fixed ? a : b>>>(device);
    cudaEventRecord(event, a); // timer_in_other_stream: warning: bad-call: this event stops a timer
    cudaEventSynchronize(event);
    cudaEventElapsedTime(&milliseconds, start, event);
}

static void run_chosen_case()
{
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaStreamCreateWithFlags(&non_blocking, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    device = zeros(64);
    cudaMallocHost(&pinned, BYTES);
    cudaMallocManaged(&managed, 2 * BYTES);
    memset(pinned, 0, BYTES);
    cudaMemset(managed, 0, 2 * BYTES);
    HOST_CASE(default_and_non_blocking);
    HOST_CASE(early_event);
    HOST_CASE(wrong_stream);
    HOST_CASE(host_waits_too_early);
    HOST_CASE(buffer_refilled);
    HOST_CASE(input_changed);
    HOST_CASE(managed_variable);
    HOST_CASE(registered_buffer);
    HOST_CASE(chunks_overlap);
    HOST_CASE(constant_changed);
    HOST_CASE(freed_in_use);
    HOST_CASE(counted_in_two);
    HOST_CASE(same_input_twice);
    HOST_CASE(callback_elsewhere);
    HOST_CASE(no_release);
    HOST_CASE(no_acquire);
    HOST_CASE(no_barrier);
    HOST_CASE(written_too_late);
    HOST_CASE(host_waits_for_flag);
    HOST_CASE(host_trusts_its_guess);
    HOST_CASE(host_counts_too);
    HOST_CASE(ignored_queries);
    HOST_CASE(timer_in_other_stream);
}
