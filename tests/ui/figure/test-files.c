/* The files that asmprism-cli figure and worksheet write, read back with other people's parsers. */
#include "support/support.h"

#include <cairo.h>
#include <glib/gstdio.h>
#include <stdbool.h>

#define SAMPLE "add word [rsp+r9*2-16], 300"
#define ODD_COMMENT "</text><script>a&b %s \\input{x} $#_^~ ]]> \"q\""

/* Prefix, REX, opcode, ModRM, SIB, displacement and immediate. */
static const guint32 field_colors[] = {0xffaabb, 0xee8866, 0xeedd88, 0xbbcc33, 0x44bb99, 0x99ddff, 0x77aadd};
static const char *const details[] = {"bytes", "bits", "reasons"};

static char *read_file(const char *path)
{
    char *contents = NULL;
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    return contents;
}

static void assert_done(SupportOutput output)
{
    g_assert_cmpstr(output.err, ==, "");
    g_assert_cmpint(output.status, ==, 0);
    support_output_clear(&output);
}

static void collect_text(GMarkupParseContext *context, const char *text, gsize length, gpointer out, GError **error)
{
    g_string_append_printf(out, "<%s>%.*s\n", g_markup_parse_context_get_element(context), (int)length, text);
}

/* Each text with its element's name before it. The file must be well formed. */
static char *markup_texts(const char *path)
{
    g_autofree char *contents = read_file(path);
    GString *texts = g_string_new(NULL);
    static const GMarkupParser parser = {.text = collect_text};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, texts, NULL);
    g_autoptr(GError) error = NULL;
    if (g_markup_parse_context_parse(context, contents, -1, &error))
        g_markup_parse_context_end_parse(context, &error);
    g_assert_no_error(error);
    return g_string_free(texts, FALSE);
}

static char *pdf_text(const char *path)
{
    g_auto(SupportOutput) output = support_run(NULL, "pdftotext", "-layout", path, "-");
    g_assert_cmpstr(output.err, ==, "");
    return g_steal_pointer(&output.out);
}

typedef struct {
    int width;
    guint32 corner;
    unsigned field_colors; /* how many of them cover a fair area */
    bool is_grey;
} Picture;

static Picture read_png(const char *path)
{
    cairo_surface_t *surface = cairo_image_surface_create_from_png(path);
    g_assert_cmpint(cairo_surface_status(surface), ==, CAIRO_STATUS_SUCCESS);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(surface);
    Picture picture = {cairo_image_surface_get_width(surface), pixels[0], .is_grey = true};
    unsigned areas[G_N_ELEMENTS(field_colors)] = {0};
    for (int i = 0; i < picture.width * cairo_image_surface_get_height(surface); i++) {
        picture.is_grey &= (pixels[i] & 0xffffff) == (pixels[i] & 0xff) * 0x010101;
        for (size_t j = 0; j < G_N_ELEMENTS(field_colors); j++)
            picture.field_colors += pixels[i] == (0xff000000 | field_colors[j]) && ++areas[j] == 1000;
    }
    cairo_surface_destroy(surface);
    return picture;
}

static void check_text_format(const char *path, size_t detail)
{
    bool is_tex = g_str_has_suffix(path, ".tex");
    g_autofree char *contents = read_file(path);
    for (size_t i = 0; i < G_N_ELEMENTS(field_colors); i++) {
        g_autofree char *color = g_strdup_printf(is_tex ? "fill=prism%06X" : "fill=\"#%06X\"", field_colors[i]);
        assert_contains(contents, color);
    }
    g_autofree char *texts = is_tex ? g_strdup(contents) : markup_texts(path);
    assert_contains(texts, is_tex ? " 4C}" : "<text>4C\n");
    assert_contains(texts, is_tex ? "add\\ word\\ [rsp+r9*2-16],\\ 300" : ">" SAMPLE "\nPrefix: 66");
    g_assert_cmpint(strstr(texts, is_tex ? " index}" : "<text>index\n") != NULL, ==, detail >= 1);
    g_assert_cmpint(strstr(texts, is_tex ? " 2C\\ 01}" : "<text>2C 01\n") != NULL, ==, detail == 2);
}

static void check_pdf(const char *path, size_t detail)
{
    g_autofree char *text = pdf_text(path);
    assert_contains(text, SAMPLE);
    assert_contains(text, "4C");
    g_assert_cmpint(strstr(text, "index") != NULL, ==, detail >= 1);
    assert_done(support_run(NULL, "pdftoppm", "-png", "-r", "96", "-singlefile", path, path));
    g_autofree char *png = g_strconcat(path, ".png", NULL);
    g_assert_cmpuint(read_png(png).field_colors, ==, G_N_ELEMENTS(field_colors));
}

