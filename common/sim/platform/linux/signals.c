#include "platform/signals.h"
#include "base/memory.h"
#include "platform/linux/module.h"
#include <signal.h>
#include <ucontext.h>

/* A handler may not return, so its signal must not stay blocked. */
enum { FLAGS = SA_SIGINFO | SA_ONSTACK | SA_NODEFER, STACK_BYTES = 64 << 10 };

static const int crashes[] = {SIGFPE, SIGSEGV, SIGBUS};
static struct sigaction earlier[sizeof crashes / sizeof *crashes];
static void (*crash_handler)(bool divides, const void *address);
static void (*interrupt_handler)(struct sim_call at, const void *stack);

void sim_prepare_for_signals(void)
{
    sigaltstack(&(stack_t){.ss_sp = ww_resize(NULL, STACK_BYTES, 1), .ss_size = STACK_BYTES}, NULL);
}

static void on_crash(int number, siginfo_t *cause, void *context)
{
    crash_handler(number == SIGFPE, cause->si_addr);
    // It may be a kernel of another library, which has a simulator of its own.
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) {
        if (crashes[i] == number && (earlier[i].sa_flags & FLAGS) == FLAGS) {
            earlier[i].sa_sigaction(number, cause, context);
            return;
        }
    }
    // The instruction runs again, and meets the earlier handler.
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &earlier[i], NULL);
}

void sim_catch_crashes(void (*handler)(bool divides, const void *address))
{
    if (crash_handler)
        return;
    crash_handler = handler;
    sim_prepare_for_signals();
    const struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = FLAGS};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &action, &earlier[i]);
}

static void on_interrupt(int number, siginfo_t *cause, void *context)
{
    (void)number, (void)cause;
    const mcontext_t *saved = &((ucontext_t *)context)->uc_mcontext;
#if defined(__x86_64__)
    const uintptr_t pc = saved->gregs[REG_RIP], stack = saved->gregs[REG_RSP];
    const uintptr_t frame = saved->gregs[REG_RBP];
#else
    const uintptr_t pc = saved->pc, stack = saved->sp, frame = saved->regs[29];
#endif
    if (pc >= sim_module()->code_start && pc < sim_module()->code_end)
        interrupt_handler((struct sim_call){(char *)pc + 1, (void *)frame}, (void *)stack);
}

/* Programs and debuggers ignore SIGURG by default. */
void sim_interrupt(sim_host_thread thread, void (*handler)(struct sim_call at, const void *stack))
{
    interrupt_handler = handler;
    const struct sigaction action = {.sa_sigaction = on_interrupt, .sa_flags = FLAGS | SA_RESTART};
    sigaction(SIGURG, &action, NULL);
    pthread_kill(thread, SIGURG);
}
