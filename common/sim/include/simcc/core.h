/** @file
 *  The calls that the stand-in CUDA headers and rewritten source make into the simulator's core.
 *
 *  Every program built by simcc sees this file, so each name starts with simcc_ and it includes
 *  nothing that declares functions. A finding is placed by the caller's return address, so a
 *  wrapper around a device-side call must be always_inline. */
#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The simulated card ---- */

/** What the property and occupancy calls report. SIMCC_CARD chooses it. */
struct simcc_card {
    const char *name;
    int major, minor;
    int processors;
    int threads_per_processor, blocks_per_processor;
    size_t shared_per_block, shared_per_block_opt_in, shared_per_processor;
    /** A block takes this much more than it asks for, rounded up to whole units. */
    size_t shared_reserved, shared_unit;
    size_t l2_bytes;
    size_t memory_bytes; /**< SIMCC_MEMORY, the most that all allocations may add up to. */
};
const struct simcc_card *simcc_card(void);

/** How many such blocks one processor holds at a time. Count both kinds of shared memory. */
int simcc_blocks_per_processor(int threads, size_t shared_bytes);

/* ---- Memory. An int that a call returns is a cudaError_t, which it has noted. ---- */

enum simcc_space {
    SIMCC_HOST, /**< Ordinary host memory, which no kernel may touch. */
    SIMCC_GLOBAL,
    SIMCC_MANAGED,
    SIMCC_PINNED,
    SIMCC_CONSTANT,
    SIMCC_SHARED
};

/** Has @p watcher, unless it is null, called after each row of each copy. */
void simcc_set_copy_watcher(void (*watcher)(const void *to, const void *from, size_t bytes));
struct simcc_cost;
/** Has @p watcher, unless it is null, told of each line's part in the costs of each counted launch.
 *  One line may come several times. */
void simcc_set_line_watcher(void (*watcher)(const char *file, int line,
                                            const struct simcc_cost *cost));
/** Makes cost tables list only the lines of the file with this @p name, which must outlive them,
 *  and leave out the launches that have none. */
void simcc_set_cost_file(const char *name);
/** The space that holds @p pointer. Unless that is SIMCC_HOST, it also gives the start and size
 *  of the allocation or variable, through whichever of @p start and @p bytes is not null. */
enum simcc_space simcc_locate(const void *pointer, void **start, size_t *bytes);

/** How to print a value in a trace. */
enum simcc_type {
    SIMCC_BYTES,
    SIMCC_ANY_POINTER, /**< It is printed as bytes are. */
    SIMCC_SIGNED,
    SIMCC_UNSIGNED,
    SIMCC_FLOAT,
    SIMCC_HALVES,
    SIMCC_BFLOAT16S
};

/** One declared variable. It must outlive its uses: make it static. */
struct simcc_variable {
    const char *name;
    size_t bytes;         /**< 0 for `extern __shared__`, which the launch sizes. */
    size_t element_bytes; /**< Of the innermost element, or of the variable if it is no array. */
    size_t row_length;    /**< Elements in the last dimension if there are several, else 0. */
    int dimensions;       /**< 0 if it is no array. */
    enum simcc_type type;
    size_t
        plane_rows; /**< Elements in the dimension before the last, if there are three or more. */
};

/* ---- Launches ---- */

struct simcc_dim {
    unsigned x, y, z;
};

/* The core defines threadIdx, blockIdx, blockDim and gridDim with this layout and C linkage.
 * Declare them `extern const`: compilers do not instrument reads of constants. */

/** A kernel's pointer parameter, so that a finding can say `out[3]`. */
struct simcc_parameter {
    const char *name;
    const volatile void *pointer;
    size_t element_bytes; /**< 0 for a pointer to void or to an incomplete type. */
    enum simcc_type type;
    size_t alignment;  /**< Of an element. */
    int is_restricted; /**< It is declared `__restrict__`. */
};

