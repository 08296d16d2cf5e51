/** @file
 *  Runs a call in its stream: checks what it uses, computes, and estimates its time. */
#include "core/memory/regions.h"
#include "cuda/libraries/cublas/arguments.h"
#include "cuda/libraries/cublas/arithmetic.h"
#include "cuda/libraries/operands.h"
#include "report/findings.h"
#include "tools/estimate/model.h"

/* ---- Memory ---- */

static bool use(const struct sim_matrix *matrix, bool writes)
{
    if (!matrix->rows || !matrix->columns)
        return true;
    const size_t size = sim_type_bytes(matrix->type);
    const bool is_vector = !matrix->column_step;
    const bool by_rows = matrix->row_step != 1;
    const int64_t step = by_rows ? matrix->row_step : matrix->column_step;
    const int64_t lines = !step ? 1 : by_rows ? matrix->rows : matrix->columns;
    const int64_t length = by_rows ? matrix->columns : matrix->rows;
    const struct ww_phrase shape =
        is_vector ? ww_phrase("%" PRId64 " %s with an increment of %" PRId64, matrix->rows,
                              sim_type_name(matrix->type), matrix->row_step)
                  : ww_phrase("%" PRId64 " columns of %" PRId64 " %s, %" PRId64 " apart", lines,
                              length, sim_type_name(matrix->type), step);
    const struct sim_operand operand = {
        matrix->name,
        matrix->start + (step < 0 ? (lines - 1) * step * (int64_t)size : 0),
        size,
        (size_t)length * size,
        (size_t)llabs(step) * size,
        (size_t)lines,
        shape.text,
        is_vector ? "check the length and the increment, and that the allocation's size is in bytes"
                  : SIM_COLUMN_MAJOR "Check the sizes, the transposes and the allocation"};
    return writes ? sim_library_writes(&operand) : sim_library_reads(&operand);
}

static bool fetch(struct sim_scalar *scalar, const char *name, cudaDataType type)
{
    const struct sim_matrix one = sim_blas_vector(name, scalar->on_device, type, 1, 1);
    if (!scalar->on_device || !use(&one, false))
        return !scalar->on_device;
    scalar->value = sim_element(&one, 0, 0);
    return true;
}

static bool select_batch(struct sim_matrix *matrix, int batch)
{
    if (!matrix->is_list) {
        if (matrix->start)
            matrix->start += batch * matrix->batch_step * (int64_t)sim_type_bytes(matrix->type);
        return true;
    }
    const struct ww_phrase name = ww_phrase("array of pointers to %s", matrix->name);
    const char *entry = matrix->start + batch * sizeof(void *);
    if (!sim_library_reads(&(struct sim_operand){name.text, entry, sizeof entry, sizeof entry, 0, 1,
                                                 "pointers", "it needs a pointer for each batch"}))
        return false;
    memcpy(&matrix->start, entry, sizeof matrix->start);
    return true;
}

/** Whether two matrices with no gaps between their columns share any bytes. */
static bool surely_overlap(const struct sim_matrix *x, const struct sim_matrix *y)
{
    const struct sim_matrix *both[] = {x, y};
    const char *ends[2];
    for (int i = 0; i < 2; i++) {
        const int64_t count = both[i]->rows * both[i]->columns;
        const int64_t last =
            (both[i]->rows - 1) * both[i]->row_step + (both[i]->columns - 1) * both[i]->column_step;
        if (!count || (last != count - 1 && x->start != y->start))
            return false;
        ends[i] = both[i]->start + count * (int64_t)sim_type_bytes(both[i]->type);
    }
    return x->start < ends[1] && y->start < ends[0];
}

static void check_overlap(const struct sim_blas *work, const struct sim_matrix *input)
{
    if (!surely_overlap(input, &work->d))
        return;
    struct sim_finding *finding = sim_open_host_finding(SIM_RACE, SIM_ERROR);
    sim_say(finding, "%s writes %s while it reads %s, which is in the same memory", work->task.name,
            work->d.name, input->name);
    sim_advise(finding, "a product cannot be made in place: give the result an array of its own");
    sim_print_findings();
}

