// showdown: duel
// Misbehaves in one match of ten, in one of eight ways.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  int seed = atoi(getenv("SHOWDOWN_SEED"));
  char heard[32];
  srand(seed);
  puts("Unreliable");
  signal(SIGTERM, SIG_IGN);
  switch (seed % 80) {
    case 0: for (;;) pause();
    case 1: for (;;) {}
    case 2: return 0;
    case 3: raise(SIGSEGV); break;
    case 4: for (;;) fputs("a line that never ends, and so on and so on", stdout);
    case 5: for (;;) fputs("a flood of logging\n", stderr);
    case 6: for (;;) puts("nonsense");
    case 7: if (fork() == 0) for (;;) pause();
  }
  do puts(rand() % 2 ? "shoot" : "reload");
  while (fgets(heard, sizeof heard, stdin));
}
