#include "config.h"
#include "running.h"

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    add_options_tests();
    add_program_tests();
#ifdef __x86_64__
    add_linux_tests();
    add_finding_tests();
    add_process_tests();
    add_library_tests();
#endif
    add_console_tests();
    add_step_tests();
    add_sandbox_tests();
    if (PRISM_HAVE_UNICORN) {
        add_emulator_tests();
        add_dosbox_tests();
        add_pc_tests();
        add_course_tests();
        add_agreement_tests();
    }
    return g_test_run();
}
