// showdown: clash
// Attacks, after thinking for argv[2] ms on every turn, or only on turn argv[3]. argv[1] is "spin" or "sleep".
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static char line[256];

static int number(void) {
  if (!fgets(line, sizeof line, stdin)) exit(0);
  return atoi(line);
}

int main(int argc, char **argv) {
  number(), number();
  for (int turn = 1;; turn++) {
    int allies = number(), robots = number();
    char orders[512] = "";
    for (int i = 0; i < robots; i++) number();
    for (int i = 0; i < allies; i++) {
      int own = number(), target = 0, near = 0, best = 99, id, range, rank;
      for (int j = 1; j < robots; j++) {
        number();
        if (sscanf(line, "%d ENEMY %d %d", &id, &range, &rank) == 3 && rank < best) best = rank, target = id, near = range == 0;
      }
      sprintf(orders + strlen(orders), "%d %s %d;", own, near ? "ATTACK" : "MOVE", target);
    }
    int ms = argc < 4 || atoi(argv[3]) == turn ? atoi(argv[2]) : 0;
    if (strcmp(argv[1], "sleep") == 0) usleep(ms * 1000);
    else for (clock_t until = clock() + ms * (CLOCKS_PER_SEC / 1000); clock() < until;) {}
    puts(orders);
  }
}
