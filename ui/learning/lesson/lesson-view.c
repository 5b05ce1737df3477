#include "learning/lesson/lesson-view.h"

#include "dialogs/dialogs.h"
#include "learning/feed.h"
#include "learning/lesson/parts.h"
#include "learning/study/standing.h"
#include "model/observer.h"

#include <glib/gi18n-lib.h>

#define MOST_MISTAKES 20

struct _PrismLessonView {
    AdwBin parent;
    GtkScrolledWindow *scroller;
    GtkLabel *place, *title, *summary;
    GtkBox *parts;
    GtkWidget *sheet, *footer, *go_on;

    PrismSession *session;
    PrismStudy *study;
    PrismLesson *lesson;
    GtkWidget *last_focus; /* weak */
    GPtrArray *widgets;    /* one for each part that has been made */
    guint returning;       /* the tick that scrolls to where the reader was; or 0 */
};

G_DEFINE_FINAL_TYPE(PrismLessonView, prism_lesson_view, ADW_TYPE_BIN)

static const PrismLesson *next_lesson(PrismLessonView *self)
{
    return prism_shelf_find(prism_study_get_shelf(self->study), self->lesson->id, 1);
}

static void show_summary(PrismLessonView *self)
{
    if (!self->lesson)
        return;
    unsigned done = prism_standing_count_done(prism_study_get_progress(self->study), self->lesson);
    unsigned all = self->lesson->tasks->len;
    g_autofree char *count = g_strdup_printf(ngettext("%u of %u task done", "%u of %u tasks done", all), done, all);
    gtk_label_set_text(self->summary, done == all ? _("You have finished this lesson.") : count);
    gtk_widget_set_visible(GTK_WIDGET(self->summary), all > 0);
    gtk_button_set_label(GTK_BUTTON(self->go_on), next_lesson(self) ? _("Next Lesson") : _("Back to the Contents"));
    (done == all ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->go_on, "suggested-action");
}

static void show_place(PrismLessonView *self)
{
    const PrismCourse *course = prism_shelf_get_course(prism_study_get_shelf(self->study));
    g_autofree char *place = NULL;
    for (guint i = 0, index = 0; course && course->lessons->len > 1 && i < course->chapters->len; i++) {
        const PrismChapter *chapter = course->chapters->pdata[i];
        if (g_ptr_array_find(chapter->lessons, self->lesson, &index))
            /* Translators: a chapter's title, and a lesson's place in it. */
            place = g_strdup_printf(_("%s · Lesson %u of %u"), chapter->title, index + 1, chapter->lessons->len);
    }
    gtk_label_set_text(self->place, place ? place : "");
    gtk_widget_set_visible(GTK_WIDGET(self->place), place != NULL);
}

static double top_of(PrismLessonView *self, unsigned index)
{
    graphene_rect_t bounds = {0};
    GtkWidget *content = gtk_widget_get_parent(self->sheet);
    return gtk_widget_compute_bounds(self->widgets->pdata[index], content, &bounds) ? bounds.origin.y : 0;
}

/* The place is the number of parts that start above the view, which outlasts another width or zoom. */
static void on_scrolled(PrismLessonView *self, GtkAdjustment *position)
{
    if (self->returning || !self->lesson || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    unsigned above = 0;
    while (above < self->widgets->len && gtk_widget_get_height(self->widgets->pdata[above]) > 0 &&
           top_of(self, above) <= gtk_adjustment_get_value(position) + 1)
        above++;
    prism_progress_set_number(prism_study_get_progress(self->study), self->lesson->id, "top", above);
}

static gboolean return_to_place(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    PrismLessonView *self = PRISM_LESSON_VIEW(widget);
    unsigned above = MIN(prism_progress_get_number(prism_study_get_progress(self->study), self->lesson->id, "top"),
                         self->lesson->parts->len);
    if (above && (!gtk_widget_get_visible(self->footer) ||
                  gtk_widget_get_width(g_ptr_array_index(self->widgets, self->widgets->len - 1)) == 0))
        return G_SOURCE_CONTINUE;
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), above ? top_of(self, above - 1) : 0);
    self->returning = 0;
    return G_SOURCE_REMOVE;
}

