#include "mark.h"
#include "check/protocol.h"
#include "feedback.h"
#include "options.h"
#include "sandbox.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>

static struct outcome compile_for_simulator(const struct sandbox *sandbox)
{
    const struct path simcc = tool_path("bin/simcc");
    const struct path home = tool_path("lib/warpwise/grader");
    const struct path checks = path_of("%s/check.o", home.text);
    const struct path backend = path_of("%s/on_simulator.o", home.text);
    // Falling off the end of a function is undefined, so its mark would depend on the compiler.
    const char *const command[] = {simcc.text, "-Xcompiler", "-Werror=return-type", "-I", home.text,
                                   "main.cu",  checks.text,  backend.text,          "-o", "program",
                                   NULL};
    return run_in_sandbox(sandbox, AS_COMPILER, command, "");
}

static struct outcome compile_for_gpu(const struct sandbox *sandbox)
{
    // The command comes from make, as words for a shell. The path stays out of its reach.
    const struct path script =
        path_of("%s -I \"$0\" main.cu \"$0/check.o\" \"$0/on_gpu.o\" -o program", options.nvcc);
    const struct path home = tool_path("lib/warpwise/grader");
    const char *const command[] = {"sh", "-c", script.text, home.text, NULL};
    return run_in_sandbox(sandbox, AS_GPU_TOOL, command, "");
}

static void make_secret(char secret[SECRET_LENGTH + 1])
{
    if (getentropy(secret, SECRET_LENGTH) != 0)
        give_up(STATUS_CANNOT_RUN, "cannot get random bytes: %s", strerror(errno));
    for (int i = 0; i < SECRET_LENGTH; ++i)
        secret[i] = (char)('a' + (secret[i] & 15));
    secret[SECRET_LENGTH] = '\0';
}

static struct mark run_checks(const struct sandbox *sandbox, const struct answer *answer, bool gpu)
{
    char secret[SECRET_LENGTH + 1];
    make_secret(secret);
    struct outcome run =
        run_in_sandbox(sandbox, gpu ? AS_GPU_TOOL : AS_ANSWER, (const char *[]){"./program", NULL},
                       path_of("%llu %s\n", options.seed, secret).text);
    const struct mark mark = explain_run(answer, &run, strcmp(run.verdict, secret) == 0);
    free_outcome(&run);
    return mark;
}

/** Builds and runs the answer's @p text after the driver's @p prelude. */
static struct mark try_answer(const struct answer *answer, const char *prelude, const char *text,
                              bool gpu)
{
    const struct sandbox sandbox = open_sandbox();
    const struct path name = path_of("%s.cu", answer->exercise->name);
    add_to_sandbox(&sandbox, name.text, text);
    add_to_sandbox(&sandbox, "main.cu", path_of("%s\n#include \"%s\"\n", prelude, name.text).text);
    struct outcome build = gpu ? compile_for_gpu(&sandbox) : compile_for_simulator(&sandbox);
    const struct mark mark = build.ending == EXITED && build.code == 0
                                 ? run_checks(&sandbox, answer, gpu)
                                 : explain_build(answer, &build);
    free_outcome(&build);
    close_sandbox(&sandbox);
    return mark;
}

/** Only an answer that the simulator has passed goes to a GPU, where a fault could hang. */
static void add_gpu_note(struct mark *mark, const struct mark *on_gpu)
{
    add_feedback(mark, "%s",
                 on_gpu->passed ? "It is right on the GPU too."
                                : "The mark stands, but the run on the GPU did not pass:");
    if (!on_gpu->passed)
        add_feedback(mark, "%s", on_gpu->feedback);
}

struct mark mark_answer(const struct answer *answer)
{
    struct stat status;
    const bool is_link = lstat(answer->file.text, &status) == 0 && S_ISLNK(status.st_mode);
    errno = ELOOP;
    char *text = is_link && answer->handed_in ? NULL : read_text(answer->file.text);
    if (!text)
        return explain_unreadable(answer, errno);

    const struct path driver = path_of("#include \"drivers/%s.cuh\"", answer->exercise->name);
    struct mark mark = try_answer(answer, driver.text, text, false);
    if (mark.passed && options.nvcc && !answer->handed_in) {
        const struct mark on_gpu = try_answer(answer, driver.text, text, true);
        add_gpu_note(&mark, &on_gpu);
    }
    free(text);
    return mark;
}

void require_working_tools(void)
{
    const struct answer nothing = {.exercise = &(struct exercise){.name = "empty"}};
    const struct mark mark =
        try_answer(&nothing, "#include \"driver.cuh\"", "void check_exercise() {}", false);
    if (!mark.passed)
        give_up(STATUS_CANNOT_RUN, "even an empty program fails here%s:\n%s",
                options.run_as ? " (can RUN_AS read the build folder?)" : "", mark.feedback);
}
