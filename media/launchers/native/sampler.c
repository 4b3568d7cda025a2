/*
 * Loaded into a C, C++ or Rust bot on Linux, to note its calls at short intervals. See src/bots/sample/native.ts.
 * Each thread has a timer of its own, whose signal must not cut a sleep short.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#define MAX_CALLS 48
#define MAX_MODULES 64
#define TICK (SIGRTMAX - 1)

static int notes = -1, modules;
static long interval_us;
static struct {
  size_t bias, end;
} module[MAX_MODULES];
static __thread __attribute__((tls_model("initial-exec"))) timer_t timer;

static void note(const char *text, int length) {
  if (write(notes, text, length) < 0) notes = -1;
}

static int note_module(struct dl_phdr_info *info, size_t size, void *unused) {
  char path[4096] = "", line[4200];
  if (info->dlpi_name[0] ? !realpath(info->dlpi_name, path) : readlink("/proc/self/exe", path, sizeof path - 1) < 0) return 0;
  module[modules].bias = info->dlpi_addr;
  for (int index = 0; index < info->dlpi_phnum; index++) {
    size_t end = info->dlpi_addr + info->dlpi_phdr[index].p_vaddr + info->dlpi_phdr[index].p_memsz;
    if (end > module[modules].end) module[modules].end = end;
  }
  note(line, snprintf(line, sizeof line, "module %d.%d %s\n", getpid(), modules, path));
  return ++modules == MAX_MODULES;
}

/* A call that waits, and that the signal has interrupted, is about to be made again. */
static int is_waiting(const ucontext_t *context) {
#if defined(__x86_64__)
  return memcmp((void *)context->uc_mcontext.gregs[REG_RIP], "\x0f\x05", 2) == 0;
#elif defined(__aarch64__)
  return *(unsigned *)context->uc_mcontext.pc == 0xd4000001;
#else
  return 0;
#endif
}

/* One tick at a time, so that the bot gets on however long a sample takes. */
static void wind(long us) {
  struct itimerspec when = {{0, 0}, {0, us * 1000}};
  timer_settime(timer, 0, &when, NULL);
}

static void on_tick(int signal, siginfo_t *info, void *context) {
  void *calls[MAX_CALLS];
  char line[MAX_CALLS * 40];
  int saved = errno, pid = getpid(), count = backtrace(calls, MAX_CALLS), length = sprintf(line, "calls %d", is_waiting(context));
  /* The first two are this handler and the system's way into it. All but the next are where a call returns to. */
  for (int index = 2; index < count; index++) {
    size_t address = (size_t)calls[index] - (index > 2);
    int found = -1;
    for (int one = 0; one < modules; one++) {
      if (address >= module[one].bias && address < module[one].end && (found < 0 || module[one].bias > module[found].bias)) found = one;
    }
    if (found >= 0) length += sprintf(line + length, " %d.%d:%zx", pid, found, address - module[found].bias);
  }
  line[length++] = '\n';
  note(line, length);
  wind(interval_us);
  errno = saved;
}

static void start_timer(void) {
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TICK};
  event._sigev_un._tid = syscall(SYS_gettid);
  if (notes >= 0 && timer_create(CLOCK_MONOTONIC, &event, &timer) == 0) wind(interval_us);
}

__attribute__((constructor)) static void start(void) {
  struct sigaction action = {.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
  const char *order = getenv("SHOWDOWN_SAMPLE");
  int path = 0;
  void *first;
  if (!order || sscanf(order, "%ld %*d %*d %n", &interval_us, &path) < 1) return;
  notes = open(order + path, O_WRONLY | O_APPEND | O_CLOEXEC);
  /* Its first use loads a library, which a handler must not do. */
  backtrace(&first, 1);
  dl_iterate_phdr(note_module, NULL);
  sigaction(TICK, &action, NULL);
  start_timer();
}

struct thread {
  void *(*run)(void *), *argument;
};

static void *run_thread(void *given) {
  struct thread thread = *(struct thread *)given;
  free(given);
  start_timer();
  void *result = thread.run(thread.argument);
  timer_delete(timer);
  return result;
}

int pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
  __typeof__(pthread_create) *create = dlsym(RTLD_NEXT, "pthread_create");
  struct thread *thread = malloc(sizeof *thread);
  *thread = (struct thread){run, argument};
  return create(id, attributes, run_thread, thread);
}

int nanosleep(const struct timespec *wanted, struct timespec *left) {
  struct timespec until;
  clock_gettime(CLOCK_MONOTONIC, &until);
  until.tv_sec += wanted->tv_sec + (until.tv_nsec + wanted->tv_nsec) / 1000000000;
  until.tv_nsec = (until.tv_nsec + wanted->tv_nsec) % 1000000000;
  while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {
  }
  return 0;
}

int usleep(useconds_t us) { return nanosleep(&(struct timespec){us / 1000000, us % 1000000 * 1000}, NULL); }

unsigned sleep(unsigned seconds) { return nanosleep(&(struct timespec){seconds, 0}, NULL); }
