#include "options.h"
#include "support.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <sched.h>
#include <stdlib.h>

struct options options = {.answers = DEFAULT_ANSWERS,
                          .course = DEFAULT_COURSE,
                          .csv = "build/gradebook.csv",
                          .seed = 1,
                          .time_limit = 60};

static const char usage[] =
    "Usage: grader COMMAND [OPTION]...\n"
    "Lays out and marks the exercises. It is usually run through make:\n"
    "`make grade EX=7` runs `grader grade --ex 7`.\n"
    "\n"
    "  exercises   add any missing starters to the answers, and list progress\n"
    "  grade       mark all answers, or one\n"
    "  watch       mark an answer whenever it is saved, and move on when it passes\n"
    "  hint        show one more hint\n"
    "  reset       put the starter back, and keep a backup\n"
    "  gradebook   mark a folder for each student into one CSV file\n"
    "  course      check the course file, and print it in its plain form\n"
    "\n"
    "  --answers DIR        one student's answers (answers)\n"
    "  --ex N               one exercise, by number or name\n"
    "  --course FILE        exercises and points (samples/exercises/course.txt)\n"
    "  --seed N             picks the test data and the schedules (1); so does\n"
    "                       GRADER_SEED, which other users cannot see\n"
    "  --json FILE          also write Gradescope's results.json\n"
    "  --submissions DIR    a folder for each student\n"
    "  --csv FILE           the gradebook (build/gradebook.csv)\n"
    "  --jobs N             answers to mark at a time, 1 to 256 (one for each core)\n"
    "  --time-limit N       seconds on the clock for each answer, 1 to 3600 (60)\n"
    "  --run-as USER        compile and run answers as this user; needs root\n"
    "  --nvcc COMMAND       also run each answer that passes on a GPU\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 done or passed, 1 not passed, 2 bad usage, 3 could not run.\n";

static unsigned long long parse_number(const char *name, const char *text, unsigned long long low,
                                       unsigned long long high)
{
    char *end;
    errno = 0;
    const unsigned long long number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || number < low || number > high)
        give_up(STATUS_BAD_USAGE, "%s is \"%s\", but must be a whole number from %llu to %llu",
                name, text, low, high);
    return number;
}

static void set_option(int letter, const char *value)
{
    switch (letter) {
    case 'a':
        options.answers = value;
        break;
    case 'e':
        options.exercise = value;
        break;
    case 'c':
        options.course = value;
        break;
    case 'j':
        options.json = value;
        break;
    case 'u':
        options.submissions = value;
        break;
    case 'o':
        options.csv = value;
        break;
    case 'r':
        options.run_as = value;
        break;
    case 'n':
        options.nvcc = value;
        break;
    case 's':
        options.seed = parse_number("SEED", value, 0, ULLONG_MAX);
        break;
    case 'p':
        options.jobs = (int)parse_number("JOBS", value, 1, 256);
        break;
    default:
        options.time_limit = (int)parse_number("TIME_LIMIT", value, 1, 3600);
    }
}

const char *parse_options(int argc, char **argv)
{
    static const struct option known[] = {
        {"answers", required_argument, NULL, 'a'},     {"ex", required_argument, NULL, 'e'},
        {"course", required_argument, NULL, 'c'},      {"json", required_argument, NULL, 'j'},
        {"submissions", required_argument, NULL, 'u'}, {"csv", required_argument, NULL, 'o'},
        {"run-as", required_argument, NULL, 'r'},      {"nvcc", required_argument, NULL, 'n'},
        {"seed", required_argument, NULL, 's'},        {"jobs", required_argument, NULL, 'p'},
        {"time-limit", required_argument, NULL, 't'},  {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},           {0}};
    cpu_set_t cores;
    options.jobs = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    // An answer can read any command line, so a private seed travels in the environment.
    const char *seed = getenv("GRADER_SEED");
    if (seed && *seed)
        set_option('s', seed);
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (letter == '?')
            give_up(STATUS_BAD_USAGE, "see --help");
        if (letter == 'h' || letter == 'v') {
            fputs(letter == 'h' ? usage : "grader (Warpwise) " GRADER_VERSION "\n", stdout);
            exit(STATUS_PASSED);
        }
        // An unset make variable arrives empty, and leaves the default.
        if (*optarg)
            set_option(letter, optarg);
    }
    if (optind != argc - 1)
        give_up(STATUS_BAD_USAGE, "give one command; see --help");
    return argv[optind];
}
