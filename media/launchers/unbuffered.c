/* Linked into every C and C++ bot: as on CodinGame, its output must not wait in a buffer. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#include <stdio.h>

__attribute__((constructor)) static void showdown_unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }

#ifndef _WIN32
#include <stdlib.h>
#include <time.h>

#define SHOWDOWN_TEXT(name) #name
#define SHOWDOWN_SYMBOL(prefix) SHOWDOWN_TEXT(prefix) "time"

/*
 * Stands in for `time`, with which most bots seed their generators, so that matches in one second differ. It starts at
 * a date that comes from the match's seed, and runs as ever. It is weak, as a bot may have a `time` of its own.
 */
time_t showdown_time(time_t *out) __asm__(SHOWDOWN_SYMBOL(__USER_LABEL_PREFIX__));
__attribute__((weak)) time_t showdown_time(time_t *out) {
  static struct timespec first;
  struct timespec now;
  const char *seed = getenv("SHOWDOWN_SEED");
  time_t value;
  clock_gettime(CLOCK_REALTIME, &now);
  if (!first.tv_sec) first = now;
  value = now.tv_sec;
  /* In the past, so that no wait for a date can last years. */
  if (seed) value = 1000000000 + atol(seed) % 700000000 + (now.tv_sec - first.tv_sec) - (now.tv_nsec < first.tv_nsec);
  if (out) *out = value;
  return value;
}
#endif

#ifdef _WIN32
#include <signal.h>
#include <string.h>
#include <windows.h>

/* Windows has no process groups. It ends all that is in a job object once the last handle to that is gone. */
__attribute__((constructor)) static void showdown_take_children_along(void) {
  HANDLE job = CreateJobObjectW(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits;
  memset(&limits, 0, sizeof limits);
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, GetCurrentProcess());
  /* A crash must end the bot, and not wait in a dialog. */
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}

/* MinGW has no sanitizers, so a debug build lists its calls for addr2line. See src/bots/trace/debug-build.ts. */
#ifdef SHOWDOWN_IMAGE_BASE
static void showdown_tell(const char *address) {
  size_t offset = (size_t)(address - (const char *)GetModuleHandleW(NULL));
  if (offset < 0x10000000) fprintf(stderr, "\nshowdown-call 0x%lx\n", (unsigned long)(offset + SHOWDOWN_IMAGE_BASE));
}

static void showdown_tell_calls(int status) {
  void *calls[60];
  int index, count = CaptureStackBackTrace(0, 60, calls, NULL);
  for (index = 0; index < count; index++) showdown_tell((const char *)calls[index] - 1);
  fflush(stderr);
  TerminateProcess(GetCurrentProcess(), status);
}

static LONG CALLBACK showdown_on_fault(EXCEPTION_POINTERS *fault) {
  if (fault->ExceptionRecord->ExceptionCode >> 28 != 0xC) return EXCEPTION_CONTINUE_SEARCH;
  showdown_tell((const char *)fault->ExceptionRecord->ExceptionAddress);
  showdown_tell_calls(1);
  return EXCEPTION_CONTINUE_SEARCH;
}

__attribute__((constructor)) static void showdown_watch(void) {
  AddVectoredExceptionHandler(1, showdown_on_fault);
  signal(SIGABRT, showdown_tell_calls);
}
#endif
#endif
