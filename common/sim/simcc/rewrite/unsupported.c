#include "simcc/rewrite/unsupported.h"

#include "simcc/object/line_table.h"
#include "simcc/object/marks.h"
#include "simcc/object/processor.h"
#include "simcc/object/reach.h"
#include "simcc/rewrite/rewrite.h"
#include "simcc/tokens/syntax.h"

#define USE_A_GPU "; build this program with nvcc and run it on a GPU"

/** How the names of CUDA's libraries, and of their headers, start. */
static const char *const libraries[] = {
    "cublas", "cudnn", "cufft", "curand", "cusolver", "cusparse", "cutensor", "nccl",     "npp",
    "nvjpeg", "nvrtc", "nvml",  "cuda/",  "cutlass/", "cute/",    "cuda_fp",  "cuda_gl_",
};

static bool is_library(const char *name)
{
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        if (ww_starts_with(name, libraries[i]))
            return true;
    }
    return false;
}

char *refusal_at(struct source *source, int index, const char *what)
{
    // A library holds much that it never runs.
    const char *name = token(source, index)->place.in_system_header ? "simcc_reason" : REFUSAL_NAME;
    // The reason may quote anything.
    return formatted("static const char %s[] = R\"simcc(the simulator cannot run %s" USE_A_GPU
                     ")simcc\"; ::simcc_refuse(%s);",
                     name, what, name);
}

static bool is_main(const struct object_file *object, size_t symbol)
{
    return strcmp(symbol_name(object, symbol), "main") == 0;
}

/** The last token of the user's own code on the way to @p section. */
static int way_to(const struct line_table *lines, const struct reach *reach, size_t section)
{
    for (; reach[section].from; section = reach[section].from) {
        const struct line_rows *rows = &lines->sections[reach[section].from];
        for (size_t i = rows->count; i-- > 0;) {
            const int at = rows->items[i].offset <= reach[section].offset
                               ? token_of_row(lines, &rows->items[i])
                               : NO_TOKEN;
            if (at != NO_TOKEN && !token(lines->source, at)->place.in_system_header)
                return at;
        }
    }
    return NO_TOKEN;
}

void warn_of_refusals(struct source *source, const struct object_file *object)
{
    bool has_main = false;
    for (size_t symbol = 1; symbol < object->symbol_count; symbol++)
        has_main |= is_main(object, symbol);
    struct reach *reach = find_reached(object, has_main ? is_main : is_kernel_code);
    for (size_t symbol = 1; symbol < object->symbol_count; symbol++) {
        const size_t section = symbol_section(object, symbol);
        if (!reach[section].is_reached || !has_in_name(object, symbol, REFUSAL_NAME))
            continue;
        struct line_table lines = read_line_table(object, source);
        const int at = way_to(&lines, reach, section);
        free_line_table(&lines);
        if (at == NO_TOKEN)
            continue;
        const char *reason = section_bytes(object, section);
        fprintf(stderr, "%s: warning: %.*s, so the program will stop if it gets here\n",
                describe_place(source, at), (int)(strlen(reason) - strlen(USE_A_GPU)), reason);
        return;
    }
}

void refuse_launch_in_device_code(struct source *source, int index)
{
    if (starts_launch(source, index) && !token(source, index)->place.in_system_header)
        refuse(source, index,
               "a launch from a kernel needs separate compilation, as with nvcc: build with "
               "-rdc=true");
}

void refuse_pointer_as_unit(struct source *source, int index)
{
    if (!is(source, index, "sizeof") || token(source, index)->place.in_system_header)
        return;
    const bool has_brackets = is(source, index + 1, "(");
    const int end = skip(source, index + 1);
    const int first = index + 1 + has_brackets, last = end - 1 - has_brackets;
    const bool is_factor = is(source, index - 1, "*") || is(source, end, "*");
    const bool is_name =
        first == last && is_word(source, first) && !is(source, end, "[ ( . -> :: <");
    if (is_factor && (is_name || (has_brackets && is(source, last, "*"))))
        ww_append(&token(source, end - 1)->after,
                  " * sizeof(simcc_unit(__is_pointer(__typeof__(%s))))",
                  tokens_text(source, first, last + 1));
}

bool explain_missing_header(const char *messages)
{
    // gcc writes `FILE:LINE:COLUMN: fatal error: NAME: No such file`; clang quotes the name.
    static const char label[] = ": fatal error: ";
    const char *found = strstr(messages, label);
    if (!found)
        return false;
    const char *header = found + strlen(label);
    header += *header == '\'';
    const bool installable = ww_starts_with(header, "cub/") || ww_starts_with(header, "thrust/");
    if (!installable && !is_library(header))
        return false;
    const char *line = found;
    while (line > messages && line[-1] != '\n')
        line--;
    const int length = (int)strcspn(header, ":'\n");
    fprintf(stderr, "%.*s: error: ", (int)(found - line), line);
    if (installable && RUNS_ON_WEB)
        fprintf(stderr,
                "CUB and Thrust cannot run in a browser, so <%.*s> needs the simulator on Linux\n",
                length, header);
    else if (installable)
        fprintf(stderr,
                "<%.*s> was not found; for CUB and Thrust, install the packages libcub-dev and "
                "libthrust-dev, or the CUDA toolkit\n",
                length, header);
    else
        fprintf(stderr, "the simulator cannot run CUDA's libraries, such as <%.*s>" USE_A_GPU "\n",
                length, header);
    return true;
}

bool is_cuda_library(const char *name)
{
    return is_listed(
               name, strlen(name),
               "cudart cudart_static cudadevrt cuda culibos nvToolsExt nvtx3interop nvidia-ml") ||
           is_library(name);
}
