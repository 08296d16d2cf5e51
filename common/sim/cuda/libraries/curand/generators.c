/** @file
 *  cuRAND's calls for the host. */
#include "cuda/handles.h"
#include "cuda/libraries/curand/numbers.h"
#include "cuda/libraries/operands.h"
#include "cuda/tasks.h"
#include "curand.h"
#include "report/findings.h"
#include "tools/estimate/model.h"

struct generator {
    struct sim_random_source source;
    cudaStream_t stream;
    bool is_on_host;
    const char *missing; /**< What it needs that the simulator lacks, or null. */
};

static void restart(struct sim_random_source *source, uint64_t offset)
{
    free(source->states);
    source->states = NULL;
    source->position = source->offset = offset;
}

static void release(void *generator)
{
    free(((struct generator *)generator)->source.states);
    free(generator);
}

static struct sim_handles generators = {"a cuRAND generator", .release = release};

static curandStatus_t refuse(const char *call, curandStatus_t status, const char *problem,
                             const char *advice)
{
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_ERROR);
    sim_say(finding, "%s fails with status %d: %s", call, status, problem);
    sim_advise(finding, "%s", advice);
    sim_print_findings();
    return status;
}

static struct generator *generator_of(curandGenerator_t handle, const char *call)
{
    if (!handle)
        refuse(call, CURAND_STATUS_NOT_INITIALIZED, "its generator is null",
               "call curandCreateGenerator first");
    return sim_object_of(&generators, handle);
}

/* ---- Generators ---- */

static curandStatus_t create(curandGenerator_t *handle, curandRngType_t type, bool is_on_host)
{
    SIM_HOST_CALL;
#define NAME_IF(name, value) type == (name) ? #name:
    const char *missing = SIMCC_OTHER_GENERATORS(NAME_IF) NULL;
    const bool is_philox = type == CURAND_RNG_PSEUDO_PHILOX4_32_10;
    if (!handle || !(missing || is_philox || type == CURAND_RNG_PSEUDO_DEFAULT ||
                     type == CURAND_RNG_PSEUDO_XORWOW))
        return refuse("curandCreateGenerator", CURAND_STATUS_TYPE_ERROR, "there is no such type",
                      "pass the handle's address, and CURAND_RNG_PSEUDO_DEFAULT");
    struct generator *generator = ww_new(1, sizeof *generator);
    *generator =
        (struct generator){{.is_philox = is_philox}, .is_on_host = is_on_host, .missing = missing};
    *handle = sim_new_handle(&generators, generator);
    return CURAND_STATUS_SUCCESS;
}

#define DEFINE(heading, result)                                                                    \
    curandStatus_t heading                                                                         \
    {                                                                                              \
        return result;                                                                             \
    }
DEFINE(curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type),
       create(generator, type, false))
DEFINE(curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type),
       create(generator, type, true))
DEFINE(curandGetVersion(int *version), (*version = CURAND_VERSION, CURAND_STATUS_SUCCESS))

curandStatus_t curandDestroyGenerator(curandGenerator_t handle)
{
    SIM_HOST_CALL;
    const struct generator *generator = sim_object_of(&generators, handle);
    // It frees its states in device memory, and so waits.
    if (generator && generator->source.states && !generator->is_on_host &&
        !sim_permit(__func__, SIM_ALLOCATES, NULL))
        sim_wait_for_device();
    return generator && sim_destroy_handle(&generators, handle) ? CURAND_STATUS_SUCCESS
                                                                : CURAND_STATUS_NOT_INITIALIZED;
}

/** Starts a call that is given `handle`. */
#define TAKE_GENERATOR(call)                                                                       \
    SIM_HOST_CALL;                                                                                 \
    struct generator *generator = generator_of(handle, call);                                      \
    if (!generator)                                                                                \
    return CURAND_STATUS_NOT_INITIALIZED

curandStatus_t curandSetStream(curandGenerator_t handle, cudaStream_t stream)
{
    TAKE_GENERATOR(__func__);
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

/** As in cuRAND, a seed does not undo the calls so far. Philox keeps a quarter of their distance.
 */
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t handle, unsigned long long seed)
{
    TAKE_GENERATOR(__func__);
    struct sim_random_source *source = &generator->source;
    if (source->seed != seed)
        restart(source, source->is_philox
                            ? source->offset + source->position / 4 - source->offset / 4
                            : source->position);
    source->seed = seed;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t handle, unsigned long long offset)
{
    TAKE_GENERATOR(__func__);
    restart(&generator->source, offset);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t handle, curandOrdering_t ordering)
{
    TAKE_GENERATOR(__func__);
    if (generator->missing)
        return CURAND_STATUS_SUCCESS;
    if (ordering < CURAND_ORDERING_PSEUDO_BEST || ordering > CURAND_ORDERING_PSEUDO_DYNAMIC)
        return refuse(__func__, CURAND_STATUS_OUT_OF_RANGE, "its generator has no such ordering",
                      "pass CURAND_ORDERING_PSEUDO_DEFAULT");
    if (ordering == CURAND_ORDERING_PSEUDO_SEEDED || ordering == CURAND_ORDERING_PSEUDO_DYNAMIC)
        generator->missing = "the seeded and dynamic orderings";
    return CURAND_STATUS_SUCCESS;
}

