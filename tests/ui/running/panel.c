#include "inspector/figure-view.h"
#include "running/run-panel.h"
#include "ui/support/harness.h"

typedef struct {
    PrismSession *session;
    PrismRunPanel *panel;
    GtkWindow *window;
} Scene;

static const char loop[] = "mov ecx, 3\nagain: add [rel total], ecx\npush rcx\npop rdx\nloop again\n"
                           "mov eax, [rel total]\nret\nsection .data\ntotal: dd 10\n";

static Scene open_scene(const char *text)
{
    GtkWindow *window = harness_open_window(text);
    harness_resize(window, 1366, 768);
    return (Scene){harness_get_session(window), harness_find(window, "run_panel"), window};
}

static void close_scene(Scene *scene)
{
    harness_close(scene->window);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, close_scene)

static gboolean is_running(const Scene *scene)
{
    gboolean running = FALSE;
    g_object_get(scene->panel, "running", &running, NULL);
    return running;
}

static void finish(const Scene *scene)
{
    harness_wait_until(!is_running(scene));
    harness_settle();
}

static void run(const Scene *scene)
{
    harness_activate(scene->window, "win.run");
    finish(scene);
}

static const char *text_of(const Scene *scene, const char *label)
{
    return gtk_label_get_text(harness_find(scene->window, label));
}

static const char *value_of(const Scene *scene)
{
    return gtk_label_get_text(harness_find(scene->panel, "value"));
}

#define assert_shows(scene, text) g_assert_true(harness_shows((scene).window, text))

static void append_labels(GString *text, GtkWidget *widget)
{
    if (GTK_IS_LABEL(widget))
        g_string_append_printf(text, "%s|", gtk_label_get_text(GTK_LABEL(widget)));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        if (gtk_widget_get_mapped(child))
            append_labels(text, child);
    }
}

static char *read_state(const Scene *scene)
{
    GString *state = g_string_new(NULL);
    g_string_printf(state, "%d ", prism_session_get_executing_line(scene->session));
    append_labels(state, gtk_widget_get_parent(harness_find(scene->window, "story")));
    return g_string_free(state, FALSE);
}

static void test_forwards_and_back(void)
{
    g_auto(Scene) scene = open_scene(loop);
    run(&scene);
    g_assert_cmpstr(value_of(&scene), ==, "16");
    assert_shows(scene, "0x10 in rax");
    g_assert_null(harness_lookup(scene.window, "counter"));

    harness_activate(scene.window, "win.step(1)");
    g_assert_null(harness_lookup(scene.panel, "value"));
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(states, read_state(&scene));
    for (unsigned step = 2; step <= 7; step++) {
        harness_click(scene.window, "Step Forwards (F7)");
        g_ptr_array_add(states, read_state(&scene));
    }
    g_assert_nonnull(strstr(states->pdata[6], "rcx |0000 0000 0000 0002|2|"));
    g_assert_cmpint(prism_session_get_executing_line(scene.session), ==, 2);
    for (unsigned step = 6; step >= 1; step--) {
        harness_click(scene.window, "Step Back (Shift+F7)");
        g_autofree char *state = read_state(&scene);
        g_assert_cmpstr(state, ==, states->pdata[step - 1]);
        g_assert_cmpstr(state, !=, states->pdata[step]);
    }

    harness_activate(scene.window, "win.page::explore");
    harness_activate(scene.window, "win.step(1)");
    g_assert_null(harness_lookup(scene.window, "counter"));
    g_assert_true(g_str_has_prefix(prism_session_get_explanation(scene.session)->text, "add"));
}

static void test_slider_and_data(void)
{
    g_auto(Scene) scene = open_scene(loop);
    run(&scene);
    harness_activate(scene.window, "win.page::machine");
    harness_click(scene.window, "data_tab");
    g_assert_nonnull(harness_lookup(harness_find(scene.window, "memory"), "16"));
    gtk_range_set_value(harness_find(scene.window, "slider"), 2);
    harness_settle();
    g_assert_nonnull(harness_lookup(harness_find(scene.window, "memory"), "13"));
    assert_shows(scene, "0x40000b");
    assert_shows(scene, "the address: total");
    g_assert_cmpint(prism_session_get_executing_line(scene.session), ==, 1);
    harness_choose(scene.window, "radix", "Binary");
    assert_shows(scene, "00000000 00000011");
}

static void test_breakpoints(void)
{
    g_auto(Scene) scene = open_scene(loop);
    prism_session_toggle_breakpoint(scene.session, 3);
    static const char *const moves[][2] = {{"win.run", "Step 3 of 15"},
                                           {"win.continue(1)", "Step 7 of 15"},
                                           {"win.continue(-1)", "Step 3 of 15"},
                                           {"win.continue(-1)", "Step 0 of 15"}};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        harness_activate(scene.window, moves[i][0]);
        finish(&scene);
        g_assert_cmpstr(text_of(&scene, "counter"), ==, moves[i][1]);
    }
}

