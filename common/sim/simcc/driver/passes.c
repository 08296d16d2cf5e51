#include "simcc/driver/passes.h"

#include "environment.h"
#include "platform/commands.h"
#include "simcc/base/system.h"
#include "simcc/driver/command.h"
#include "simcc/driver/missing_names.h"
#include "simcc/driver/one_pass.h"
#include "simcc/driver/saved_text.h"
#include "simcc/nvcc_rules/nvcc_rules.h"
#include "simcc/object/join.h"
#include "simcc/rewrite/unsupported.h"
#include "simcc/tokens/trim.h"

static struct source load_source(const char *path)
{
    size_t length;
    char *text = read_file(path, &length);
    drop_rare_functions(text);
    const struct source source = read_source(text, length);
    free(text);
    return source;
}

static bool wants_optimising(const char *text)
{
    if (sim_variable_is_set("SIMCC_OPTIMISE"))
        return sim_variable_is("SIMCC_OPTIMISE", "1");
    // Thrust and CUB already take many seconds to compile.
    return !strstr(text, "/thrust/version.h\"") && !strstr(text, "/cub/version.cuh\"");
}

/** Returns false if names have been added to @p missing. Otherwise it shows what the compiler said
 *  of a pass, and exits if the pass failed. */
static bool conclude(const struct job *job, bool succeeded, struct list *missing)
{
    const char *path = pass_path(job->pass, "messages");
    if (!exists(path)) // The job has said why itself.
        exit(1);
    const char *messages = keep(read_file(path, NULL));
    remove(path);
    refuse_saved_text(messages);
    if (!succeeded && note_missing_names(messages, missing))
        return false;
    fputs(messages, stderr);
    if (!succeeded)
        exit(1);
    return true;
}

/** Returns whether it found an error. */
static bool review(const struct job *job, enum sides sides)
{
    struct object_file object = load_object(pass_path(job->pass, "o"));
    if (job->pass == CHECKED_PASS && !job->options->hides_warnings)
        warn_of_refusals(job->source, &object);
    const bool failed = check_nvcc_rules(job->options, job->source, &object, sides);
    free_object(&object);
    return failed;
}

static void join(const struct options *options, enum pass host_pass, bool has_unchecked,
                 const char *object)
{
    struct object_file files[PASS_COUNT] = {0};
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        if (pass != UNCHECKED_PASS || has_unchecked)
            files[pass] = load_object(pass_path(pass == HOST_PASS ? host_pass : pass, "o"));
    has_unchecked =
        join_passes(&files[HOST_PASS], &files[CHECKED_PASS],
                    has_unchecked ? &files[UNCHECKED_PASS] : NULL, options->relocatable);
    char *joined = scratch_path("joined.o");
    struct list command = split(SIMCC_LD " -r", " ");
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        if (pass != UNCHECKED_PASS || has_unchecked) {
            save_object(&files[pass], pass_path(pass, "o"));
            add(&command, pass_path(pass, "o"));
        }
        free_object(&files[pass]);
    }
    add_pair(&command, "-o", joined);
    run_or_exit(options, &command);

    command = split(SIMCC_OBJCOPY " --wildcard --localize-symbol=*" JOINED_SUFFIX, " ");
    add_pair(&command, joined, object);
    run_or_exit(options, &command);
}

static bool have_same_tokens(struct source *one, struct source *other)
{
    bool same = one->count == other->count;
    for (int i = 0; same && i < one->count; i++)
        same =
            one->tokens[i].length == other->tokens[i].length &&
            memcmp(one->tokens[i].text, other->tokens[i].text, (size_t)one->tokens[i].length) == 0;
    return same;
}

bool compile_passes(const struct options *options, const char *for_device, const char *for_host,
                    const char *object, struct list *missing)
{
    struct source device = load_source(for_device);
    struct source host = for_host == for_device ? (struct source){0} : load_source(for_host);
    const bool sides_differ = host.text && !have_same_tokens(&device, &host);
    const bool optimises = wants_optimising(device.text);
    const struct job checked = {options, &device, CHECKED_PASS, "0"};
    const struct job unchecked = {options, &device, UNCHECKED_PASS, "2"};
    const struct job hosts = {options, sides_differ ? &host : &device, HOST_PASS,
                              optimises ? options->optimization : "0"};
    // Otherwise the checked pass makes the very code that the host's would, and a copy of it
    // serves.
    const bool compiles_host = sides_differ || strcmp(hosts.optimization, "0") != 0;

    const int host_builder = compiles_host ? sim_start_job(compile_pass, &hosts) : 0;
    const int unchecked_builder = optimises && strstr(device.text, "__global__")
                                      ? sim_start_job(compile_pass, &unchecked)
                                      : 0;
    bool is_whole = conclude(&checked, compile_pass(&checked), missing);
    const bool has_host = compiles_host && sim_finish_job(host_builder);
    is_whole = is_whole && (!compiles_host || conclude(&hosts, has_host, missing));
    const bool failed = is_whole && review(&checked, sides_differ ? DEVICE_SIDE : BOTH_SIDES);
    if ((is_whole && sides_differ && review(&hosts, HOST_SIDE)) || failed)
        exit(1);
    free_source(&device);
    free_source(&host);
    const bool has_unchecked = unchecked_builder && sim_finish_job(unchecked_builder);
    if (is_whole)
        join(options, compiles_host ? HOST_PASS : CHECKED_PASS, has_unchecked, object);
    return is_whole;
}
