/* Recursion and mutual tail calls, with no library. */
static volatile int depth = 17;

static int is_odd(unsigned number);

static int is_even(unsigned number)
{
    return number == 0 || is_odd(number - 1);
}

static int is_odd(unsigned number)
{
    return number != 0 && is_even(number - 1);
}

static long fibonacci(int index)
{
    return index < 2 ? index : fibonacci(index - 1) + fibonacci(index - 2);
}

int main(void)
{
    return (int)(fibonacci(depth) % 200) + is_odd(depth);
}
