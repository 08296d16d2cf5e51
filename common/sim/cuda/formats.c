#include "cuda/formats.h"
#include "report/findings.h"
#include "simcc/printf.h"
#include <math.h>

enum { MOST_ARGUMENTS = 32, DIGITS_IN_A_SIZE = 9, LONGEST_CONVERSION = 40 };

/* ---- Conversions ---- */

/** A `%`, and what belongs to it. */
struct conversion {
    const char *start;
    int length;
    bool has_star;
    char type; /**< Of the argument that it takes, or 0 if it takes none. */
};

static bool is_among(char letter, const char *letters)
{
    return letter && strchr(letters, letter);
}

static const char *skip_size(const char *at)
{
    const size_t digits = strspn(at, "0123456789");
    return at + (digits < DIGITS_IN_A_SIZE ? digits : DIGITS_IN_A_SIZE);
}

/** Finds the next one, if there is one, and moves @p rest past it. */
static bool next_conversion(const char **rest, struct conversion *conversion)
{
    const char *start = strchr(*rest, '%');
    if (!start)
        return false;
    const char *at = start + 1 + strspn(start + 1, "-+ #0");
    const bool has_star = *at == '*';
    at = has_star ? at + 1 : skip_size(at);
    if (*at == '.')
        at = skip_size(at + 1);
    const size_t longs = strspn(at, "l");
    at += longs ? longs : *at == 'h';
    char type = 0;
    if (is_among(*at, "diouxX") && longs <= 2)
        type = longs ? SIMCC_LONG : SIMCC_INT;
    else if (is_among(*at, "aAeEfFgGcsp") && longs <= 1)
        type = *at == 'c' ? SIMCC_INT : is_among(*at, "sp") ? SIMCC_ADDRESS : SIMCC_DOUBLE;
    // What a GPU does not know is taken as far as C would take it, to name it in the finding.
    if (!type)
        at += strspn(at, "*hlLjzt'$");
    at += *at == '%' || is_among(*at, "diouxXaAeEfFgGcspnb");
    *conversion = (struct conversion){start, (int)(at - start), has_star,
                                      at - start > LONGEST_CONVERSION ? 0 : type};
    *rest = at;
    return true;
}

int sim_count_arguments(const char *format)
{
    int count = 0;
    for (struct conversion each; next_conversion(&format, &each);)
        count += each.type ? 1 + each.has_star : 0;
    return count < MOST_ARGUMENTS ? count : MOST_ARGUMENTS;
}

/* ---- Arguments ---- */

union value {
    int small;
    long long large;
    double real;
    const void *address;
};

struct printing {
    FILE *output;
    struct sim_call call;
    const char *types;
    va_list *arguments;
    char bytes[MOST_ARGUMENTS * sizeof(union value)];
    size_t stored_bytes, read_bytes;
    int stored_count, read_count;
    struct stored {
        char type;
        size_t offset;
        union value value;
    } stored[MOST_ARGUMENTS];
};

static size_t size_of(char type)
{
    return type == SIMCC_INT ? sizeof(int) : sizeof(union value);
}

/** Returns where the next value of this @p type lies, and moves @p end past it. */
static size_t take_room(size_t *end, char type)
{
    const size_t size = size_of(type), offset = (*end + size - 1) / size * size;
    *end = offset + size;
    return offset;
}

static void store(struct printing *printing, char type)
{
    union value value = {0};
    if (type == SIMCC_INT)
        value.small = va_arg(*printing->arguments, int);
    else if (type == SIMCC_ADDRESS)
        value.large = (long long)(uintptr_t)va_arg(*printing->arguments, const void *);
    else if (type == SIMCC_LONG)
        value.large = va_arg(*printing->arguments, long long);
    else
        value.real = va_arg(*printing->arguments, double);
    // The float that a GPU makes of 0 / 0 has no sign.
    if (type == SIMCC_SINGLE && isnan(value.real))
        value.real = fabs(value.real);
    const size_t offset = take_room(&printing->stored_bytes, type);
    memcpy(printing->bytes + offset, &value, size_of(type));
    printing->stored[printing->stored_count++] =
        (struct stored){type == SIMCC_SINGLE ? SIMCC_DOUBLE : type, offset, value};
}

/* ---- Findings ---- */

static void report(const struct printing *printing, enum sim_severity severity,
                   const struct conversion *conversion, const char *problem, const char *advice)
{
    if (sim_is_on_trial())
        return;
    struct sim_finding *finding = sim_open_finding(SIM_BAD_CALL, severity, printing->call);
    sim_say(finding, "in a kernel's printf, %.*s %s", conversion->length, conversion->start,
            problem);
    sim_advise(finding, "%s", advice);
}

static bool holds(const struct conversion *conversion, const char *letters)
{
    return strcspn(conversion->start, letters) < (size_t)conversion->length;
}

static void report_unknown(const struct printing *printing, const struct conversion *conversion)
{
    report(printing, SIM_WARNING, conversion, "is not a format, so a GPU prints no value for it",
           holds(conversion, "zjt")  ? "print a size_t with %llu, and cast it to unsigned long long"
           : holds(conversion, "*")  ? "write the precision in the format, as in %.2f"
           : holds(conversion, "h")  ? "print a char as a number with %d"
           : holds(conversion, "lL") ? "print a float or a double with %f"
                                     : "write %% for a percent sign");
}

