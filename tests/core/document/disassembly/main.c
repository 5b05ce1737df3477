#include "disassembly.h"

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    add_name_tests();
    add_object_tests();
    add_listing_tests();
    return g_test_run();
}
