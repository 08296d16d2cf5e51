#include "grader/confinement/landlock.h"
#include "grader/confinement/toolchain.h"
#include "grader/paths.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

/* These are the rights of Landlock's first version. system_calls.c refuses what later ones add. */
enum {
    EVERY_RIGHT = 2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1,
    READ = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE,
    WRITE = LANDLOCK_ACCESS_FS_WRITE_FILE,
    LIST = LANDLOCK_ACCESS_FS_READ_DIR
};

static bool allow(int rules, const char *path, unsigned rights)
{
    const struct landlock_path_beneath_attr rule = {.allowed_access = rights,
                                                    .parent_fd = open(path, O_PATH | O_CLOEXEC)};
    return syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0 &&
           close(rule.parent_fd) == 0;
}

bool enter_landlock(bool may_make_files)
{
    const struct landlock_ruleset_attr handled = {.handled_access_fs = EVERY_RIGHT};
    const int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    bool allowed = rules >= 0 && allow(rules, ".", may_make_files ? EVERY_RIGHT : READ | WRITE) &&
                   allow(rules, "/dev/null", READ | WRITE);
    for (const char *const *path = toolchain_paths(); allowed && *path; ++path)
        allowed = allow(rules, *path, is_folder(*path) ? READ | LIST : READ);
    return allowed && syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}
