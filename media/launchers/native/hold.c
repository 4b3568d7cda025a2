/* Loaded into a C, C++ or Rust bot that is to be debugged. See src/bots/debug/plan.ts. */
#include <stdlib.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

__attribute__((constructor)) static void hold(void) {
  const char *path = getenv("SHOWDOWN_HOLD");
#ifdef __linux__
  /* Most systems let only a process's ancestors attach to it. */
  prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, 0, 0, 0);
#endif
  while (path && access(path, F_OK) == 0) usleep(5000);
}
