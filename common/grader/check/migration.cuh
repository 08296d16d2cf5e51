/** @file
 *  Gives a judge to a driver that does not include exercise.cuh, and so has never promised to call
 *  check_observe(). The grader puts this before it, and sends its calls of the answer's host
 *  functions through observed_call(). */
#pragma once
#include "driver.cuh"

#include <type_traits>
#include <vector>

namespace driver {

/** The driver may have looked at memory that the judge cannot see, such as a host array of unknown
 *  length. From then on, only the runner can make the checks that end in check_fail(). */
static bool judge_is_blind = CHECK_STARTS_BLIND;
static bool answer_is_running;

template <class T>
static void observe_value(T &value)
{
    if constexpr (std::is_trivially_copyable_v<T>)
        check_observe(&value, sizeof value);
    judge_is_blind |= !std::is_arithmetic_v<T>;
}

template <class T>
static void observe_value(std::vector<T> &values)
{
    size_t count = values.size();
    observe_value(count);
    values.resize(count);
    if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>)
        check_observe(values.data(), count * sizeof(T));
    else
        judge_is_blind = true;
}

/** Only the runner can tell, if the pointer came from the answer. */
static inline bool is_in_host_memory(const void *pointer)
{
    cudaPointerAttributes attributes = {};
    bool is_host = pointer && cudaPointerGetAttributes(&attributes, pointer) == cudaSuccess &&
                   attributes.type != cudaMemoryTypeDevice;
    observe_value(is_host);
    return is_host;
}

/** Passes on what the answer may have stored through an argument of type Parameter. */
template <class Parameter, class T>
static void observe_argument(T &argument)
{
    using Target = std::remove_pointer_t<T>;
    if constexpr (std::is_lvalue_reference_v<Parameter> && !std::is_const_v<T>) {
        if constexpr (std::is_class_v<T> && std::is_trivially_copyable_v<T>)
            judge_is_blind = true; // It may hold pointers, which differ in the judge.
        else
            observe_value(argument);
    } else if constexpr (std::is_class_v<T>) {
        judge_is_blind |= !std::is_same_v<std::remove_const_t<T>, dim3>;
    } else if constexpr (std::is_pointer_v<T> && !std::is_const_v<Target> &&
                         !std::is_function_v<Target>) {
        if (!is_in_host_memory((const void *)argument))
            return;
        if constexpr (std::is_scalar_v<Target>)
            observe_value(*argument);
        judge_is_blind = true;
    }
}

template <auto Function, class Result, class... Parameters>
static Result observed_call(Parameters... arguments)
{
    if (answer_is_running)
        return Function(static_cast<Parameters>(arguments)...);
    std::conditional_t<std::is_void_v<Result>, char, Result> result = {};
    answer_is_running = true;
    if constexpr (std::is_void_v<Result>)
        Function(static_cast<Parameters>(arguments)...);
    else if (!check_is_judge())
        result = Function(static_cast<Parameters>(arguments)...);
    answer_is_running = false;
    observe_value(result);
    (observe_argument<Parameters>(arguments), ...);
    return static_cast<Result>(result);
}

static inline cudaError_t observed_copy(void *to, size_t bytes, cudaError_t status)
{
    if (!answer_is_running && is_in_host_memory(to))
        check_observe(to, bytes);
    return status;
}

static inline cudaError_t copy_and_observe(void *to, const void *from, size_t bytes,
                                           cudaMemcpyKind kind)
{
    return observed_copy(to, bytes, cudaMemcpy(to, from, bytes, kind));
}

template <class Symbol, class... Rest>
static cudaError_t copy_from_symbol(void *to, const Symbol &symbol, size_t bytes, Rest... rest)
{
    return observed_copy(to, bytes, cudaMemcpyFromSymbol(to, symbol, bytes, rest...));
}

} // namespace driver

// The grader undoes these before the answer.
#define cudaMemcpy driver::copy_and_observe
#define cudaMemcpyFromSymbol driver::copy_from_symbol
#define simcc_take_cost check_take_cost
#define check_is_judge() 1
#ifdef CHECK_BUILDS_JUDGE
#pragma GCC diagnostic ignored "-Wreturn-type"
#define check_fail(...) (driver::judge_is_blind ? (void)0 : check_fail(__VA_ARGS__))
#define check_partial(...) (driver::judge_is_blind ? (void)0 : check_partial(__VA_ARGS__))
#endif
