#include "simcc/driver/targets.h"

#include "simcc/driver/command.h"

enum { SIMULATED = 90, NEWEST = 121 };

static const char gpus[] = "75 80 86 87 88 89 90 100 103 110 120 121";
static const char major_gpus[] = "75 80 90 100 110 120";
static const char variants[] = "90a 100a 100f 103a 103f 110a 110f 120a 120f 121a 121f";
static const char removed_gpus[] = "20 21 30 32 35 37 50 52 53 60 61 62 70 72 101 101a 101f";

/** For each NN, 0 if nothing is compiled for it, and otherwise its suffix or a space. */
typedef char target_set[NEWEST + 1];

static bool is_among(int number, const char *numbers)
{
    const struct ww_phrase word = ww_phrase("%d", number);
    return is_listed(word.text, strlen(word.text), numbers);
}

/** Returns the NN of a name such as sm_NN, and adds it to @p set unless that is null. */
static int read_target(struct options *options, const char *option, const char *name, char *set)
{
    const size_t kind = strcspn(name, "_");
    const char *gpu = is_listed(name, kind, "sm compute lto") && name[kind] ? name + kind + 1 : "";
    if (!is_listed(gpu, strlen(gpu), gpus) && !is_listed(gpu, strlen(gpu), variants)) {
        if (!is_listed(gpu, strlen(gpu), removed_gpus))
            fail("%s: unsupported GPU architecture '%s' (see simcc -code-ls)", option, name);
        if (!options->allows_old_targets && !options->hides_warnings)
            fprintf(stderr, "simcc: %s: CUDA 13 has removed %s; its oldest GPU is sm_75\n",
                    options->warnings_are_errors ? "error" : "warning", name);
        if (!options->allows_old_targets && options->warnings_are_errors)
            exit(1);
        options->allows_old_targets = true; // One warning is enough.
    }
    char *suffix;
    const int number = (int)strtol(gpu, &suffix, 10);
    if (set && (*suffix || !set[number]))
        set[number] = (char)(*suffix ? *suffix : ' ');
    return number;
}

static void read_pair(struct options *options, const char *option, const char *arch,
                      const struct list *codes, target_set set)
{
    const int source = read_target(options, option, arch, set);
    if (codes->count > 0 && ww_starts_with(arch, "sm_"))
        fail("%s: the architecture must be compute_%s, not %s", option, arch + strlen("sm_"), arch);
    EACH_ITEM (name, *codes) {
        const int code = read_target(options, option, name, NULL);
        if (code < source || (code > source && !ww_starts_with(name, "sm_")))
            fail("%s: code for %s cannot be made from %s", option, name, arch);
    }
}

/** Reads `arch=A,code=B`, where B may be several in brackets or quotes. */
static void read_gencode(struct options *options, const char *text, target_set set)
{
    struct list codes = {0};
    const char *arch = NULL;
    EACH_ITEM (part, split(text, ",[]\"\\ ")) {
        if (!arch && ww_starts_with(part, "arch="))
            arch = part + strlen("arch=");
        else
            add_split(&codes, part + (ww_starts_with(part, "code=") ? strlen("code=") : 0), "");
    }
    if (!arch || codes.count == 0 || !strstr(text, "code="))
        fail("-gencode takes arch=compute_NN,code=sm_NN, not '%s'", text);
    read_pair(options, "-gencode", arch, &codes, set);
}

static void read_arch(struct options *options, target_set set)
{
    const char *arch = options->arch ? options->arch : options->gencodes.count ? "" : "native";
    if (options->arch && !is_listed(arch, strlen(arch), "native all all-major")) {
        read_pair(options, options->codes.count ? "-arch and -code" : "-arch", arch,
                  &options->codes, set);
        return;
    }
    if (options->codes.count > 0)
        fail("-code needs -arch=compute_NN");
    for (int gpu = 0; gpu <= NEWEST; gpu++) {
        if ((strcmp(arch, "native") == 0 && gpu == SIMULATED) ||
            (strcmp(arch, "all") == 0 && is_among(gpu, gpus)) ||
            (strcmp(arch, "all-major") == 0 && is_among(gpu, major_gpus)))
            set[gpu] = ' ';
    }
}

static void list_gpus(const struct options *options)
{
    for (int gpu = 0; gpu <= NEWEST; gpu++) {
        if (is_among(gpu, gpus) && options->lists_real && options->lists_virtual)
            printf("arch=compute_%d,code=sm_%d\n", gpu, gpu);
        else if (is_among(gpu, gpus))
            printf("%s_%d\n", options->lists_real ? "sm" : "compute", gpu);
    }
    exit(0);
}

void settle_targets(struct options *options)
{
    if (options->lists_real || options->lists_virtual)
        list_gpus(options);
    target_set set = {0};
    read_arch(options, set);
    EACH_ITEM (gencode, options->gencodes)
        read_gencode(options, gencode, set);
    for (int gpu = 0; gpu <= NEWEST; gpu++) {
        if (!set[gpu])
            continue;
        const bool is_first = !options->architecture;
        ww_append(&options->architecture_list, "%s%d", is_first ? "" : ",", 10 * gpu);
        if (is_first)
            options->lowest_architecture = 10 * gpu;
        if (is_first || gpu <= SIMULATED) {
            options->architecture = 10 * gpu;
            options->architecture_suffix = set[gpu];
        }
    }
}

void add_nvcc_macros(struct list *command, const struct options *options)
{
    add_split(command,
              "-D__NVCC__ -D__CUDACC_VER_MAJOR__=13 -D__CUDACC_VER_MINOR__=0 "
              "-D__CUDACC_VER_BUILD__=0 -D__CUDA_API_VER_MAJOR__=13 -D__CUDA_API_VER_MINOR__=0 "
              "-D__NVCC_DIAG_PRAGMA_SUPPORT__",
              " ");
    add(command, formatted("-D__CUDA_ARCH_LIST__=%s", options->architecture_list));
    if (options->default_stream && strcmp(options->default_stream, "per-thread") == 0)
        add(command, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
}

void add_cuda_macros(struct list *command, const struct options *options, bool for_device)
{
    const int arch = options->architecture;
    add_nvcc_macros(command, options);
    add_pair(command, "-D__CUDACC__", "-D__SIMCC__");
    add(command, formatted("-DSIMCC_ARCHITECTURE=%d", arch));
    add(command, formatted("-DSIMCC_ARITHMETIC_OPTIONS=%u", options->arithmetic));
    if (options->relocatable)
        add(command, "-D__CUDACC_RDC__");
    if (options->extensible)
        add(command, "-D__CUDACC_EWP__");
    if (options->device_debug && !options->device_optimization)
        add(command, "-D__CUDACC_DEBUG__");
    if (options->extended_lambda)
        add(command, "-D__CUDACC_EXTENDED_LAMBDA__");
    if (options->relaxed_constexpr)
        add(command, "-D__CUDACC_RELAXED_CONSTEXPR__");
    if (!for_device)
        return;
    add(command, formatted("-D__CUDA_ARCH__=%d", arch));
    add(command, "-DCUDA_DOUBLE_MATH_FUNCTIONS");
    if (options->architecture_suffix != ' ')
        add(command, formatted("-D__CUDA_ARCH_FAMILY_SPECIFIC__=%d", arch));
    if (options->architecture_suffix == 'a') {
        add(command, formatted("-D__CUDA_ARCH_SPECIFIC__=%d", arch));
        add(command, formatted("-D__CUDA_ARCH_FEAT_SM%d_ALL", arch / 10));
    }
}
