#include "learning/tasks/tests-view.h"

#include "dropdowns/wrap-layout.h"
#include "learning/label.h"
#include "learning/study/standing.h"
#include "learning/tasks/feedback.h"
#include "model/edits.h"
#include "model/observer.h"

#include <glib/gi18n-lib.h>

#define MOST_ROWS 30 /* of more tests, those that fail come first */

struct _PrismTestsView {
    GtkBox parent;
    GtkLabel *prompt, *feedback, *solution;
    GtkListBox *tests;
    GtkWidget *buttons, *check_program, *bring_back, *give_up, *hand_in, *spinner;

    PrismSession *session;
    const PrismLesson *lesson;
    const PrismTask *task;
    GCancellable *marking;
    char *marked; /* the text that the results are of, or NULL */
};

G_DEFINE_FINAL_TYPE(PrismTestsView, prism_tests_view, GTK_TYPE_BOX)

static PrismProgress *progress_of(PrismTestsView *self)
{
    return prism_study_get_progress(prism_session_get_study(self->session));
}

/* A beginner has never seen the notation of a test. */
static char *describe(const PrismTaskTest *test)
{
    const char *arrow = g_strrstr(test->text, test->output ? "=> \"" : "=>");
    if (!arrow)
        return g_strdup(test->text);
    g_autofree char *options = g_strstrip(g_strndup(test->text, arrow - test->text));
    const char *expected = arrow + 2 + strspn(arrow + 2, " \t");
    if (!*options)
        return g_strdup_printf(test->output ? _("It must print %s.") : _("The result must be %s."), expected);
    /* Translators: options such as “--arg 3”, and then a text or a number. */
    return g_strdup_printf(test->output ? _("With %s, it must print %s.") : _("With %s, the result must be %s."),
                           options, expected);
}

static void add_row(PrismTestsView *self, const PrismTaskTest *test, const PrismTestReport *report)
{
    const char *state = !report ? "untried" : report->failure ? "failed" : "passed";
    g_autofree char *demand = describe(test);
    GtkWidget *sign = gtk_label_new(!report ? "○" : report->failure ? "✗" : "✓");
    GtkWidget *words = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_widget_set_css_classes(sign, (const char *[]){"sign", NULL});
    gtk_box_append(GTK_BOX(words), prism_wrapped_label_new(demand, "demand"));
    gtk_box_append(GTK_BOX(line), sign);
    gtk_box_append(GTK_BOX(line), words);
    if (report && report->failure) {
        gtk_box_append(GTK_BOX(words), prism_wrapped_label_new(report->failure, "failure"));
        gtk_box_append(GTK_BOX(words), prism_wrapped_label_new(_("Show This Run"), "invitation"));
    }

    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, "name", state, NULL);
    gtk_widget_add_css_class(row, state);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, demand,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   !report           ? ""
                                   : report->failure ? report->failure
                                                     : _("Passed"),
                                   -1);
    g_object_set_data(G_OBJECT(row), "test", (gpointer)test);
    gtk_list_box_append(self->tests, row);
}

static void show_tests(PrismTestsView *self, const GArray *reports)
{
    unsigned count = 0;
    for (GtkWidget *row; (row = gtk_widget_get_last_child(GTK_WIDGET(self->tests)));)
        gtk_list_box_remove(self->tests, row);
    for (guint i = 0; !reports && i < self->task->tests->len && count < MOST_ROWS; i++) {
        const PrismTaskTest *test = &g_array_index(self->task->tests, PrismTaskTest, i);
        count += !test->is_hidden;
        if (!test->is_hidden)
            add_row(self, test, NULL);
    }
    for (guint i = 0; reports && i < reports->len && count < MOST_ROWS; i++) {
        const PrismTestReport *report = &g_array_index(reports, PrismTestReport, i);
        gboolean is_shown = report->failure || reports->len <= MOST_ROWS;
        count += is_shown;
        if (is_shown)
            add_row(self, report->test, report);
    }
}

static void update(PrismTestsView *self)
{
    PrismStanding standing = prism_standing_of(progress_of(self), self->lesson, self->task);
    const char *text = prism_session_get_program(self->session)->text;
    gboolean is_stale = self->marked && !g_str_equal(self->marked, text);
    (is_stale ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self), "outdated");
    gtk_widget_set_visible(self->bring_back, standing.answer && !g_str_equal(standing.answer, text));
    gtk_widget_set_visible(self->give_up, standing.is_tried && prism_task_sample_solution(self->task) &&
                                              !gtk_widget_get_visible(GTK_WIDGET(self->solution)));
    g_object_set(self->spinner, "visible", self->marking != NULL, "spinning", self->marking != NULL, NULL);
}

