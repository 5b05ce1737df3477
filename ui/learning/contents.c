#include "learning/contents.h"

#include "learning/feed.h"
#include "learning/study/standing.h"
#include "model/observer.h"

#include <glib/gi18n-lib.h>

struct _PrismContents {
    AdwBin parent;
    GtkLabel *title, *count, *go_on_label;
    GtkProgressBar *bar;
    GtkBox *chapters;
    GtkWidget *sheet, *go_on, *own_course;

    PrismSession *session;
    PrismStudy *study;
    GPtrArray *rows; /* one for each lesson that has been listed */
    guint next_chapter;
};

G_DEFINE_FINAL_TYPE(PrismContents, prism_contents, ADW_TYPE_BIN)

static const PrismCourse *course_of(PrismContents *self)
{
    return prism_shelf_get_course(prism_study_get_shelf(self->study));
}

static void update_row(PrismContents *self, unsigned index)
{
    const PrismLesson *lesson = course_of(self)->lessons->pdata[index];
    PrismProgress *progress = prism_study_get_progress(self->study);
    GtkWidget *row = self->rows->pdata[index], *line = gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(row));
    gboolean is_finished = prism_standing_is_finished(progress, lesson);
    unsigned done = prism_standing_count_done(progress, lesson), all = lesson->tasks->len,
             faults = lesson->mistakes->len;
    g_autofree char *state =
        faults        ? g_strdup_printf(ngettext("%u mistake", "%u mistakes", faults), faults)
        : is_finished ? g_strdup(_("Done"))
        : done        ? g_strdup_printf(ngettext("%u of %u task done", "%u of %u tasks done", all), done, all)
        : all         ? g_strdup_printf(ngettext("%u task", "%u tasks", all), all)
                      : g_strdup("");
    g_autofree char *number = g_strdup_printf("%u", index + 1);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(line)), is_finished ? "✓" : number);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(line)), state);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, lesson->title,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, state, -1);
    (is_finished ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(row, "finished");
    (faults ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(row, "faulty");
    (lesson == prism_study_find_latest(self->study) ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(row,
                                                                                                              "latest");
}

/* The latest lesson, or the first unfinished one after it. */
static const PrismLesson *lesson_to_go_on_with(PrismContents *self)
{
    const GPtrArray *lessons = course_of(self)->lessons;
    guint at = 0;
    g_ptr_array_find((GPtrArray *)lessons, prism_study_find_latest(self->study), &at);
    while (at + 1 < lessons->len &&
           prism_standing_is_finished(prism_study_get_progress(self->study), lessons->pdata[at]))
        at++;
    return lessons->pdata[at];
}

static void update(PrismContents *self)
{
    const PrismCourse *course = course_of(self);
    if (!course)
        return;
    unsigned finished = 0, all = course->lessons->len;
    for (guint i = 0; i < all; i++)
        finished += prism_standing_is_finished(prism_study_get_progress(self->study), course->lessons->pdata[i]);
    for (guint i = 0; i < self->rows->len; i++)
        update_row(self, i);
    g_autofree char *count =
        g_strdup_printf(ngettext("%u of %u lesson finished", "%u of %u lessons finished", all), finished, all);
    g_autofree char *go_on = g_strdup_printf(prism_study_find_latest(self->study) ? _("Continue: %s") : _("Start: %s"),
                                             lesson_to_go_on_with(self)->title);
    gtk_progress_bar_set_fraction(self->bar, (double)finished / all);
    gtk_label_set_text(self->count, count);
    gtk_label_set_text(self->go_on_label, go_on);
}

static void on_row_activated(PrismContents *self, GtkListBoxRow *row)
{
    guint index = 0;
    if (g_ptr_array_find(self->rows, row, &index))
        prism_study_request(self->study, course_of(self)->lessons->pdata[index]);
}

static GtkWidget *new_label(const char *text, const char *style, gboolean fills)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "css-classes", (const char *[]){style, NULL}, "xalign",
                        fills ? 0.0 : 0.5, "hexpand", fills, "wrap", fills, "wrap-mode", PANGO_WRAP_WORD_CHAR, "valign",
                        GTK_ALIGN_CENTER, NULL);
}