static gboolean add_part(GtkWidget *widget, unsigned index)
{
    PrismLessonView *self = PRISM_LESSON_VIEW(widget);
    gboolean is_part = self->lesson && index < self->lesson->parts->len;
    gtk_widget_set_visible(self->footer, !is_part);
    if (is_part) {
        g_ptr_array_add(self->widgets,
                        prism_lesson_part_widget(self->session, self->lesson, self->lesson->parts->pdata[index]));
        gtk_box_append(self->parts, self->widgets->pdata[index]);
    }
    return is_part;
}

static void show_lesson(PrismLessonView *self)
{
    const PrismLesson *lesson = prism_study_get_lesson(self->study);
    G_GNUC_UNUSED g_autoptr(PrismLesson) former = g_steal_pointer(&self->lesson);
    g_clear_weak_pointer(&self->last_focus);
    if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    if (self->returning)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->returning);
    self->returning = 0;
    g_ptr_array_set_size(self->widgets, 0);
    prism_box_empty(self->parts);
    if (!lesson)
        return;

    self->lesson = prism_lesson_ref(lesson);
    self->returning = gtk_widget_add_tick_callback(GTK_WIDGET(self), return_to_place, NULL, NULL);
    gtk_label_set_text(self->title, lesson->title);
    for (guint i = 0; i < MIN(lesson->mistakes->len, MOST_MISTAKES); i++)
        gtk_box_append(self->parts,
                       prism_lesson_mistake_widget(lesson, &g_array_index(lesson->mistakes, PrismLessonMistake, i)));
    if (lesson->mistakes->len)
        prism_progress_set_number(prism_study_get_progress(self->study), lesson->id, "top", 0);
    show_place(self);
    show_summary(self);
    prism_feed(GTK_WIDGET(self), add_part);
}

static void go_on(PrismLessonView *self)
{
    prism_standing_note_read(prism_study_get_progress(self->study), self->lesson);
    if (next_lesson(self))
        prism_study_request(self->study, next_lesson(self));
    else
        prism_study_set_view(self->study, PRISM_STUDY_CONTENTS);
}

static void on_answered(GtkWidget *widget, const char *id, gpointer unused)
{
    PrismLessonView *self = PRISM_LESSON_VIEW(widget);
    if (self->lesson && g_str_equal(id, "again"))
        prism_study_start_again(self->study);
}

static void ask_to_start_again(PrismLessonView *self)
{
    PrismQuestion question = {
        .heading = _("Start This Lesson Again?"),
        .body = _("Your answers to it are forgotten, and its own program comes back."),
        .choices = {{"cancel", _("_Cancel")}, {"again", _("_Start Again"), ADW_RESPONSE_DESTRUCTIVE}},
        .answered = on_answered,
    };
    prism_dialog_ask(GTK_WIDGET(self), &question);
}

static void note_focus(PrismLessonView *self, GParamSpec *spec, GtkRoot *root)
{
    GtkWidget *focus = gtk_root_get_focus(root);
    if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self->parts)))
        g_set_weak_pointer(&self->last_focus, focus);
}

static void root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(prism_lesson_view_parent_class)->root(widget);
    g_signal_connect_object(gtk_widget_get_root(widget), "notify::focus-widget", G_CALLBACK(note_focus), widget,
                            G_CONNECT_SWAPPED);
}

/* The keys go back to where they were, if that is in view. Else the view takes them, as a part would be scrolled to. */
static gboolean grab_focus(GtkWidget *widget)
{
    GtkWidget *last = PRISM_LESSON_VIEW(widget)->last_focus;
    graphene_rect_t bounds;
    if (last && gtk_widget_is_visible(last) && gtk_widget_compute_bounds(last, widget, &bounds) &&
        bounds.origin.y >= 0 && bounds.origin.y < (float)gtk_widget_get_height(widget) && gtk_widget_grab_focus(last))
        return TRUE;
    return GTK_WIDGET_CLASS(g_type_class_peek(GTK_TYPE_WIDGET))->grab_focus(widget);
}

