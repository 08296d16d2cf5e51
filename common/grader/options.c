#include "grader/options.h"
#include "base/numbers.h"
#include "grader/paths.h"

#include <getopt.h>
#include <pwd.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct options options = {
    .answers = DEFAULT_ANSWERS, .assignment = "Warpwise", .build = "build", .seed = 1};

static const char usage[] =
    "Usage: grader COMMAND [OPTION]...\n"
    "Lays out and marks exercises. In a checkout it is run through make:\n"
    "`make grade EX=7` runs `grader grade --ex 7`.\n"
    "\n"
    "For students:\n"
    "  exercises     add any missing starters to the answers, and list progress\n"
    "  grade         mark all answers, or one\n"
    "  watch         mark an answer whenever it is saved, and move on when it passes\n"
    "  hint          show one more hint\n"
    "  reset         put the starter back, and keep a backup\n"
    "  step          write a page that steps through an answer's first failing case\n"
    "  cost          list what each line of an answer costs in that case\n"
    "  debug         run that case under gdb\n"
    "For instructors:\n"
    "  new FOLDER    start a course of your own, with one working exercise\n"
    "  verify        check that each solution passes and each starter fails\n"
    "  handout       build the students' copy, without solutions or private cases\n"
    "  gradescope    build Gradescope's autograder\n"
    "  gradebook     mark a class: a CSV file, feedback for each student, a summary\n"
    "  course        check the course file, and print it in its plain form\n"
    "  starter FILE  print the starter that a solution gives\n"
    "  prepare       build the drivers now, and not when each is first needed\n"
    "\n"
    "  --course PATH        a course file or its folder (./course.txt if there is\n"
    "                       one, or else Warpwise's own)\n"
    "  --answers DIR        one student's answers (answers)\n"
    "  --ex N               one exercise, by number or name\n"
    "  --seed N             picks the test data (1, or for a class a random one); so\n"
    "                       does GRADER_SEED, which other users cannot see\n"
    "  --block N            the block that step shows, by its rank (0)\n"
    "  --mutants            verify also lists the small changes to a solution that\n"
    "                       still pass\n"
    "  --json FILE          also write Gradescope's results.json\n"
    "  --metadata FILE      Gradescope's submission_metadata.json, for due dates\n"
    "  --submissions PATH   a class's hand-ins: a folder, or an archive\n"
    "  --roster FILE        the class's list, as CSV: each student gets one row\n"
    "  --platform NAME      canvas, moodle, blackboard or plain (from the names)\n"
    "  --assignment TITLE   its column in Canvas's gradebook (Warpwise)\n"
    "  --csv FILE           the gradebook (build/gradebook.csv)\n"
    "  --feedback DIR       a file for each student (the gradebook's name-feedback)\n"
    "  --build DIR          where pages, the handout and the autograder go (build)\n"
    "  --jobs N             answers to mark at a time, 1 to 256 (one for each core)\n"
    "  --time-limit N       processor seconds for each answer, 1 to 3600\n"
    "  --run-as USER        compile and run answers as this user; needs root\n"
    "  --nvcc COMMAND       also run each answer that passes on a GPU\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 done or passed, 1 not passed, 2 bad usage, 3 could not run.\n";

static unsigned long long parse_number(const char *name, const char *text, unsigned long long low,
                                       unsigned long long high)
{
    uint64_t number;
    if (!ww_parse_whole(text, low, high, &number))
        give_up(STATUS_BAD_USAGE, "%s is \"%s\", but must be a whole number from %llu to %llu",
                name, text, low, high);
    return number;
}

/** A shell leaves the tilde in `--answers=~/x`, and some do in `ANSWERS=~/x`. */
static const char *with_home(const char *path)
{
    if (*path != '~')
        return path;
    const int length = (int)strcspn(path, "/");
    const struct passwd *user =
        length > 1 ? getpwnam(path_of("%.*s", length - 1, path + 1).text) : getpwuid(getuid());
    const char *home = length == 1 ? getenv("HOME") : NULL;
    if (!(home && *home) && !user)
        give_up(STATUS_BAD_USAGE, "%.*s is no user's home folder", length, path);
    return ww_format("%s%s", home && *home ? home : user->pw_dir, path + length);
}