static void assert_in_view(const Scene *scene, const char *list, const char *label)
{
    graphene_rect_t inner;
    graphene_rect_t outer;
    GtkWidget *widget = harness_find(harness_find(scene->window, list), label);
    for (GtkWidget *around = widget; (around = gtk_widget_get_parent(around));) {
        g_assert_true(gtk_widget_compute_bounds(widget, around, &inner));
        graphene_rect_init(&outer, -1, -1, (float)gtk_widget_get_allocated_width(around) + 2,
                           (float)gtk_widget_get_allocated_height(around) + 2);
        g_assert_true(graphene_rect_contains_rect(&outer, &inner));
    }
}

static void test_all_in_view(void)
{
    g_auto(Scene) scene = open_scene("push rbp\nmov rbp, rsp\npush rbx\nlea rbx, [rsi+rdi]\nxchg rcx, rdx\nadd r8, r9\n"
                                     "cmp rax, 1\npop rbx\npop rbp\nret\n");
    harness_activate(scene.window, "win.step(1)");
    finish(&scene);
    prism_walk_go_to(prism_session_get_walk(scene.session), 7);
    for (int round = 0; round < 2; round++) {
        harness_resize(scene.window, 1366, 768);
        g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(scene.window)), <=, 768);
        assert_in_view(&scene, "registers", "rip ");
        assert_in_view(&scene, "registers", "rsp ");
        assert_in_view(&scene, "flags", "CF");
        assert_in_view(&scene, "memory", "saved rbx");
        harness_activate(scene.window, "win.present");
        /* The type grows with the screen, and this one is far larger than the window. */
        if (round == 0)
            gtk_widget_remove_css_class(harness_find(scene.window, "presented_machine"), "large");
    }
}

static void test_fault_and_stale_result(void)
{
    g_auto(Scene) scene = open_scene("nop\nmov eax, [rax]\nret\n");
    run(&scene);
    assert_shows(scene, "null pointer");
    harness_activate(scene.window, "win.page::machine");
    assert_shows(scene, "Step 2 of 2");
    assert_shows(scene, "This is the state before it.");
    prism_session_set_current_line(scene.session, 0);
    harness_click(scene.panel, "Line 2");
    g_assert_cmpint(prism_session_get_current_line(scene.session), ==, 1);

    prism_session_replace_statement(scene.session, 1, "mov eax, 9");
    harness_settle();
    assert_shows(scene, "The text has changed");
    g_assert_null(harness_lookup(scene.panel, "Line 2"));
    prism_run_panel_move(scene.panel, PRISM_MOVE_FORWARDS);
    finish(&scene);
    assert_shows(scene, "Step 1 of 3");
    g_assert_false(harness_shows(scene.panel, "The text has changed"));

    prism_session_load(scene.session, "mov eax, rbx\n");
    harness_settle();
    assert_shows(scene, "Not run yet");
    run(&scene);
    g_assert_nonnull(harness_lookup(scene.panel, "Line 1"));
    g_assert_null(harness_lookup(scene.panel, "Console"));
}

static void test_stop(void)
{
    g_auto(Scene) scene = open_scene("jmp $\n");
    harness_activate(scene.window, "win.run");
    g_assert_true(is_running(&scene));
    assert_shows(scene, "Running…");
    prism_run_panel_stop(scene.panel);
    finish(&scene);
    assert_shows(scene, "was stopped");
    harness_activate(scene.window, "win.run"); /* the window closes during this one */
}

static void test_long_run(void)
{
    g_auto(Scene) scene = open_scene("mov ecx, 1000\nagain: inc eax\nloop again\nret\n");
    run(&scene);
    g_assert_cmpstr(value_of(&scene), ==, "1000");
    harness_activate(scene.window, "win.page::machine");
    harness_click(scene.window, "Record Steps");
    finish(&scene);
    assert_shows(scene, "Step 2002 of 2002");
}

static char *console_text(const Scene *scene)
{
    char *text = NULL;
    g_object_get(gtk_text_view_get_buffer(harness_find(scene->panel, "output")), "text", &text, NULL);
    return text;
}

