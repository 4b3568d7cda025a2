// showdown: clash
#include <stdio.h>
#include <stdlib.h>

static int number(void) {
  char line[256];
  if (!fgets(line, sizeof line, stdin)) exit(0);
  return atoi(line);
}

int main(void) {
  number(), number();
  for (;;) {
    int allies = number();
    for (int lines = number() * (allies + 1); lines > 0; lines--) number();
    puts("");
  }
}