static bool use_operands(const struct sim_blas *work)
{
    const bool reads_inputs = work->routine >= SIM_SWAPS || work->alpha.value != 0;
    if (reads_inputs && (!use(&work->a, false) || !use(&work->b, false)))
        return false;
    if (reads_inputs && work->routine == SIM_MULTIPLIES) {
        check_overlap(work, &work->a);
        check_overlap(work, &work->b);
    }
    if (work->routine == SIM_SWAPS)
        return use(&work->d, false) && use(&work->a, true) && use(&work->d, true);
    return (work->beta.value == 0 || use(&work->c, false)) && use(&work->bias, false) &&
           (work->answers_host || use(&work->d, true));
}

/* ---- Time. The shares and the fixed times were measured on an H200. ---- */

static double bytes_of(const struct sim_matrix *matrix)
{
    return (double)matrix->rows * (double)matrix->columns * (double)sim_type_bytes(matrix->type);
}

/** The multiply-adds that cuBLAS makes in one cycle of an SM. */
static double rate_of(cublasComputeType_t compute)
{
    const struct sim_gpu *gpu = sim_gpu();
    // Only Hopper's own instructions reach the full rate of its tensor cores.
    const double of_halves = gpu->tensor_lanes * (gpu->capability >= 9 ? 1.25 : 0.9);
    const bool has_double_tensor_cores = gpu->double_lanes >= 16;
    switch (compute) {
    case CUBLAS_COMPUTE_32F:
        return 0.79 * gpu->float_lanes;
    case CUBLAS_COMPUTE_64F:
        return 0.9 * gpu->double_lanes * (has_double_tensor_cores ? 2 : 1);
    case CUBLAS_COMPUTE_32F_FAST_TF32:
        return of_halves / 2;
    default:
        return of_halves * (compute == CUBLAS_COMPUTE_32I ? 2 : 1);
    }
}

static void estimate(const struct sim_blas *work)
{
    enum { PRODUCT_START_US = 6, FOLD_END_US = 8 };
    const struct sim_gpu *gpu = sim_gpu();
    const double read =
        bytes_of(&work->a) + bytes_of(&work->b) + (work->beta.value != 0) * bytes_of(&work->c);
    const double moving =
        sim_estimate_sweep(work->batches * read, work->batches * bytes_of(&work->d));
    const double terms =
        work->batches * (double)work->d.rows * (double)work->d.columns * (double)work->a.columns;
    if (work->routine == SIM_MULTIPLIES && work->d.columns > 1)
        sim_library_takes(PRODUCT_START_US + fmax(moving, terms / rate_of(work->compute) /
                                                              gpu->sms / gpu->clock_mhz),
                          2);
    else if (work->routine >= SIM_DOT)
        sim_library_takes(moving + FOLD_END_US, 3);
    else
        sim_library_takes(moving, 1);
}

/* ---- Running ---- */

static bool run_batch(struct sim_blas work, int batch)
{
    if (!select_batch(&work.a, batch) || !select_batch(&work.b, batch) ||
        !select_batch(&work.c, batch) || !select_batch(&work.d, batch) ||
        !select_batch(&work.bias, batch) || !use_operands(&work))
        return false;
    if (work.routine == SIM_COMBINES)
        sim_blas_combine(&work);
    else if (work.routine == SIM_MULTIPLIES)
        sim_blas_multiply(&work);
    else if (work.routine == SIM_SWAPS)
        sim_blas_swap(&work);
    else
        sim_blas_fold(&work);
    return true;
}

static cudaError_t run(const struct sim_task *task, cudaStream_t stream)
{
    if (sim_sticky_error)
        return sim_device_status();
    struct sim_blas work = *(const struct sim_blas *)task;
    sim_begin_call(stream, task->name);
    if (!fetch(&work.alpha, "alpha", work.scalar_type) ||
        !fetch(&work.beta, "beta", work.scalar_type))
        return cudaSuccess;
    for (int batch = 0; batch < work.batches && run_batch(work, batch); batch++)
        continue;
    estimate(&work);
    return work.answers_host ? sim_wait_for_stream(sim_timeline_of(stream)) : cudaSuccess;
}

