#include "simcc/driver/option_table.h"

#include "environment.h"
#include "simcc/driver/options.h"

#define IN(member) offsetof(struct options, member)

static const struct rule rules[] = {
    {"-o --output-file", "FILE", STORE, IN(output), "where the result goes (default: a.out)"},
    {"-odir --output-directory", "DIR", STORE, IN(output_folder), "its folder, if there is no -o"},
    {"-c --compile -dw --device-w", NULL, STOP_AFTER, STEP_COMPILE, "compile, but do not link"},
    {"-dc --device-c", NULL, COMPILE_RELOCATABLE, 0, "the same, with -rdc=true"},
    {"-dlink --device-link", NULL, STOP_AFTER, STEP_DEVICE_LINK, "write an empty object file"},
    {"-lib", NULL, STOP_AFTER, STEP_ARCHIVE, "make a static library, or add to one"},
    {"-run", NULL, SET_TRUE, IN(runs), "run the program once it is built, or a built one"},
    {"-run-args", "ARGUMENT,...", PASS_WORDS, IN(run_arguments), "the arguments for that run"},
    {"-E --preprocess -M --generate-dependencies -MM --generate-nonsystem-dependencies", NULL,
     PREPROCESS_ONLY, 0, "only preprocess, or only list dependencies for make"},
    {"-MD --generate-dependencies-with-compile -MMD --generate-nonsystem-dependencies-with-compile "
     "-MP --generate-dependency-targets",
     NULL, PASS, IN(dependency_flags), NULL},
    {"-MF --dependency-output -MT --dependency-target-name", "FILE", PASS, IN(dependency_flags),
     "list dependencies while compiling"},
    {"-D --define-macro", "NAME=VALUE,...", DEFINE, 0, NULL},
    {"-U --undefine-macro", "NAME,...", PASS, IN(preprocessor_flags), "define or remove macros"},
    {"-I --include-path -isystem --system-include", "DIR,...", INCLUDE_FOLDER, 0,
     "find headers there, but not in the toolkit's folder"},
    {"-include --pre-include", "FILE,...", PASS, IN(preprocessor_flags), "include these first"},
    {"-L --library-path", "DIR,...", PASS, IN(linker_flags), NULL},
    {"-l --library", "NAME,...", LIBRARY, 0, "link libraries; CUDA's own are built in or left out"},
    {"-std", "STANDARD", STORE, IN(standard), "c++11 or later (default: gnu++17)"},
    {"-x", "cu|c++|c", STORE, IN(language), "the language of the source files"},
    {"-O --optimize", "N|s|z|g|fast", STORE, IN(optimization),
     "optimize host code; checked kernels never are"},
    {"-arch --gpu-architecture", "GPU", STORE, IN(arch), NULL},
    {"-code --gpu-code", "GPU,...", COLLECT, IN(codes), NULL},
    {"-gencode --generate-code", "SPECIFICATION", COLLECT, IN(gencodes),
     "set __CUDA_ARCH__ (default: 900) and what may be used"},
    {"-code-ls --list-gpu-code", NULL, SET_TRUE, IN(lists_real), NULL},
    {"-arch-ls --list-gpu-arch", NULL, SET_TRUE, IN(lists_virtual), "list the GPUs"},
    {"-rdc --relocatable-device-code", "true|false", SET_TRUE, IN(relocatable), NULL},
    {"-dlto --dlink-time-opt -lto", NULL, SET_TRUE, IN(relocatable),
     "let files share device functions and variables"},
    {"-extended-lambda -expt-extended-lambda", NULL, SET_TRUE, IN(extended_lambda),
     "allow __device__ lambdas in host code"},
    {"-expt-relaxed-constexpr", NULL, SET_TRUE, IN(relaxed_constexpr),
     "let each side call the other's constexpr functions"},
    {"-G --device-debug", NULL, SET_TRUE, IN(device_debug), NULL},
    {"-dopt", "on", STORE, IN(device_optimization), NULL},
    {"-ewp --extensible-whole-program", NULL, SET_TRUE, IN(extensible),
     "only set the macros that nvcc sets for them"},
    {"-default-stream", "legacy|null|per-thread", STORE, IN(default_stream),
     "whether stream 0 waits for the other streams"},
    {"-w --disable-warnings", NULL, SET_TRUE, IN(hides_warnings), "give no warnings"},
    {"-Wno-deprecated-gpu-targets", NULL, SET_TRUE, IN(allows_old_targets), NULL},
    {"-Wno-deprecated-declarations", NULL, PASS, IN(compiler_flags),
     "give none for GPUs or names that CUDA 13 has removed"},
    {"-Wreorder -Wdefault-stream-launch -Wmissing-launch-bounds", NULL, COLLECT, IN(warnings),
     "give these warnings too"},
    {"-Werror",
     "all-warnings|cross-execution-space-call|default-stream-launch|deprecated-declarations|"
     "ext-lambda-captures-this|missing-launch-bounds|reorder,...",
     COLLECT, IN(errors), "make warnings errors; all-warnings is every kind"},
    {"-ccbin --compiler-bindir", "PATH", STORE, IN(compiler),
     "g++ or clang++ (default: $SIMCC_CXX, or " SIMCC_CXX ")"},
    {"-arbin --archiver-binary", "PATH", STORE, IN(archiver), "the ar for -lib"},
    {"-Xcompiler --compiler-options", "OPTION,...", PASS_WORDS, IN(compiler_flags), NULL},
    {"-Xlinker --linker-options", "OPTION,...", FOR_LINKER, 0, NULL},
    {"-Xarchive --archive-options", "OPTION,...", PASS_WORDS, IN(archiver_flags),
     "pass options on; -W and -f ones may also stand alone"},
    {"-ftemplate-depth -ftemplate-backtrace-limit", "N", PASS_JOINED, IN(compiler_flags), NULL},
    {"-pg --profile -pthread", NULL, PASS, IN(compiler_flags), "go to the compiler"},
    {"-noeh --no-exceptions", NULL, NO_EXCEPTIONS, 0, "compile without exceptions"},
    {"-forward-unknown-opts -forward-unknown-to-host-compiler -forward-unknown-to-host-linker",
     NULL, SET_TRUE, IN(forwards_unknown), "pass on any option that is not listed here"},
    {"-optf --options-file", "FILE,...", OPTIONS_FILE, 0, "read more options from these files"},
    {"-v --verbose", NULL, SET_TRUE, IN(verbose), "show each command"},
    {"--home", NULL, HOME, 0, "print the folder that stands in for the CUDA toolkit"},
    {"--as-nvcc", NULL, SET_TRUE, IN(as_nvcc), "give the version as nvcc does"},
    {"-V --version", NULL, VERSION, 0, NULL},
    {"-h --help", NULL, HELP, 0, "print the version, or this text"},

    {"-use_fast_math", NULL, SET_TRUE, IN(fast_math), "fast intrinsics, -ftz and no -prec-div"},
    {"-ftz", "true|false", STORE, IN(flushes_to_zero), "kernels take denormal floats as zero"},
    {"-prec-div", "true|false", STORE, IN(precise_division), "false multiplies by a reciprocal"},
    {"-prec-sqrt -fmad", "true|false", IGNORE, 0, NULL},
    {"-Wext-lambda-captures-this", NULL, IGNORE, 0, "accepted, but not simulated"},

    {"-link -g --debug -lineinfo --generate-line-info -m64 -keep -save-temps -restrict "
     "-res-usage --resource-usage -src-in-ptx --source-in-ptx -objtemp --objdir-as-tempdir "
     "-allow-unsupported-compiler -use-local-env -force-cl-env-setup -gen-opt-lto -jobserver "
     "-nohdinitlist --no-host-device-initializer-list -nohdmoveforward "
     "--no-host-device-move-forward -noprof --dont-use-profile -fdevice-syntax-only -no-compress "
     "-no-align-double -nodlink --no-device-link -extra-device-vectorization "
     "-keep-device-functions -err-no --display-error-number -no-err-no --no-display-error-number "
     "-reloc-ptx --relocatable-ptx",
     NULL, IGNORE, 0, NULL},
    {"-t --threads -split-compile -split-compile-extended -maxrregcount -jtd --jump-table-density",
     "N", IGNORE, 0, NULL},
    {"-static-global-template-stub -device-entity-has-hidden-visibility -device-stack-protector "
     "-brief-diag --brief-diagnostics",
     "true|false", IGNORE, 0, NULL},
    {"-m --machine", "64", IGNORE, 0, NULL},
    {"-cudart -cudadevrt", "none|shared|static", IGNORE, 0, NULL},
    {"-Xptxas --ptxas-options -Xnvlink --nvlink-options -Xfatbin --fatbin-options -Xcudafe -Xcicc "
     "-keep-dir -ldir --libdevice-directory -target-dir --target-directory -idp "
     "--input-drive-prefix -ddp --dependency-drive-prefix -dp --drive-prefix -opt-info "
     "--optimization-info -Ofc --Ofast-compile -diag-suppress -diag-warn -compress-mode "
     "-frandom-seed -sanitize",
     "X", IGNORE, 0, "accepted: they do not change what a program does"},

    {"-ptx -cubin -fatbin -ltoir -optix-ir -cuda -astoolspatch --compile-as-tools-patch", NULL,
     REFUSE, 0, "only nvcc can make a GPU's code"},
    {"-shared", NULL, SET_TRUE, IN(shared), "make a shared library, as for Python's ctypes"},
    {"-hls --host-linker-script", "X", REFUSE, 0, NULL},
    {"-r --relocatable-link -aug-hls --augment-host-linker-script", NULL, REFUSE, 0,
     "simcc links only whole programs; try -lib"},
    {"-e --entries", "X", REFUSE, 0, "simcc cannot leave kernels out"},
    {"-diag-error", "X", REFUSE, 0, "warnings have no numbers here; try -Werror"},
    {"-time -fdevice-time-trace", "X", REFUSE, 0, "simcc does not time its steps"},
    {"-dryrun", NULL, REFUSE, 0, "each step needs the one before; try -v"},
    {"-clean --clean-targets", NULL, REFUSE, 0, "simcc deletes no files of yours"},
    {"-qpp-config", "X", REFUSE, 0, "simcc does not build for QNX"},
};