struct simcc_launch {
    struct simcc_dim grid, block;
    size_t shared_bytes, static_shared_bytes; /**< The first is the dynamic part. */
    int cooperative;
    const char *name; /**< The kernel's name as the user wrote it. */
    const struct simcc_code *kernel;
    unsigned max_threads;               /**< From `__launch_bounds__`, or 0. */
    void (*run)(const void *arguments); /**< Called once for each thread, on its own stack. */
    const void *arguments; /**< @c run copies these to its stack without instrumented reads. */
    const void *argument_values; /**< Side by side, with zeros between. */
    size_t argument_bytes;
    const struct simcc_parameter *parameters;
    int parameter_count;
    void *stream;        /**< A cudaStream_t. */
    const void *body;    /**< The start of the code that each thread runs. */
    unsigned arithmetic; /**< A set of simcc_arithmetic. */
};

/** Runs the whole grid before it returns. A refused launch notes and returns its error. A fault
 *  while running returns 0, as on a GPU, and shows in the next call that needs the device. */
int simcc_launch(const struct simcc_launch *launch);
int simcc_in_kernel(void);

/* ---- Inside a kernel ---- */

/** `__syncthreads`, or with @p group set a block group's `sync()`.
 *  Returns how many threads passed a true @p predicate. */
int simcc_block_barrier(int predicate, int group);
/** A barrier for the @p count threads from rank @p first on: a tile of several whole warps. */
void simcc_tile_barrier(unsigned first, unsigned count);
/** A shuffle across such a tile. @p source is a rank in the tile. It orders no memory. */
void simcc_tile_shuffle(unsigned first, unsigned count, const void *mine, void *result,
                        size_t bytes, unsigned source);
enum simcc_barrier_use { SIMCC_ARRIVES, SIMCC_WAITS, SIMCC_WAITS_FOR_ALL };

/** PTX's `bar.arrive`, `bar.sync` and `bar.red`. @p threads is 0 for the whole block. Returns how
 *  many passed a true @p predicate, or for SIMCC_WAITS_FOR_ALL whether all did. */
int simcc_named_barrier(int predicate, unsigned name, unsigned threads, enum simcc_barrier_use use);

void simcc_grid_barrier(void);
int simcc_is_cooperative(void);

enum simcc_warp_operation {
    SIMCC_SYNCWARP,
    SIMCC_SHUFFLE,
    SIMCC_SHUFFLE_UP,
    SIMCC_SHUFFLE_DOWN,
    SIMCC_SHUFFLE_XOR,
    SIMCC_BALLOT,
    SIMCC_ALL,
    SIMCC_ANY,
    SIMCC_UNIFORM,
    SIMCC_MATCH_ANY,
    SIMCC_MATCH_ALL, /**< Gives the mask if all values agree, else 0. */
    SIMCC_REDUCE_ADD,
    SIMCC_REDUCE_MIN,
    SIMCC_REDUCE_MAX,
    SIMCC_REDUCE_AND,
    SIMCC_REDUCE_OR,
    SIMCC_REDUCE_XOR,
    SIMCC_COLLECTIVE /**< Only the core makes these. */
};

/** Meets the lanes of @p mask. Values travel as their bits, zero-extended from @p bytes.
 *  @p lane is a shuffle's source, distance or XOR mask. */
unsigned long long simcc_warp(enum simcc_warp_operation operation, unsigned mask,
                              unsigned long long value, enum simcc_type type, unsigned bytes,
                              int lane, int width);
unsigned simcc_active_mask(void);

/** The thread's rank in one of CUB's block collectives, which was compiled for a block of this
 *  shape. It checks the block against that. */
int simcc_collective_rank(int may_be_fewer, int x, int y, int z);
/** A BlockReduce for so many @p threads is to add the items of the first @p valid. */
void simcc_check_reduction(int threads, int valid);

/* Arithmetic on masks of lanes. It is in the runtime so that its loops are not instrumented. */

