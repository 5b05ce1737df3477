/* The window without a mouse, and without a screen. */
#include "suites.h"

static gboolean has_name(GtkWidget *widget)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(GTK_IS_TEXT(widget) ? gtk_widget_get_parent(widget) : widget);
    return gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL) ||
           gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* These hand the focus on to what they hold. */
static gboolean is_holder(GtkWidget *widget)
{
    return GTK_IS_PANED(widget) || GTK_IS_SCROLLED_WINDOW(widget) || GTK_IS_LIST_BOX(widget) ||
           GTK_IS_LIST_VIEW(widget) || GTK_IS_FLOW_BOX(widget) || GTK_IS_STACK(gtk_widget_get_parent(widget));
}

/* Returns how many controls it saw. */
static unsigned check_names(GtkWidget *widget)
{
    if (!gtk_widget_get_mapped(widget))
        return 0;
    unsigned count = gtk_widget_get_focusable(widget) && gtk_widget_get_can_focus(widget) && !is_holder(widget);
    if (count && !has_name(widget))
        g_test_fail_printf("a %s in a %s (%s) has no name", G_OBJECT_TYPE_NAME(widget),
                           G_OBJECT_TYPE_NAME(gtk_widget_get_parent(widget)),
                           gtk_widget_get_name(gtk_widget_get_parent(widget)));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        count += check_names(child);
    return count;
}

static void assert_named(gpointer root)
{
    g_assert_cmpuint(check_names(root), >, 0);
}

static void test_every_control_has_a_name(void)
{
    static const char *const clicks[] = {
        "Machine", "Data",          "Heap",          "Tables",    "show_registers", "show_opcodes", "show_reference",
        "Learn",   "show_glossary", "show_practice", "give_hint", "give_up",        "Encoding",     "mnemonic"};
    GtkWindow *window = harness_open_window(NULL);
    harness_activate(window, "win.find(true)");
    harness_click(window, "Run");
    harness_find(window, "320");
    assert_named(window);
    for (size_t i = 0; i < G_N_ELEMENTS(clicks); i++) {
        harness_click(window, clicks[i]);
        assert_named(window);
    }
    gtk_menu_button_popdown(harness_find(window, "mnemonic"));
    harness_activate(window, "win.present");
    assert_named(window);
    harness_close(window);
}

static void test_a_dropdown_says_its_purpose_and_value(void)
{
    GtkWindow *window = harness_open_window("inc ecx");
    GtkWidget *dropdown = harness_find(window, "operand1-kind");
    GtkWidget *face = harness_find(dropdown, "Register");
    gtk_test_accessible_assert_relation(gtk_widget_get_first_child(dropdown), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                        dropdown, gtk_widget_get_first_child(face), NULL);
    harness_close(window);
}

static void test_practice_takes_the_keys(void)
{
    GtkWindow *window = harness_open_window("nop");
    harness_activate(window, "win.page::learn");
    harness_click(window, "show_practice");
    g_assert_true(gtk_widget_is_ancestor(gtk_window_get_focus(window), harness_find(window, "answer")));
    harness_activate(window, "win.page::explore");
    g_assert_true(gtk_widget_is_focus(harness_find(window, "editor")));
    harness_close(window);
}

/* No key here moves the focus out of the entry. */
static void test_a_typed_label_is_not_lost(void)
{
    static const char *const actions[] = {"win.go(1)", "win.run", "win.save", "win.new"};
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autofree char *path = support_write("label.asm", "nop\nret\n", -1);
        GtkWindow *window = harness_open_window("");
        open_path(window, path);
        gtk_editable_set_text(harness_find(window, "line_label"), "first");
        harness_activate(window, actions[i]);
        harness_assert_text(harness_get_session(window), "first: nop\nret\n");
        if (g_str_equal(actions[i], "win.save"))
            assert_file(path, "first: nop\nret\n");
        if (g_str_equal(actions[i], "win.new"))
            harness_click(NULL, "Cancel");
        harness_close(window);
    }
}

void add_access_tests(void)
{
    g_test_add_func("/access/every-control-has-a-name", test_every_control_has_a_name);
    g_test_add_func("/access/a-dropdown-says-its-purpose-and-value", test_a_dropdown_says_its_purpose_and_value);
    g_test_add_func("/access/practice-takes-the-keys", test_practice_takes_the_keys);
    g_test_add_func("/access/a-typed-label-is-not-lost", test_a_typed_label_is_not_lost);
}