static void test_format(gconstpointer name)
{
    g_autofree char *path = support_path(name);
    for (size_t detail = 0; detail < G_N_ELEMENTS(details); detail++) {
        assert_done(support_cli(NULL, "figure", "--detail", details[detail], "-o", path, SAMPLE));
        if (g_str_has_suffix(name, ".png"))
            g_assert_cmpuint(read_png(path).field_colors, ==, G_N_ELEMENTS(field_colors));
        else if (g_str_has_suffix(name, ".pdf"))
            check_pdf(path, detail);
        else
            check_text_format(path, detail);
    }

    /* The same file again, from bytes, in another time zone, and after another figure in the same process. */
    g_autofree char *again = g_strconcat(path, name, NULL);
    g_autofree char *list = g_strdup_printf("-o '%s' 0f 05\n-o '%s' 66 42 81 44 4c f0 2c 01", again, again);
    assert_done(support_run(list, "env", "TZ=XYZ-5", g_getenv("ASMPRISM_CLI"), "figure", "--hex", "--detail", "reasons",
                            "--batch", "-"));
    assert_done(support_run(NULL, "cmp", path, again));
}

static void test_pdf_has_no_clock(void)
{
    g_autofree char *path = support_path("a.pdf");
    assert_done(support_cli(NULL, "figure", "-o", path, "ret"));
    g_auto(SupportOutput) output = support_run(NULL, "pdfinfo", "-rawdates", path);
    assert_contains(output.out, "19700101");
}

static void test_made_again(void)
{
    g_autofree char *path = support_path("a.svg");
    assert_done(support_cli(NULL, "figure", "-o", path, "ret"));
    g_autofree char *right = read_file(path);
    g_autofree char *spoilt = g_strdelimit(g_strdup(right), "3", '4');
    const char *olds[] = {spoilt, right};
    for (size_t i = 0; i < G_N_ELEMENTS(olds); i++) {
        g_free(support_write("a.svg", olds[i], -1));
        assert_done(support_run(NULL, "touch", "-d", "@1", path));
        assert_done(support_cli(NULL, "figure", "-o", path, "ret"));
        g_autofree char *now = read_file(path);
        g_assert_cmpstr(now, ==, right);
        GStatBuf status;
        g_assert_true(g_stat(path, &status) == 0 && status.st_mtime > 1);
    }
}

static void test_styles(void)
{
    g_autofree char *path = support_path("a.png");
    assert_done(support_cli(NULL, "figure", "-o", path, "--width", "500", "--scale", "1.5", SAMPLE));
    g_assert_cmpint(read_png(path).width, ==, 750);
    g_assert_cmphex(read_png(path).corner, ==, 0xffffffff);
    assert_done(support_cli(NULL, "figure", "-o", path, "--style", "dark", SAMPLE));
    g_assert_cmphex(read_png(path).corner, ==, 0xff242424);
    g_assert_cmpuint(read_png(path).field_colors, ==, G_N_ELEMENTS(field_colors));
    assert_done(support_cli(NULL, "figure", "-o", path, "--transparent", SAMPLE));
    g_assert_cmphex(read_png(path).corner, ==, 0);
    g_assert_false(read_png(path).is_grey);
    assert_done(support_cli(NULL, "figure", "-o", path, "--style", "print", "--highlight", "sib", SAMPLE));
    g_assert_true(read_png(path).is_grey);
}

static void test_words_stay_words(void)
{
    const char *source = "a$b_c: ret ; " ODD_COMMENT "\nnop ; \x01\x1b 漢字 😀\n";
    const char *names[] = {"a.svg", "a.html", "a.pdf", "a.tex"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = support_path(names[i]);
        assert_done(support_cli(NULL, "figure", "-o", path, "--detail", "bytes", source));
        g_autofree char *text = i < 2 ? markup_texts(path) : i == 2 ? pdf_text(path) : read_file(path);
        if (i < 3) {
            assert_contains(text, ODD_COMMENT);
        } else {
            g_assert_true(g_str_is_ascii(text));
            g_assert_null(strstr(text, "\\input"));
            g_assert_null(strstr(text, "%s"));
            assert_contains(text, "\\char92}input");
            assert_contains(text, "a{\\char38}b");
        }
        g_assert_null(strchr(text, '\x1b'));
    }
}