static void report_mismatch(const struct printing *printing, const struct conversion *conversion,
                            char type)
{
    const bool is_error = conversion->start[conversion->length - 1] == 's';
    report(printing, is_error ? SIM_ERROR : SIM_WARNING, conversion,
           type == SIMCC_INT       ? "is given a 32-bit integer, so a GPU prints wrong values"
           : type == SIMCC_LONG    ? "is given a 64-bit integer, so a GPU prints wrong values"
           : type == SIMCC_ADDRESS ? "is given a pointer, so a GPU prints wrong values"
           : type == SIMCC_DOUBLE  ? "is given a float or a double, so a GPU prints wrong values"
                                   : "is given a struct, such as a __half or a float2",
           type == SIMCC_INT       ? "print it with %d or %u, or cast it to the format's type"
           : type == SIMCC_LONG    ? "print it with %lld or %llu, or cast it to the format's type"
           : type == SIMCC_ADDRESS ? "print it with %p, or pass the value that it points to"
           : type == SIMCC_DOUBLE  ? "print it with %f or %g, or cast it to the format's type"
                                   : "pass each member by itself, and cast a __half to float");
}

/* ---- Printing ---- */

/** The low half of a 64-bit integer prints right, if that is all of it and the rest stay in place.
 */
static bool reads_right(const struct printing *printing, const struct conversion *conversion,
                        char wanted, const struct stored *given)
{
    if (given->type == wanted)
        return true;
    if (given->type == SIMCC_DOUBLE || wanted == SIMCC_DOUBLE || given->type == SIMCC_INT ||
        conversion->start[conversion->length - 1] == 's')
        return false;
    if (wanted != SIMCC_INT)
        return true;
    const char *rest = conversion->start + conversion->length;
    const bool is_last = !sim_count_arguments(rest);
    const long long value = given->value.large;
    return value >= INT_MIN && value <= UINT_MAX &&
           (is_last || size_of(printing->types[printing->read_count]) > sizeof(int));
}

/** Reads the next argument as a GPU would. Returns whether it is the one that was meant. */
static bool read_value(struct printing *printing, const struct conversion *conversion, char wanted,
                       union value *value)
{
    if (!printing->types)
        store(printing, wanted);
    const int number = printing->read_count++;
    const size_t offset = take_room(&printing->read_bytes, wanted);
    memcpy(value, printing->bytes + offset, size_of(wanted));
    if (number < printing->stored_count) {
        const struct stored *given = &printing->stored[number];
        if (reads_right(printing, conversion, wanted, given))
            return offset == given->offset;
        report_mismatch(printing, conversion, given->type);
    } else if (printing->types[printing->stored_count]) {
        report_mismatch(printing, conversion, SIMCC_STRUCT);
    } else {
        report(printing, SIM_ERROR, conversion, "has no argument, which can crash a GPU",
               "pass one for each format, and write %% for a percent sign");
    }
    return false;
}

static void print_value(struct printing *printing, const struct conversion *conversion)
{
    union value width = {0}, value = {0};
    const bool has_width =
        conversion->has_star && read_value(printing, conversion, SIMCC_INT, &width);
    const bool is_right = read_value(printing, conversion, conversion->type, &value);
    char format[LONGEST_CONVERSION + 2] = "";
    memcpy(format, conversion->start, (size_t)conversion->length);
    // A GPU's `long` has 64 bits, even where this C library's has not.
    if (conversion->type == SIMCC_LONG && !strstr(format, "ll"))
        memmove(strchr(format, 'l') + 1, strchr(format, 'l'), strlen("ld"));
    if (!is_right && format[conversion->length - 1] == 's')
        value.address = "?";
#define PRINT(member)                                                                              \
    (conversion->has_star                                                                          \
         ? fprintf(printing->output, format, has_width ? width.small : 0, value.member)            \
         : fprintf(printing->output, format, value.member))
    if (conversion->type == SIMCC_INT)
        PRINT(small);
    else if (conversion->type == SIMCC_LONG)
        PRINT(large);
    else if (conversion->type == SIMCC_DOUBLE)
        PRINT(real);
    else
        PRINT(address);
}

static void print_conversion(struct printing *printing, const struct conversion *conversion)
{
    if (conversion->length == 2 && conversion->start[1] == '%') {
        fputc('%', printing->output);
        return;
    }
    if (!conversion->type) {
        report_unknown(printing, conversion);
    } else if (printing->read_count + conversion->has_star >= MOST_ARGUMENTS) {
        report(printing, SIM_WARNING, conversion, "comes after the 32 arguments that a GPU takes",
               "split the call in two");
    } else {
        print_value(printing, conversion);
        return;
    }
    fwrite(conversion->start, 1, (size_t)conversion->length, printing->output);
}

void sim_print_as_gpu(FILE *output, const char *types, const char *format, va_list *arguments,
                      struct sim_call call)
{
    struct printing printing = {output, call, types, .arguments = arguments};
    memset(printing.bytes, SIM_POISON, sizeof printing.bytes);
    // There is no telling how a struct was passed, nor so what follows it.
    for (int i = 0; types && types[i] && types[i] != SIMCC_STRUCT && i < MOST_ARGUMENTS; i++)
        store(&printing, types[i]);
    const char *text = format;
    for (struct conversion each; next_conversion(&format, &each); text = format) {
        fwrite(text, 1, (size_t)(each.start - text), output);
        print_conversion(&printing, &each);
    }
    fputs(text, output);
}
