#include "grader/confinement/system_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* x86-64 still has the calls that take a path with no folder's descriptor. */
#ifdef __x86_64__
#define PROCESSOR AUDIT_ARCH_X86_64
#define ON_X86(...) __VA_ARGS__
#else
#define PROCESSOR AUDIT_ARCH_AARCH64
#define ON_X86(...)
#endif

// clang-format off
static const int for_any_job[] = {
    // Files that are open
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_fstat,
    SYS_ftruncate, SYS_close, SYS_dup, SYS_dup3, ON_X86(SYS_dup2,)
    // Names of files
    SYS_execve, SYS_getcwd, SYS_newfstatat, SYS_statx, SYS_readlinkat, SYS_faccessat,
    ON_X86(SYS_stat, SYS_lstat, SYS_readlink, SYS_access,)
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore,
    // Signals, time and waiting
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack,
    SYS_restart_syscall, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_setitimer,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_futex, SYS_sched_yield,
    // The process itself
    SYS_exit, SYS_exit_group, SYS_getpid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getrusage, SYS_times, SYS_getrandom, SYS_sysinfo, SYS_uname,
    SYS_sched_getaffinity, SYS_set_tid_address, SYS_set_robust_list, ON_X86(SYS_arch_prctl,)
};

static const int for_compilers[] = {
    // Processes
    SYS_wait4, SYS_waitid, SYS_getppid, SYS_pipe2, SYS_ppoll,
    ON_X86(SYS_fork, SYS_vfork, SYS_pipe, SYS_poll,)
    // Files and folders
    SYS_chdir, SYS_getdents64, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_umask,
    SYS_fchmod, SYS_fchmodat, SYS_fallocate, SYS_fstatfs, SYS_statfs,
    ON_X86(SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_chmod,)
};
// clang-format on

enum { ALLOW = SECCOMP_RET_ALLOW, REFUSE = SECCOMP_RET_ERRNO | ENOSYS, MOST_STEPS = 512 };

static struct sock_filter steps[MOST_STEPS];
static unsigned short step_count;

static void add_step(unsigned short operation, unsigned operand, int skipped_if_false)
{
    steps[step_count++] = (struct sock_filter)BPF_JUMP(operation, operand, 0, skipped_if_false);
}

/** Gives @p verdict on a call whose @p argument has @p value in the bits of @p mask. */
static void add_rule(int call, int argument, unsigned mask, unsigned value, unsigned verdict)
{
    add_step(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr), 0);
    add_step(BPF_JMP | BPF_JEQ, call, 4);
    add_step(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args) + 8 * argument, 0);
    add_step(BPF_ALU | BPF_AND, mask, 0);
    add_step(BPF_JMP | BPF_JEQ, value, 1);
    add_step(BPF_RET, verdict, 0);
}

static void allow_calls(const int *calls, size_t count)
{
    add_step(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr), 0);
    for (size_t i = 0; i < count; ++i) {
        add_step(BPF_JMP | BPF_JEQ, calls[i], 1);
        add_step(BPF_RET, ALLOW, 0);
    }
}

static void allow_with(int call, int argument, unsigned value)
{
    add_rule(call, argument, ~0U, value, ALLOW);
}

/** Landlock's first versions let a file be emptied by one who may only read it. */
static void allow_opening(int call, int flags)
{
    add_rule(call, flags, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC, REFUSE);
    add_rule(call, flags, O_ACCMODE, O_ACCMODE, REFUSE);
    allow_calls(&call, 1);
}

bool filter_system_calls(bool for_compiler)
{
    add_step(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch), 0);
    steps[step_count++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ, PROCESSOR, 1, 0);
    add_step(BPF_RET, REFUSE, 0);
    allow_calls(for_any_job, sizeof for_any_job / sizeof *for_any_job);
    allow_opening(SYS_openat, 2);
    ON_X86(allow_opening(SYS_open, 1));
    // Its other commands can have a signal sent to any process.
    const int descriptor_commands[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL};
    for (size_t i = 0; i < sizeof descriptor_commands / sizeof *descriptor_commands; ++i)
        allow_with(SYS_fcntl, 1, descriptor_commands[i]);
    allow_with(SYS_prlimit64, 0, 0);
    allow_with(SYS_kill, 0, getpid());
    allow_with(SYS_tgkill, 0, getpid());
    if (for_compiler) {
        allow_calls(for_compilers, sizeof for_compilers / sizeof *for_compilers);
        add_rule(SYS_clone, 0, CLONE_NEWUSER | CLONE_PARENT, 0, ALLOW);
    }
    add_step(BPF_RET, REFUSE, 0);
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){step_count, steps}) == 0;
}