static void add_chapter(PrismContents *self, const PrismChapter *chapter)
{
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    gtk_widget_add_css_class(list, "boxed-list");
    gtk_accessible_update_property(GTK_ACCESSIBLE(list), GTK_ACCESSIBLE_PROPERTY_LABEL, chapter->title, -1);
    g_signal_connect_swapped(list, "row-activated", G_CALLBACK(on_row_activated), self);
    if (!g_str_equal(chapter->title, course_of(self)->title))
        gtk_box_append(self->chapters, new_label(chapter->title, "subsection", TRUE));
    gtk_box_append(self->chapters, list);
}

static gboolean add_lesson(GtkWidget *widget, unsigned index)
{
    PrismContents *self = PRISM_CONTENTS(widget);
    const PrismCourse *course = course_of(self);
    if (index >= course->lessons->len)
        return FALSE;
    const PrismLesson *lesson = course->lessons->pdata[index];
    const PrismChapter *next =
        self->next_chapter < course->chapters->len ? course->chapters->pdata[self->next_chapter] : NULL;
    if (next && next->lessons->pdata[0] == lesson) {
        add_chapter(self, next);
        self->next_chapter++;
    }
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    gtk_box_append(GTK_BOX(line), new_label("", "number", FALSE));
    gtk_box_append(GTK_BOX(line), new_label(lesson->title, "name", TRUE));
    gtk_box_append(GTK_BOX(line), new_label("", "state", FALSE));
    g_ptr_array_add(self->rows, g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, NULL));
    gtk_list_box_append(GTK_LIST_BOX(gtk_widget_get_last_child(GTK_WIDGET(self->chapters))), self->rows->pdata[index]);
    update_row(self, index);
    return TRUE;
}

static void show_course(PrismContents *self)
{
    const PrismCourse *course = course_of(self);
    if (!course)
        return;
    gtk_widget_set_visible(self->sheet, TRUE);
    if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_grab_focus(self->go_on);
    g_ptr_array_set_size(self->rows, 0);
    prism_box_empty(self->chapters);
    self->next_chapter = 0;
    gtk_label_set_text(self->title, course->title);
    gtk_widget_set_visible(self->own_course, course->folder != NULL);
    update(self);
    prism_feed(GTK_WIDGET(self), add_lesson);
}

static void go_on(PrismContents *self)
{
    prism_study_request(self->study, lesson_to_go_on_with(self));
}

static void open_own_course(PrismContents *self)
{
    prism_study_open(self->study, NULL);
}

static void update_in_view(PrismContents *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        update(self);
}

/* Until the course has been read, the page holds the keys for its button. */
static gboolean grab_focus(GtkWidget *widget)
{
    PrismContents *self = PRISM_CONTENTS(widget);
    return gtk_widget_grab_focus(course_of(self) ? self->go_on : adw_bin_get_child(ADW_BIN(self)));
}

static void observe(PrismContents *self)
{
    self->study = prism_session_get_study(self->session);
    g_signal_connect_object(prism_study_get_shelf(self->study), "changed", G_CALLBACK(show_course), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(prism_study_get_progress(self->study), "changed", G_CALLBACK(update_in_view), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect(self, "map", G_CALLBACK(update), NULL);
    prism_study_prepare(self->study);
    show_course(self);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(PRISM_CONTENTS(object)->rows);
    G_OBJECT_CLASS(prism_contents_parent_class)->finalize(object);
}

static void prism_contents_class_init(PrismContentsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->grab_focus = grab_focus;
    prism_class_observe_session(klass, PrismContents, observe);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/contents.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismContents, title);
    gtk_widget_class_bind_template_child(widget_class, PrismContents, count);
    gtk_widget_class_bind_template_child(widget_class, PrismContents, go_on_label);
    gtk_widget_class_bind_template_child(widget_class, PrismContents, bar);
    gtk_widget_class_bind_template_child(widget_class, PrismContents, chapters);
    gtk_widget_class_bind_template_child(widget_class, PrismContents, sheet);
    gtk_widget_class_bind_template_child(widget_class, PrismContents, go_on);
    gtk_widget_class_bind_template_child(widget_class, PrismContents, own_course);
    gtk_widget_class_bind_template_callback(widget_class, go_on);
    gtk_widget_class_bind_template_callback(widget_class, open_own_course);
}

static void prism_contents_init(PrismContents *self)
{
    self->rows = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
