/* Moving about in a binary, where its bytes go, and reading from any byte. */
#include "suites.h"

#include "inspector/figure-view.h"
#include "overview/function-row.h"
#include "window/window.h"

static char *assemble(const char *source, const char *name)
{
    char *path = support_path(name);
    g_auto(SupportOutput) as = support_run(source, "as", "-o", path);
    g_assert_cmpint(as.status, ==, 0);
    return path;
}

static char *make_library(void)
{
    g_autofree char *object = assemble(".intel_syntax noprefix\n.globl main, _ZN2px4cropEi, tail\n"
                                       ".type main, @function; .type leaf, @function\n"
                                       ".type _ZN2px4cropEi, @function; .type tail, @function\n"
                                       "leaf: cld; ret\n"
                                       "main: push rbx; call leaf; call _ZN2px4cropEi; pop rbx; ret\n"
                                       "_ZN2px4cropEi: mov rax, 18; pxor xmm0, xmm0; nop; call leaf; ret\n"
                                       "tail: std; jmp leaf\n",
                                       "pixels.o");
    char *path = support_path("libpixels.so");
    g_auto(SupportOutput) linker = support_run(NULL, "ld", "-shared", "-o", path, object);
    g_assert_cmpint(linker.status, ==, 0);
    return path;
}

static PrismFile *file_of(GtkWindow *window)
{
    return prism_page_get_file(prism_window_get_page(PRISM_WINDOW(window)));
}

static const char *current_text(GtkWindow *window)
{
    const PrismExplanation *explanation = prism_session_get_explanation(harness_get_session(window));
    return explanation ? explanation->text : "";
}

static void await_place(GtkWindow *window, const char *function, const char *instruction)
{
    g_test_message("%s in %s", instruction, function);
    harness_wait_until(g_str_equal(prism_file_get_function(file_of(window))->name, function) &&
                       g_str_has_prefix(current_text(window), instruction));
}

static GtkWindow *open_library(const char *path)
{
    GtkWindow *window = harness_open_window("");
    harness_resize(window, 1280, 760);
    open_path(window, path);
    await_place(window, "main", "push");
    return window;
}

static void collect_rows(GtkWidget *widget, GPtrArray *rows)
{
    if (PRISM_IS_FUNCTION_ROW(widget))
        g_ptr_array_add(rows, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        collect_rows(child, rows);
}

static const char *row_name(gpointer list, unsigned index)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    collect_rows(list, rows);
    const PrismBinaryFunction *function =
        index < rows->len ? prism_function_row_get_function(rows->pdata[index]) : NULL;
    return function ? function->name : "";
}

static unsigned count_bars(gpointer list)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    collect_rows(list, rows);
    unsigned count = 0;
    for (unsigned i = 0; i < rows->len; i++)
        count += prism_function_row_get_function(rows->pdata[i]) && !prism_function_row_lacks_totals(rows->pdata[i]);
    return count;
}

static void test_sidebar(void)
{
    g_autofree char *path = make_library();
    GtkWindow *window = open_library(path);
    GtkWidget *list = harness_find(window, "functions");
    harness_find(window, "ELF, x86-64 · main");
    harness_wait_until(g_str_equal(row_name(list, 0), "_ZN2px4cropEi"));
    harness_choose(window, "order", "By address");
    harness_wait_until(strstr(row_name(list, 0), "plt"));

    harness_type(window, "search", "PX crop");
    harness_wait_until(harness_shows(window, "2 functions"));
    harness_press(harness_find(window, "search"), GDK_KEY_Down, 0);
    g_assert_true(gtk_widget_is_ancestor(gtk_window_get_focus(window), list));
    harness_type(window, "search", "crop");
    await_place(window, "_ZN2px4cropEi", "mov");
    harness_find(window, "ELF, x86-64 · px::crop");

    const PrismBinaryFunction *tail = prism_binary_find_function(prism_file_get_binary(file_of(window)), "tail");
    g_autofree char *address = g_strdup_printf("%x", (unsigned)tail->address + 1);
    harness_type(window, "search", address);
    await_place(window, "tail", "jmp");
    harness_type(window, "search", "<nothing & such>");
    harness_find(window, "None found");

    harness_activate(window, "win.new");
    g_assert_null(harness_lookup(window, "search"));
    g_assert_null(harness_lookup(window, "Callers"));
    harness_close(window);
}

