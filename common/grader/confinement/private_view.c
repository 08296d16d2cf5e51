#include "grader/confinement/private_view.h"
#include "grader/confinement/toolchain.h"
#include "grader/paths.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/** Where the view is put together. */
static const char *root;

static struct path in_view(const char *path)
{
    return path_of("%s%s", root, path);
}

/** Gives the view each folder and symbolic link on the way to @p path, so that a compiler finds its
 *  files by the same steps as outside. What is there already stays as it is. */
static void lay_way_to(const char *path)
{
    struct path steps = path_of("%s", path);
    char here[PATH_MAX] = "/";
    for (char *rest = steps.text; rest;) {
        const struct path next = path_of("%s/%s", here, strsep(&rest, "/"));
        char target[PATH_MAX] = "";
        if (readlink(next.text, target, sizeof target - 1) > 0) {
            if (symlink(target, in_view(next.text).text) == 0)
                lay_way_to(*target == '/' ? target : path_of("%s/%s", here, target).text);
        } else if (is_folder(next.text)) {
            mkdir(in_view(next.text).text, 0755);
        } else {
            mknod(in_view(next.text).text, S_IFREG, 0);
        }
        if (!realpath(next.text, here))
            return;
    }
}

static bool make_read_only(const char *place)
{
    // The system refuses to take away any of these.
    const unsigned long kept = MS_NOSUID | MS_NODEV | MS_NOEXEC;
    struct statvfs now;
    return statvfs(place, &now) == 0 &&
           mount(NULL, place, NULL, MS_REMOUNT | MS_BIND | MS_RDONLY | (now.f_flag & kept), NULL) ==
               0;
}

static bool is_shown(const char *real)
{
    struct stat outside, inside;
    return stat(real, &outside) == 0 && stat(in_view(real).text, &inside) == 0 &&
           outside.st_dev == inside.st_dev && outside.st_ino == inside.st_ino;
}

static bool show(const char *path)
{
    char real[PATH_MAX];
    lay_way_to(path);
    return realpath(path, real) &&
           (is_shown(real) || (mount(real, in_view(real).text, NULL, MS_BIND | MS_REC, NULL) == 0 &&
                               make_read_only(in_view(real).text)));
}

static bool show_toolchain(void)
{
    for (const char *const *path = toolchain_paths(); *path; ++path)
        if (!show(*path))
            return false;
    return show("/dev/null");
}

/** The view's root covers the folder by now, but the current folder is still the one beneath. */
static bool show_own_folder(void)
{
    lay_way_to(root);
    return mount(".", in_view(root).text, NULL, MS_BIND, NULL) == 0;
}

static bool show_only_own_program(const char *program)
{
    return mkdir(in_view("/proc").text, 0755) == 0 &&
           mkdir(in_view("/proc/self").text, 0755) == 0 &&
           symlink(program, in_view("/proc/self/exe").text) == 0;
}

static bool set_for_self(const char *name, const char *value)
{
    const int file = open(ww_phrase("/proc/self/%s", name).text, O_WRONLY);
    return file >= 0 && write(file, value, strlen(value)) > 0 && close(file) == 0;
}

/** Anyone but root needs a user namespace to mount in. They stay the same user there. */
static bool enter_namespace(void)
{
    const unsigned user = geteuid(), group = getegid();
    if (user == 0)
        return unshare(CLONE_NEWNS) == 0;
    return unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && set_for_self("setgroups", "deny") &&
           set_for_self("uid_map", ww_phrase("%u %u 1", user, user).text) &&
           set_for_self("gid_map", ww_phrase("%u %u 1", group, group).text);
}

bool enter_private_view(const char *folder, const char *program)
{
    root = folder;
    umask(022);
    return enter_namespace() && mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
           mount("view", root, "tmpfs", 0, "mode=755") == 0 && show_toolchain() &&
           (program ? show_only_own_program(program) : show("/proc")) && show_own_folder() &&
           make_read_only(root) && chroot(root) == 0 && chdir(folder) == 0;
}
