/* What the command line loads, as the dynamic linker reports it. */
#include "support/support.h"

static void test_plain_commands_load_little(void)
{
    static const char *const heavy[] = {"libgio", "libgobject", "libjson-glib", "libcapstone", "libpango"};
    static const char *const commands[] = {"assemble", "run"};
    g_autofree char *source = support_write("sixty.asm", "mov eax, 60\nret\n", -1);
    g_setenv("LD_DEBUG", "files", TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_auto(SupportOutput) plain = support_cli(NULL, commands[i], source);
        g_assert_cmpint(plain.status, ==, 0);
        for (size_t k = 0; k < G_N_ELEMENTS(heavy); k++)
            if (strstr(plain.err, heavy[k]))
                g_error("%s loads %s: late-libraries.c lacks a function", commands[i], heavy[k]);
    }
    g_auto(SupportOutput) json = support_cli(NULL, "run", "--json", source);
    g_assert_nonnull(strstr(json.err, "libjson-glib"));
    g_unsetenv("LD_DEBUG");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/start/plain-commands-load-little", test_plain_commands_load_little);
    return g_test_run();
}
