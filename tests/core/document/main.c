#include "tests.h"

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    add_hex_tests();
    add_opening_tests();
    add_text_file_tests();
    add_file_tests();
    add_stored_tests();
    add_branch_tests();
    return g_test_run();
}
