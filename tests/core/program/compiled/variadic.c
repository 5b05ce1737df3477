/* Variable arguments, structures passed by value, and an array whose size is known only at run time. */
#include <stdarg.h>
#include <stdio.h>

typedef struct {
    char name[40];
    long totals[40];
    double weight;
} Account;

static double average(int count, ...)
{
    va_list arguments;
    double values[count];
    double sum = 0;
    va_start(arguments, count);
    for (int i = 0; i < count; i++)
        values[i] = i % 2 ? va_arg(arguments, double) : va_arg(arguments, int);
    va_end(arguments);
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum / count;
}

__attribute__((noinline)) static Account deposit(Account account, long amount)
{
    account.totals[amount % 40] += amount;
    account.weight = average(9, 1, 2.5, 3, 4.5, 5, 6.5, 7, 8.5, (int)amount);
    return account;
}

int main(void)
{
    Account account = deposit(deposit((Account){"savings"}, 43), 83);
    printf("%s %ld %.3f\n", account.name, account.totals[3], account.weight);
    return (int)account.totals[3];
}