static void test_settings(void)
{
    g_auto(Scene) scene =
        open_scene("mov rbx, rdi\nextern getchar, putchar\ncall getchar\nlea edi, [rax+rbx]\ncall putchar\n");
    gtk_menu_button_popup(harness_find(scene.panel, "settings"));
    harness_type(NULL, "arguments", "1, x");
    g_assert_true(harness_shows(NULL, "“x” is not a whole number"));
    gtk_menu_button_popdown(harness_find(scene.panel, "settings"));
    gtk_menu_button_popup(harness_find(scene.panel, "settings"));
    g_assert_true(harness_shows(NULL, "1, x"));
    harness_type(NULL, "arguments", "1, -2");
    gtk_check_button_set_active(harness_find(NULL, "Add the prologue and epilogue"), TRUE);
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(harness_find(NULL, "input_view")), "<\\\n", -1);
    run(&scene); /* with the settings still open */
    g_autofree char *comment = prism_session_dup_line(scene.session, 0);
    g_assert_cmpstr(comment, ==, "; run: --header --arg 1 --arg -2 --input '<\\\\\\n'");

    g_assert_cmpstr(value_of(&scene), ==, "61");
    assert_shows(scene, "rbx came back changed");
    g_autofree char *output = console_text(&scene);
    g_assert_cmpstr(output, ==, "<\\\n=");
    prism_run_panel_move(scene.panel, PRISM_MOVE_FORWARDS);
    g_assert_cmpstr(text_of(&scene, "statement"), ==, "push rbp");
    g_assert_cmpstr(text_of(&scene, "place"), ==, "generated");
    g_assert_cmpint(prism_session_get_executing_header_line(scene.session), >=, 0);
    g_assert_cmpint(prism_session_get_executing_line(scene.session), ==, -1);
    prism_run_panel_move(scene.panel, PRISM_MOVE_FORWARDS);
    prism_run_panel_move(scene.panel, PRISM_MOVE_FORWARDS);
    g_assert_cmpint(prism_session_get_executing_header_line(scene.session), ==, -1);
    g_assert_cmpint(prism_session_get_executing_line(scene.session), ==, 1);
}

static graphene_rect_t bounds_of(const Scene *scene, const char *name)
{
    graphene_rect_t bounds;
    g_assert_true(gtk_widget_compute_bounds(harness_find(scene->window, name), GTK_WIDGET(scene->window), &bounds));
    return bounds;
}

static gboolean has_memory_below(const Scene *scene)
{
    return bounds_of(scene, "memory").origin.y > bounds_of(scene, "flags").origin.y;
}

static void test_narrow_page(void)
{
    g_auto(Scene) scene = open_scene(loop);
    harness_activate(scene.window, "win.step(1)");
    finish(&scene);
    g_assert_false(has_memory_below(&scene));
    harness_resize(scene.window, 900, 768);
    harness_wait_until(has_memory_below(&scene));
    harness_settle();
    graphene_rect_t memory = bounds_of(&scene, "memory");
    g_assert_cmpfloat(memory.origin.x + memory.size.width, <=, gtk_widget_get_width(GTK_WIDGET(scene.window)));
    harness_resize(scene.window, 1366, 768);
    harness_wait_until(!has_memory_below(&scene));
}

static gboolean shows_line(GtkTextView *view, int line)
{
    GtkTextIter place;
    GdkRectangle visible, letter;
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &place, line);
    gtk_text_view_get_iter_location(view, &place, &letter);
    gtk_text_view_get_visible_rect(view, &visible);
    return letter.y >= visible.y && letter.y + letter.height <= visible.y + visible.height;
}

/* The console appears with the first output, and has no size yet. */
static void test_last_line_is_in_view(void)
{
    static const int counts[] = {1, 200, 2000};
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *text =
            g_strdup_printf("extern puts\nmain: push rbx\nmov ebx, %d\nagain: mov edi, line\ncall puts\n"
                            "dec ebx\njnz again\npop rbx\nret\nsection .data\nline: db 'hi', 0\n",
                            counts[i]);
        g_auto(Scene) scene = open_scene(text);
        run(&scene);
        /* Longer than GTK's scrolling takes. */
        gint64 end = g_get_monotonic_time() + G_USEC_PER_SEC / 2;
        while (g_get_monotonic_time() < end)
            harness_settle();
        harness_wait_until(shows_line(harness_find(scene.panel, "output"), counts[i] - 1));
    }
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
}

static void answer(const Scene *scene, const char *prompt, const char *text)
{
    harness_wait_until(harness_shows(scene->panel, prompt) && harness_shows(scene->panel, "Waiting for input"));
    GtkTextView *view = harness_find(scene->panel, "output");
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(view)));
    for (; *text; text++)
        gtk_text_buffer_insert_interactive_at_cursor(gtk_text_view_get_buffer(view), text, 1,
                                                     gtk_text_view_get_editable(view));
}

/* The loop takes it past what a plain run records, so stepping runs it again. */
static const char asking[] = "mov ecx, 300\nloop $\nmov esi, first\ncall ask\nmov r8d, eax\nmov esi, second\ncall ask\n"
                             "imul eax, r8d\nret\n"
                             "ask: mov eax, 1\nmov edi, 1\nmov edx, 3\nsyscall\n"
                             "xor eax, eax\nxor edi, edi\nlea rsi, [rsp-64]\nmov edx, 64\nsyscall\nret\n"
                             "section .data\nfirst: db 'A? '\nsecond: db 'B? '\n";

