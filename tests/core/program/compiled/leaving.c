/* Control that does not return: computed goto, longjmp, a cold path and exit. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf back;
static volatile int number = 27;

__attribute__((cold, noinline)) static void give_up(int steps)
{
    printf("gave up after %d\n", steps);
    longjmp(back, 1);
}

static void collatz(void)
{
    static void *const next[] = {&&even, &&odd};
    int steps = 0;
odd:
    number = 3 * number + 1;
even:
    number /= 2;
    if (++steps == 40)
        give_up(steps);
    goto *next[number & 1];
}

int main(void)
{
    if (!setjmp(back))
        collatz();
    exit(number % 100);
}
