#include "grader/confinement/confinement.h"
#include "grader/confinement/landlock.h"
#include "grader/confinement/private_view.h"
#include "grader/confinement/system_calls.h"
#include "grader/confinement/toolchain.h"
#include "grader/options.h"
#include "grader/paths.h"

#include <grp.h>
#include <linux/capability.h>
#include <pwd.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/** No distribution gives these numbers to an account. */
enum { FIRST_SPARE_USER = 60706, SPARE_USERS = 478 };

static struct {
    bool chosen;
    bool private_view, landlock, seccomp;
    bool other_user; /**< RUN_AS, or else one for each worker. */
} means;

static uid_t named_user;
static gid_t named_group;
/** A job's process must come to the same user as the worker that starts it. */
static pid_t worker;

static uid_t user_of_jobs(void)
{
    return options.run_as ? named_user : FIRST_SPARE_USER + (uid_t)worker % SPARE_USERS;
}

static gid_t group_of_jobs(void)
{
    return options.run_as ? named_group : user_of_jobs();
}

static bool change_user(void)
{
    return setgroups(0, NULL) == 0 && setgid(group_of_jobs()) == 0 && setuid(user_of_jobs()) == 0;
}

static bool try_other_user(void)
{
    const struct path simcc = tool_path("bin/simcc");
    return change_user() && access(simcc.text, X_OK) == 0;
}

static bool try_private_view(void)
{
    const struct path folder = home_path("starters");
    return chdir(folder.text) == 0 && enter_private_view(folder.text, NULL);
}

static bool try_landlock(void)
{
    return enter_landlock(true);
}

static bool try_seccomp(void)
{
    return filter_system_calls(true);
}

static bool works_in_a_child(bool (*attempt)(void))
{
    const pid_t child = fork();
    if (child == 0)
        _exit(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && attempt() ? 0 : 1);
    int status = 1;
    require(child > 0 && waitpid(child, &status, 0) == child, "start a process");
    return status == 0;
}

static void look_up_named_user(void)
{
    const struct passwd *entry = getpwnam(options.run_as);
    if (!entry)
        give_up(STATUS_BAD_USAGE, "RUN_AS is \"%s\", but there is no such user", options.run_as);
    if (geteuid() != 0)
        give_up(STATUS_BAD_USAGE, "RUN_AS works only for root");
    named_user = entry->pw_uid;
    named_group = entry->pw_gid;
}

void choose_confinement(void)
{
    if (means.chosen)
        return;
    means.chosen = true;
    if (options.run_as)
        look_up_named_user();
    toolchain_paths();
    means.private_view = works_in_a_child(try_private_view);
    means.landlock = works_in_a_child(try_landlock);
    means.seccomp = works_in_a_child(try_seccomp);
    means.other_user = options.run_as ||
                       (!means.private_view && !means.landlock && works_in_a_child(try_other_user));
}

static void require_out_of_reach(const char *path)
{
    if (path && is_in_toolchain(path))
        give_up(STATUS_BAD_USAGE,
                "answers could read %s, which lies among the compiler's files: "
                "move it to another folder",
                path);
}

void require_confinement(void)
{
    choose_confinement();
    require_out_of_reach(options.course);
    require_out_of_reach(options.submissions);
    if (!means.seccomp)
        give_up(STATUS_CANNOT_RUN, "answers cannot be confined here, so none was marked: this "
                                   "system has no seccomp filters to keep them off the network");
    if (!means.private_view && !means.landlock && !(means.other_user && user_of_jobs() != 0))
        give_up(STATUS_CANNOT_RUN,
                "answers cannot be confined here, so none was marked: this system has neither "
                "Landlock (Linux 5.13 or later) nor user namespaces to keep them from your files. "
                "Turn one on. Or mark as root, with %s open to all users: answers then run as "
                "another user",
                tool_path("").text);
}

void hand_over(const char *path)
{
    worker = getpid();
    require(!means.other_user || lchown(path, user_of_jobs(), group_of_jobs()) == 0,
            "hand a temporary file to another user");
}

/** Root keeps only its way into other users' folders, in one of which the toolchain may lie. */
static bool drop_capabilities(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3];
    if (syscall(SYS_capget, &header, sets) != 0)
        return false;
    const unsigned kept = sets[0].permitted & CAP_TO_MASK(CAP_DAC_OVERRIDE);
    const struct __user_cap_data_struct fewer[_LINUX_CAPABILITY_U32S_3] = {{kept, kept, 0}};
    return syscall(SYS_capset, &header, fewer) == 0;
}

void confine(const char *folder, const char *program)
{
    require(!means.private_view || enter_private_view(folder, program), "hide the other files");
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "give up privileges");
    require(!means.landlock || enter_landlock(!program), "close the other files");
    require(!means.other_user || change_user(), "change user");
    require(drop_capabilities(), "give up privileges");
    // A change of user clears this.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    require(!means.seccomp || filter_system_calls(!program), "filter the system calls");
}

const char *doubt_about_user(void)
{
    return means.other_user ? " (can other users read the build folder?)" : "";
}