static void test_sequence(void)
{
    g_autofree char *path = support_path("step.svg");
    g_auto(SupportOutput) output = support_cli(NULL, "figure", "--reveal", "-o", path, "push r12");
    g_auto(GStrv) written = g_strsplit(g_strchomp(output.out), "\n", -1);
    g_assert_cmpuint(g_strv_length(written), ==, 2);
    g_assert_true(g_str_has_suffix(written[1], "/step-2.svg"));
    g_autofree char *first = markup_texts(written[0]);
    g_autofree char *second = markup_texts(written[1]);
    g_assert_null(strstr(first, "54"));
    assert_contains(second, "<text>54\n");
}

static char *list_folder(const char *folder)
{
    g_auto(SupportOutput) output = support_run(NULL, "env", "LC_ALL=C", "ls", folder);
    return g_strdelimit(g_steal_pointer(&output.out), "\n", ' ');
}

static void test_shorter_sequence(const void *extension)
{
    static const struct {
        const char *script, *left;
    } steps[] = {
        {"figure --reveal --hex '26 26 26 26 26 66 81 84 8d 00 01 00 00 34 12'",
         "a-01.X a-02.X a-03.X a-04.X a-05.X a-06.X a-07.X a-08.X a-09.X a-10.X a-11.X "},
        {"figure --reveal 'add word [r12+4], 5'", "a-1.X a-2.X a-3.X a-4.X a-5.X a-6.X a-7.X "},
        {"figure ret", "a-1.X a-2.X a-3.X a-4.X a-5.X a-6.X a-7.X a.X "},
        /* Made by itself, copied, and edited. */
        {"mv a.$X a-8.$X; cp a-7.$X a-9.$X; echo >>a-5.$X; figure --reveal 'push r12'",
         "a-1.X a-2.X a-5.X a-8.X a-9.X "},
        {"figure --reveal nop", "a-5.X a-8.X a-9.X a.X "},
    };
    g_autofree char *folder = support_path(extension);
    g_assert_cmpint(g_mkdir(folder, 0700), ==, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autofree char *script = g_strdup_printf("X=%s; figure() { \"$ASMPRISM_CLI\" figure -o a.$X \"$@\"; }; %s",
                                                  (const char *)extension, steps[i].script);
        assert_done(support_run(NULL, "env", "-C", folder, "sh", "-c", script));
        g_autofree char *left = list_folder(folder);
        g_autoptr(GString) wanted = g_string_new(steps[i].left);
        g_string_replace(wanted, "X", extension, 0);
        g_assert_cmpstr(left, ==, wanted->str);
    }
}

static void test_reasons_for_bad_bytes(void)
{
    static const char *const cases[] = {"0f 04 c3 c3", "90 ff ff 90", "f0 01 c0", "66 c5 f8 77", "06 90",   "8f 08 c3",
                                        "48 8b",       "c3 0f",       "d9 d1 90", "0f 38 ff 00", "8e c8 c3"};
    g_autofree char *path = support_path("bad-bytes.svg");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(SupportOutput) drawn = support_cli(NULL, "figure", "-o", path, "--hex", cases[i]);
        g_auto(SupportOutput) explained = support_cli(NULL, "explain", "--hex", cases[i]);
        assert_contains(drawn.err, "error: ");
        assert_contains(explained.err, strstr(drawn.err, "error: "));
    }
}

static void test_batch(void)
{
    g_autofree char *folder = support_path("");
    g_autoptr(GString) list = g_string_new("\uFEFF# figures\r\n\r\n-o bad.svg 'mov ax, ebx'\r\n--wide\r\n");
    for (unsigned i = 0; i < 1000; i++)
        g_string_append_printf(list, "-o %u.svg 'mov eax, %u'\r\n", i, i);
    g_auto(SupportOutput) output =
        support_run(list->str, "env", "-C", folder, g_getenv("ASMPRISM_CLI"), "figure", "--batch", "-");
    g_assert_cmpint(output.status, ==, 1);
    assert_contains(output.err, "<stdin>:3:");
    assert_contains(output.err, "<stdin>:4:");

    g_autofree char *last = support_path("999.svg");
    g_autofree char *bad = support_path("bad.svg");
    g_autofree char *texts = markup_texts(last);
    assert_contains(texts, "Imm: E7 03 00 00");
    g_assert_false(g_file_test(bad, G_FILE_TEST_EXISTS));
}

