/** @file
 *  A run from start to verdict: the common options, where it runs, and which launch is shown. */
#include "harness.h"

#include "base/sizes.h"
#include "gpu.h"
#include "messages_control.h"
#include "options/options_control.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    bool gpu, sim, trace, cost, json, help, version;
    size_t seed;
    const char *svg, *html;
} asked;

static struct {
    const char *name;
    int argc;
    char **argv;
    struct gpu gpu;
    bool showing, counting, finished;
} run;

/* ---- Start ---- */

static void declare_common_options(void)
{
    // The simulator's findings name SIMCC_SEED as the way to repeat a run, so it must set the data
    // as well as the schedule.
    const char *seed = getenv("SIMCC_SEED");
    uint64_t number;
    asked.seed = seed && ww_parse_size(seed, &number) ? number : 1;

    option_flag("gpu", &asked.gpu, "insist on the GPU, which is the default if there is one");
    option_flag("sim", &asked.sim, "insist on the CPU simulator");
    option_size("seed", &asked.seed, 0, (size_t)-1, "random data and the simulator's schedule");
    option_flag("trace", &asked.trace, "print the values after each step (simulator)");
    option_file("svg", &asked.svg, "draw which thread read from which (simulator)");
    option_file("html", &asked.html, "write a page that steps through the kernel (simulator)");
    option_flag("cost", &asked.cost, "print counts and an estimated time (simulator)");
    option_flag("json", &asked.json, "print one JSON object instead of text");
    option_flag("help", &asked.help, "print this text");
    option_flag("version", &asked.version, "print the version");
}

static void answer_help_or_version(const char *summary)
{
    if (asked.help)
        options_print_help(run.name, summary);
    else if (asked.version)
        say("%s (Warpwise) %s\n", run.name, WARPWISE_VERSION);
    else
        return;
    messages_flush();
    exit(STATUS_PASSED);
}

/** The option that the user gave and only the simulator can serve, or null. */
static const char *simulator_option(void)
{
    static const char *const names[] = {"sim", "trace", "svg", "html", "cost"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (option_given(names[i]))
            return names[i];
    return NULL;
}

/** Returns why the simulator is to be used. If the GPU is, it runs the driver there and exits. */
static struct ww_phrase pick_backend(void)
{
    const char *option = simulator_option();
    if (option) {
        option_conflict("gpu", option);
        return ww_phrase("asked for by --%s", option);
    }
    run.gpu = gpu_find();
    if (run.gpu.why_absent && asked.gpu)
        cannot_run("--gpu needs a GPU (%s); --sim runs without one", run.gpu.why_absent);
    if (run.gpu.why_absent)
        return ww_phrase("%s", run.gpu.why_absent);
    backend_use_gpu();
    options_forget();
    exit(run.gpu.main(run.argc, run.argv));
}

/** A fault can end the run inside the simulator, or as a CUDA error. It still gets a verdict. */
static void finish_after_fault(void)
{
    if (!run.finished && simcc_error_count() > 0)
        _exit(harness_finish(NULL));
}

void harness_start(int argc, char **argv, const char *name, const char *summary)
{
    run.name = name;
    run.argc = argc;
    run.argv = argv;
    messages_start(name);
    declare_common_options();
    options_parse(argc, argv);
    answer_help_or_version(summary);
    if (asked.svg)
        require_writable("svg", asked.svg);
    if (asked.html)
        require_writable("html", asked.html);

    const struct ww_phrase why = on_gpu() ? run.gpu.name : pick_backend();
    data_seed(asked.seed);
    simcc_set_seed(asked.seed);
    simcc_set_real_timers(true);
    simcc_use_all_sms(asked.cost);
    simcc_set_report_stream(asked.json ? stderr : stdout);
    if (asked.html) {
        simcc_set_html(asked.html);
        simcc_set_html_launches(false);
    }
    atexit(finish_after_fault);
    messages_mute(asked.json);
    say("%s: %s\n", name, summary);
    say("Running on the %s (%s).\n\n", on_gpu() ? "GPU" : "CPU simulator", why.text);
    messages_flush();
}

/* ---- The simulator's reports ---- */

static void set_cost_mode(void)
{
    simcc_set_cost(run.showing && asked.cost ? SIMCC_COST_PRINT
                   : run.counting            ? SIMCC_COST_COUNT
                                             : SIMCC_COST_OFF);
}

/** Touches only what the user asked for, so that SIMCC_TRACE and the like keep working. */
static void set_showing(bool showing)
{
    run.showing = showing;
    if (asked.trace || asked.cost)
        messages_flush();
    if (asked.trace)
        simcc_set_trace(showing);
    if (asked.svg)
        simcc_set_svg(showing ? asked.svg : NULL);
    if (asked.html)
        simcc_set_html_launches(showing);
    if (asked.cost)
        set_cost_mode();
}

void show_begin(void)
{
    set_showing(true);
}

void show_end(void)
{
    set_showing(false);
}

void count_begin(void)
{
    simcc_take_cost();
    run.counting = true;
    set_cost_mode();
}

struct simcc_cost count_end(void)
{
    run.counting = false;
    set_cost_mode();
    return simcc_take_cost();
}

void estimate_begin(void)
{
    simcc_use_all_sms(true);
    count_begin();
}

double estimate_end(void)
{
    simcc_use_all_sms(asked.cost);
    return (double)count_end().estimated_ns / 1000;
}

/* ---- End ---- */

/** Prints @p word so that a shell reads it back unchanged. */
static void say_quoted(const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,/:";
    if (*word && word[strspn(word, plain)] == '\0') {
        say(" %s", word);
        return;
    }
    say(" '");
    for (; *word; word++)
        if (*word == '\'')
            say("'\\''");
        else
            say("%c", *word);
    say("'");
}

static void say_how_to_repeat(void)
{
    say("Repeat with:");
    for (int i = 0; i < run.argc; i++)
        say_quoted(run.argv[i]);
    if (!asked.gpu && !asked.sim)
        say(on_gpu() ? " --gpu" : " --sim");
    if (!option_given("seed"))
        say(" --seed %zu", asked.seed);
    say("\n");
}

int harness_finish(const char *suggestions)
{
    run.finished = true;
    if (simcc_error_count() > 0)
        check_int(0, simcc_error_count(), "faults that the simulator found");
    say("\n");
    if (report_has_failures())
        say_how_to_repeat();
    else if (suggestions)
        say("Try: %s\n", suggestions);
    const bool passed = report_print(run.name, on_gpu() ? run.gpu.name.text : "CPU", asked.cost);
    messages_flush();
    return passed ? STATUS_PASSED : STATUS_FAILED;
}
