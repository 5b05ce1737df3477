/* Pointers to functions, ours and the library's, and the library calling back. */
#include <stdio.h>
#include <stdlib.h>

static int descending(const void *a, const void *b)
{
    return *(const int *)b - *(const int *)a;
}

static int twice(int number)
{
    return 2 * number;
}

static int (*volatile steps[])(int) = {twice, abs, twice};

int main(void)
{
    int numbers[] = {5, -3, 12, 0, -40, 7, 7, 1};
    int (*volatile say)(const char *) = puts;
    for (int i = 0; i < 8; i++)
        numbers[i] = steps[i % 3](numbers[i]);
    qsort(numbers, 8, sizeof *numbers, descending);
    for (int i = 0; i < 8; i++)
        printf("%d ", numbers[i]);
    say("sorted");
    return numbers[0];
}
