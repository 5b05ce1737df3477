#include "editor/find-bar.h"

#include "editor/editor.h"
#include "editor/matches.h"
#include "model/mirror.h"
#include "model/observer.h"
#include "model/splice.h"

#include <glib/gi18n-lib.h>

/* Counting goes on at every key, so it stops here. */
#define MOST_COUNTED 999999

/* Of a selection that becomes what is sought. */
#define LONGEST_TAKEN 500

enum {
    PROP_VIEW = 1
};

struct _PrismFindBar {
    AdwBin parent_instance;
    GtkEditable *sought;
    GtkEditable *replacement;
    GtkLabel *count;

    PrismSession *session;
    PrismEditor *view;
};

G_DEFINE_FINAL_TYPE(PrismFindBar, prism_find_bar, ADW_TYPE_BIN)

static GtkTextBuffer *buffer_of(PrismFindBar *self)
{
    return GTK_TEXT_BUFFER(prism_session_get_buffer(self->session));
}

static const char *sought_of(PrismFindBar *self)
{
    return gtk_editable_get_text(self->sought);
}

static PrismTextMatch selection_of(PrismFindBar *self)
{
    const char *text = prism_session_get_text(self->session);
    GtkTextIter start, end;
    gtk_text_buffer_get_selection_bounds(buffer_of(self), &start, &end);
    return (PrismTextMatch){text + prism_mirror_offset_of(&start), text + prism_mirror_offset_of(&end)};
}

static bool is_same(PrismTextMatch a, PrismTextMatch b)
{
    return a.start == b.start && a.end == b.end;
}

static void show_count(PrismFindBar *self)
{
    if (!gtk_widget_get_visible(GTK_WIDGET(self)))
        return;
    PrismTextMatch selected = selection_of(self);
    int count = 0, position = 0;
    for (PrismTextMatch match = prism_match_next(prism_session_get_text(self->session), sought_of(self)); match.start;
         match = prism_match_next(match.end, sought_of(self))) {
        if (++count > MOST_COUNTED)
            break;
        position = is_same(match, selected) ? count : position;
    }
    /* Translators: which of the search's matches is selected. */
    g_autofree char *words = g_strdup_printf(_("%d of %d"), position, MIN(count, MOST_COUNTED));
    g_autofree char *open_ended = g_strconcat(words, count > MOST_COUNTED ? "+" : "", NULL);
    gtk_label_set_text(self->count, sought_of(self)[0] ? open_ended : "");
}

/* Going round. */
static void select_match(PrismFindBar *self, const char *from, int direction)
{
    const char *text = prism_session_get_text(self->session), *sought = sought_of(self);
    PrismTextMatch match = direction > 0 ? prism_match_next(from, sought) : prism_match_previous(text, from, sought);
    if (!match.start)
        match =
            direction > 0 ? prism_match_next(text, sought) : prism_match_previous(text, text + strlen(text), sought);
    if (match.start) {
        GtkTextIter start = prism_mirror_place_of(buffer_of(self), match.start - text);
        GtkTextIter end = prism_mirror_place_of(buffer_of(self), match.end - text);
        gtk_text_buffer_select_range(buffer_of(self), &start, &end);
        gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(self->view), gtk_text_buffer_get_insert(buffer_of(self)), 0.1, FALSE,
                                     0, 0);
    }
    show_count(self);
}

void prism_find_bar_move(PrismFindBar *self, int direction)
{
    select_match(self, direction > 0 ? selection_of(self).end : selection_of(self).start, direction);
}

static void find_next(PrismFindBar *self)
{
    prism_find_bar_move(self, 1);
}

static void find_previous(PrismFindBar *self)
{
    prism_find_bar_move(self, -1);
}

static void on_sought_changed(PrismFindBar *self)
{
    prism_editor_set_sought(self->view, sought_of(self));
    select_match(self, selection_of(self).start, 1);
}

static void replace_one(PrismFindBar *self)
{
    PrismTextMatch selected = selection_of(self);
    if (is_same(prism_match_next(selected.start, sought_of(self)), selected) && prism_session_may_edit(self->session)) {
        const char *text = gtk_editable_get_text(self->replacement);
        GtkTextIter start, end;
        gtk_text_buffer_get_selection_bounds(buffer_of(self), &start, &end);
        prism_session_splice(self->session, &start, &end, text, strlen(text));
    }
    find_next(self);
}

static void replace_all(PrismFindBar *self)
{
    const char *rest = prism_session_get_text(self->session), *replacement = gtk_editable_get_text(self->replacement);
    g_autoptr(GString) text = g_string_new(NULL);
    for (PrismTextMatch match = prism_match_next(rest, sought_of(self)); match.start;
         match = prism_match_next(match.end, sought_of(self))) {
        g_string_append_len(text, rest, match.start - rest);
        g_string_append(text, replacement);
        rest = match.end;
    }
    prism_session_replace_text(self->session, g_string_append(text, rest)->str);
}

static void close_bar(PrismFindBar *self)
{
    prism_editor_set_sought(self->view, "");
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    gtk_widget_hide(GTK_WIDGET(self));
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    close_bar(PRISM_FIND_BAR(widget));
    return TRUE;
}

void prism_find_bar_open(PrismFindBar *self, gboolean to_replace)
{
    GtkTextIter start, end;
    if (gtk_text_buffer_get_selection_bounds(buffer_of(self), &start, &end) &&
        gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end) &&
        gtk_text_iter_get_offset(&end) - gtk_text_iter_get_offset(&start) <= LONGEST_TAKEN) {
        g_autofree char *selected = gtk_text_iter_get_slice(&start, &end);
        gtk_editable_set_text(self->sought, selected);
    }
    prism_editor_set_sought(self->view, sought_of(self));
    gtk_widget_set_visible(GTK_WIDGET(self->replacement), to_replace);
    gtk_widget_show(GTK_WIDGET(self));
    show_count(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->sought));
    gtk_editable_select_region(self->sought, 0, -1);
}

static void observe(PrismFindBar *self)
{
    g_signal_connect_object(self->session, "program-changed", G_CALLBACK(show_count), self, G_CONNECT_SWAPPED);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    if (id == PROP_VIEW)
        PRISM_FIND_BAR(object)->view = g_value_get_object(value);
    else
        prism_observer_set_session(object, id, value, spec);
}

static void prism_find_bar_class_init(PrismFindBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->set_property = set_property;
    prism_class_observe_session(klass, PrismFindBar, observe);
    g_object_class_install_property(
        G_OBJECT_CLASS(klass), PROP_VIEW,
        g_param_spec_object("view", NULL, NULL, PRISM_TYPE_EDITOR, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_SEARCH);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/find-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismFindBar, sought);
    gtk_widget_class_bind_template_child(widget_class, PrismFindBar, replacement);
    gtk_widget_class_bind_template_child(widget_class, PrismFindBar, count);
    gtk_widget_class_bind_template_callback(widget_class, on_sought_changed);
    gtk_widget_class_bind_template_callback(widget_class, find_next);
    gtk_widget_class_bind_template_callback(widget_class, find_previous);
    gtk_widget_class_bind_template_callback(widget_class, replace_one);
    gtk_widget_class_bind_template_callback(widget_class, replace_all);
    gtk_widget_class_bind_template_callback(widget_class, close_bar);
}

static void prism_find_bar_init(PrismFindBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