static void on_marked(gpointer view, PrismTaskMark *taken, const char *answer)
{
    PrismTestsView *self = view;
    g_autoptr(PrismTaskMark) mark = taken;
    g_free(self->marked);
    self->marked = g_strdup(answer);
    show_tests(self, mark->fails_as_whole ? NULL : mark->reports);
    prism_feedback_show(self->feedback, mark->verdict, mark->message);
    prism_standing_note(progress_of(self), self->lesson, self->task, answer, mark->verdict == PRISM_MARK_RIGHT);
    update(self);
    if (mark->line && g_str_equal(answer, prism_session_get_program(self->session)->text))
        prism_session_set_current_line(self->session, (int)mark->line - 1);
}

static void check(PrismTestsView *self)
{
    prism_session_finish_typing(self->session);
    g_autofree char *text = prism_session_dup_text(self->session);
    prism_marking_start(&self->marking, self->lesson, self->task, text, on_marked, self);
    prism_feedback_show(self->feedback, 0, NULL);
    update(self);
}

/* The test's options go into the text, so that Run and Step go on with them. */
static void open_run(PrismTestsView *self, GtkListBoxRow *row)
{
    const PrismTaskTest *test = g_object_get_data(G_OBJECT(row), "test");
    g_autofree char *options = prism_call_to_string(&test->call);
    gboolean was_fresh = self->marked && g_str_equal(self->marked, prism_session_get_program(self->session)->text);
    prism_session_set_run_comment(self->session, options);
    if (was_fresh) {
        g_free(self->marked);
        self->marked = prism_session_dup_text(self->session);
        update(self);
    }
    gtk_widget_activate_action(GTK_WIDGET(self), "win.record", NULL);
}

static void bring_back(PrismTestsView *self)
{
    g_autofree char *answer = g_strdup(prism_standing_of(progress_of(self), self->lesson, self->task).answer);
    gtk_widget_grab_focus(self->check_program);
    if (answer)
        prism_session_replace_text(self->session, answer);
}

static void give_up(PrismTestsView *self)
{
    g_autofree char *text = g_strchomp(g_strdup(prism_task_sample_solution(self->task)));
    gtk_label_set_text(self->solution, text);
    gtk_widget_set_visible(GTK_WIDGET(self->solution), TRUE);
    gtk_widget_grab_focus(self->check_program);
    update(self);
}

GtkWidget *prism_tests_view_new(PrismSession *session, const PrismLesson *lesson, const PrismTask *task)
{
    PrismTestsView *self = g_object_new(PRISM_TYPE_TESTS_VIEW, "session", session, NULL);
    self->lesson = lesson;
    self->task = task;
    gtk_label_set_text(self->prompt, task->prompt);
    gtk_widget_set_visible(self->hand_in, lesson->path != NULL);
    g_signal_connect_object(session, "program-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    show_tests(self, NULL);
    update(self);
    return GTK_WIDGET(self);
}

static void unroot(GtkWidget *widget)
{
    PrismTestsView *self = PRISM_TESTS_VIEW(widget);
    prism_marking_drop(&self->marking);
    g_clear_pointer(&self->marked, g_free);
    g_signal_handlers_disconnect_by_data(self->session, self);
    GTK_WIDGET_CLASS(prism_tests_view_parent_class)->unroot(widget);
}

static void prism_tests_view_class_init(PrismTestsViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->unroot = unroot;
    prism_class_observe_session(klass, PrismTestsView, NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/tests-view.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismTestsView, prompt);
    gtk_widget_class_bind_template_child(widget_class, PrismTestsView, feedback);
    gtk_widget_class_bind_template_child(widget_class, PrismTestsView, solution);
    gtk_widget_class_bind_template_child(widget_class, PrismTestsView, tests);
    gtk_widget_class_bind_template_child(widget_class, PrismTestsView, buttons);
    gtk_widget_class_bind_template_child(widget_class, PrismTestsView, check_program);
    gtk_widget_class_bind_template_child(widget_class, PrismTestsView, bring_back);
    gtk_widget_class_bind_template_child(widget_class, PrismTestsView, give_up);
    gtk_widget_class_bind_template_child(widget_class, PrismTestsView, hand_in);
    gtk_widget_class_bind_template_child(widget_class, PrismTestsView, spinner);
    gtk_widget_class_bind_template_callback(widget_class, check);
    gtk_widget_class_bind_template_callback(widget_class, open_run);
    gtk_widget_class_bind_template_callback(widget_class, bring_back);
    gtk_widget_class_bind_template_callback(widget_class, give_up);
}

static void prism_tests_view_init(PrismTestsView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_set_layout_manager(self->buttons, prism_wrap_layout_new(8, 8));
}
