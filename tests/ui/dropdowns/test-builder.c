/* Builds programs in the real window, with no assembly typed. */
#include "isa/meaning.h"
#include "ui/support/harness.h"

static void pick(GtkWindow *window, const char *mnemonic)
{
    harness_click(window, "mnemonic");
    harness_type(window, "mnemonic_search", mnemonic);
}

static void choose(GtkWindow *window, const char *name, const char *item)
{
    GtkWidget *dropdown = harness_find(window, name);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(gtk_widget_get_first_child(dropdown)), TRUE);
    harness_choose(window, name, item);
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_last_child(dropdown)));
}

static void choose_register(GtkWindow *window, const char *name, const char *reg)
{
    harness_click(window, name);
    harness_click(gtk_menu_button_get_popover(harness_find(window, name)), reg);
}

static void add_line(GtkWindow *window, const char *mnemonic)
{
    harness_click(window, "Add Below");
    pick(window, mnemonic);
}

static void set_operands(GtkWindow *window, const char *reg, const char *number)
{
    choose_register(window, "operand1-register", reg);
    choose(window, "operand2-kind", "Number");
    harness_type(window, "operand2-value", number);
}

static void assert_returns(GtkWindow *window, const char *value)
{
    harness_click(window, "Run");
    harness_wait_until(harness_shows(window, "Returned"));
    g_assert_nonnull(harness_lookup(window, value));
}

static void test_arithmetic(void)
{
    GtkWindow *window = harness_open_window(NULL);
    harness_activate(window, "win.new");
    pick(window, "mov");
    set_operands(window, "rax", "18");
    add_line(window, "add");
    set_operands(window, "rax", "4");
    add_line(window, "sub");
    set_operands(window, "rax", "2");
    add_line(window, "imul");
    set_operands(window, "rax", "3");
    add_line(window, "ret");

    /* From GNU as. */
    harness_assert_bytes(harness_get_session(window), "48 c7 c0 12 00 00 00 48 83 c0 04 48 83 e8 02 48 6b c0 03 c3");
    assert_returns(window, "60");
    harness_close(window);
}

static void test_y86(void)
{
    GtkWindow *window = harness_open_window("# run: --y86 ed3\nnop");
    choose(window, "operation", "irmovq");
    harness_type(window, "operand1-value", "15");
    harness_click(window, "Add Below");
    choose(window, "operation", "rmmovq");
    choose_register(window, "operand1-register", "rsp");
    choose_register(window, "operand2-register", "rdx");
    harness_type(window, "operand2-value", "0x123456789abcd");

    /* As printed in Bryant and O'Hallaron's third edition, in section 4.1.3 and the answer to problem 4.1. */
    harness_assert_bytes(harness_get_session(window), "30 f3 0f 00 00 00 00 00 00 00 40 42 cd ab 89 67 45 23 01 00");
    harness_close(window);
}

static void test_counted_loop(void)
{
    GtkWindow *window = harness_open_window("");
    pick(window, "mov");
    set_operands(window, "ecx", "10");
    harness_type(window, "line_label", "start");
    add_line(window, "mov");
    set_operands(window, "eax", "0");
    add_line(window, "add");
    harness_type(window, "line_label", "again");
    add_line(window, "ret");
    add_line(window, "int3");
    harness_click(window, "Delete Line");
    add_line(window, "loop");
    harness_click(window, "Move Line Up");
    choose(window, "operand1-target", "start");
    harness_assert_bytes(harness_get_session(window), "b9 0a 00 00 00 b8 00 00 00 00 48 01 c8 e2 f1 c3");
    choose(window, "operand1-target", "again");

    assert_returns(window, "55");
    harness_close(window);
}

static void test_refusal_and_undo(void)
{
    GtkWindow *window = harness_open_window("mov al, [r8] ; a note");
    PrismSession *session = harness_get_session(window);
    choose_register(window, "operand1-register", "ah");
    harness_assert_text(session, "mov ah, [r8] ; a note");
    g_assert_true(harness_shows(window, "REX"));
    g_assert_cmpuint(prism_session_get_program(session)->error_count, ==, 1);

    gtk_text_buffer_undo(GTK_TEXT_BUFFER(prism_session_get_buffer(session)));
    harness_settle();
    harness_assert_text(session, "mov al, [r8] ; a note");
    g_assert_true(harness_shows(harness_find(window, "operand1-register"), "al"));
    harness_close(window);
}

static void test_unfinished_value(void)
{
    GtkWindow *window = harness_open_window("total: mov eax, 1");
    PrismSession *session = harness_get_session(window);
    harness_type(window, "operand2-value", "tot");
    harness_type(window, "operand2-value", "total +");
    harness_assert_text(session, "total: mov eax, tot");
    harness_type(window, "operand2-value", "total + 2");
    harness_assert_bytes(session, "b8 02 00 00 00");
    harness_close(window);
}

