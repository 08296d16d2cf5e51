#include "unsupported.h"

#include "rewrite.h"

#include <string.h>

#define USE_A_GPU "; build this program with nvcc and run it on a GPU"

/** How the headers and link names of CUDA's libraries start. */
static const char *const libraries[] = {
    "cublas",    "cudnn",         "cufft",    "curand",   "cusolver",   "cusparse",
    "cutensor",  "nccl",          "npp",      "nvjpeg",   "nvrtc",      "nvml",
    "thrust/",   "cub/",          "cuda/",    "cutlass/", "mma.h",      "cuda_fp",
    "cuda_bf16", "cuda_pipeline", "cuda_gl_", "nvtx3/",   "nvToolsExt",
};

static bool is_library(const char *name)
{
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        if (starts_with(name, libraries[i]))
            return true;
    }
    return false;
}

void refuse_in_device_code(struct source *source, int index)
{
    if (starts_launch(source, index))
        refuse(source, index, "the simulator cannot run a launch from a kernel" USE_A_GPU);
    if (!is(source, index, "asm __asm __asm__"))
        return;
    // An empty statement only holds the optimizer back, and means the same on a CPU.
    const int open = index + 1 + is(source, index + 1, "volatile __volatile__");
    if (!is(source, open + 1, "\"\"") || token(source, open + 2)->kind == TOKEN_LITERAL)
        refuse(source, index, "the simulator cannot run inline PTX" USE_A_GPU);
}

void refuse_anywhere(struct source *source, int index)
{
    if (token(source, index)->place.in_system_header || !is_word(source, index))
        return;
    if (is(source, index,
           "cudaTextureObject_t cudaSurfaceObject_t cudaTextureDesc cudaResourceDesc cudaArray "
           "cudaArray_t cudaChannelFormatDesc cudaBindTexture tex1Dfetch") ||
        (is(source, index, "texture surface tex1D tex2D tex3D") && is(source, index + 1, "<") &&
         is(source, index + 2, "void int unsigned char short float float2 float4 uchar4")))
        refuse(source, index, "the simulator cannot run textures or surfaces" USE_A_GPU);
    if (is(source, index, "cudaGraph_t cudaGraphExec_t cudaStreamBeginCapture"))
        refuse(source, index, "the simulator cannot run graphs" USE_A_GPU);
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
    if (!is_library(header))
        return false;
    const char *line = found;
    while (line > messages && line[-1] != '\n')
        line--;
    fprintf(stderr, "%.*s: error: the simulator cannot run CUDA's libraries, such as <%.*s>%s\n",
            (int)(found - line), line, (int)strcspn(header, ":'\n"), header, USE_A_GPU);
    return true;
}

void refuse_library(const char *name)
{
    if (is_library(name))
        fail("the simulator cannot run CUDA's libraries, such as -l%s" USE_A_GPU, name);
}
