#include "bench/bench.h"
#include "inspector/changes.h"
#include "model/walk.h"
#include "rows.h"
#include "window/window.h"

static int line_count(BenchDesk *desk)
{
    return prism_session_get_line_count(desk->session);
}

static void activate(BenchDesk *desk, const char *action)
{
    g_assert_true(gtk_widget_activate_action(desk->editor, action, NULL));
}

static void await_change(BenchDesk *desk)
{
    harness_wait_until(prism_session_get_modified(desk->session));
}

static PrismFile *file_of(BenchDesk *desk)
{
    return prism_page_get_file(prism_window_get_page(PRISM_WINDOW(desk->window)));
}

static void load(BenchDesk *desk)
{
    prism_session_load(desk->session, desk->text);
}

static void open_file(BenchDesk *desk)
{
    g_autoptr(GFile) file = g_file_new_for_path(bench_write("text.asm", desk->text));
    prism_page_open(prism_window_get_page(PRISM_WINDOW(desk->window)), file, 0);
    harness_wait_until(prism_file_get_location(file_of(desk)));
}

static void save(BenchDesk *desk)
{
    activate(desk, "win.save");
    harness_wait_until(!prism_session_get_modified(desk->session));
}

static void reload(BenchDesk *desk)
{
    g_autofree char *other = g_strconcat("; another\n", desk->text, "; text\n", NULL);
    int before = line_count(desk);
    bench_write("text.asm", other);
    activate(desk, "win.reload");
    harness_wait_until(line_count(desk) > before);
}

static bool is_in_view(BenchDesk *desk, int line)
{
    GdkRectangle visible;
    GtkTextIter last;
    gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(desk->editor), &visible);
    gtk_text_view_get_line_at_y(GTK_TEXT_VIEW(desk->editor), &last, visible.y + visible.height - 1, NULL);
    return gtk_text_iter_get_line(&last) >= line;
}

static void go_down_to(BenchDesk *desk, int line)
{
    prism_session_set_current_line(desk->session, line);
    harness_wait_until(is_in_view(desk, line));
}

/* In the text of code, to a line that ends in a number. */
static void go_to_middle(BenchDesk *desk)
{
    go_down_to(desk, line_count(desk) / 10 * 5 + 1);
}

static void go_to_end(BenchDesk *desk)
{
    go_down_to(desk, line_count(desk) - 1);
}

static void type_key(BenchDesk *desk)
{
    g_assert_true(gtk_text_buffer_insert_interactive_at_cursor(desk->buffer, "7", -1, TRUE));
}

static void await_draft(BenchDesk *desk)
{
    gint64 written = g_get_monotonic_time() + G_TIME_SPAN_SECOND / 2;
    type_key(desk);
    harness_wait_until(g_get_monotonic_time() > written);
}

static void open_comment(BenchDesk *desk)
{
    g_assert_true(gtk_text_buffer_insert_interactive_at_cursor(desk->buffer, " /*", -1, TRUE));
}

static void paste(BenchDesk *desk)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(desk->editor), desk->text);
    g_signal_emit_by_name(desk->editor, "paste-clipboard");
    await_change(desk);
}

static void select_all(BenchDesk *desk)
{
    g_signal_emit_by_name(desk->editor, "select-all", TRUE);
}

static void cut(BenchDesk *desk)
{
    g_signal_emit_by_name(desk->editor, "cut-clipboard");
    await_change(desk);
}

static void erase(BenchDesk *desk)
{
    g_signal_emit_by_name(desk->editor, "backspace");
    await_change(desk);
}

static void undo(BenchDesk *desk)
{
    activate(desk, "win.undo");
    harness_wait_until(!prism_session_get_modified(desk->session));
}

static void redo(BenchDesk *desk)
{
    activate(desk, "win.redo");
    await_change(desk);
}

static void indent(BenchDesk *desk)
{
    harness_press(desk->editor, GDK_KEY_Tab, 0);
    await_change(desk);
}