static void test_following(void)
{
    g_autofree char *path = make_library();
    GtkWindow *window = open_library(path);
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "back"));
    harness_activate(window, "win.go(1)");
    harness_click(window, "follow_button");
    await_place(window, "leaf", "cld");
    harness_activate(window, "win.back");
    await_place(window, "main", "call");
    harness_activate(window, "win.forward");
    await_place(window, "leaf", "cld");

    harness_activate(window, "win.callers");
    harness_find(window, "Called from 3 places");
    gtk_widget_activate_action(harness_find(harness_find(window, "callers"), "list"), "list.activate-item", "u", 2);
    await_place(window, "tail", "jmp");
    harness_activate(window, "win.back");
    await_place(window, "leaf", "cld");
    harness_activate(window, "win.back");
    await_place(window, "main", "call");

    /* Through the stub, and in another syntax, which is no edit. */
    harness_activate(window, "win.syntax::att");
    harness_wait_until(prism_session_get_syntax(harness_get_session(window)) == PRISM_SYNTAX_ATT);
    harness_activate(window, "win.go(1)");
    harness_activate(window, "win.go-to-source");
    await_place(window, "_ZN2px4cropEi", "mov");
    g_assert_nonnull(strchr(current_text(window), '%'));
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "forward"));
    harness_close(window);
}

static void test_following_in_source(void)
{
    GtkWindow *window = harness_open_window("call far_off\nret\nfar_off:\ncld\nret");
    PrismSession *session = harness_get_session(window);
    harness_activate(window, "win.go-to-source");
    g_assert_cmpint(prism_session_get_current_line(session), ==, 3);
    harness_activate(window, "win.follow");
    harness_find(window, "This line leads to no code that is here");
    harness_activate(window, "win.back");
    g_assert_cmpint(prism_session_get_current_line(session), ==, 0);
    harness_close(window);
}

static void test_edits_are_kept(void)
{
    g_autofree char *path = make_library();
    g_autofree char *copy = support_path("main.asm");
    g_autofree char *before = NULL;
    gsize size;
    g_assert_true(g_file_get_contents(path, &before, &size, NULL));
    GtkWindow *window = open_library(path);
    PrismSession *session = harness_get_session(window);
    type_text(session, " ; mine");
    g_autofree char *edited = prism_session_dup_text(session);
    harness_type(window, "search", "leaf");
    harness_click(NULL, "Cancel");
    harness_assert_text(session, edited);
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "back"));

    harness_activate(window, "win.save");
    harness_choose_file(path);
    harness_find(NULL, "Not Saved");
    harness_click(NULL, "Cancel");
    assert_file_bytes(path, before, size);

    harness_type(window, "search", "leaf");
    harness_click(NULL, "Save");
    harness_choose_file(copy);
    await_place(window, "leaf", "cld");
    assert_file(copy, edited);
    g_assert_null(prism_file_get_location(file_of(window)));
    harness_close(window);
}

static void test_narrow_window(void)
{
    g_autofree char *path = make_library();
    GtkWindow *window = open_library(path);
    harness_resize(window, 800, 600);
    AdwFlap *flap = harness_find(window, "flap");
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(window)), <=, 800);
    harness_wait_until(!adw_flap_get_reveal_flap(flap));
    harness_activate(window, "win.find-function");
    g_assert_true(gtk_widget_is_ancestor(gtk_window_get_focus(window), harness_find(window, "search")));
    harness_type(window, "search", "tail");
    await_place(window, "tail", "std");
    g_assert_false(adw_flap_get_reveal_flap(flap));
    g_assert_true(gtk_window_get_focus(window) == harness_find(window, "editor"));
    harness_close(window);
}

static void test_many_functions(void)
{
    g_autofree char *path =
        assemble(".macro one\n.type f\\@, @function\nf\\@: ret\n.endm\n.rept 200000\none\n.endr\n", "many.o");
    GtkWindow *window = harness_open_window("");
    harness_resize(window, 1280, 760);
    open_path(window, path);
    harness_find(window, "200000 functions");
    GtkWidget *list = harness_find(window, "functions");
    harness_wait_until(count_bars(list) > 0);
    g_assert_cmpuint(count_bars(list), <, 40);
    harness_type(window, "search", "f199999");
    await_place(window, "f199999", "ret");
    harness_close(window);
}