static void test_the_keys_stay_at_hand(void)
{
    GtkWindow *window = harness_open_window("nop\nmov eax, 1");
    prism_session_set_current_line(harness_get_session(window), 1);
    GtkToggleButton *button = GTK_TOGGLE_BUTTON(gtk_widget_get_first_child(harness_find(window, "operand2-kind")));
    gtk_toggle_button_set_active(button, TRUE);
    harness_settle();
    g_assert_true(harness_shows(gtk_window_get_focus(window), "Number"));
    g_assert_false(harness_shows(gtk_window_get_focus(window), "Register"));
    gtk_toggle_button_set_active(button, FALSE);

    harness_click(window, "operand1-register");
    g_assert_cmpstr(gtk_button_get_label(GTK_BUTTON(gtk_window_get_focus(window))), ==, "eax");
    harness_type(window, "register_search", "R8");
    harness_assert_text(harness_get_session(window), "nop\nmov r8, 1");

    gtk_widget_grab_focus(harness_find(window, "up"));
    harness_click(window, "up");
    g_assert_true(gtk_widget_is_focus(harness_find(window, "fold")));
    harness_close(window);
}

static void test_limit_to_a_processor(void)
{
    GtkWindow *window = harness_open_window("bits 16\nadd ax, bx");
    prism_session_set_current_line(harness_get_session(window), 1);
    harness_click(window, "mnemonic");
    gtk_editable_set_text(harness_find(window, "mnemonic_search"), "movz");
    harness_find(window, "movzx");
    gtk_range_set_value(harness_find(window, "limit"), PRISM_LEVEL_8086);
    harness_settle();
    g_assert_nonnull(harness_lookup(window, "8086"));
    g_assert_null(harness_lookup(window, "movzx"));
    /* The 8086 has no imul with two operands. */
    harness_type(window, "mnemonic_search", "imul");
    harness_assert_text(harness_get_session(window), "bits 16\nimul ax");
    harness_close(window);
}

static graphene_point_t place_of(gpointer root, const char *name)
{
    graphene_point_t place;
    harness_settle();
    g_assert_true(gtk_widget_compute_point(harness_find(root, name), root, &GRAPHENE_POINT_INIT(0, 0), &place));
    return place;
}

static void test_register_grid(void)
{
    GtkWindow *window = harness_open_window("add eax, r9d");
    harness_click(window, "operand2-register");
    GtkPopover *grid = gtk_menu_button_get_popover(harness_find(window, "operand2-register"));
    static const char *const number_5[] = {"ebp", "bp", "bpl", "ch", "r13", "r13b"};
    for (size_t i = 0; i < G_N_ELEMENTS(number_5); i++)
        g_assert_cmpfloat(place_of(grid, number_5[i]).x, ==, place_of(grid, "rbp").x);
    g_assert_cmpfloat(place_of(grid, "eax").y, ==, place_of(grid, "edi").y);
    g_assert_cmpfloat(place_of(grid, "rax").y, <, place_of(grid, "eax").y);
    g_assert_true(gtk_widget_has_css_class(harness_find(grid, "bx"), "refused"));
    harness_click(grid, "ebx");
    harness_assert_text(harness_get_session(window), "add eax, ebx");
    harness_close(window);
}

static void test_neighbours_stand_still(void)
{
    static const char *const names[] = {"operand1-kind", "operand2-kind", "form", "prefix"};
    static const char *const lines[] = {"add r15d, 0x12345678", "add byte [fs:rax+r15*8+0x12345678], 1",
                                        "cmpxchg [rax], rbx", "movzx eax, word [rbx]"};
    GtkWindow *window = harness_open_window("or al, bl");
    graphene_point_t before[G_N_ELEMENTS(names)];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        before[i] = place_of(window, names[i]);
    for (size_t line = 0; line < G_N_ELEMENTS(lines); line++) {
        prism_session_replace_statement(harness_get_session(window), 0, lines[line]);
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
            g_assert_cmpfloat(place_of(window, names[i]).x, ==, before[i].x);
            g_assert_cmpfloat(place_of(window, names[i]).y, ==, before[i].y);
        }
    }
    harness_close(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/builder/arithmetic", test_arithmetic);
    g_test_add_func("/builder/y86", test_y86);
    g_test_add_func("/builder/counted-loop", test_counted_loop);
    g_test_add_func("/builder/refusal-and-undo", test_refusal_and_undo);
    g_test_add_func("/builder/unfinished-value", test_unfinished_value);
    g_test_add_func("/builder/the-keys-stay-at-hand", test_the_keys_stay_at_hand);
    g_test_add_func("/builder/limit-to-a-processor", test_limit_to_a_processor);
    g_test_add_func("/builder/register-grid", test_register_grid);
    g_test_add_func("/builder/neighbours-stand-still", test_neighbours_stand_still);
    return g_test_run();
}
