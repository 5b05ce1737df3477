#include "editor/indenting.h"

#include "model/mirror.h"
#include "model/splice.h"

#define TAB_WIDTH 8

/* An end of the selection, told so that it stays with its text. */
typedef struct {
    int line;
    int from_end; /* G_MAXINT at the start of the line */
} SelectionEnd;

static int line_length(GtkTextBuffer *buffer, int line)
{
    GtkTextIter end;
    gtk_text_buffer_get_iter_at_line_offset(buffer, &end, line, G_MAXINT);
    return gtk_text_iter_get_line_offset(&end);
}

static SelectionEnd note_end(GtkTextBuffer *buffer, GtkTextMark *mark)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_mark(buffer, &place, mark);
    int line = gtk_text_iter_get_line(&place), offset = gtk_text_iter_get_line_offset(&place);
    return (SelectionEnd){line, offset > 0 ? line_length(buffer, line) - offset : G_MAXINT};
}

static GtkTextIter find_end(GtkTextBuffer *buffer, SelectionEnd end)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line_offset(buffer, &place, end.line,
                                            MAX(line_length(buffer, end.line) - end.from_end, 0));
    return place;
}

static size_t first_tab_stop(const char *line)
{
    size_t spaces = MIN(strspn(line, " "), TAB_WIDTH);
    return spaces + (spaces < TAB_WIDTH && line[spaces] == '\t');
}

/* The lines that start from `start` to before `end`. An empty one stays empty. */
static char *with_lines_moved(const char *text, size_t start, size_t end, bool goes_out)
{
    GString *moved = g_string_new_len(text, (gssize)start);
    const char *line = text + start;
    do {
        const char *next = strchrnul(line, '\n');
        if (goes_out)
            line += first_tab_stop(line);
        else if (next > line)
            g_string_append_c(moved, '\t');
        next += *next == '\n';
        g_string_append_len(moved, line, next - line);
        line = next;
    } while (line < text + end);
    return g_string_free(g_string_append(moved, line), FALSE);
}

static gboolean on_key(PrismSession *session, guint key, guint code, GdkModifierType modifiers)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(prism_session_get_buffer(session));
    GtkTextIter start, end;
    gtk_text_buffer_get_selection_bounds(buffer, &start, &end);
    if ((key != GDK_KEY_Tab && key != GDK_KEY_KP_Tab && key != GDK_KEY_ISO_Left_Tab) ||
        modifiers & gtk_accelerator_get_default_mod_mask() & ~GDK_SHIFT_MASK ||
        gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end))
        return GDK_EVENT_PROPAGATE;

    SelectionEnd cursor = note_end(buffer, gtk_text_buffer_get_insert(buffer));
    SelectionEnd bound = note_end(buffer, gtk_text_buffer_get_selection_bound(buffer));
    gtk_text_iter_set_line_offset(&start, 0);
    g_autofree char *text = with_lines_moved(prism_session_get_text(session), prism_mirror_offset_of(&start),
                                             prism_mirror_offset_of(&end), modifiers & GDK_SHIFT_MASK);
    prism_session_replace_text(session, text);
    start = find_end(buffer, cursor);
    end = find_end(buffer, bound);
    gtk_text_buffer_select_range(buffer, &start, &end);
    return GDK_EVENT_STOP;
}

void prism_indenting_attach(GtkTextView *view, PrismSession *session)
{
    GtkEventController *controller = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(controller, "key-pressed", G_CALLBACK(on_key), session);
    gtk_widget_add_controller(GTK_WIDGET(view), controller);
}