/** The position of the @p offset-th set bit of @p mask, counting up or down from @p base. */
unsigned simcc_find_set_bit(unsigned mask, unsigned base, int offset);
/** The lanes of run number @p tile, when those of @p mask are cut into runs of @p size. */
unsigned simcc_tile_mask(unsigned mask, unsigned size, unsigned tile);
/** Renumbers the bits of @p lanes from lanes of the warp to ranks among @p mask. */
unsigned simcc_to_ranks(unsigned lanes, unsigned mask);

enum simcc_atomic_operation {
    SIMCC_ATOMIC_ADD,
    SIMCC_ATOMIC_EXCHANGE,
    SIMCC_ATOMIC_MIN,
    SIMCC_ATOMIC_MAX,
    SIMCC_ATOMIC_INCREMENT,
    SIMCC_ATOMIC_DECREMENT,
    SIMCC_ATOMIC_AND,
    SIMCC_ATOMIC_OR,
    SIMCC_ATOMIC_XOR,
    SIMCC_ATOMIC_COMPARE_SWAP,
    SIMCC_ATOMIC_LOAD,
    SIMCC_ATOMIC_STORE,
    SIMCC_ATOMIC_ADD_HALF,
    SIMCC_ATOMIC_ADD_BFLOAT16
};
/** The threads for which an atomic is atomic, or a fence orders. */
enum simcc_scope { SIMCC_BLOCK_SCOPE, SIMCC_DEVICE_SCOPE, SIMCC_SYSTEM_SCOPE, SIMCC_THREAD_SCOPE };
/** `consume` is SIMCC_ACQUIRE. One thread runs at a time, so `seq_cst` is SIMCC_ACQUIRE_RELEASE. */
enum simcc_order { SIMCC_RELAXED, SIMCC_ACQUIRE, SIMCC_RELEASE, SIMCC_ACQUIRE_RELEASE };

/** Returns the old value. Values travel as their bits, zero-extended from @p bytes (1 to 8).
 *  A compare-and-swap that fails is only a load, and releases nothing. */
unsigned long long simcc_ordered_atomic(enum simcc_atomic_operation operation, void *address,
                                        unsigned long long value, unsigned long long compare,
                                        enum simcc_type type, unsigned bytes,
                                        enum simcc_scope scope, enum simcc_order order);
/** The same with SIMCC_RELAXED, as `atomicAdd` and its kin are. */
unsigned long long simcc_atomic(enum simcc_atomic_operation operation, void *address,
                                unsigned long long value, unsigned long long compare,
                                enum simcc_type type, unsigned bytes, enum simcc_scope scope);
/** SIMCC_ATOMIC_LOAD into, or SIMCC_ATOMIC_STORE from, the 16 bytes at @p value. */
void simcc_wide_atomic(enum simcc_atomic_operation operation, void *address, void *value,
                       enum simcc_scope scope, enum simcc_order order);
void simcc_ordered_fence(enum simcc_scope scope, enum simcc_order order);

/** Starts a copy that nothing may rely on until this thread has waited for it. It reads
 *  @p from_bytes, and the rest of its @p bytes become zeros. */
void simcc_async_copy(void *to, const void *from, size_t bytes, size_t from_bytes,
                      size_t alignment);
/** Makes one batch of this thread's copies since its last commit. */
void simcc_async_commit(void);
/** Waits for all of this thread's batches but the latest @p pending. */
void simcc_async_wait(unsigned pending);

/** Lets other threads run, for `__nanosleep`. */
void simcc_pause(void);
/** Does nothing, where there has to be a call. */
void simcc_idle(void);
/** The calling thread's estimated time: in cycles, and in nanoseconds. */
long long simcc_clock(void);
long long simcc_global_timer(void);
/** Ends the calling thread, as if its kernel had returned. */
__attribute__((noreturn)) void simcc_exit_thread(void);
/** Stops the kernel with a sticky @p status, for `assert` and `__trap`. */
__attribute__((noreturn)) void simcc_trap(int status);

#ifdef __cplusplus
}
#endif