/* From there, Tab goes on with what is in view. */
static gboolean move_focus(GtkWidget *widget, GtkDirectionType direction)
{
    PrismLessonView *self = PRISM_LESSON_VIEW(widget);
    double top = gtk_adjustment_get_value(gtk_scrolled_window_get_vadjustment(self->scroller));
    if (!gtk_widget_is_focus(widget) || direction != GTK_DIR_TAB_FORWARD)
        return GTK_WIDGET_CLASS(prism_lesson_view_parent_class)->focus(widget, direction);
    for (guint i = 0; i < self->widgets->len; i++)
        if (top_of(self, i) + gtk_widget_get_height(self->widgets->pdata[i]) >= top &&
            gtk_widget_child_focus(self->widgets->pdata[i], direction))
            return TRUE;
    return gtk_widget_child_focus(self->footer, direction);
}

static gboolean scroll(GtkWidget *widget, GVariant *way, gpointer unused)
{
    gboolean is_done = FALSE;
    if (gtk_widget_is_focus(widget) || GTK_IS_LABEL(gtk_root_get_focus(gtk_widget_get_root(widget))))
        g_signal_emit_by_name(PRISM_LESSON_VIEW(widget)->scroller, "scroll-child", g_variant_get_int32(way), FALSE,
                              &is_done);
    return is_done;
}

static void add_scrolling_keys(GtkWidgetClass *klass)
{
    static const struct {
        guint key;
        GtkScrollType way;
    } keys[] = {
        {GDK_KEY_Up, GTK_SCROLL_STEP_UP},      {GDK_KEY_Down, GTK_SCROLL_STEP_DOWN},
        {GDK_KEY_Page_Up, GTK_SCROLL_PAGE_UP}, {GDK_KEY_Page_Down, GTK_SCROLL_PAGE_DOWN},
        {GDK_KEY_Home, GTK_SCROLL_START},      {GDK_KEY_End, GTK_SCROLL_END},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        gtk_widget_class_add_binding(klass, keys[i].key, 0, scroll, "i", keys[i].way);
}

static void observe(PrismLessonView *self)
{
    self->study = prism_session_get_study(self->session);
    g_signal_connect_object(self->study, "lesson-changed", G_CALLBACK(show_lesson), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(prism_study_get_progress(self->study), "task-marked", G_CALLBACK(show_summary), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(gtk_scrolled_window_get_vadjustment(self->scroller), "value-changed",
                            G_CALLBACK(on_scrolled), self, G_CONNECT_SWAPPED);
    show_lesson(self);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&PRISM_LESSON_VIEW(object)->lesson, prism_lesson_unref);
    g_clear_weak_pointer(&PRISM_LESSON_VIEW(object)->last_focus);
    g_ptr_array_unref(PRISM_LESSON_VIEW(object)->widgets);
    G_OBJECT_CLASS(prism_lesson_view_parent_class)->finalize(object);
}

static void prism_lesson_view_class_init(PrismLessonViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->root = root;
    widget_class->grab_focus = grab_focus;
    widget_class->focus = move_focus;
    add_scrolling_keys(widget_class);
    prism_class_observe_session(klass, PrismLessonView, observe);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/lesson-view.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismLessonView, scroller);
    gtk_widget_class_bind_template_child(widget_class, PrismLessonView, place);
    gtk_widget_class_bind_template_child(widget_class, PrismLessonView, title);
    gtk_widget_class_bind_template_child(widget_class, PrismLessonView, summary);
    gtk_widget_class_bind_template_child(widget_class, PrismLessonView, parts);
    gtk_widget_class_bind_template_child(widget_class, PrismLessonView, sheet);
    gtk_widget_class_bind_template_child(widget_class, PrismLessonView, footer);
    gtk_widget_class_bind_template_child(widget_class, PrismLessonView, go_on);
    gtk_widget_class_bind_template_callback(widget_class, go_on);
    gtk_widget_class_bind_template_callback(widget_class, ask_to_start_again);
}

static void prism_lesson_view_init(PrismLessonView *self)
{
    self->widgets = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
