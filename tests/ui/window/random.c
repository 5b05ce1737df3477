/* A seeded series of edits, clicks and undos. Any warning ends the test, and the program must always be the text's. */
#include "suites.h"

#include "model/paste.h"

#define PICK(random, array) (array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))]

static const char *const statements[] = {
    "mov rax, 18",   "add word [rsp+r9*2-16], 300",
    "jnz top",       "vaddps zmm1{k1}{z}, zmm2, [rax+64]{1to16}",
    "mov ah, sil",   "lock xadd [fs:rbx], ecx",
    "db 0x66, 0x0f", "fadd st0, st3",
    "rep movsb",     "movl $1, %eax",
    "times 9 nop",   "",
};
static const char *const keys[] = {"\n", " ", ",", "[", "]", ";", ":", "r", "ax", "1", "é", "'", "\t", "%", "{", "|"};
static const char *const pastes[] = {"48 89 e5", "c4 e2",        "0xeb, 0xfe", "nop\r\nret\r\n",
                                     "top:",     "\xe2\x80\xa9", "<b>&"};
static const char *const actions[] = {
    "win.undo",         "win.undo",         "win.undo",          "win.redo",          "win.mode(16)",
    "win.mode(32)",     "win.mode(64)",     "win.go(1)",         "win.go(-1)",        "win.syntax::att",
    "win.syntax::nasm", "win.syntax::masm", "win.breakpoint",    "win.step(1)",       "win.step(-1)",
    "win.step-over",    "win.step-out",     "win.page::machine", "win.stop",          "win.next-problem",
    "win.copy::lst",    "win.page::tables", "win.present",       "win.unfold",        "win.go-to-source",
    "win.continue(1)",  "win.switch-side",  "win.page::explore", "win.page::explore", "win.page::learn",
};

static void collect_controls(GtkWidget *widget, GPtrArray *controls)
{
    if (!gtk_widget_get_mapped(widget) || !gtk_widget_is_sensitive(widget) || GTK_IS_MENU_BUTTON(widget))
        return;
    if (GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_DROP_DOWN(widget) ||
        gtk_accessible_get_accessible_role(GTK_ACCESSIBLE(widget)) == GTK_ACCESSIBLE_ROLE_BUTTON) {
        g_ptr_array_add(controls, g_object_ref(widget));
        return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        collect_controls(child, controls);
}

static void click_something(GtkWindow *window, GRand *random)
{
    GtkWidget *pages = harness_lookup(window, "pages");
    g_autoptr(GPtrArray) controls = g_ptr_array_new_with_free_func(g_object_unref);
    harness_settle();
    collect_controls(pages ? pages : GTK_WIDGET(window), controls);
    if (controls->len == 0)
        return;
    GtkWidget *control = controls->pdata[g_rand_int(random) % controls->len];
    GListModel *items = GTK_IS_DROP_DOWN(control) ? gtk_drop_down_get_model(GTK_DROP_DOWN(control)) : NULL;
    if (items && g_list_model_get_n_items(items) > 0)
        gtk_drop_down_set_selected(GTK_DROP_DOWN(control), g_rand_int(random) % g_list_model_get_n_items(items));
    else if (GTK_IS_BUTTON(control))
        g_signal_emit_by_name(control, "clicked");
    else
        gtk_widget_activate(control);
}

static void edit_text(PrismSession *session, GRand *random)
{
    GtkTextBuffer *buffer = buffer_of(session);
    GtkTextIter start, end;
    int offset = g_rand_int_range(random, 0, gtk_text_buffer_get_char_count(buffer) + 1);
    gtk_text_buffer_get_iter_at_offset(buffer, &start, offset);
    gtk_text_buffer_get_iter_at_offset(buffer, &end, offset + (g_rand_boolean(random) ? g_rand_int(random) % 12 : 0));
    gtk_text_buffer_select_range(buffer, &start, &end);
    switch (g_rand_int_range(random, 0, 3)) {
    case 0: gtk_text_buffer_delete_selection(buffer, TRUE, TRUE); break;
    case 1: prism_session_paste(session, PICK(random, pastes)); break;
    default: type_text(session, PICK(random, keys));
    }
}

static void take_step(GtkWindow *window, GRand *random)
{
    PrismSession *session = harness_get_session(window);
    int line = g_rand_int_range(random, 0, prism_session_get_line_count(session));
    switch (g_rand_int_range(random, 0, 14)) {
    case 0: prism_session_replace_statement(session, line, PICK(random, statements)); break;
    case 1: prism_session_insert_below(session, line, PICK(random, statements)); break;
    case 2: prism_session_move_line(session, line, g_rand_boolean(random) ? 1 : -1); break;
    case 3: prism_session_delete_line(session, line); break;
    case 4: prism_session_set_label(session, line, g_rand_boolean(random) ? "top" : ""); break;
    case 5: prism_session_set_current_line(session, line); break;
    case 6:
    case 7: edit_text(session, random); break;
    case 8:
    case 9:
    case 10: harness_activate(window, PICK(random, actions)); break;
    default: click_something(window, random);
    }
}

static void close_dialogs(GtkWindow *window)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (GList *link = windows; link; link = link->next)
        if (gtk_window_get_transient_for(link->data) == window)
            gtk_window_close(link->data);
}

static void run_series(guint32 seed, int steps)
{
    static const char plain[] = "top: mov ecx, 3\n    add rax, [rsp+8]\n    dec ecx\n    jnz top\n    ret\n";
    static const char with_macros[] =
        "%macro m 1\n%rep 2\n inc %1\n%endrep\n%endmacro\n%define N 3\nm eax\nm ebx\nint N\nm ecx\n";
    const char *start = seed % 2 ? with_macros : plain;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GtkWindow *window = harness_open_window(start);
    PrismSession *session = harness_get_session(window);
    harness_resize(window, 900, 600);
    g_test_message("seed %u", seed);
    for (int i = 0; i < steps; i++) {
        take_step(window, random);
        close_dialogs(window);
        g_autofree char *text = NULL;
        g_object_get(buffer_of(session), "text", &text, NULL);
        prism_session_catch_up(session);
        g_assert_cmpstr(prism_session_get_program(session)->text, ==, text);
        g_assert_cmpint(prism_session_get_program(session)->line_count, ==, prism_session_get_line_count(session));
    }
    while (gtk_text_buffer_get_can_undo(buffer_of(session)))
        gtk_text_buffer_undo(buffer_of(session));
    harness_assert_text(session, start);
    harness_close(window);
}

/* With -m slow, ten times as many steps from GLib's own seed. */
static void test_random_series(void)
{
    if (g_test_slow())
        run_series(g_test_rand_int(), 1500);
    for (guint32 seed = 1; seed <= 2; seed++)
        run_series(seed, 120);
}

void add_random_tests(void)
{
    g_test_add_func("/random/series", test_random_series);
}
