#include "simcc/driver/missing_names.h"

#include "simcc/base/system.h"

#include <ctype.h>

/** A header ends with its macro, SIMCC_REST_OF_ and one of these. */
static const char *const headers[] = {"RUNTIME", "DRIVER", "CUBLAS", "CURAND", "OTHERS"};
enum header { RUNTIME, DRIVER, CUBLAS, CURAND, OTHERS, HEADERS };

/** Only what is wholly missing has constants here, so that a slip in another's is still an error.
 */
static const struct part {
    const char *title;
    enum header header;
    const char *status; /**< What its functions return. Null stands for a template's argument. */
    const char *starts;
} parts[] = {
    {"textures and surfaces", RUNTIME, NULL,
     "tex1D tex2D tex3D texCubemap surf1D surf2D surf3D surfCubemap"},
    {"textures and surfaces", RUNTIME, "cudaError_t",
     "cudaMallocArray cudaMalloc3DArray cudaFreeArray cudaArrayGet cudaMemcpyToArray "
     "cudaMemcpyFromArray cudaMemcpyArray cudaMemcpy2DToArray cudaMemcpy2DFromArray "
     "cudaMemcpy2DArray cudaMallocMipmapped cudaFreeMipmapped cudaGetMipmapped cudaGetChannelDesc "
     "cudaCreateSurfaceObject cudaDestroySurfaceObject cudaGetTextureObject cudaGetSurfaceObject"},
    {"CUDA's runtime", RUNTIME, "cudaError_t",
     "cudaGraph cudaUserObject cudaIpc cudaGetDriverEntryPoint cudaOccupancyMaxActiveClusters "
     "cudaOccupancyMaxPotentialClusterSize cudaMemPoolExport cudaMemPoolImport "
     "cudaMemPoolSetAccess cudaMemPoolGetAccess cudaStreamBeginCaptureToGraph "
     "cudaDeviceGetGraphMem"},
    {"the driver API", DRIVER, "int",
     "cuInit cuDriver cuDevice cuCtx cuMem cuModule cuLibrary cuLink cuLaunch cuFunc cuOccupancy "
     "cuStream cuEvent cuGetError cuGetProc cuPointer cuTensorMap cuGraph PFN_cu CU_ CUDA_SUCCESS "
     "CUDA_ERROR_ CUresult CUdevice CUcontext CUmodule CUlibrary CUfunction CUstream CUevent "
     "CUtensorMap CUjit CUmem"},
    {"cuBLAS", CUBLAS, "cublasStatus_t", "cublas"},
    {"cuRAND", CURAND, "curandStatus_t", "curand"},
    {"cuDNN", OTHERS, "int", "cudnn CUDNN_"},
    {"cuFFT", OTHERS, "int", "cufft CUFFT_"},
    {"cuSPARSE", OTHERS, "int", "cusparse CUSPARSE_"},
    {"cuSOLVER", OTHERS, "int", "cusolver CUSOLVER_"},
    {"cuTENSOR", OTHERS, "int", "cutensor CUTENSOR_"},
    {"NCCL", OTHERS, "int", "nccl NCCL_"},
    {"NPP", OTHERS, "int", "nppi npps nppGet NPP_ NPPI_"},
    {"NVRTC", OTHERS, "int", "nvrtc NVRTC_"},
    {"nvJPEG", OTHERS, "int", "nvjpeg NVJPEG_"},
};

static const struct part *part_of(const char *name)
{
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        EACH_ITEM (start, split(parts[i].starts, " ")) {
            if (ww_starts_with(name, start))
                return &parts[i];
        }
    }
    return NULL;
}

/** @p pieces are separated by bars. */
static bool has_any(const char *text, const char *pieces)
{
    bool found = false;
    EACH_ITEM (piece, split(pieces, "|"))
        found |= strstr(text, piece) != NULL;
    return found;
}

bool note_missing_names(const char *messages, struct list *names)
{
    const int known = names->count;
    EACH_ITEM (line, split(messages, "\n")) {
        const char *error = strstr(line, "error: ");
        const char *text = error ? error : strstr(line, "warning: implicit"); // In C.
        if (!text ||
            !has_any(text, "not declared|not been declared|undeclared|not name a type|"
                           "unknown type|no arguments to|implicit declaration|no template"))
            continue;
        // The first thing that it quotes is the name. gcc's quotation marks need not be ASCII.
        while (*text && *text != '\'' && isascii(*text))
            text++;
        while (*text && !isalpha(*text))
            text++;
        int length = 0;
        while (isalnum(text[length]) || text[length] == '_')
            length++;
        char *name = formatted("%.*s", length, text);
        if (part_of(name) && !contains(names, name))
            add(names, name);
    }
    return names->count > known;
}

/** @p number tells constants apart, as a `switch` needs. */
static char *declaration_of(const char *name, const struct part *part, int number)
{
    const bool is_capitals = !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
    if (ww_starts_with(name, "PFN_"))
        return formatted("typedef int (*%s)(void *, ...);", name);
    if (is_capitals)
        return formatted("enum { %s = %d };", name, has_any(name, "SUCCESS|NO_ERROR") ? 0 : number);
    if (strcmp(name + strlen(name) - 2, "_t") == 0 || ww_starts_with(name, "CU"))
        return has_any(name, "Handle_|Descr|Plan_|Comm_|Info_|CUcontext|CUmodule|CUlibrary|"
                             "CUstream|CUevent") ||
                       strcmp(name, "CUfunction") == 0
                   ? formatted("typedef struct simcc_%s *%s;", name, name)
                   : formatted("typedef int %s;", name);
    // Many programs make a handle that they never use.
    if (part->header >= CUBLAS && has_any(name, "Create|Destroy|SetStream|cufftPlan"))
        return formatted("SIMCC_IDLE(%s, %s)", part->status, name);
    const char *result = has_any(name, "ErrorString|ErrorName") && part->header != DRIVER
                             ? "const char *"
                             : part->status;
    return formatted("SIMCC_UNAVAILABLE%s%s, \"%s, a function of %s\")",
                     result ? formatted("(%s, ", result) : "_OF_ANY(", name, name, part->title);
}

void declare_missing_names(struct list *command, const struct list *names)
{
    for (enum header header = 0; header < HEADERS && names->count; header++) {
        char *macro = formatted("-DSIMCC_REST_OF_%s=", headers[header]);
        for (int i = 0; i < names->count; i++) {
            const struct part *part = part_of(names->items[i]);
            if (part->header == header)
                macro = formatted("%s %s", macro, declaration_of(names->items[i], part, i + 1));
        }
        add(command, macro);
    }
}
