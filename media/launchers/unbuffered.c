/* Linked into every C and C++ bot: as on CodinGame, its output must not wait in a buffer. */
#include <stdio.h>

__attribute__((constructor)) static void showdown_unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
