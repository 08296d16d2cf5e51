#include "simcc/tokens/library_spaces.h"

#include "simcc/tokens/syntax.h"

static bool is_in(const struct place *place, const char *headers)
{
    const char *slash = memrchr(place->file, '/', (size_t)place->file_length);
    return slash &&
           is_listed(slash + 1, (size_t)(place->file + place->file_length - slash - 1), headers);
}

/** The stand-ins for CUDA's main header have no qualifiers, so that they need no rewrite. */
static enum space stand_in_space(struct source *source, const struct entity *entity)
{
    static const char device_runtime[] =
        "cudaMalloc cudaFree cudaGetLastError cudaPeekAtLastError cudaGetErrorString "
        "cudaGetErrorName cudaGetDevice cudaGetDeviceCount cudaDeviceGetAttribute "
        "cudaDeviceGetLimit cudaMemcpyAsync cudaMemcpy2DAsync cudaMemsetAsync cudaMemset2DAsync "
        "cudaStreamCreateWithFlags cudaStreamDestroy cudaStreamWaitEvent cudaEventCreateWithFlags "
        "cudaEventRecord cudaEventDestroy cudaFuncGetAttributes cudaRuntimeGetVersion "
        "cudaOccupancyMaxActiveBlocksPerMultiprocessor";
    const struct token *name = token(source, entity->name);
    if (entity->kind != ENTITY_FUNCTION || entity->is_member)
        return SPACE_ANY;
    if (ww_starts_with(name->text, "cuda"))
        return is(source, entity->name, device_runtime) ? SPACE_ANY : SPACE_HOST;
    if (is(source, entity->name, "this_thread_block this_grid coalesced_threads clock64"))
        return SPACE_DEVICE;
    const bool is_intrinsic =
        (ww_starts_with(name->text, "__") || ww_starts_with(name->text, "atomic")) &&
        is_in(&name->place, "atomics.h directed.h integers.h math.h rare.h threads.h warp.h");
    return is_intrinsic ? SPACE_DEVICE : SPACE_ANY;
}

static enum space c_library_space(struct source *source, const struct entity *entity)
{
    if (is_in(&token(source, entity->name)->place,
              "math.h mathcalls.h mathcalls-helper-functions.h")) {
        const int wide = find(source, entity->start, entity->end, "double");
        return is(source, wide - 1, "long") ? SPACE_HOST : SPACE_ANY;
    }
    return is(source, entity->name,
              "printf malloc free alloca memcpy memset clock abs labs llabs __assert_fail")
               ? SPACE_ANY
               : SPACE_HOST;
}

static enum space cxx_library_space(struct source *source, const struct entity *entity)
{
    const struct place *place = &token(source, entity->name)->place;
    // CUDA has the float and double forms, but not the templates that take integers or a mixture.
    if (is_in(place, "cmath") || path_holds(place, "/__math/"))
        return entity->is_template && !is(source, entity->name, "pow copysign ldexp") ? SPACE_HOST
                                                                                      : SPACE_ANY;
    if (is_in(place, "std_abs.h initializer_list new") ||
        (is_in(place, "move.h forward.h") && is(source, entity->name, "move forward")))
        return SPACE_ANY;
    return SPACE_HOST;
}

enum space library_space(struct source *source, const struct entity *entity)
{
    const struct place *place = &token(source, entity->name)->place;
    if (path_holds(place, "/sim/include/"))
        return stand_in_space(source, entity);
    if (entity->kind == ENTITY_VARIABLE && !is(source, entity->start, "extern"))
        return SPACE_ANY;
    if (entity->in_std)
        return cxx_library_space(source, entity);
    // Any other library may define its qualifiers away when it runs on the simulator.
    return entity->in_c_library ? c_library_space(source, entity) : SPACE_ANY;
}

const char *library_advice(const char *name)
{
    static const struct {
        const char *names, *advice;
    } replacements[] = {
        {"std::max", "write max, with no std::"},
        {"std::min", "write min, with no std::"},
        {"std::clamp", "write min(max(x, low), high)"},
        {"std::swap", "swap through a local variable"},
        {"std::numeric_limits", "write INT_MAX or FLT_MAX, or keep the value in a constexpr "
                                "variable outside the function"},
        {"std::array std::vector std::valarray",
         "use a plain array, or a pointer to memory from cudaMalloc"},
        {"std::pair std::make_pair std::tuple std::get std::complex", "use a struct of your own"},
        {"std::cout std::cerr std::endl std::ostream std::basic_ostream puts putchar fputs fprintf "
         "stdout stderr fflush",
         "write printf"},
        {"exit abort std::exit std::abort", "write assert(0) or __trap()"},
        {"rand srand random drand48 std::rand",
         "make the numbers on the host and copy them, or hash the thread's index"},
        {"calloc", "write malloc and memset"},
        {"cudaDeviceSynchronize", "within a block, write __syncthreads()"},
        {"cudaMemcpy", "write memcpy, or a loop"},
        {"cudaMemset", "write memset, or a loop"},
    };
    // A member's advice is that of its class.
    const char *member = ww_starts_with(name, "std::") ? strstr(name + 5, "::") : NULL;
    const size_t length = member ? (size_t)(member - name) : strlen(name);
    for (size_t i = 0; i < sizeof replacements / sizeof *replacements; i++) {
        if (is_listed(name, length, replacements[i].names))
            return replacements[i].advice;
    }
    return NULL;
}
