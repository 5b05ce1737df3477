#include "ui/support/harness.h"

static gboolean is_lit(GtkWindow *window, const char *name)
{
    return gtk_widget_has_css_class(harness_find(window, name), "lit");
}

static void test_table_cell(void)
{
    GtkWindow *window = harness_open_window("add eax, ecx\nret\n");
    PrismSession *session = harness_get_session(window);
    harness_activate(window, "win.page::tables");
    g_assert_true(is_lit(window, "cell-C8"));

    harness_click(window, "cell-D3");
    harness_assert_text(session, "add eax, ecx\nadd ebx, edx\nret\n");
    g_assert_true(is_lit(window, "cell-D3"));
    g_assert_false(is_lit(window, "cell-C8"));

    /* A second click replaces the table's own line, but never one that the user has changed. */
    harness_click(window, "cell-07");
    harness_assert_bytes(session, "01 c8 01 07 c3");
    prism_session_replace_statement(session, 1, "sub ecx, eax");
    harness_click(window, "cell-C0");
    harness_assert_bytes(session, "01 c8 29 c1 29 c0 c3");
    gtk_text_buffer_undo(GTK_TEXT_BUFFER(prism_session_get_buffer(session)));
    harness_assert_bytes(session, "01 c8 29 c1 c3");

    prism_session_set_current_line(session, 0);
    harness_click(window, "show_opcodes");
    g_assert_true(is_lit(window, "cell-01"));
    harness_click(window, "cell-55");
    harness_assert_bytes(session, "01 c8 55 29 c1 c3");
    harness_choose(window, "opcode_map", "0F");
    harness_click(window, "cell-A2");
    harness_assert_bytes(session, "01 c8 0f a2 29 c1 c3");

    harness_click(window, "show_reference");
    harness_settle();
    g_assert_cmpstr(gtk_label_get_text(harness_find(window, "mnemonic")), ==, "cpuid");
    harness_type(window, "reference_search", "shift left");
    g_assert_true(harness_shows(window, "SHL r/m8"));
    harness_type(window, "reference_search", "BSWAP");
    harness_click(window, "BSWAP r64");
    harness_assert_bytes(session, "01 c8 48 0f c9 29 c1 c3");
    harness_type(window, "reference_search", "no such thing");
    g_assert_true(harness_shows(window, "No Instruction Found"));

    /* A 16-bit address needs another program, so the unsaved one is asked about. */
    harness_click(window, "show_modrm");
    harness_choose(window, "address_size", "16-bit");
    harness_click(window, "cell-00");
    harness_click(NULL, "Cancel");
    harness_assert_bytes(session, "01 c8 48 0f c9 29 c1 c3");
    harness_close(window);
}

static void press(GtkWindow *window, guint key)
{
    GtkWidget *grid = gtk_widget_get_parent(gtk_window_get_focus(window));
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(grid);
    gboolean is_handled = FALSE;
    for (unsigned i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_KEY(controller))
            g_signal_emit_by_name(controller, "key-pressed", key, 0, 0, &is_handled);
    }
    g_assert_true(is_handled);
}

static void test_table_keys(void)
{
    GtkWindow *window = harness_open_window("mov eax, [rbx+rcx*2]\n");
    harness_activate(window, "win.page::tables");
    harness_click(window, "show_sib");
    g_assert_false(gtk_widget_grab_focus(harness_find(window, "cell-00")));
    g_assert_true(gtk_widget_grab_focus(harness_find(window, "cell-4B")));
    press(window, GDK_KEY_Down);
    press(window, GDK_KEY_End);
    press(window, GDK_KEY_Right);
    press(window, GDK_KEY_Page_Down);
    g_assert_cmpstr(gtk_widget_get_name(gtk_window_get_focus(window)), ==, "cell-97");
    g_assert_true(harness_shows(window, "[rdi+rdx*4]"));
    gtk_widget_activate(gtk_window_get_focus(window));
    harness_wait_until(is_lit(window, "cell-97"));
    harness_assert_bytes(harness_get_session(window), "8b 04 4b 8b 04 97");
    g_assert_cmpstr(gtk_widget_get_name(gtk_window_get_focus(window)), ==, "cell-97");
    harness_close(window);
}

static graphene_rect_t bounds_in(GtkWidget *widget, GtkWidget *outer)
{
    graphene_rect_t bounds;
    g_assert_true(gtk_widget_compute_bounds(widget, outer, &bounds));
    return bounds;
}

static void test_headings_stay_in_view(void)
{
    GtkWindow *window = harness_open_window("vaddps zmm31, zmm30, [r13d+r14d*8+0x12345678]\n");
    harness_resize(window, 800, 600);
    harness_activate(window, "win.page::tables");
    GtkWidget *view = harness_find(window, "view"), *cell = harness_find(view, "cell-BC");
    harness_wait_until(bounds_in(cell, view).origin.x < gtk_widget_get_width(view) - gtk_widget_get_width(cell));
    harness_settle();
    graphene_rect_t row = bounds_in(harness_find(view, "[SIB+disp32]"), view);
    graphene_rect_t column = bounds_in(harness_find(harness_find(view, "head"), "zmm31"), view);
    g_assert_cmpfloat(row.origin.x, >=, 0);
    g_assert_cmpfloat(row.origin.y, ==, bounds_in(cell, view).origin.y);
    g_assert_cmpfloat(column.origin.x, ==, bounds_in(cell, view).origin.x);
    harness_close(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/tables/table-cell", test_table_cell);
    g_test_add_func("/tables/table-keys", test_table_keys);
    g_test_add_func("/tables/headings-stay-in-view", test_headings_stay_in_view);
    return g_test_run();
}
