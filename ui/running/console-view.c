#include "running/console-view.h"

#include "run/pc/text-window.h"
#include "running/screen-view.h"

#include <glib/gi18n-lib.h>

struct _PrismConsoleView {
    AdwBin parent;
    GtkWidget *output_bar;
    GtkLabel *output_cut;
    GtkWidget *copy_button;
    GtkTextView *output;
    GtkAdjustment *scrolling;
    GtkTextBuffer *buffer;
    GtkTextTag *settled;
    GtkTextTag *typed;
    GtkWidget *screen_bar;
    GtkStack *faces;
    PrismScreenView *screen;
    GtkWindow *large_window;
    PrismScreenView *large_screen;
    GtkWidget *wish_bar;
    GtkLabel *wish_hint;

    GtkTextMark *draft; /* where the text starts that is not sent yet */
    bool waits_to_scroll;
    PrismWish wish;
    PrismScreen *picture; /* the screen without the draft, or NULL */
};

G_DEFINE_FINAL_TYPE(PrismConsoleView, prism_console_view, ADW_TYPE_BIN)

static void get_draft(PrismConsoleView *self, GtkTextIter *start, GtkTextIter *end)
{
    gtk_text_buffer_get_iter_at_mark(self->buffer, start, self->draft);
    gtk_text_buffer_get_end_iter(self->buffer, end);
}

static gboolean scroll_to_end(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    PrismConsoleView *self = PRISM_CONSOLE_VIEW(widget);
    self->waits_to_scroll = false;
    gtk_adjustment_set_value(self->scrolling, gtk_adjustment_get_upper(self->scrolling));
    return G_SOURCE_REMOVE;
}

/* Also whenever the text or the view has a new height. GtkTextView's own scrolling goes astray while it has no height
 * yet, and stops when it measures more lines. */
static void show_end(PrismConsoleView *self)
{
    if (!self->waits_to_scroll)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_end, NULL, NULL);
    self->waits_to_scroll = true;
}

static void go_to_end(PrismConsoleView *self)
{
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(self->buffer, &end);
    gtk_text_buffer_place_cursor(self->buffer, &end);
    show_end(self);
}

/* Sends the draft's whole lines, or all of it. A line stays in view until the program's echo takes its place. */
static void send_draft(PrismConsoleView *self, bool all)
{
    GtkTextIter start;
    GtkTextIter end;
    get_draft(self, &start, &end);
    if (!all)
        gtk_text_iter_set_line_offset(&end, 0);
    if (gtk_text_iter_compare(&start, &end) >= 0)
        return;
    g_autofree char *text = gtk_text_iter_get_text(&start, &end);
    gtk_text_buffer_apply_tag(self->buffer, self->settled, &start, &end);
    gtk_text_buffer_move_mark(self->buffer, self->draft, &end);
    if (self->wish == PRISM_WISH_KEY)
        gtk_text_buffer_delete(self->buffer, &start, &end);
    g_signal_emit_by_name(self, "typed", text);
}

/* A line that is being typed shows at the cursor. */
static void paint_screen(PrismConsoleView *self)
{
    if (!self->picture)
        return;
    g_autofree PrismScreen *screen = g_memdup2(self->picture, sizeof *screen);
    if (self->wish == PRISM_WISH_LINE && screen->is_text_window) {
        GtkTextIter start;
        GtkTextIter end;
        get_draft(self, &start, &end);
        g_autofree char *draft = gtk_text_iter_get_text(&start, &end);
        prism_text_window_write(screen, draft, strlen(draft));
    }
    prism_screen_view_show(self->screen, screen);
    prism_screen_view_show(self->large_screen, screen);
}

static void on_edited(PrismConsoleView *self)
{
    GtkTextIter start;
    GtkTextIter end;
    get_draft(self, &start, &end);
    gtk_text_buffer_apply_tag(self->buffer, self->typed, &start, &end);
    send_draft(self, self->wish == PRISM_WISH_KEY);
    paint_screen(self);
}

static void end_input(PrismConsoleView *self)
{
    send_draft(self, true);
    g_signal_emit_by_name(self, "typed", "");
}