static void test_two_prompts(void)
{
    g_auto(Scene) scene = open_scene(asking);
    harness_activate(scene.window, "win.run");
    answer(&scene, "A? ", "one\n");
    answer(&scene, "B? ", "three\n");
    finish(&scene);
    g_assert_cmpstr(value_of(&scene), ==, "24");

    g_autoptr(GString) seen = g_string_new(NULL);
    g_autofree char *last = NULL;
    for (unsigned i = 0; i < 26; i++) {
        prism_run_panel_move(scene.panel, PRISM_MOVE_BACK);
        harness_wait_until(!is_running(&scene));
        g_autofree char *text = console_text(&scene);
        if (g_strcmp0(text, last) != 0)
            g_string_append_printf(seen, "[%s]", text);
        g_free(last);
        last = g_steal_pointer(&text);
    }
    g_assert_cmpstr(seen->str, ==, "[A? one\nB? three\n][A? one\nB? ][A? one\n][A? ][]");
    harness_activate(scene.window, "win.continue(1)");
    g_assert_cmpstr(value_of(&scene), ==, "24");
}

static void test_leaving_a_prompt(void)
{
    g_auto(Scene) scene = open_scene(asking);
    harness_activate(scene.window, "win.run");
    answer(&scene, "A? ", "one\nunsent");
    answer(&scene, "B? ", "");
    harness_click(scene.panel, "End Input");
    finish(&scene);
    g_assert_cmpstr(value_of(&scene), ==, "24");

    harness_activate(scene.window, "win.run");
    answer(&scene, "A? ", "dropped");
    prism_run_panel_stop(scene.panel);
    finish(&scene);
    g_assert_nonnull(harness_lookup(scene.panel, "Line 18"));
    g_autofree char *text = console_text(&scene);
    g_assert_cmpstr(text, ==, "A? ");

    harness_activate(scene.window, "win.run");
    answer(&scene, "A? ", ""); /* the window closes while it waits */
}

static void test_y86(void)
{
    g_auto(Scene) scene = open_scene("  0x000: 30f005000000 | irmovl $5, %eax\n  0x006: 00           | halt\n");
    run(&scene);
    harness_activate(scene.window, "win.page::machine");
    assert_shows(scene, "0000 0005");
    assert_shows(scene, "HLT");
    gtk_menu_button_popup(harness_find(scene.panel, "settings"));
    gtk_drop_down_set_selected(harness_find(NULL, "dialect"), 1);
    g_autofree char *text = prism_session_dup_text(scene.session);
    g_assert_nonnull(strstr(text, "run: --y86 ed1"));
    gtk_menu_button_popdown(harness_find(scene.panel, "settings"));
}

static bool picture_has(const Scene *scene, const char *label)
{
    const PrismScene *picture = prism_figure_view_get_scene(harness_find(scene->window, "diagram_view"));
    for (guint i = 0; picture && i < picture->items->len; i++) {
        const PrismText *text = g_array_index(picture->items, PrismItem, i).text;
        if (text && g_str_equal(text->string, label))
            return true;
    }
    return false;
}

static void test_picture_has_values(void)
{
    g_auto(Scene) scene = open_scene("addps xmm0, [rel x]\nret\nsection .data\nalign 16\nx: dd 1.5, 2.25, 3.0, 4.0\n");
    harness_wait_until(picture_has(&scene, "a1+b1"));
    harness_activate(scene.window, "win.step(1)");
    finish(&scene);
    harness_activate(scene.window, "win.page::explore");
    harness_wait_until(picture_has(&scene, "2.25"));
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/run/panel/forwards-and-back", test_forwards_and_back);
    g_test_add_func("/run/panel/picture-has-values", test_picture_has_values);
    g_test_add_func("/run/panel/slider-and-data", test_slider_and_data);
    g_test_add_func("/run/panel/all-in-view", test_all_in_view);
    g_test_add_func("/run/panel/breakpoints", test_breakpoints);
    g_test_add_func("/run/panel/fault-and-stale-result", test_fault_and_stale_result);
    g_test_add_func("/run/panel/stop", test_stop);
    g_test_add_func("/run/panel/long-run", test_long_run);
    g_test_add_func("/run/panel/settings", test_settings);
    g_test_add_func("/run/panel/last-line-is-in-view", test_last_line_is_in_view);
    g_test_add_func("/run/panel/narrow-page", test_narrow_page);
    g_test_add_func("/run/panel/two-prompts", test_two_prompts);
    g_test_add_func("/run/panel/leaving-a-prompt", test_leaving_a_prompt);
    g_test_add_func("/run/panel/y86", test_y86);
    return g_test_run();
}