/** The options that take text. Each one's number in getopt is its place here. */
static const struct {
    const char *name;
    const char **value;
    bool is_path;
} texts[] = {{"answers", &options.answers, true},
             {"course", &options.course, true},
             {"json", &options.json, true},
             {"metadata", &options.metadata, true},
             {"submissions", &options.submissions, true},
             {"csv", &options.csv, true},
             {"feedback", &options.feedback, true},
             {"build", &options.build, true},
             {"library", &options.library, true},
             {"ex", &options.exercise, false},
             {"run-as", &options.run_as, false},
             {"nvcc", &options.nvcc, false},
             {"roster", &options.roster, true},
             {"platform", &options.platform, false},
             {"assignment", &options.assignment, false}};
enum {
    TEXTS = sizeof texts / sizeof *texts,
    SEED = TEXTS,
    JOBS,
    TIME_LIMIT,
    BLOCK,
    FROM_MAKE,
    MUTANTS,
    HELP,
    VERSION
};

void set_seed(const char *text)
{
    options.seed = parse_number("SEED", text, 0, ULLONG_MAX);
    options.has_seed = true;
}

void pick_private_seed(void)
{
    if (!options.has_seed)
        require(getentropy(&options.seed, sizeof options.seed) == 0, "pick a seed");
    options.has_seed = true;
}

static void set_option(int option, const char *value)
{
    if (option < TEXTS)
        *texts[option].value = texts[option].is_path ? with_home(value) : value;
    else if (option == SEED)
        set_seed(value);
    else if (option == BLOCK)
        options.block = parse_number("BLOCK", value, 0, UINT32_MAX);
    else if (option == JOBS)
        options.jobs = (int)parse_number("JOBS", value, 1, 256);
    else
        options.time_limit = (int)parse_number("TIME_LIMIT", value, 1, 3600);
}

const char *usual_course(void)
{
    static const char ours[] = "samples/exercises/course.txt";
    static struct path installed;
    installed = home_path("course.txt");
    return !options.from_make && exists("course.txt") ? "course.txt"
           : exists(ours)                             ? ours
                                                      : installed.text;
}

static void read_options(int argc, char **argv)
{
    struct option known[VERSION + 2] = {[SEED] = {"seed", required_argument, NULL, SEED},
                                        {"jobs", required_argument, NULL, JOBS},
                                        {"time-limit", required_argument, NULL, TIME_LIMIT},
                                        {"block", required_argument, NULL, BLOCK},
                                        {"from-make", no_argument, NULL, FROM_MAKE},
                                        {"mutants", no_argument, NULL, MUTANTS},
                                        {"help", no_argument, NULL, HELP},
                                        {"version", no_argument, NULL, VERSION}};
    for (int i = 0; i < TEXTS; ++i)
        known[i] = (struct option){texts[i].name, required_argument, NULL, i};
    for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (option == '?')
            give_up(STATUS_BAD_USAGE, "see --help");
        if (option == HELP || option == VERSION) {
            fputs(option == HELP ? usage : "grader (Warpwise) " GRADER_VERSION "\n", stdout);
            exit(STATUS_PASSED);
        }
        if (option == FROM_MAKE)
            options.from_make = true;
        else if (option == MUTANTS)
            options.mutants = true;
        else if (optarg == argv[optind - 1] && ww_starts_with(optarg, "--"))
            give_up(STATUS_BAD_USAGE, "--%s needs a value, but %s follows it", known[option].name,
                    optarg);
        else if (*optarg) // An unset make variable arrives empty, and leaves the default.
            set_option(option, optarg);
    }
}

const char *parse_options(int argc, char **argv)
{
    cpu_set_t cores;
    options.jobs = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    // Any user can read a command line, so a private seed travels in the environment.
    const char *seed = getenv("GRADER_SEED");
    if (seed && *seed)
        set_seed(seed);
    read_options(argc, argv);
    if (optind == argc || optind < argc - 2)
        give_up(STATUS_BAD_USAGE, "give one command; see --help");
    options.operand = optind + 1 < argc ? with_home(argv[optind + 1]) : NULL;
    options.course = options.course ? options.course : ww_format("%s", usual_course());
    options.library = options.library ? options.library : ww_format("%s", home_path("").text);
    return argv[optind];
}
