/* The commands that show where bytes go and how they overlap. */
#include "support/support.h"

#include <json-glib/json-glib.h>

#define SOURCE "mov rax, 18\nadd rax, 4\nret\n"

static void assert_says(const char *text, const char *words)
{
    if (!strstr(text, words))
        g_error("“%s” is not in:\n%s", words, text);
}

static char *make_object(void)
{
    char *path = support_path("two.o");
    g_auto(SupportOutput) as = support_run(".globl one, two\none: pxor %xmm0, %xmm0; ret; .p2align 4\n"
                                           "two: jmp 1f + 1\n1: mov $0x9090c031, %eax; ret\n",
                                           "as", "-o", path);
    g_assert_cmpint(as.status, ==, 0);
    return path;
}

static void test_text(void)
{
    g_auto(SupportOutput) shown = support_cli(SOURCE, "size", "-");
    g_assert_cmpint(shown.status, ==, 0);
    assert_says(shown.out, "Where the 12 bytes go\n3 instructions\n");
    assert_says(shown.out, "  Imm      5   41.7 %  ####");
    assert_says(shown.out, "  mov rax, 18 → mov eax, 18   2 bytes   line 1\n");

    g_auto(SupportOutput) defined = support_cli("times COUNT ret", "size", "-DCOUNT=7", "-");
    assert_says(defined.out, "Where the 7 bytes go");
    g_auto(SupportOutput) as_nasm = support_cli(SOURCE, "size", "--encoding", "nasm", "-");
    assert_says(as_nasm.out, "Every instruction has its shortest encoding.");
}

static void test_names_where_fields_hold_addends(void)
{
    g_autofree char *path = support_path("held.o");
    g_auto(SupportOutput) as = support_run("f: movl $5, table+8\nret\n", "as", "--32", "-o", path);
    g_assert_cmpint(as.status, ==, 0);
    g_auto(SupportOutput) of_file = support_cli(NULL, "size", path);
    assert_says(of_file.out, "[table+8], 5");
    g_auto(SupportOutput) text = support_cli(NULL, "disassemble", path);
    g_auto(SupportOutput) of_text = support_cli(text.out, "size", "-");
    assert_says(of_text.out, "[table+8], 5");
}

static void test_json(void)
{
    g_autofree char *path = make_object();
    g_auto(SupportOutput) shown = support_cli(NULL, "size", "--json", path);
    g_autoptr(JsonNode) root = json_from_string(shown.out, NULL);
    JsonObject *whole = json_node_get_object(root);
    JsonArray *functions = json_object_get_array_member(whole, "functions");
    JsonObject *two = json_array_get_object_element(functions, 1);
    g_assert_cmpint(json_object_get_int_member(whole, "bytes"), ==, 24);
    g_assert_cmpint(json_object_get_int_member(whole, "padding"), ==, 11);
    g_assert_cmpstr(json_array_get_string_element(json_object_get_array_member(whole, "features"), 0), ==, "SSE2");
    g_assert_cmpuint(json_array_get_length(functions), ==, 2);
    g_assert_cmpstr(json_object_get_string_member(two, "name"), ==, "two");
    g_assert_cmpint(json_object_get_int_member(two, "instructions"), ==, 3);
    g_assert_cmpint(json_object_get_int_member(json_object_get_object_member(two, "fields"), "imm"), ==, 4);
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(two, "features")), ==, 0);

    g_auto(SupportOutput) one = support_cli(NULL, "size", "--json", "--symbol", "two", path);
    g_assert_true(g_str_has_prefix(one.out, "{\"bytes\":8,"));
}

static void test_refusals(void)
{
    g_autofree char *path = make_object();
    SupportOutput refused[] = {
        support_cli(NULL, "size", "--symbol", "three", path),
        support_cli(SOURCE, "size", "--symbol", "three", "-"),
        support_cli("mov three, three", "size", "-"),
        support_cli(NULL, "explain", "--from", "three", "nop"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_assert_cmpint(refused[i].status, !=, 0);
        g_assert_cmpstr(refused[i].out, ==, "");
        assert_says(refused[i].err, "three");
        support_output_clear(&refused[i]);
    }
}

static void test_readings(void)
{
    static const char stairs[] = "Read from 0x0\n"
                                 "  0000  b8 31 c0 90 90     mov eax, 0x9090c031\n"
                                 "Read from 0x1\n"
                                 "  0001     31 c0           xor eax, eax\n"
                                 "  0003           90        nop\n"
                                 "  0004              90     nop\n"
                                 "Then both\n"
                                 "  0005                 c3  ret\n"
                                 "The two readings meet again at 0x5, and are the same from there on.\n";
    g_auto(SupportOutput) from_hex = support_cli(NULL, "explain", "--from", "1", "b8 31 c0 90 90 c3");
    g_auto(SupportOutput) from_text = support_cli(NULL, "explain", "--from", "1", "mov eax, 0x9090c031\nret");
    g_assert_cmpstr(from_hex.out, ==, stairs);
    g_assert_cmpstr(from_text.out, ==, stairs);
    g_auto(SupportOutput) from_file = support_cli("b8 31 c0 90 90 c3", "disassemble", "--from", "1", "-");
    g_assert_cmpstr(from_file.out, ==, stairs);
    g_autofree char *path = make_object();
    g_auto(SupportOutput) from_object = support_cli(NULL, "disassemble", "--from", "0x13", path);
    assert_says(from_object.out, "  0013     31 c0           xor eax, eax\n");
    g_auto(SupportOutput) at_start = support_cli(NULL, "explain", "--from", "5", "b8 31 c0 90 90 c3");
    g_assert_cmpint(at_start.status, ==, 1);

    g_auto(SupportOutput) branch = support_cli(NULL, "explain", "eb 01 b8 31 c0 90 90");
    assert_says(branch.out, "where the processor reads “xor eax, eax”");
    g_auto(SupportOutput) json = support_cli(NULL, "explain", "--json", "jmp load+1\nload: mov eax, 0x9090c031");
    assert_says(json.out, "\"hidden\":[{\"address\":3,\"bytes\":\"31 c0\",\"text\":\"xor eax, eax\"}");
}

static void test_figures(void)
{
    g_autofree char *path = make_object();
    g_auto(SupportOutput) whole = support_cli(NULL, "figure", "--subject", "size", "-o", "-", "--file", path);
    assert_says(whole.out, "Padding: 11 bytes");
    g_auto(SupportOutput) one =
        support_cli(NULL, "figure", "--subject", "size", "--symbol", "two", "-o", "-", "--file", path);
    assert_says(one.out, "Where the 8 bytes go");
    g_auto(SupportOutput) lists =
        support_cli(NULL, "figure", "--subject", "size", "--detail", "reasons", "-o", "-", SOURCE);
    assert_says(lists.out, "mov rax, 18 → mov eax, 18");
    g_auto(SupportOutput) hidden = support_cli(NULL, "figure", "--subject", "readings", "-o", "-", "--file", path);
    assert_says(hidden.out, "31 C0: xor eax, eax");
    g_auto(SupportOutput) chosen = support_cli(NULL, "figure", "--from", "3", "-o", "-", "mov eax, 0x9090c031");
    assert_says(chosen.out, "Both readings end at 0x5.");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/size/text", test_text);
    g_test_add_func("/size/json", test_json);
    g_test_add_func("/size/refusals", test_refusals);
    g_test_add_func("/size/names-where-fields-hold-addends", test_names_where_fields_hold_addends);
    g_test_add_func("/size/readings", test_readings);
    g_test_add_func("/size/figures", test_figures);
    return g_test_run();
}