static bool is_in_draft(PrismConsoleView *self)
{
    GtkTextIter start;
    GtkTextIter end;
    GtkTextIter first;
    get_draft(self, &start, &end);
    gtk_text_buffer_get_selection_bounds(self->buffer, &first, NULL);
    return gtk_text_iter_compare(&first, &start) >= 0;
}

/* Sends a key that has no letter, as a terminal would. */
static bool send_special_key(PrismConsoleView *self, unsigned key)
{
    static const struct {
        unsigned key;
        const char *text;
    } keys[] = {{GDK_KEY_BackSpace, "\b"},   {GDK_KEY_Escape, "\033"},     {GDK_KEY_Up, "\033[A"},
                {GDK_KEY_Down, "\033[B"},    {GDK_KEY_Right, "\033[C"},    {GDK_KEY_Left, "\033[D"},
                {GDK_KEY_Home, "\033[H"},    {GDK_KEY_End, "\033[F"},      {GDK_KEY_Insert, "\033[2~"},
                {GDK_KEY_Delete, "\033[3~"}, {GDK_KEY_Page_Up, "\033[5~"}, {GDK_KEY_Page_Down, "\033[6~"}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (key == keys[i].key) {
            g_signal_emit_by_name(self, "typed", keys[i].text);
            return true;
        }
    }
    return false;
}

static void edit_draft(PrismConsoleView *self, const char *typed)
{
    GtkTextIter start;
    GtkTextIter end;
    get_draft(self, &start, &end);
    if (*typed == '\b' && !gtk_text_iter_equal(&start, &end))
        gtk_text_buffer_backspace(self->buffer, &end, FALSE, TRUE);
    else if (*typed == '\n' || !g_ascii_iscntrl(*typed))
        gtk_text_buffer_insert(self->buffer, &end, typed, -1);
    on_edited(self);
}

static gboolean on_screen_key(PrismConsoleView *self, unsigned key, unsigned code, GdkModifierType modifiers)
{
    if (!gtk_text_view_get_editable(self->output) || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    if (self->wish != PRISM_WISH_LINE && send_special_key(self, key))
        return TRUE;
    gunichar letter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter ? '\n' : gdk_keyval_to_unicode(key);
    if (!letter || letter == '\t')
        return FALSE;
    char text[7] = "";
    g_unichar_to_utf8(letter, text);
    if (self->wish == PRISM_WISH_LINE)
        edit_draft(self, text);
    else
        g_signal_emit_by_name(self, "typed", text);
    return TRUE;
}

static gboolean on_key(PrismConsoleView *self, unsigned key, unsigned code, GdkModifierType modifiers)
{
    if (!gtk_text_view_get_editable(self->output))
        return FALSE;
    if (modifiers & GDK_CONTROL_MASK && gdk_keyval_to_lower(key) == GDK_KEY_d) {
        end_input(self);
        return TRUE;
    }
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    if (self->wish == PRISM_WISH_KEY && send_special_key(self, key))
        return TRUE;
    /* Enter sends the whole line, wherever the cursor is. */
    if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || (gdk_keyval_to_unicode(key) && !is_in_draft(self)))
        go_to_end(self);
    return FALSE;
}

static void copy_all(PrismConsoleView *self)
{
    g_signal_emit_by_name(self, "copy-all");
}

static void focus_face(PrismConsoleView *self)
{
    bool shows_screen = gtk_stack_get_visible_child(self->faces) == GTK_WIDGET(self->screen);
    gtk_widget_grab_focus(shows_screen ? GTK_WIDGET(self->screen) : GTK_WIDGET(self->output));
}