static gboolean shows_cursor(GtkTextView *view)
{
    GdkRectangle cursor, visible;
    gtk_text_view_get_cursor_locations(view, NULL, &cursor, NULL);
    gtk_text_view_get_visible_rect(view, &visible);
    return cursor.y >= visible.y && cursor.y + cursor.height <= visible.y + visible.height;
}

/* Its lines wrap, which shows only as they come into view. */
static void test_far_caller(void)
{
    g_autofree char *path = assemble(".globl main, other\nmain: ret\nother: .rept 400\n"
                                     "movq $0x12345678, 0x12345678(%r12,%r13,8)\n.endr\ncall main\nret\n",
                                     "far.o");
    GtkWindow *window = harness_open_window("");
    open_path(window, path);
    harness_type(window, "search", "0x12c1");
    await_place(window, "other", "call");
    harness_wait_until(shows_cursor(harness_find(window, "editor")));
    harness_close(window);
}

static void test_size_panel(void)
{
    GtkWindow *window = harness_open_window("ret");
    PrismSession *session = harness_get_session(window);
    harness_find(window, "Where the 1 byte goes");
    g_assert_null(harness_lookup(window, "Details"));
    harness_click(window, "opener");
    harness_find(window, "Every instruction has its shortest encoding.");
    type_text(session, "\nmov rax, 18\npopcnt eax, ecx");
    harness_find(window, "3 instructions · needs POPCNT");
    harness_find(window, "1 instruction could be shorter, by 2 bytes.");
    harness_click(window, "details_button");
    harness_click(window, "mov rax, 18 → mov eax, 18");
    g_assert_cmpint(prism_session_get_current_line(session), ==, 1);
    harness_close(window);

    g_autofree char *path = make_library();
    window = open_library(path);
    harness_find(window, "Where the 13 bytes go");
    harness_click(window, "Whole file");
    harness_wait_until(harness_shows(window, "needs SSE2"));
    harness_click(window, "details_button");
    harness_click(window, "pxor xmm0, xmm0 → xorps xmm0, xmm0");
    await_place(window, "_ZN2px4cropEi", "pxor");
    harness_click(window, "Whole file");
    harness_find(window, "Where the 18 bytes go");
    harness_close(window);
}

static gboolean draws(gpointer card, const char *words)
{
    const PrismScene *scene = prism_figure_view_get_scene(harness_find(card, "view"));
    return scene && strstr(scene->description->str, words);
}

static void test_any_byte(void)
{
    GtkWindow *window = harness_open_window("jmp load+1\nload: mov eax, 0x90c3c031\nret");
    harness_find(window, "A branch into an instruction");
    g_assert_true(draws(harness_find(window, "hidden_card"), "31 C0: xor eax, eax"));

    harness_activate(window, "win.go(1)");
    GtkWidget *card = harness_find(window, "inner_card");
    g_assert_null(harness_lookup(window, "hidden_card"));
    g_assert_null(harness_lookup(card, "view"));
    harness_click(card, "Read from byte 4");
    g_assert_true(draws(card, "Read from 0x5:\nC3: ret\n90: nop\n"));
    harness_click(card, "Read from byte 4");
    g_assert_null(harness_lookup(card, "view"));
    harness_activate(window, "win.go(1)");
    g_assert_null(harness_lookup(window, "inner_card"));
    harness_close(window);
}

void add_binary_tests(void)
{
    g_test_add_func("/binaries/sidebar", test_sidebar);
    g_test_add_func("/binaries/following", test_following);
    g_test_add_func("/binaries/following-in-source", test_following_in_source);
    g_test_add_func("/binaries/edits-are-kept", test_edits_are_kept);
    g_test_add_func("/binaries/narrow-window", test_narrow_window);
    g_test_add_func("/binaries/many-functions", test_many_functions);
    g_test_add_func("/binaries/far-caller", test_far_caller);
    g_test_add_func("/binaries/size-panel", test_size_panel);
    g_test_add_func("/binaries/any-byte", test_any_byte);
}