static void rename_label(BenchDesk *desk)
{
    prism_session_set_label(desk->session, 0, "summit");
    await_change(desk);
}

static void change_syntax(BenchDesk *desk)
{
    prism_session_set_syntax(desk->session, PRISM_SYNTAX_ATT);
    await_change(desk);
}

static void change_mode(BenchDesk *desk)
{
    prism_session_set_mode(desk->session, PRISM_MODE_32);
    await_change(desk);
}

static void find(BenchDesk *desk)
{
    gtk_widget_activate_action(desk->editor, "win.find", "b", TRUE);
    gtk_editable_set_text(harness_find(desk->window, "sought"), "r");
    gtk_editable_set_text(harness_find(desk->window, "sought"), "rcx");
    harness_wait_until(gtk_label_get_text(harness_find(desk->window, "count"))[0]);
}

static void replace_all(BenchDesk *desk)
{
    find(desk);
    gtk_editable_set_text(harness_find(desk->window, "replacement"), "r10");
    g_signal_emit_by_name(harness_find(desk->window, "Replace All"), "clicked");
    await_change(desk);
}

static void flip_bit(BenchDesk *desk)
{
    g_free(prism_flip_bit(desk->session, 5));
    await_change(desk);
}

static void open_dropdown(BenchDesk *desk)
{
    gtk_menu_button_popup(harness_find(desk->window, "mnemonic"));
}

static void choose_statement(BenchDesk *desk)
{
    prism_session_replace_statement(desk->session, prism_session_get_current_line(desk->session), "sub eax, 5");
    await_change(desk);
}

static void fold_or_unfold(BenchDesk *desk)
{
    int line = prism_session_get_current_line(desk->session);
    gboolean was_unfolded = prism_session_is_unfolded(desk->session, line);
    activate(desk, "win.unfold");
    g_assert_cmpint(prism_session_is_unfolded(desk->session, line), !=, was_unfolded);
}

static void go_to_next_problem(BenchDesk *desk)
{
    int line = prism_session_get_current_line(desk->session);
    activate(desk, "win.next-problem");
    g_assert_cmpint(prism_session_get_current_line(desk->session), !=, line);
}

static void run(BenchDesk *desk)
{
    g_signal_emit_by_name(harness_find(desk->window, "Run"), "clicked");
    PrismWalk *walk = prism_session_get_walk(desk->session);
    harness_wait_until(prism_walk_get_result(walk));
    g_assert_cmpuint(prism_walk_get_result(walk)->output->len, >=, desk->size);
}

static void step(BenchDesk *desk)
{
    PrismWalk *walk = prism_session_get_walk(desk->session);
    g_signal_emit_by_name(harness_find(desk->window, "Step"), "clicked");
    harness_wait_until(prism_walk_is_walkable(walk) && prism_walk_is_under_way(walk));
}

static void move_slider(BenchDesk *desk)
{
    gtk_range_set_value(harness_find(desk->window, "slider"), 0.9 * desk->size);
    g_assert_cmpuint(prism_walk_get_step(prism_session_get_walk(desk->session)), >, desk->size / 2);
}

static void go_on_to_breakpoint(BenchDesk *desk)
{
    prism_session_toggle_breakpoint(desk->session, 5);
    prism_walk_move(prism_session_get_walk(desk->session), PRISM_MOVE_RUN);
    g_assert_cmpint(prism_session_get_current_line(desk->session), ==, 5);
}

static void copy_listing(BenchDesk *desk)
{
    g_assert_true(gtk_widget_activate_action(desk->editor, "win.copy", "s", "lst"));
}

#define CODE(size) size, "lines", bench_text_of_code