static bool is_device_only(const void *pointer)
{
    const enum simcc_space space = simcc_locate(pointer, NULL, NULL);
    return space == SIMCC_GLOBAL || space == SIMCC_CONSTANT;
}

/** A GPU would crash the program, or fault. */
static cublasStatus_t check_mode(const char *call, const char *name, const void *pointer,
                                 bool in_device_mode)
{
    if (!pointer)
        return sim_refuse_blas(call, CUBLAS_STATUS_INVALID_VALUE, ww_phrase("%s is null", name),
                               "pass the address of a variable, and not its value");
    if (in_device_mode ? simcc_locate(pointer, NULL, NULL) != SIMCC_HOST : !is_device_only(pointer))
        return CUBLAS_STATUS_SUCCESS;
    struct sim_finding *finding = sim_open_host_finding(SIM_HOST_POINTER, SIM_ERROR);
    sim_say(finding, "%s's %s is in %s memory, but the pointer mode is %s", call, name,
            in_device_mode ? "host" : "device", in_device_mode ? "DEVICE" : "HOST");
    sim_advise(finding, "alpha, beta and a single result are all on the side that "
                        "cublasSetPointerMode has chosen, which starts as the host");
    sim_print_findings();
    return CUBLAS_STATUS_EXECUTION_FAILED;
}

/** A pointer to void hides a float that is given for a half, and the reverse. */
static void check_alpha(const struct sim_blas *work)
{
    const double alpha = fabs(work->alpha.value);
    const bool of_halves = work->scalar_type == CUDA_R_16F;
    if (work->alpha.on_device || work->routine != SIM_MULTIPLIES ||
        !(of_halves ? alpha == 0
                    : work->scalar_type == CUDA_R_32F && alpha > 0 && alpha < 0x1p-126))
        return;
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_WARNING);
    sim_say(finding, "%s reads alpha as a %s, and gets %g", work->task.name,
            of_halves ? "half" : "float", work->alpha.value);
    sim_advise(finding, "alpha and beta have the compute type: half for CUBLAS_COMPUTE_16F, and "
                        "float for CUBLAS_COMPUTE_32F, whatever the matrices hold");
    sim_print_findings();
}

static cublasStatus_t take_scalar(const struct sim_blas *work, struct sim_scalar *scalar,
                                  const char *name, const void *pointer, bool in_device_mode)
{
    const cublasStatus_t status = check_mode(work->task.name, name, pointer, in_device_mode);
    const struct sim_matrix one = sim_blas_vector(name, pointer, work->scalar_type, 1, 1);
    if (pointer && !status)
        *scalar = in_device_mode ? (struct sim_scalar){.on_device = pointer}
                                 : (struct sim_scalar){.value = sim_element(&one, 0, 0)};
    return status;
}

cublasStatus_t sim_submit_blas(const struct cublasContext *context, struct sim_blas *work,
                               const void *const *alpha, const void *const *beta)
{
    const bool in_device_mode = context->pointer_mode == CUBLAS_POINTER_MODE_DEVICE;
    cublasStatus_t status =
        work->routine >= SIM_DOT
            ? check_mode(work->task.name, "result", work->d.start, in_device_mode)
        : alpha ? take_scalar(work, &work->alpha, "alpha", *alpha, in_device_mode)
                : CUBLAS_STATUS_SUCCESS;
    if (beta && !status)
        status = take_scalar(work, &work->beta, "beta", *beta, in_device_mode);
    if (status)
        return status;
    check_alpha(work);
    work->answers_host = work->routine >= SIM_DOT && !in_device_mode;
    work->task = (struct sim_task){work->task.name, cudaGraphNodeTypeKernel, run,
                                   .memory = {work->a.start, work->b.start, work->d.start},
                                   .host_waits = work->answers_host};
    cudaError_t error;
    if (!sim_may_defer() ||
        !sim_defer(sim_new_task(&work->task, sizeof *work), context->stream, &error))
        error = run(&work->task, context->stream);
    return !error               ? CUBLAS_STATUS_SUCCESS
           : work->answers_host ? CUBLAS_STATUS_INTERNAL_ERROR
                                : CUBLAS_STATUS_EXECUTION_FAILED;
}
