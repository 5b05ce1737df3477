#include "learning/lesson/paragraph.h"

#include "learn/lesson/statements.h"

#include <glib/gi18n-lib.h>

#define LONGEST_UNBROKEN 36 /* of code, in bytes */

/* The label's data. */
typedef struct {
    PrismSession *session;
    PrismLesson *lesson;
    const GArray *phrases;
    GtkLabel *label;
    const PrismPhrase *hovered, *focused;
} Paragraph;

static gboolean means_the_same(const PrismPhrase *a, const PrismPhrase *b)
{
    return a->sense == b->sense && g_strcmp0(a->target, b->target) == 0 && g_strcmp0(a->statement, b->statement) == 0;
}

static void append_phrase(GString *markup, const PrismPhrase *phrase)
{
    g_autofree char *text = g_markup_escape_text(phrase->text, -1);
    gboolean is_code = phrase->style & PRISM_PHRASE_CODE;
    /* A link's colour is too weak for a shaded ground. */
    g_string_append_printf(markup, "<span%s%s%s%s%s>%s</span>",
                           is_code && strlen(phrase->text) <= LONGEST_UNBROKEN ? " allow_breaks='false'" : "",
                           phrase->style & PRISM_PHRASE_EMPHASIS ? " style='italic'" : "",
                           phrase->style & PRISM_PHRASE_STRONG ? " weight='bold'" : "",
                           is_code ? " face='monospace' size='93%'" : "",
                           is_code && !phrase->sense ? " background='#808080' bgalpha='14%'" : "", text);
}

/* A link's address is the number of its first phrase, so nothing of the lesson's gets into a tag. */
static char *dup_markup(const GArray *phrases)
{
    GString *markup = g_string_new(NULL);
    const PrismPhrase *all = (const PrismPhrase *)phrases->data;
    for (guint i = 0; i < phrases->len; i++) {
        if (all[i].sense && (i == 0 || !means_the_same(&all[i - 1], &all[i])))
            g_string_append_printf(markup, "<a href='%u'%s>", i,
                                   all[i].sense == PRISM_MEANS_TERM ? " class='term'" : "");
        append_phrase(markup, &all[i]);
        if (all[i].sense && (i + 1 == phrases->len || !means_the_same(&all[i + 1], &all[i])))
            g_string_append(markup, "</a>");
    }
    return g_string_free(markup, FALSE);
}

static const PrismPhrase *phrase_of(const Paragraph *self, const char *address)
{
    return &g_array_index(self->phrases, PrismPhrase, g_ascii_strtoull(address, NULL, 10));
}

static const PrismPhrase *phrase_at_byte(const Paragraph *self, int index)
{
    for (guint i = 0; i < self->phrases->len; i++) {
        const PrismPhrase *phrase = &g_array_index(self->phrases, PrismPhrase, i);
        if ((index -= (int)strlen(phrase->text)) < 0)
            return phrase->sense ? phrase : NULL;
    }
    return NULL;
}

static const PrismPhrase *phrase_at(const Paragraph *self, double x, double y)
{
    int left = 0, top = 0, index = 0;
    gtk_label_get_layout_offsets(self->label, &left, &top);
    if (!pango_layout_xy_to_index(gtk_label_get_layout(self->label), (int)((x - left) * PANGO_SCALE),
                                  (int)((y - top) * PANGO_SCALE), &index, NULL))
        return NULL;
    return phrase_at_byte(self, index);
}

static void point(Paragraph *self, const PrismPhrase **means, const PrismPhrase *phrase)
{
    PrismStudy *study = prism_session_get_study(self->session);
    const PrismPhrase *former = *means;
    *means = phrase;
    if (former != phrase && prism_study_get_lesson(study) == self->lesson &&
        (phrase || prism_study_get_pointed(study) == former))
        prism_study_point(study, phrase ? phrase : self->focused);
}

static void on_pointer_moved(Paragraph *self, double x, double y)
{
    point(self, &self->hovered, phrase_at(self, x, y));
}

static void on_pointer_left(Paragraph *self)
{
    point(self, &self->hovered, NULL);
}

