/* With files as arguments, it compares only those with Zydis. */
#include "suites.h"

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    if (argc > 1) {
        int failures = 0;
        for (int i = 1; i < argc; i++)
            failures += !agrees_with_zydis(argv[i]);
        return failures;
    }
    add_program_sizes();
    add_binary_sizes();
    add_overlap_tests();
    return g_test_run();
}
