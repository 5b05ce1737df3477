#include "core/text/helpers.h"

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    add_expression_tests();
    add_case_tests();
    add_dialect_tests();
    add_refusal_tests();
    add_printing_tests();
    add_round_trip_tests();
    add_tool_tests();
    return g_test_run();
}
