/* instructions.tsv: single instructions that other assemblers and disassemblers have got wrong. */
#include "core/text/helpers.h"

#include "codec/decode.h"

enum {
    KIND,
    BITS,
    SYNTAX,
    INPUT,
    EXPECT,
    FAULT,
    COLUMNS
};

static char *split_into_fields(const char *hex, int bits)
{
    g_autoptr(GByteArray) bytes = support_bytes(hex);
    PrismInstruction instruction;
    PrismEncoding encoding;
    PrismField fields[PRISM_MAX_LENGTH];
    g_assert_cmpint(prism_decode(bytes->data, bytes->len, bits, 0, &instruction, &encoding), ==, PRISM_OK);

    GString *text = g_string_new(NULL);
    for (unsigned i = 0, count = prism_encoding_fields(&encoding, fields); i < count; i++) {
        g_string_append_printf(text, "%s%s:", i ? " " : "", prism_field_kind_name(fields[i].kind));
        for (unsigned at = 0; at < fields[i].size; at++)
            g_string_append_printf(text, "%02x", encoding.bytes[fields[i].offset + at]);
    }
    return g_string_free(text, FALSE);
}

static void check_row(char **row)
{
    int bits = (int)g_ascii_strtoll(row[BITS], NULL, 10);
    if (g_str_equal(row[KIND], "decode")) {
        g_autofree char *fields = split_into_fields(row[INPUT], bits);
        helper_expect(row[INPUT], fields, row[EXPECT]);
        return;
    }

    PrismSyntax syntax;
    g_assert_true(prism_syntax_find(row[SYNTAX], &syntax));
    const char *statement = row[INPUT] + (g_str_has_prefix(row[INPUT], "1: ") ? 3 : 0);
    g_autofree char *got = helper_assemble(statement, syntax, bits);
    helper_expect(row[INPUT], strchr(got, ':') && g_str_equal(row[KIND], "refuse") ? "-" : got, row[EXPECT]);
}

static void test_cases(void)
{
    g_autofree char *contents = NULL;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "core/text/instructions.tsv", NULL), &contents,
                                      NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(contents), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 60);
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) row = g_strsplit(*line, "\t", -1);
        g_assert_cmpuint(g_strv_length(row), ==, COLUMNS);
        check_row(row);
    }
}

void add_case_tests(void)
{
    g_test_add_func("/text/cases", test_cases);
}
