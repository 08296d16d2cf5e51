#include "cuda/libraries/cublas/arguments.h"
#include "report/findings.h"

#include <ctype.h>

/* Each is one link in a chain of conditions. */
#define NAME_IF(name, value, meaning) status == (name) ? #name:
#define MEANING_IF(name, value, meaning) status == (name) ? (meaning):

const char *cublasGetStatusName(cublasStatus_t status)
{
    return SIMCC_BLAS_STATUSES(NAME_IF) "unrecognized status";
}

const char *cublasGetStatusString(cublasStatus_t status)
{
    return SIMCC_BLAS_STATUSES(MEANING_IF) "unrecognized status";
}

const char *sim_type_name(cudaDataType type)
{
    static const char *const names[] = {
        [CUDA_R_32F] = "floats",      [CUDA_R_64F] = "doubles", [CUDA_R_16F] = "halves",
        [CUDA_R_8I] = "signed bytes", [CUDA_R_32I] = "ints",    [CUDA_R_16BF] = "bfloat16s"};
    return (unsigned)type <= CUDA_R_16BF && names[type] ? names[type] : "another type";
}

cublasStatus_t sim_refuse_blas(const char *call, cublasStatus_t status, struct ww_phrase problem,
                               const char *advice)
{
    struct sim_finding *finding = sim_open_host_finding(SIM_BAD_CALL, SIM_ERROR);
    sim_say(finding, "%s fails with %s: %s", call, cublasGetStatusName(status), problem.text);
    sim_advise(finding, "%s", advice);
    sim_print_findings();
    return status;
}

static void refuse(struct sim_review *review, int position, struct ww_phrase problem,
                   const char *advice)
{
    if (review->status)
        return;
    if (review->label)
        printf(" ** On entry to %-6s parameter number %d had an illegal value\n", review->label,
               position);
    review->status = sim_refuse_blas(review->call, CUBLAS_STATUS_INVALID_VALUE, problem, advice);
}

void sim_review_operation(struct sim_review *review, int position, const char *name,
                          cublasOperation_t operation)
{
    if ((unsigned)operation > CUBLAS_OP_C)
        refuse(review, position, ww_phrase("%s is %d", name, operation),
               "pass CUBLAS_OP_N, or CUBLAS_OP_T for the transpose");
}

void sim_review_size(struct sim_review *review, int position, const char *name, int64_t size)
{
    if (size < 0)
        refuse(review, position, ww_phrase("%s is %" PRId64, name, size),
               "a size cannot be negative: check the order of the arguments");
}

void sim_review_step(struct sim_review *review, int position, const char *name, int64_t step)
{
    if (!step)
        refuse(review, position, ww_phrase("%s is 0", name),
               "it is the distance between two elements: pass 1 if they are side by side");
}

void sim_review_ld(struct sim_review *review, int position, char letter, int64_t ld,
                   cublasOperation_t operation, int64_t rows, int64_t columns)
{
    const int64_t stored_rows = operation ? columns : rows;
    if (ld < stored_rows || ld < 1)
        refuse(review, position,
               ww_phrase("ld%c is %" PRId64 ", but %c has %" PRId64 " rows and %" PRId64 " columns",
                         tolower(letter), ld, letter, stored_rows, operation ? rows : columns),
               review->advice);
}

/* ---- Types ---- */

static cudaDataType scalar_of(cublasComputeType_t compute)
{
    const int plain = (int)compute & ~1; // Each is followed by its pedantic form.
    return plain == CUBLAS_COMPUTE_16F   ? CUDA_R_16F
           : plain == CUBLAS_COMPUTE_64F ? CUDA_R_64F
           : plain == CUBLAS_COMPUTE_32I ? CUDA_R_32I
                                         : CUDA_R_32F;
}

static bool goes_together(cudaDataType in, cudaDataType out, cudaDataType scalar)
{
    if (scalar != CUDA_R_32F)
        return out == scalar && in == (scalar == CUDA_R_32I ? CUDA_R_8I : scalar);
    const bool is_narrow = in == CUDA_R_16F || in == CUDA_R_16BF;
    return (is_narrow && out == in) ||
           (out == CUDA_R_32F && (is_narrow || in == CUDA_R_32F || in == CUDA_R_8I));
}

static cublasComputeType_t arithmetic_for_floats(cudaDataType in, cublasComputeType_t asked,
                                                 cublasMath_t mode)
{
    if (asked == CUBLAS_COMPUTE_32F_PEDANTIC || mode == CUBLAS_PEDANTIC_MATH || in == CUDA_R_8I)
        return CUBLAS_COMPUTE_32F;
    if (in != CUDA_R_32F)
        return in == CUDA_R_16F ? CUBLAS_COMPUTE_32F_FAST_16F : CUBLAS_COMPUTE_32F_FAST_16BF;
    // Whichever narrow type is allowed, an H100 takes TF32.
    const bool may_narrow =
        (asked != CUBLAS_COMPUTE_32F && asked != CUBLAS_COMPUTE_32F_EMULATED_16BFX9) ||
        mode == CUBLAS_TF32_TENSOR_OP_MATH || mode == CUBLAS_TENSOR_OP_MATH;
    return may_narrow ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F;
}

bool sim_choose_arithmetic(struct sim_blas *work, cublasComputeType_t asked, cublasMath_t mode)
{
    const cudaDataType in = work->a.type, out = work->d.type, scalar = scalar_of(asked);
    if (in == CUDA_C_32F || in == CUDA_C_64F || in >= CUDA_R_8F_E4M3)
        sim_cannot_run("%s of complex numbers or 8-bit floats", work->task.name);
    if (work->b.type != in || work->c.type != out || !goes_together(in, out, scalar))
        return false;
    work->scalar_type = scalar;
    work->compute = scalar == CUDA_R_32F
                        ? arithmetic_for_floats(
                              in, asked, mode & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION)
                        : asked & ~1;
    return true;
}

cublasStatus_t sim_refuse_types(const struct sim_blas *work, cublasStatus_t status)
{
    return sim_refuse_blas(work->task.name, status,
                           ww_phrase("it has no such product of %s and %s into %s",
                                     sim_type_name(work->a.type), sim_type_name(work->b.type),
                                     sim_type_name(work->d.type)),
                           "give A and B one type. CUBLAS_COMPUTE_32F makes floats of halves, "
                           "bfloat16s or floats; any other needs a C of its own type");
}
