/** @file
 *  The names that an answer's object file may refer to. Whatever is not listed is refused. */
#include "grader/marking/rules.h"

#include "base/text.h"

#include <string.h>

/** simcc puts this before the names of the C library's clocks and sleeps. */
#define TIMED_PREFIX "simcc_timed_"
#define CONTROLS "the simulator's controls and the checks belong to the grader"

/** What simcc.h declares, and what the checks define. */
static const char controls[] =
    "simcc_set_* simcc_take_* simcc_error_* simcc_use_all_sms "
    "simcc_write_profile simcc_gpu_name simcc_checks_all check_* __wrap_* "
    "__real_* sim_* ww_*";

/** Names that mean something to the simulator, so that an answer must not define them either. */
static const char simulator[] =
    "cuda[A-Z]* __cuda* simcc_* __tsan_* __sanitizer_* __ubsan_* threadIdx blockIdx blockDim "
    "gridDim warpSize";

/** The parts of the C++ library that read input, open files or start threads. */
static const char cxx_system[] = "_ZSt3cin _ZSt4wcin _Z*basic_file* _Z*stdio_filebuf* "
                                 "_Z*basic_?([io])fstream* _Z*St10filesystem* _Z*St6thread* "
                                 "_ZNSt3__[12]@(3cin|4wcin)E _Z*St3__[12]@(4__fs|6thread)*";

static const char language[] =
    "_Z* __cxa_* __gxx_* _Unwind_* __dso_handle __dynamic_cast _GLOBAL_OFFSET_TABLE_ "
    "__tls_get_addr "
    "__stack_chk_* __libc_single_threaded __atomic_* __sync_* __aarch64_* __errno_location errno "
    "__ctype_*_loc __+([a-z])[sdtxhb][fic][234] __@(fix|float)*[sdtx][fi]";

static const char c_library[] =
    "?(v)?(f|s|sn)printf __?(v)?(f|s|sn)printf_chk ?(f)puts ?(f)putc putchar fwrite fflush perror "
    "stdout stderr ?(__isoc??_)sscanf mem@(cpy|move|set|cmp|chr) bcmp bzero "
    "str?(n)@(cpy|cat|cmp|casecmp|len|dup) str@(chr|rchr|str|spn|cspn|pbrk|tok|error) "
    "?(__isoc??_)strto@(d|f|ld|l|ll|ul|ull) ato@(i|l|ll|f) to@(lower|upper) "
    "is@(alpha|alnum|digit|xdigit|space|upper|lower|print|punct) "
    "@(m|c|re|aligned_)alloc posix_memalign free exit abort atexit __assert_fail qsort bsearch "
    "?(l|ll)abs ?(l|ll)div ffs?(l|ll) ?(s)rand?(om) ?([dlms])rand48 "
    "clock clock_gettime gettimeofday time difftime";

static const char mathematics[] =
    "?(a)@(sin|cos|tan)?(h)?([fl]) "
    "@(atan2|sincos|exp|exp2|exp10|expm1|log|log2|log10|log1p)?([fl]) "
    "@(logb|ilogb|pow|sqrt|cbrt|hypot|erf|erfc|lgamma|tgamma|[jy][01n]|fabs|copysign|nan)?([fl]) "
    "@(ceil|floor|trunc|?(l|ll)round|roundeven|?(l|ll)rint|nearbyint|fmod|remainder|remquo)?([fl]) "
    "@(fma|fmax|fmin|fdim|frexp|ldexp|modf|scalb?(l)n|nextafter|nexttoward)?([fl]) lgamma?([fl])_r "
    "?(__)@(isnan|isinf|finite|fpclassify|signbit)?([fl]) fe[gs]etround "
    "c@(abs|arg|exp|log|pow|sqrt|sin|cos)?([fl])";

const char *objection_to(const char *name)
{
    if (matches_any(name, controls))
        return CONTROLS;
    if (matches_any(name, "cublas* curand*"))
        return "an answer does its own work, and may not hand it to a library";
    if (matches_any(name, cxx_system) ||
        !(matches_any(name, simulator) || matches_any(name, language) ||
          matches_any(name, c_library) || matches_any(name, mathematics)))
        return "an answer may compute, print and call CUDA, but it may not read input, open files "
               "or call the system";
    return NULL;
}

bool next_symbol(const char **names, struct symbol *symbol)
{
    if (!**names)
        return false;
    const int length = (int)strcspn(*names, " \n");
    const int prefix = ww_starts_with(*names, TIMED_PREFIX) ? (int)strlen(TIMED_PREFIX) : 0;
    snprintf(symbol->name, sizeof symbol->name, "%.*s", length - prefix, *names + prefix);
    symbol->type = (char)((*names)[length] == ' ' ? (*names)[length + 1] : '?');
    *names += strcspn(*names, "\n");
    *names += **names == '\n';
    return true;
}

bool is_undefined(char type)
{
    return type && strchr("Uwv", type);
}

char symbol_type(const char *names, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = names; (at = strstr(at, name)); ++at)
        if ((at == names || at[-1] == '\n') && at[length] == ' ')
            return at[length + 1];
    return 0;
}

/** Whether a definition of @p name would take the place of one that the driver or the simulator
 *  calls. The driver's calls of the answer's own functions are the exception. */
static bool replaces_a_library(const char *name, char in_driver)
{
    if (matches_any(name, "__tsan_* __sanitizer_* __ubsan_* __wrap_* __real_*"))
        return true;
    return is_undefined(in_driver) && !matches_any(name, "_Z* simcc_@(new|delete)*") &&
           (matches_any(name, controls) || !objection_to(name));
}

struct breach check_names(const char *names, const char *driver_names)
{
    struct breach breach = {0};
    for (struct symbol symbol; !breach.why && next_symbol(&names, &symbol);) {
        const char in_driver = symbol_type(driver_names, symbol.name);
        if (is_undefined(symbol.type) && !in_driver)
            breach.why = objection_to(symbol.name);
        else if (!is_undefined(symbol.type) && (!in_driver || is_undefined(in_driver)) &&
                 replaces_a_library(symbol.name, in_driver))
            breach.why = "an answer may not define a name that the checks or the simulator use";
        if (breach.why)
            snprintf(breach.name, sizeof breach.name, "%.199s", symbol.name);
    }
    return breach;
}
