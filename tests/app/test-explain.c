/* asmprism-cli explain, as scripts and people use it. */
#include "support/support.h"

#include <json-glib/json-glib.h>

/* Each object of the output as "line: text [bytes]" or "line: error at column". */
static char *summarize(const char *output)
{
    GString *summary = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_autoptr(JsonNode) node = json_from_string(*line, NULL);
        JsonObject *object = json_node_get_object(node);
        g_string_append_printf(summary, "%d: ", (int)json_object_get_int_member(object, "line"));
        if (json_object_has_member(object, "error"))
            g_string_append_printf(
                summary, "error at %d\n",
                (int)json_object_get_int_member(json_object_get_object_member(object, "error"), "column"));
        else
            g_string_append_printf(summary, "%s [%s]\n", json_object_get_string_member(object, "text"),
                                   json_object_get_string_member(object, "bytes"));
    }
    return g_string_free(summary, FALSE);
}

static void test_lines(void)
{
    g_auto(SupportOutput) output =
        support_cli("\xef\xbb\xbfpush r12\r\n\nmov sil, ah\n; caf\xe9\njmp done\rmovq %rsp, %rbp\nfstsw ax", "explain",
                    "--json", "-");
    g_autofree char *summary = summarize(output.out);
    g_assert_cmpstr(summary, ==,
                    "1: push r12 [41 54]\n3: error at 10\n5: jmp done [e9 00 00 00 00]\n6: mov %rsp, %rbp [48 89 e5]\n"
                    "7: fwait [9b]\n7: fnstsw ax [df e0]\n");
    g_assert_cmpint(output.status, ==, 1);
}

static void test_hex(void)
{
    g_auto(SupportOutput) output = support_cli("55 89 e5\n90 f0 01 c8\nzz\n", "explain", "--json", "--hex", "--bits",
                                               "32", "--syntax", "att", "-");
    g_autofree char *summary = summarize(output.out);
    g_assert_cmpstr(summary, ==,
                    "1: push %ebp [55]\n1: mov %esp, %ebp [89 e5]\n2: nop [90]\n2: error at 4\n3: error at 1\n");
}

static void test_guess(void)
{
    g_auto(SupportOutput) output =
        support_cli("decb 0xf4030281\n89 e5\n", "explain", "--json", "--bits", "32", "--syntax", "att", "-");
    g_autofree char *summary = summarize(output.out);
    g_assert_cmpstr(summary, ==, "1: decb 0xf4030281 [fe 0d 81 02 03 f4]\n2: mov %esp, %ebp [89 e5]\n");
}

static void test_all(void)
{
    g_auto(SupportOutput) output = support_cli(NULL, "explain", "--json", "--all", "push r12");
    g_assert_cmpint(output.status, ==, 0);
    g_assert_nonnull(strstr(output.out, "\"form\":\"PUSH r64\""));
    g_assert_nonnull(strstr(output.out, "\"bits\":[{\"name\":\"fixed\",\"width\":4,\"value\":4,"));
    g_assert_nonnull(strstr(output.out, "\"alternatives\":[{\"bytes\":\"41 ff f4\""));
}

static void test_text(void)
{
    g_auto(SupportOutput) output =
        support_cli(NULL, "explain", "--all", "-v", "--hex", "67 64 62 e1 6c d9 58 8c 88 78 56 34 12");
    g_assert_cmpint(output.status, ==, 0);
    g_assert_nonnull(strstr(output.out, "Why these bytes"));
    g_assert_null(strchr(output.out, '\033'));
    g_auto(GStrv) lines = g_strsplit(output.out, "\n", -1);
    for (char **line = lines; *line; line++)
        g_assert_cmpint(g_utf8_strlen(*line, -1), <=, 100);
}

static void test_refusals(void)
{
    g_auto(SupportOutput) refused = support_cli(NULL, "explain", "mov sil, ah");
    g_assert_cmpint(refused.status, ==, 1);
    g_assert_true(g_str_has_prefix(refused.err, "<text>:1:10: error: ah cannot be used with sil"));
    g_auto(SupportOutput) empty = support_cli(NULL, "explain", "; nothing");
    g_assert_cmpint(empty.status, ==, 1);
    g_auto(SupportOutput) misused = support_cli(NULL, "explain");
    g_assert_cmpint(misused.status, ==, 2);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/explain-command/lines", test_lines);
    g_test_add_func("/explain-command/hex", test_hex);
    g_test_add_func("/explain-command/guess", test_guess);
    g_test_add_func("/explain-command/all", test_all);
    g_test_add_func("/explain-command/text", test_text);
    g_test_add_func("/explain-command/refusals", test_refusals);
    return g_test_run();
}
