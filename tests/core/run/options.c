#include "running.h"

static void test_comments(void)
{
    static const struct {
        const char *text;
        const char *options; /* written out again; NULL if it is refused */
        unsigned line;
    } cases[] = {
        {"nop\n; run: --arg 3 --header\nret", "--header --arg 3", 2},
        {"  # run: --arg=-0x10\r\nret\r\n", "--arg -0x10", 1},
        {"      | # run: --y86 ed1", "--y86 ed1", 1},
        {";run:--input 'it'\\''s é\\n' --entry a.b", "--entry a.b --input 'it'\\''s é\\n'", 1},
        {"run: --arg 1\nnop ; run: --arg 2", "", 0},
        {"; run: nasm -f elf64 hello.asm\n; run: --void", "--void", 2},
        {"; run:", "", 1},
        {"; Run: --void", "--void", 1},
        {"; run: --timeout 100", NULL, 1},
        {"; run: --input-file secret", NULL, 1},
        {"; run: --help", NULL, 1},
        {"; run: --arg 1 2", NULL, 1},
        {"; run: --arg 1.5", NULL, 1},
        {"; run: --convention pascal", NULL, 1},
        {"; run: --input 'open", NULL, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(PrismCall) call = {0};
        g_autoptr(GError) error = NULL;
        unsigned line = 0;
        bool read = prism_call_read_comment(&call, cases[i].text, strlen(cases[i].text), &line, &error);
        g_autofree char *options = read ? prism_call_to_string(&call) : NULL;
        g_assert_cmpstr(options, ==, cases[i].options);
        g_assert_cmpuint(line, ==, cases[i].line);
        g_assert_true(read == !error);
    }
}

static void test_arguments(void)
{
    static const struct {
        const char *text;
        int64_t value;
    } good[] = {{"010", 10},
                {"+7", 7},
                {"-0x10", -16},
                {"1Fh", 31},
                {"0b101", 5},
                {"0bh", 11},
                {"qword:-1", -1},
                {"18446744073709551615", -1},
                {"-9223372036854775808", INT64_MIN}};
    static const char *const bad[] = {
        "", "-", "0x", "--1", "1 ", "seven", "18446744073709551616", "-9223372036854775809"};
    PrismArgument argument;
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        g_assert_true(prism_argument_parse(good[i].text, &argument, NULL));
        g_assert_cmpint(argument.value, ==, good[i].value);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(prism_argument_parse(bad[i], &argument, NULL));
}

static void test_too_many_arguments(void)
{
    g_autoptr(GString) options = g_string_new(NULL);
    for (unsigned count = 1; count <= PRISM_MAX_ARGUMENTS + 1; count++) {
        g_auto(PrismCall) call = {0};
        g_string_append(options, " --arg 1");
        g_assert_cmpint(prism_call_parse(&call, options->str, NULL), ==, count <= PRISM_MAX_ARGUMENTS);
    }
}

static void test_input(void)
{
    g_autoptr(GBytes) input = prism_call_input(&(PrismCall){.input = "a\\n\\\\n\\0\\q\\"});
    g_assert_cmpmem(g_bytes_get_data(input, NULL), g_bytes_get_size(input), "a\n\\n\0\\q\\", 8);
}

void add_options_tests(void)
{
    g_test_add_func("/run/options/comments", test_comments);
    g_test_add_func("/run/options/arguments", test_arguments);
    g_test_add_func("/run/options/too-many-arguments", test_too_many_arguments);
    g_test_add_func("/run/options/input", test_input);
}