const BenchAction bench_actions[] = {
    {"Paste hex", 40000, "instructions", bench_text_of_hex, {paste}},
    {"Paste hex", 100000, "instructions", bench_text_of_hex, {paste}},
    {"Replace All", CODE(30000), {load, replace_all}},
    {"Undo Replace All", CODE(30000), {load, replace_all, undo}},
    {"Redo Replace All", CODE(30000), {load, replace_all, undo, redo}},
    {"Tab", CODE(30000), {load, select_all, indent}},
    {"Open one line of data", 100000, "bytes", bench_line_of_data, {open_file}},
    {"Type in it", 100000, "bytes", bench_line_of_data, {load, type_key}},
    {"Type after one long string", 100000, "bytes", bench_line_of_string, {load, type_key}},
    {"Type after one long sum", 100000, "bytes", bench_line_of_sums, {load, type_key}},
    {"Type after one long word", 100000, "bytes", bench_line_of_nonsense, {load, type_key}},
    {"Type after one long comment", 100000, "bytes", bench_line_of_comment, {load, type_key}},
    {"Open", CODE(100000), {open_file}},
    {"Save", CODE(100000), {open_file, type_key, save}},
    {"Reload", CODE(100000), {open_file, reload}},
    {"Copy as a listing", CODE(100000), {load, copy_listing}},
    {"Go to the end", CODE(100000), {load, go_to_end}},
    {"Type", CODE(100000), {load, go_to_middle, type_key}},
    {"Type, and keep a draft", CODE(100000), {load, await_draft}},
    {"Paste text", CODE(100000), {paste}},
    {"Select all", CODE(100000), {load, select_all}},
    {"Cut all", CODE(100000), {load, select_all, cut}},
    {"Delete all", CODE(100000), {load, select_all, erase}},
    {"Undo that", CODE(100000), {load, select_all, erase, undo}},
    {"Find", CODE(100000), {load, find}},
    {"Turn all into a comment", 100000, "lines", bench_text_for_gnu, {load, open_comment}},
    {"Rename a label that every second line uses", 100000, "lines", bench_text_of_jumps, {load, rename_label}},
    {"Change the syntax", CODE(100000), {load, change_syntax}},
    {"Change the mode", CODE(100000), {load, change_mode}},
    {"Flip a bit", CODE(100000), {load, go_to_middle, flip_bit}},
    {"Open a dropdown", CODE(100000), {load, go_to_middle, open_dropdown}},
    {"Choose from it", CODE(100000), {load, go_to_middle, choose_statement}},
    {"Type among errors", 100000, "lines", bench_text_of_errors, {load, go_to_middle, type_key}},
    {"Go to the next problem", 100000, "lines", bench_text_of_errors, {load, go_to_middle, go_to_next_problem}},
    {"Type among macro calls", 40000, "lines", bench_text_of_calls, {load, go_to_middle, type_key}},
    {"Type among labels and arrows", 100000, "lines", bench_text_of_jumps, {load, go_to_middle, type_key}},
    {"Type among comments of 1,500 bytes", 2000, "lines", bench_text_of_comments, {load, go_to_middle, type_key}},
    {"Type among Y86 records", 20000, "lines", bench_text_of_records, {load, go_to_middle, type_key}},
    {"Type under a header", 100000, "lines", bench_text_with_header, {load, go_to_middle, type_key}},
    {"Unfold", 100000, "rows", bench_text_that_repeats, {load, go_to_end, fold_or_unfold}},
    {"Fold", 100000, "rows", bench_text_that_repeats, {load, go_to_end, fold_or_unfold, fold_or_unfold}},
    {"Run, and show the output", 100000, "lines", bench_text_that_prints, {load, run}},
    {"Run, and show one line of output", 100000, "bytes", bench_text_that_prints_one_line, {load, run}},
    {"Begin to step", 900000, "steps", bench_text_that_loops, {load, step}},
    {"Move the slider", 900000, "steps", bench_text_that_loops, {load, step, move_slider}},
    {"Go on to a breakpoint", 900000, "steps", bench_text_that_loops, {load, step, go_on_to_breakpoint}},
    {NULL},
};
