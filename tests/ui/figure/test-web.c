/* What SVG and HTML hold for a browser. */
#include "support/support.h"

#include <stdlib.h>

#define SAMPLE "add word [rsp+r9*2-16], 300"

static char *draw(const char *words)
{
    g_autofree char *script = g_strconcat("\"$ASMPRISM_CLI\" figure -o - ", words, NULL);
    g_auto(SupportOutput) output = support_run(NULL, "sh", "-c", script);
    g_assert_cmpstr(output.err, ==, "");
    g_assert_cmpint(output.status, ==, 0);
    return g_steal_pointer(&output.out);
}

static void replace(char **text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *old = *text;
    *text = g_regex_replace(regex, old, -1, 0, replacement, 0, NULL);
}

/* The first group of each match. */
static GStrv find_all(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *group = g_match_info_fetch(match, 1);
        g_strv_builder_add(found, group);
    }
    return g_strv_builder_end(found);
}

static void assert_is_style(char *svg, const char *style, const char *words)
{
    g_autofree char *all = g_strdup_printf("--style %s %s", style, words);
    g_autofree char *wanted = draw(all);
    replace(&svg, "<style>[^<]*</style>\n| class=\"[^\"]*\"", "");
    g_assert_true(g_str_equal(svg, wanted));
    g_free(svg);
}

/* Without its classes it is the light figure, and with their colours the dark one. */
static void test_auto_style(void)
{
    static const char *const figures[] = {("--detail reasons '" SAMPLE "'"), "--subject lanes 'punpcklwd xmm0, xmm1'",
                                          "--detail bytes 'a: dec eax\njnz a'", "--subject sib",
                                          "--subject machine --step 2 'call f\nret\nf: push rbp\npop rbp\nret'"};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        g_autofree char *words = g_strconcat("--style auto ", figures[i], NULL);
        char *svg = draw(words);
        assert_is_style(g_strdup(svg), "light", figures[i]);

        g_auto(GStrv) rules = find_all(svg, "\\(prefers-color-scheme: dark\\) \\{(.*?)\\}</style>");
        g_auto(GStrv) classes = find_all(svg, "[\" ]asmprism-(\\w+-\\w+)");
        for (char **class = classes; *class; class ++) {
            g_auto(GStrv) parts = g_strsplit(*class, "-", 2);
            g_autofree char *rule = g_strdup_printf(".asmprism-%s { %s: #%s; }", *class, parts[0], parts[1]);
            g_assert_nonnull(strstr(rules[0], rule));
        }
        replace(&svg, "(fill|stroke)=\"#\\w+\"(?=[^>]*asmprism-\\1-(\\w+))", "\\1=\"#\\2\"");
        assert_is_style(svg, "dark", figures[i]);
    }
}

static void test_ids_do_not_clash(void)
{
    g_autofree char *first = draw("--subject opcodes");
    g_autofree char *second = draw("--font 'DejaVu Serif' --detail reasons '" SAMPLE "'");
    g_auto(GStrv) definitions = find_all(second, "<path (id=[^>]*>)");
    unsigned shared = 0;
    for (char **definition = definitions; *definition; definition++) {
        g_autofree char *id = g_strndup(*definition, strcspn(*definition, " "));
        g_assert_true(strstr(first, id) == strstr(first, *definition));
        shared += strstr(first, id) != NULL;
    }
    g_assert_cmpuint(shared, >, 0);
    g_assert_cmpuint(shared, <, g_strv_length(definitions));
}

/* How the names start of all that the part lights in the first view. */
static char *lit_by(const char *html, const char *name)
{
    g_autofree char *view = g_strndup(html, strstr(html, "<template") - html);
    g_auto(GStrv) parts = find_all(view, "(<rect[^>]*asmprism-part.*?</rect>)");
    g_auto(GStrv) names = find_all(view, "asmprism-part\"><title>([^<\n]{0,16})");
    GString *lit = g_string_new(NULL);
    for (unsigned i = 0; names[i]; i++) {
        g_auto(GStrv) lights = g_str_equal(names[i], name) ? find_all(parts[i], "data-lights=\"(.*?)\"") : NULL;
        for (char *at = lights ? lights[0] : NULL; at && *at;)
            g_string_append_printf(lit, "%s|", names[strtoul(at, &at, 10)]);
    }
    return g_string_free(lit, FALSE);
}

static void test_pointing(void)
{
    static const char *const cases[][2] = {
        {"r9", "REX: 42|SIB: 4C|REX.X = 1|SIB.index = 001|REX: r9 is regis|SIB: Address = r|"},
        {"REX.X = 1", "r9|REX: 42|SIB: 4C|SIB.index = 001|REX: r9 is regis|SIB: Address = r|"},
        {"Imm: 2C 01", "300|Imm: 300 is 0x01|"},
        {"Imm: 300 is 0x01", "300|Imm: 2C 01|"},
    };
    g_autofree char *html = draw("--format html --detail reasons '" SAMPLE "'");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *lit = lit_by(html, cases[i][0]);
        g_assert_cmpstr(lit, ==, cases[i][1]);
    }

    /* In a program, an instruction lights only its own. */
    g_autofree char *program = draw("--format html --detail bits --width 500 'mov al, 7\nmov bl, 9'");
    g_autofree char *lit = lit_by(program, "9");
    g_assert_cmpstr(lit, ==, "Imm: 09|Imm = 00001001|");
}

static void test_steps(void)
{
    g_autofree char *html = draw("--format html --reveal '" SAMPLE "'");
    g_auto(GStrv) wide = find_all(html, "<template data-layout=\"0\">(.*?)</template>");
    g_auto(GStrv) narrow = find_all(html, "<template data-layout=\"1\">(.*?)</template>");
    g_assert_cmpuint(g_strv_length(wide), ==, 6);
    g_assert_cmpuint(g_strv_length(narrow), ==, 7);
    g_assert_nonnull(strstr(html, "max=\"6\""));
    g_assert_nonnull(strstr(narrow[6], "width=\"360\""));
    /* Pointing gives no field away before its turn. */
    g_assert_null(strstr(narrow[5], "low byte"));
    g_assert_nonnull(strstr(narrow[6], "low byte"));
    /* The outlines of a word are written once, and the pages refer to them. */
    g_auto(GStrv) letters = find_all(narrow[6], "(<use [^>]* x=[^>]*><use )");
    g_assert_cmpuint(g_strv_length(letters), ==, 0);
    g_assert_false(g_regex_match_simple("src=|href=\"[^#]|url\\(|@import", html, 0, 0));
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/web/auto-style", test_auto_style);
    g_test_add_func("/web/ids-do-not-clash", test_ids_do_not_clash);
    g_test_add_func("/web/pointing", test_pointing);
    g_test_add_func("/web/steps", test_steps);
    return g_test_run();
}
