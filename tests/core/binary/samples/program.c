int puts(const char *text);

int count;
static int table[8];

__attribute__((noinline)) static int helper(int index)
{
    table[index & 7]++;
    return puts("good day") + table[3];
}

__attribute__((noinline)) int pick(int which)
{
    switch (which) {
    case 0: return helper(4) + 1;
    case 1: return count * 7;
    case 2: return puts("two") + 2;
    case 3: return count ^ 77;
    case 4: return count - 9;
    default: return 0;
    }
}

__attribute__((noinline)) int pass_on(int which)
{
    return pick(which + 1);
}

int main(int argc, char **argv)
{
    return helper(argc) + pass_on(argc) + count;
}
