/** @file
 *  `without MEANS COMMAND...` runs a command as on a system that lacks some means of confinement.
 *  MEANS holds any of the words landlock, namespaces and seccomp. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/** Refuses @p call if its first argument has @p value in the bits of @p mask. */
static int refuse(unsigned call, unsigned mask, unsigned value)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
        BPF_STMT(BPF_ALU | BPF_AND, mask),
        BPF_JUMP(BPF_JMP | BPF_JEQ, value, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    const struct sock_fprog program = {sizeof steps / sizeof *steps, steps};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

int main(int argc, char **argv)
{
    if (argc < 3 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
        (strstr(argv[1], "landlock") && refuse(SYS_landlock_create_ruleset, 0, 0)) ||
        (strstr(argv[1], "namespaces") && refuse(SYS_unshare, 0, 0)) ||
        (strstr(argv[1], "seccomp") && refuse(SYS_prctl, ~0U, PR_SET_SECCOMP)))
        return 99;
    return execvp(argv[2], argv + 2);
}
