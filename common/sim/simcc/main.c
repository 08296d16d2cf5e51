/** @file
 *  simcc: builds CUDA programs for the CPU simulator, from nvcc's command line. */
#include "build.h"
#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static enum language language_of(const struct options *options, const char *input)
{
    const char *dot = strrchr(basename(input), '.');
    const char *kind = dot ? dot + 1 : "";
    if (is_listed(kind, strlen(kind), "o a so"))
        return LANGUAGE_OBJECT;
    if (options->language)
        kind = options->language;
    if (strcmp(kind, "cu") == 0)
        return LANGUAGE_CUDA;
    if (strcmp(kind, "c") == 0)
        return LANGUAGE_C;
    if (is_listed(kind, strlen(kind), "cpp cc cxx c++"))
        return LANGUAGE_CXX;
    fail("%s: expected a .cu, .cpp, .c, .o or .a file (-x cu takes any name)", input);
}

static void check_input(const struct options *options, const char *input)
{
    struct stat source;
    struct stat output;
    if (stat(input, &source) != 0)
        fail("%s: %s", input, strerror(errno));
    if (S_ISDIR(source.st_mode))
        fail("%s: %s", input, strerror(EISDIR));
    if (options->output && stat(options->output, &output) == 0 && output.st_dev == source.st_dev &&
        output.st_ino == source.st_ino)
        fail("-o %s would overwrite an input file", options->output);
    if (language_of(options, input) == LANGUAGE_OBJECT && options->last_step != STEP_LINK)
        fail("%s is already compiled", input);
}

static void compile_only(const struct build *build, const char *input)
{
    const char *name = basename(input);
    const char *dot = strrchr(name, '.');
    char *usual = format_text("%.*s.o", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    const char *object = build->options.output ? build->options.output : usual;
    compile(build, input, language_of(&build->options, input), object, object);
    free(usual);
}

static void compile_and_link(const struct build *build)
{
    const struct options *options = &build->options;
    const char *program = options->output ? options->output : "a.out";
    // The linker keeps the first copy of an inline function, so instrumented files go first.
    struct list objects = {0};
    struct list host_objects = {0};
    for (int i = 0; i < options->inputs.count; i++) {
        const char *input = options->inputs.items[i];
        const enum language language = language_of(options, input);
        if (language == LANGUAGE_OBJECT) {
            add(&host_objects, input);
            continue;
        }
        char *name = format_text("%d.o", i);
        char *object = scratch_path(name);
        compile(build, input, language, object, program);
        add(language == LANGUAGE_CUDA ? &objects : &host_objects, object);
        free(name);
        free(object);
    }
    add_all(&objects, &host_objects);
    link_program(build, &objects, program);
    free_list(&objects);
    free_list(&host_objects);
}

int main(int count, char **arguments)
{
    struct build build = {.options = parse_options(count, arguments)};
    build.home = find_home();
    const struct list *inputs = &build.options.inputs;
    for (int i = 0; i < inputs->count; i++)
        check_input(&build.options, inputs->items[i]);

    if (build.options.last_step == STEP_LINK) {
        compile_and_link(&build);
    } else {
        for (int i = 0; i < inputs->count; i++) {
            const char *input = inputs->items[i];
            if (build.options.last_step == STEP_COMPILE)
                compile_only(&build, input);
            else
                preprocess_only(&build, input, language_of(&build.options, input));
        }
    }
    free_options(&build.options);
    free(build.home);
    return 0;
}
