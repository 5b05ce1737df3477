#include "editor/record-colours.h"

#include "document/explain.h"
#include "editor/colouring.h"
#include "figure/scene/colors.h"

/* Far more than any course's program. They are all coloured again after each key. */
#define MOST_LINES 3000
#define MOST_BYTES 16

/* One for each PrismFieldKind, and a last for data. */
#define TAG_COUNT (PRISM_FIELD_IMM + 2)

static char *name_tag(unsigned kind)
{
    return g_strdup_printf("field-%u", MIN(kind, TAG_COUNT - 1));
}

/* Moves over this many hex digits, and the spaces before each. */
static void pass_digits(GtkTextIter *place, unsigned count)
{
    while (count > 0 && !gtk_text_iter_ends_line(place)) {
        count -= g_unichar_isxdigit(gtk_text_iter_get_char(place));
        gtk_text_iter_forward_char(place);
    }
}

static void colour_record(GtkTextBuffer *buffer, const PrismProgram *program, unsigned line)
{
    PrismField fields[MOST_BYTES];
    size_t length = 0;
    const char *text = prism_program_line_text(program, line, &length), *colon = memchr(text, ':', length);
    unsigned count = colon ? prism_document_line_fields(program, line, fields, MOST_BYTES) : 0;
    if (count == 0)
        return;
    GtkTextIter end;
    gtk_text_buffer_get_iter_at_line_index(buffer, &end, line, colon + 1 + strspn(colon + 1, " \t") - text);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *tag = name_tag(fields[i].kind);
        GtkTextIter start = end;
        pass_digits(&end, 2 * fields[i].size);
        gtk_text_buffer_apply_tag_by_name(buffer, tag, &start, &end);
    }
}

static void follow_program(PrismSession *session, GtkTextView *view)
{
    const PrismProgram *program = prism_session_get_program(session);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    for (unsigned kind = 0; kind < TAG_COUNT; kind++) {
        g_autofree char *tag = name_tag(kind);
        prism_remove_tag(buffer, tag);
    }
    if (program->is_records)
        for (unsigned line = 0; line < MIN(program->line_count, MOST_LINES); line++)
            colour_record(buffer, program, line);
}

void prism_record_colours_attach(GtkTextView *view, PrismSession *session)
{
    g_autofree char *ink = g_strdup_printf("#%06x", PRISM_COLOR_ON_FIELD);
    for (unsigned kind = 0; kind < TAG_COUNT; kind++) {
        g_autofree char *tag = name_tag(kind);
        g_autofree char *fill = g_strdup_printf("#%06x", prism_field_color(kind));
        gtk_text_buffer_create_tag(gtk_text_view_get_buffer(view), tag, "background", fill, "foreground", ink, NULL);
    }
    g_signal_connect_object(session, "program-changed", G_CALLBACK(follow_program), view, 0);
    follow_program(session, view);
}
