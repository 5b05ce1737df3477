#include "suites.h"

#include "document/document.h"
#include "editor/tints.h"

/* A letter for the topmost tint of each byte. */
static void assert_tints(const char *source, unsigned line, const char *expected)
{
    static const char letters[] = "cldrnsmk";
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_new(source));
    g_autoptr(PrismProgram) program = prism_document_assemble(bytes, &(PrismDocumentOptions){0});
    size_t length = 0;
    const char *start = prism_program_line_text(program, line, &length);
    g_autofree char *text = g_strndup(start, length), *found = g_strnfill(length, ' ');
    g_autofree PrismTints *tints = prism_tints_of_line(program, line, text, "");
    for (size_t i = 0; i < length; i++) {
        int top = g_bit_nth_msf(tints[i], -1);
        found[i] = top < 0 ? ' ' : top < PRISM_TINT_FIELD ? letters[top] : top <= PRISM_TINT_DATA ? 'F' : '!';
    }
    g_assert_cmpstr(found, ==, expected);
}

static void test_words(void)
{
    static const struct {
        const char *before, *line, *tints, *after;
    } cases[] = {
        // clang-format off
        {"", "top: mov rax, [fs:8] ; rax",
             "llll     rrr   rr n  ccccc"},
        {"", "db 'a;b', 1 # c",
             "dd sssss  n ccc"},
        {"", "vaddps zmm0{k1}, zmm1, zmm2",
             "       rrrrdddd  rrrr  rrrr"},
        {"%macro m 1\n", "%%a: add %1, 2",
                         "ddd      dd  n", "%endmacro"},
        {"%define N 5\n", "push N",
                          "     m"},
        {"mov eax, \\\n", " 5",
                          " n"},
        {"%if 0\n", "hlt ; x",
                    "kkkkkkk", "%endif"},
        {"", "jmp nowhere",
             "    !!!!!!!"},
        {".text\n", "nop; addl $5, /* a */ %eax # b",
                    "          nn  ccccccccrrrr ccc"},
        {".text\n/*\n", "%eax */ .byte 1",
                        "ccccccc ddddd n"},
        {".model small\ncomment !\n", "mov ax, 1",
                                      "ccccccccc", "!"},
        {"", "0x000: 6001 | addq %rax, %rcx",
             "nnnnnn FFFF ccccccccccccccccc"},
        // clang-format on
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *source = g_strconcat(cases[i].before, cases[i].line, "\n", cases[i].after, NULL);
        unsigned line = 0;
        for (const char *at = cases[i].before; *at; at++)
            line += *at == '\n';
        assert_tints(source, line, cases[i].tints);
    }
}

static gboolean is_tagged(PrismSession *session, int line, int offset, const char *name)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line_offset(buffer_of(session), &place, line, offset);
    return gtk_text_iter_has_tag(&place,
                                 gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer_of(session)), name));
}

static void test_lines_are_coloured_as_they_show(void)
{
    g_autofree char *gap = g_strnfill(16000, '\n');
    g_autofree char *text = g_strconcat("inc eax", gap, "inc ebx", NULL);
    GtkWindow *window = harness_open_window("");
    PrismSession *session = harness_get_session(window);
    guint pause = harness_pause_measuring();
    prism_session_load(session, text);
    harness_wait_until(!prism_session_get_busy(session) && is_tagged(session, 0, 4, "register"));
    g_assert_false(is_tagged(session, 16000, 4, "register"));
    prism_session_set_current_line(session, 16000);
    harness_wait_until(is_tagged(session, 16000, 4, "register"));
    type_text(session, "y");
    harness_wait_until(!is_tagged(session, 16000, 4, "register") && is_tagged(session, 16000, 4, "error"));
    harness_close(window);
    g_source_remove(pause);
}

void add_tint_tests(void)
{
    g_test_add_func("/tints/words", test_words);
    g_test_add_func("/tints/lines-are-coloured-as-they-show", test_lines_are_coloured_as_they_show);
}
