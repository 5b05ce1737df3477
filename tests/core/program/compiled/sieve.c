/* Zeroed and initialized globals, a static local, and the library's variable `stdout`. */
#include <stdio.h>

char is_composite[20000];
static short gaps[64];
int limit = 20000;

static int count_call(void)
{
    static int calls = 100;
    return ++calls;
}

int main(void)
{
    for (int i = 2, last = 2; i < limit; i++) {
        if (is_composite[i])
            continue;
        gaps[(i - last) & 63]++;
        last = i;
        count_call();
        for (int multiple = 2 * i; multiple < limit; multiple += i)
            is_composite[multiple] = 1;
    }
    fprintf(stdout, "%d twins, %d sixes", gaps[2], gaps[6]);
    fputc('\n', stdout);
    fflush(stdout);
    return count_call() % 256;
}
