#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  const char *moves[] = {"shoot", "dodge", "reload"};
  char heard[32];
  srand(getpid());
  puts("Native");
  do puts(moves[rand() % 3]);
  while (fgets(heard, sizeof heard, stdin));
}
