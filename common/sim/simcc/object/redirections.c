#include "simcc/object/redirections.h"

#include "simcc/arithmetic.h"

static const struct {
    const char *from, *to;
} redirections[] = {
    {"__ubsan_handle_type_mismatch_v1", "simcc_alignment_failed"},
    {"__ubsan_handle_out_of_bounds", "simcc_index_failed"},
    {"__ubsan_handle_pointer_overflow", "simcc_pointer_failed"},
    {"__ubsan_handle_shift_out_of_bounds", "simcc_shift_failed"},
    {"__ubsan_handle_add_overflow", "simcc_add_failed"},
    {"__ubsan_handle_sub_overflow", "simcc_subtract_failed"},
    {"__ubsan_handle_mul_overflow", "simcc_multiply_failed"},
    {"__ubsan_handle_divrem_overflow", "simcc_divide_failed"},
    {"__ubsan_handle_negate_overflow", "simcc_negate_failed"},
    {"__ubsan_handle_float_cast_overflow", "simcc_conversion_failed"},
    {"__ubsan_handle_alignment_assumption", "simcc_idle"}, // An access is what gets checked.
    {"memcpy", "__tsan_memcpy"},
    {"memmove", "__tsan_memmove"},
    {"memset", "__tsan_memset"},
    {"printf", "simcc_printf"},
    {"__assert_fail", "simcc_assert_fail"},
    {"clock", "simcc_libc_clock"},
    {"_ZNSt6chrono3_V212steady_clock3nowEv _ZNSt3__16chrono12steady_clock3nowEv "
     "_ZNSt3__26chrono12steady_clock3nowEv",
     "simcc_steady_nanoseconds"},
    {"_ZNSt6chrono3_V212system_clock3nowEv", "simcc_system_nanoseconds"},
    {"_ZNSt3__16chrono12system_clock3nowEv _ZNSt3__26chrono12system_clock3nowEv",
     "simcc_system_microseconds"},
    {"malloc", "simcc_malloc"},
    {"free", "simcc_libc_free"},
    {"_Znwm _Znam", "simcc_new"},
    {"_ZdlPv _ZdaPv", "simcc_delete"},
};

/** cuda/timers.c and cuda/sleeps.c have these, with `simcc_timed_` before their names. */
static const char timed_calls[] =
    "clock_gettime gettimeofday timespec_get omp_get_wtime sleep usleep nanosleep clock_nanosleep "
    "pthread_cond_clockwait pthread_cond_timedwait pthread_mutex_clocklock "
    "pthread_mutex_timedlock sem_timedwait";

/** cuda/host_hooks.c has quicker ones of these. */
static const char host_hooks[] =
    "read1 read2 read4 read8 read16 write1 write2 write4 write8 write16";

#define BOTH_NAMES(name) #name " " #name "f "
static const char math_functions[] = SIMCC_MATH_FUNCTIONS(BOTH_NAMES);

void redirect_calls(struct object_file *object, bool is_host)
{
    for (size_t symbol = 1; symbol < object->symbol_count; symbol++) {
        if (symbol_section(object, symbol))
            continue;
        const char *name = symbol_name(object, symbol), *to = NULL;
        const char *hook = ww_starts_with(name, "__tsan_") ? name + strlen("__tsan_") : "";
        for (size_t i = 0; i < sizeof redirections / sizeof *redirections; i++)
            to = is_listed(name, strlen(name), redirections[i].from) ? redirections[i].to : to;
        if (to)
            rename_symbol(object, symbol, to);
        else if (is_listed(name, strlen(name), timed_calls))
            rename_symbol(object, symbol, ww_phrase("simcc_timed_%s", name).text);
        else if (!is_host && is_listed(name, strlen(name), math_functions))
            rename_symbol(object, symbol, ww_phrase("simcc_math_%s", name).text);
        else if (is_host && is_listed(hook, strlen(hook), host_hooks))
            rename_symbol(object, symbol, ww_phrase("simcc_host_%s", hook).text);
    }
}