static curandStatus_t need_quasirandom(const char *call, const struct generator *generator)
{
    return generator->missing
               ? CURAND_STATUS_SUCCESS
               : refuse(call, CURAND_STATUS_TYPE_ERROR, "it is for Sobol's generators",
                        "for 64 random bits, join two values of curandGenerate");
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t handle, unsigned count)
{
    TAKE_GENERATOR(__func__);
    (void)count;
    return need_quasirandom(__func__, generator);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t handle)
{
    TAKE_GENERATOR(__func__);
    return CURAND_STATUS_SUCCESS;
}

/* ---- Numbers ---- */

struct drawing {
    struct sim_task task;
    curandGenerator_t handle;
    struct sim_random_source source; /**< Philox has no state but what its call is given. */
    struct sim_distribution distribution;
    size_t count;
};

/** XORWOW has so few sequences that their latency is what counts. It was measured on an H200. */
static double estimate(const struct drawing *drawing)
{
    enum { UNIFORM_CYCLES = 30, NORMAL_CYCLES = 120 };
    const double bytes = (double)drawing->count * (double)drawing->distribution.bytes;
    const double cycles =
        bytes / sizeof(unsigned) / SIM_XORWOW_SEQUENCES *
        (drawing->distribution.kind >= SIM_NORMAL ? NORMAL_CYCLES : UNIFORM_CYCLES);
    return fmax(sim_estimate_sweep(0, bytes),
                drawing->source.is_philox ? 0
                                          : sim_gpu()->kernel_us + cycles / sim_gpu()->clock_mhz);
}

static cudaError_t run(const struct sim_task *task, cudaStream_t stream)
{
    struct drawing drawing = *(const struct drawing *)task;
    struct generator *generator =
        drawing.source.is_philox ? NULL : sim_object_of(&generators, drawing.handle);
    if (sim_sticky_error || (!generator && !drawing.source.is_philox))
        return sim_device_status();
    sim_begin_call(stream, task->name);
    const size_t size = drawing.distribution.bytes;
    const struct ww_phrase shape = ww_phrase("%zu values of %zu bytes", drawing.count, size);
    if (!sim_library_writes(&(struct sim_operand){
            "the output", task->memory[0], size, size, size, drawing.count, shape.text,
            "the count is of values, and cudaMalloc takes bytes"}))
        return cudaSuccess;
    sim_draw(generator ? &generator->source : &drawing.source, drawing.distribution,
             (void *)task->memory[0], drawing.count);
    sim_library_takes(estimate(&drawing), 1);
    return cudaSuccess;
}

static curandStatus_t generate(const char *call, curandGenerator_t handle, void *out, size_t count,
                               struct sim_distribution distribution)
{
    TAKE_GENERATOR(call);
    if (generator->missing)
        sim_cannot_run("%s with %s", call, generator->missing);
    if (distribution.kind == SIM_WORDS && distribution.bytes > sizeof(unsigned))
        return need_quasirandom(call, generator);
    if (distribution.kind >= SIM_NORMAL && count % 2 && !generator->source.is_philox)
        return refuse(call, CURAND_STATUS_LENGTH_NOT_MULTIPLE, "its count is odd",
                      "normal values come in pairs: allocate and ask for an even number");
    if (generator->is_on_host && count && simcc_locate(out, NULL, NULL) == SIMCC_GLOBAL)
        return refuse(call, CURAND_STATUS_TYPE_ERROR, "its output is in device memory",
                      "a generator from curandCreateGeneratorHost fills host memory");
    if (generator->is_on_host || !count) {
        sim_draw(&generator->source, distribution, out, count);
        return CURAND_STATUS_SUCCESS;
    }
    const struct drawing drawing = {{call, cudaGraphNodeTypeKernel, run, .memory = {out}},
                                    handle,
                                    generator->source,
                                    distribution,
                                    count};
    generator->source.position += generator->source.is_philox ? count : 0;
    cudaError_t error;
    if (!sim_may_defer() ||
        !sim_defer(sim_new_task(&drawing.task, sizeof drawing), generator->stream, &error))
        error = run(&drawing.task, generator->stream);
    return error ? CURAND_STATUS_LAUNCH_FAILURE : CURAND_STATUS_SUCCESS;
}

#define PLAIN(name, T, which)                                                                      \
    DEFINE(curandGenerate##name(curandGenerator_t generator, __typeof__(T) *out, size_t count),    \
           generate(__func__, generator, out, count,                                               \
                    (struct sim_distribution){which, sizeof *out, 0, 0}))
#define SHAPED(name, T, which)                                                                     \
    DEFINE(curandGenerate##name(curandGenerator_t generator, __typeof__(T) *out, size_t count,     \
                                T mean, T deviation),                                              \
           generate(__func__, generator, out, count,                                               \
                    (struct sim_distribution){which, sizeof *out, mean, deviation}))
PLAIN(, unsigned, SIM_WORDS)
PLAIN(LongLong, unsigned long long, SIM_WORDS)
PLAIN(Uniform, float, SIM_UNIFORM)
PLAIN(UniformDouble, double, SIM_UNIFORM)
SHAPED(Normal, float, SIM_NORMAL)
SHAPED(NormalDouble, double, SIM_NORMAL)
SHAPED(LogNormal, float, SIM_LOG_NORMAL)
SHAPED(LogNormalDouble, double, SIM_LOG_NORMAL)