enum { RULE_COUNT = sizeof rules / sizeof *rules };

/** Reads the next option's two names from @p *names. Returns false at their end. */
static bool next_names(const char **names, struct ww_phrase *short_name,
                       struct ww_phrase *long_name)
{
    int length;
    if (sscanf(*names, "%99s%n", short_name->text, &length) != 1)
        return false;
    *names += length;
    *long_name = ww_phrase("-%s", short_name->text);
    if (ww_starts_with(*names, " --") && sscanf(*names, "%99s%n", long_name->text, &length) == 1)
        *names += length;
    return true;
}

const struct rule *find_rule(const char *name, size_t length, struct ww_phrase *short_name)
{
    struct ww_phrase long_name;
    for (const struct rule *rule = rules; rule < rules + RULE_COUNT; rule++) {
        for (const char *names = rule->names; next_names(&names, short_name, &long_name);) {
            if (is_listed(name, length, short_name->text) ||
                is_listed(name, length, long_name.text))
                return rule;
        }
    }
    return NULL;
}

const char *rule_help(const struct rule *rule)
{
    return rule->help ? rule->help : rule_help(rule + 1);
}

static void print_options(void)
{
    enum { HELP_COLUMN = 24, WIDTH = 80 };
    struct ww_phrase name, long_name;
    int column = 0;
    for (const struct rule *rule = rules; rule < rules + RULE_COUNT; rule++) {
        const char *value = !rule->value ? "" : strlen(rule->value) < 30 ? rule->value : "KIND,...";
        for (const char *names = rule->names; next_names(&names, &name, &long_name);) {
            if (column + strlen(name.text) + strlen(value) + 3 > WIDTH)
                column = printf("\n") - 1;
            column += printf("  %s%s%s", name.text, *value ? " " : "", value);
        }
        if (!rule->help)
            continue;
        if (column > HELP_COLUMN - 2)
            column = printf("\n") - 1;
        printf("%*s%s%s\n", HELP_COLUMN - column, "", rule->action == REFUSE ? "refused: " : "",
               rule->help);
        column = 0;
    }
}

void print_help(void)
{
    puts("Usage: simcc [options] file...\n"
         "Builds a CUDA program for the CPU simulator. Use it as you would nvcc.\n"
         "Files: .cu (CUDA); .cpp, .cc, .cxx, .c, .ii, .i (host code); .o, .a, .so.\n"
         "\n"
         "Options, each of which also has nvcc's long name:");
    print_options();
    puts("\n"
         "The program reports races and other faults as it runs, and then exits with 1.\n"
         "Environment variables, whose numbers may end in K, M or G for powers of 1024:");
    sim_print_variables();
}
