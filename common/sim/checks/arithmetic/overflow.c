/** @file
 *  Arithmetic in a kernel whose result C++ leaves undefined. It is an error where a GPU and this
 *  CPU would carry on with different values, and a warning where they agree. */
#include "checks/sanitizer.h"
#include "report/findings.h"
#include <float.h>
#include <math.h>

struct operation {
    struct sim_location location;
    const struct sim_type *type;
    const struct sim_type *other; /**< Only for a shift's count, and a conversion's result. */
};

/** Null in host code or a rehearsal, in a library, which may do this on purpose, and for a repeat.
 */
static struct sim_finding *open_overflow(const struct operation *operation,
                                         enum sim_severity severity, struct sim_call call)
{
    if (!sim_current || sim_is_unchecked() || sim_is_rehearsing() ||
        !sim_is_users_file(operation->location.file))
        return NULL;
    // Another fault may have given the kernel undefined values, which soon overflow.
    if (sim_has_other_findings(SIM_OVERFLOW))
        return NULL;
    return sim_open_finding(SIM_OVERFLOW, severity, call);
}

void simcc_shift_failed(const struct operation *shift, uintptr_t passed, uintptr_t count_bits)
{
    const unsigned bits = sim_integer_bits(shift->type);
    if (bits > 64 || sim_integer_bits(shift->other) > 64)
        return;
    const uint64_t value = sim_passed_bits(passed, bits);
    const int64_t count = sim_integer_value(shift->other, count_bits);
    // Rotating by 0, as in `x << r | x >> (32 - r)`, is right on both. Making a mask is not.
    const bool makes_mask = value == 1 || !(~value << (64 - bits));
    struct sim_finding *finding =
        open_overflow(shift, count == bits && !makes_mask ? SIM_WARNING : SIM_ERROR, SIM_CALLER());
    sim_accuse(finding, "shifts a value of %u bits by %" PRId64, bits, count);
    sim_advise(finding,
               "the count must be from 0 to %u. Beyond that a GPU shifts every bit out, where a "
               "CPU wraps the count round: %s",
               bits - 1,
               bits < 64 && count >= 0 ? "shift a wider value, as in (1ull << n) - 1"
                                       : "test the count first");
}

static void report_signed(const struct operation *operation, uintptr_t left, const char *sign,
                          uintptr_t right, struct sim_call call)
{
    const unsigned bits = sim_integer_bits(operation->type);
    struct sim_finding *finding = bits > 64 ? NULL : open_overflow(operation, SIM_WARNING, call);
    sim_accuse(finding, "computes %" PRId64 " %s %" PRId64 ", which does not fit in %u signed bits",
               sim_integer_value(operation->type, left), sign,
               sim_integer_value(operation->type, right), bits);
    sim_advise(finding, "cast an operand to a wider type first, such as size_t or long long; if it "
                        "is meant to wrap round, use an unsigned type");
}

#define SIGNED_HANDLER(name, sign)                                                                 \
    void simcc_##name##_failed(const struct operation *operation, uintptr_t left, uintptr_t right) \
    {                                                                                              \
        report_signed(operation, left, sign, right, SIM_CALLER());                                 \
    }
SIGNED_HANDLER(add, "+")
SIGNED_HANDLER(subtract, "-")
SIGNED_HANDLER(multiply, "*")
SIGNED_HANDLER(divide, "/")

void simcc_negate_failed(const struct operation *operation, uintptr_t value)
{
    report_signed(operation, 0, "-", value, SIM_CALLER());
}

static const char *advice_for_conversion(double value)
{
    if (isnan(value))
        return "an integer has no NaN: find the operation that made it, such as 0 / 0";
    if (fabs(value) >= FLT_MAX)
        return "an integer has no infinity: start a minimum or a maximum from the type's own "
               "limit, such as INT_MAX or LLONG_MIN, or in a template from "
               "cuda::std::numeric_limits<T>::max() or lowest()";
    return "check the value's range, or convert it to a type that can hold it. If it is meant to "
           "stop at the type's limits, clamp it first with fminf and fmaxf";
}

void simcc_conversion_failed(const struct operation *conversion, uintptr_t passed)
{
    const uint64_t bits = sim_passed_bits(passed, conversion->type->width);
    const uint32_t low_bits = (uint32_t)bits;
    float narrow;
    double value;
    memcpy(&narrow, &low_bits, sizeof narrow);
    memcpy(&value, &bits, sizeof value);
    if (conversion->type->width == 32)
        value = narrow;
    else if (conversion->type->width != 64)
        return;
    // On its way to a byte or a short, a value passes through an int.
    const bool fits_int = sim_integer_bits(conversion->other) < 32 && fabs(value) < 0x1p31;
    struct sim_finding *finding =
        open_overflow(conversion, fits_int ? SIM_WARNING : SIM_ERROR, SIM_CALLER());
    sim_accuse(finding, "converts %g to %s, which cannot hold it", value, conversion->other->name);
    sim_advise(finding, "%s", advice_for_conversion(value));
}