/* A label has no signal for Tab's way from link to link, and newer GTK gives the current link only of a selectable one.
 * But its cursor stands at that link's start. */
static void on_key_released(Paragraph *self)
{
    int cursor = 0;
    gtk_label_get_selection_bounds(self->label, &cursor, NULL);
    const char *text = gtk_label_get_text(self->label);
    point(self, &self->focused, phrase_at_byte(self, (int)(g_utf8_offset_to_pointer(text, cursor) - text)));
}

static void on_focus_left(Paragraph *self)
{
    point(self, &self->focused, NULL);
}

static gboolean tell_meaning(Paragraph *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    const PrismPhrase *phrase = by_keyboard ? self->focused : self->hovered;
    const PrismGlossaryEntry *entry =
        phrase && phrase->sense == PRISM_MEANS_TERM
            ? prism_study_find_term(prism_session_get_study(self->session), phrase->target)
            : NULL;
    if (entry)
        gtk_tooltip_set_text(tooltip, entry->meaning);
    return entry != NULL;
}

static void go_to_lesson(PrismStudy *study, const char *path)
{
    const PrismLesson *lesson = prism_shelf_find(prism_study_get_shelf(study), path, 0);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    if (lesson)
        prism_study_request(study, lesson);
    else
        prism_study_open(study, file);
}

static gboolean follow_link(Paragraph *self, const char *address)
{
    const PrismPhrase *phrase = phrase_of(self, address);
    if (phrase->sense == PRISM_MEANS_TERM) {
        gtk_widget_activate_action(GTK_WIDGET(self->label), "learn.look-up", "s", phrase->target);
    } else if (phrase->sense == PRISM_MEANS_LESSON) {
        go_to_lesson(prism_session_get_study(self->session), phrase->target);
    } else {
        unsigned line = prism_statement_find(prism_session_get_program(self->session), phrase->statement, NULL);
        if (line != PRISM_NO_LINE)
            prism_session_set_current_line(self->session, (int)line);
    }
    return TRUE;
}

static void free_paragraph(gpointer data)
{
    Paragraph *self = data;
    g_object_unref(self->session);
    prism_lesson_unref(self->lesson);
    g_free(self);
}

static void follow_pointing(Paragraph *self)
{
    GtkEventController *pointer = gtk_event_controller_motion_new(), *keys = gtk_event_controller_key_new(),
                       *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(pointer, "enter", G_CALLBACK(on_pointer_moved), self);
    g_signal_connect_swapped(pointer, "motion", G_CALLBACK(on_pointer_moved), self);
    g_signal_connect_swapped(pointer, "leave", G_CALLBACK(on_pointer_left), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_left), self);
    g_signal_connect_swapped(self->label, "activate-link", G_CALLBACK(follow_link), self);
    g_signal_connect_swapped(self->label, "query-tooltip", G_CALLBACK(tell_meaning), self);
    gtk_widget_set_has_tooltip(GTK_WIDGET(self->label), TRUE);
    gtk_widget_add_controller(GTK_WIDGET(self->label), pointer);
    gtk_widget_add_controller(GTK_WIDGET(self->label), keys);
    gtk_widget_add_controller(GTK_WIDGET(self->label), focus);
}

GtkWidget *prism_paragraph_new(PrismSession *session, const PrismLesson *lesson, const PrismLessonPart *part)
{
    g_autofree char *markup = dup_markup(part->phrases);
    GtkAccessibleRole role =
        part->kind == PRISM_LESSON_HEADING ? GTK_ACCESSIBLE_ROLE_HEADING : GTK_ACCESSIBLE_ROLE_LABEL;
    GtkLabel *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "accessible-role", role, NULL);
    gtk_label_set_markup(label, markup);
    if (strstr(markup, "<a ")) {
        Paragraph *self = g_new(Paragraph, 1);
        *self = (Paragraph){g_object_ref(session), prism_lesson_ref(lesson), part->phrases, label};
        g_object_set_data_full(G_OBJECT(label), "paragraph", self, free_paragraph);
        follow_pointing(self);
    }
    return GTK_WIDGET(label);
}