static void test_refusals(void)
{
    static const struct {
        const char *words;
        int status;
        const char *message;
    } cases[] = {
        {"figure ret", 2, "-o"},
        {"figure -o a.gif ret", 2, ".svg"},
        {"figure -o a.svg", 2, "--file"},
        {"figure -o a.svg --detail all ret", 2, "reasons"},
        {"figure -o a.svg --width 5 ret", 2, "200"},
        {"figure -o a.png --scale nan ret", 2, "--scale"},
        {"figure -o a.png --scale 1000 ret", 1, "too large"},
        {"figure -o a.svg --font 'No Such Font' ret", 1, "No Such Font"},
        {"figure -o a.svg --highlight sib ret", 1, "Opcode"},
        {"figure -o a.svg 'mov ax, ebx'", 1, ":1:"},
        {"figure -o a.svg ''", 1, "no instruction"},
        {"figure -o a.svg --line 9 ret", 1, "no instruction"},
        {"figure -o a.svg --hex 4g", 1, "--hex"},
        {"figure -o a.svg --hex 48 8b", 1, "error"},
        {"figure -o a.svg --hex --reveal 90 c3", 2, "--line"},
        {"figure -o a.svg --file missing.asm", 1, "missing.asm"},
        {"figure -o missing/a.svg ret", 1, "missing/a.svg"},
        {"figure --batch /dev/null", 1, "no figure"},
        {"figure -o a.svg --subject program '; nothing'", 1, "no bytes"},
        {"worksheet -o a.svg", 2, "PDF"},
        {"worksheet -o a.pdf --level 4", 2, "--level"},
        {"worksheet -o a.pdf --count 0", 2, "--count"},
        {"worksheet -o a.pdf --topic cats", 2, "registers"},
    };
    g_autofree char *folder = support_path("empty");
    g_assert_cmpint(g_mkdir(folder, 0700), ==, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *script = g_strconcat("\"$ASMPRISM_CLI\" ", cases[i].words, NULL);
        g_auto(SupportOutput) output = support_run(NULL, "env", "-C", folder, "sh", "-c", script);
        g_test_message("%s", cases[i].words);
        assert_contains(output.err, cases[i].message);
        g_assert_cmpint(output.status, ==, cases[i].status);
    }
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void test_worksheet(void)
{
    g_autofree char *path = support_path("a.pdf");
    assert_done(support_cli("add rcx, rdx\n", "worksheet", "--kind", "encode", "--file", "-", "--title", ODD_COMMENT,
                            "-o", path));
    g_autofree char *sheet = pdf_text(path);
    assert_contains(sheet, "add rcx, rdx");
    assert_contains(sheet, "</text><script>a&b");
    g_assert_null(strstr(sheet, "D1"));
    assert_done(support_cli("add rcx, rdx\n", "worksheet", "--kind", "encode", "--file", "-", "--answers", "-o", path));
    g_autofree char *key = pdf_text(path);
    assert_contains(key, "D1");

    const char *seeds[] = {"5", "5", "6"};
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        assert_done(support_cli(NULL, "worksheet", "--seed", seeds[i], "--count", "12", "--topic", "sib", "-o", path));
        g_ptr_array_add(texts, pdf_text(path));
    }
    assert_contains(texts->pdata[0], "12.");
    g_assert_cmpstr(texts->pdata[0], ==, texts->pdata[1]);
    g_assert_cmpstr(strstr(texts->pdata[0], "1."), !=, strstr(texts->pdata[2], "1."));
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_data_func("/files/svg", "a.svg", test_format);
    g_test_add_data_func("/files/png", "a.png", test_format);
    g_test_add_data_func("/files/pdf", "a.pdf", test_format);
    g_test_add_data_func("/files/html", "a.html", test_format);
    g_test_add_data_func("/files/tex", "a.tex", test_format);
    g_test_add_func("/files/pdf-has-no-clock", test_pdf_has_no_clock);
    g_test_add_func("/files/made-again", test_made_again);
    g_test_add_func("/files/styles", test_styles);
    g_test_add_func("/files/words-stay-words", test_words_stay_words);
    g_test_add_func("/files/sequence", test_sequence);
    g_test_add_data_func("/files/shorter-svg-sequence", "svg", test_shorter_sequence);
    g_test_add_data_func("/files/shorter-png-sequence", "png", test_shorter_sequence);
    g_test_add_func("/files/reasons-for-bad-bytes", test_reasons_for_bad_bytes);
    g_test_add_func("/files/batch", test_batch);
    g_test_add_func("/files/refusals", test_refusals);
    g_test_add_func("/files/worksheet", test_worksheet);
    return g_test_run();
}
