#include "support/support.h"
#include "tests.h"

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    add_function_tests();
    add_name_tests();
    add_damage_tests();
    return g_test_run();
}