static void enlarge(PrismConsoleView *self)
{
    gtk_window_set_transient_for(self->large_window, GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
    gtk_window_present(self->large_window);
}

/* The screen comes to the front when a program begins to use it. After that, the user chooses. */
static void show_screen(PrismConsoleView *self, const PrismScreen *screen)
{
    g_free(self->picture);
    self->picture = g_memdup2(screen, sizeof *screen);
    paint_screen(self);
    if (gtk_widget_get_visible(self->screen_bar) == (screen != NULL))
        return;
    gtk_widget_set_visible(self->screen_bar, screen != NULL);
    gtk_stack_set_visible_child_name(self->faces, screen ? "screen" : "text");
    if (!screen)
        gtk_widget_set_visible(GTK_WIDGET(self->large_window), FALSE);
}

void prism_console_view_show(PrismConsoleView *self, const PrismTranscript *transcript)
{
    show_screen(self, transcript->screen);
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_start_iter(self->buffer, &start);
    gtk_text_buffer_get_iter_at_mark(self->buffer, &end, self->draft);
    gtk_text_buffer_delete(self->buffer, &start, &end);
    for (unsigned i = 0; i < transcript->passages->len; i++) {
        const PrismPassage *passage = &g_array_index(transcript->passages, PrismPassage, i);
        gtk_text_buffer_insert_with_tags(self->buffer, &end, passage->text, -1, self->settled,
                                         passage->is_typed ? self->typed : NULL, NULL);
    }
    gtk_text_buffer_move_mark(self->buffer, self->draft, &end);
    show_end(self);

    size_t cut = transcript->left_out;
    g_autofree char *sentence = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%'zu earlier byte is not shown.", "%'zu earlier bytes are not shown.", cut), cut);
    gtk_label_set_text(self->output_cut, sentence);
    gtk_widget_set_visible(self->output_bar, cut > 0);
}

void prism_console_view_set_live(PrismConsoleView *self, bool is_live, PrismWish wish)
{
    bool is_new_wish = wish && wish != self->wish;
    self->wish = wish;
    gtk_text_view_set_editable(self->output, is_live);
    gtk_text_view_set_cursor_visible(self->output, is_live);
    gtk_widget_set_visible(self->copy_button, !is_live);
    gtk_widget_set_visible(self->wish_bar, is_live && (wish || gtk_widget_get_visible(self->wish_bar)));
    if (!is_live) {
        GtkTextIter start;
        GtkTextIter end;
        get_draft(self, &start, &end);
        gtk_text_buffer_delete(self->buffer, &start, &end);
    } else if (is_new_wish) {
        gtk_label_set_text(self->wish_hint,
                           wish == PRISM_WISH_KEY ? _("Press a key.") : _("Type a line, then press Enter."));
        focus_face(self);
        go_to_end(self);
        on_edited(self);
    }
}

static void prism_console_view_dispose(GObject *object)
{
    PrismConsoleView *self = PRISM_CONSOLE_VIEW(object);
    g_clear_pointer(&self->picture, g_free);
    if (self->large_window)
        gtk_window_destroy(self->large_window);
    gtk_widget_dispose_template(GTK_WIDGET(object), PRISM_TYPE_CONSOLE_VIEW);
    G_OBJECT_CLASS(prism_console_view_parent_class)->dispose(object);
}

static void prism_console_view_class_init(PrismConsoleViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = prism_console_view_dispose;
    g_signal_new("typed", PRISM_TYPE_CONSOLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
    g_signal_new("copy-all", PRISM_TYPE_CONSOLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_type_ensure(PRISM_TYPE_SCREEN_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/console-view.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, output_bar);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, output_cut);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, copy_button);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, output);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, scrolling);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, buffer);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, settled);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, typed);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, wish_bar);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, wish_hint);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, screen_bar);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, faces);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, screen);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, large_window);
    gtk_widget_class_bind_template_child(widget_class, PrismConsoleView, large_screen);
    gtk_widget_class_bind_template_callback(widget_class, on_screen_key);
    gtk_widget_class_bind_template_callback(widget_class, focus_face);
    gtk_widget_class_bind_template_callback(widget_class, enlarge);
    gtk_widget_class_bind_template_callback(widget_class, show_end);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
    gtk_widget_class_bind_template_callback(widget_class, end_input);
    gtk_widget_class_bind_template_callback(widget_class, copy_all);
}

static void prism_console_view_init(PrismConsoleView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(self->buffer, &start);
    self->draft = gtk_text_buffer_create_mark(self->buffer, NULL, &start, TRUE);
}
