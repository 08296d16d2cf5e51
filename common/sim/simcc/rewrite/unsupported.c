#include "simcc/rewrite/unsupported.h"

#include "simcc/object/line_table.h"
#include "simcc/object/marks.h"
#include "simcc/object/reach.h"
#include "simcc/rewrite/rewrite.h"
#include "simcc/tokens/syntax.h"

#define USE_A_GPU "; build this program with nvcc and run it on a GPU"

/** How the names of the headers that have no stand-in start. */
static const char *const libraries[] = {
    "cublas", "cudnn", "cufft", "curand", "cusolver", "cusparse", "cutensor", "nccl",    "npp",
    "nvjpeg", "nvrtc", "nvml",  "cuda/",  "cutlass/", "cute/",    "mma.h",    "cuda_fp", "cuda_gl_",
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
    const struct place *place = &token(source, index)->place;
    const char *name = place->in_system_header ? "simcc_reason" : REFUSAL_NAME;
    // The marker's file name is already escaped, but the reason may quote anything.
    return formatted("static const char %s[] = R\"simcc(the simulator cannot run %s" USE_A_GPU
                     ")simcc\"; ::simcc_refuse(\"%.*s:%u\", %s);",
                     name, what, place->file_length, place->file, place->line, name);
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

void refuse_reached(struct source *source, const struct object_file *object)
{
    bool has_main = false;
    for (size_t symbol = 1; symbol < object->symbol_count; symbol++)
        has_main |= is_main(object, symbol);
    struct reach *reach = find_reached(object, has_main ? is_main : is_kernel_code);
    for (size_t symbol = 1; symbol < object->symbol_count && !source->error; symbol++) {
        const size_t section = symbol_section(object, symbol);
        if (!reach[section].is_reached || !has_in_name(object, symbol, REFUSAL_NAME))
            continue;
        struct line_table lines = read_line_table(object, source);
        const int at = way_to(&lines, reach, section);
        if (at != NO_TOKEN)
            refuse(source, at, section_bytes(object, section));
        free_line_table(&lines);
    }
}

void refuse_launch_in_device_code(struct source *source, int index)
{
    if (starts_launch(source, index) && !token(source, index)->place.in_system_header)
        refuse(source, index, "a launch from a kernel needs separate compilation, as with nvcc: build with -rdc=true");
}

static bool is_texture_function(struct source *source, int name)
{
    bool is_one = is(source, name, "texture surface");
    EACH_ITEM (start, split("tex1D tex2D tex3D texCubemap surf1D surf2D surf3D surfCubemap", " "))
        is_one |= ww_starts_with(token(source, name)->text, start);
    return is_one;
}

static const char *unsupported_part(struct source *source, int name)
{
    const char *text = token(source, name)->text;
    if (is(source, name,
           "cudaSurfaceObject_t cudaArray cudaArray_t cudaMallocArray cudaBindTexture") ||
        (is_texture_function(source, name) && is(source, name + 1, "< (")))
        return "textures or surfaces";
    if (ww_starts_with(text, "cudaGraph") || is(source, name, "cudaStreamBeginCapture"))
        return "graphs";
    if ((ww_starts_with(text, "cublas") || ww_starts_with(text, "curand")) &&
        is(source, name + 1, "("))
        return formatted("%.*s, a function of %s", SPELLING(source, name),
                         text[2] == 'b' ? "cuBLAS" : "cuRAND");
    return NULL;
}

/** Whether one line of @p messages is an error that quotes this word as not declared. */
static bool is_undeclared(const char *messages, const char *word)
{
    bool found = false;
    EACH_ITEM (line, split(messages, "\n")) {
        const char *error = strstr(line, "error: ");
        found |= error && strstr(error, word) &&
                 (strstr(error, "declared") || strstr(error, " name") || strstr(error, "unknown"));
    }
    return found;
}

void explain_unknown_name(struct source *source, const char *messages)
{
    for (int i = 0; i < source->count && !source->error; i++) {
        if (token(source, i)->place.in_system_header || !is_word(source, i))
            continue;
        const char *part = unsupported_part(source, i);
        if (part && is_undeclared(messages, formatted("%.*s", SPELLING(source, i))))
            refuse(source, i, formatted("the simulator cannot run %s" USE_A_GPU, part));
    }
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
    if (installable)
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
