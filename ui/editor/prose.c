#include "editor/prose.h"

#include "editor/colouring.h"

static GtkTextTag *prose_tag(GtkTextBuffer *buffer)
{
    return gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), "prose");
}

gboolean prism_is_prose(const GtkTextIter *line_start)
{
    return gtk_text_iter_has_tag(line_start, prose_tag(gtk_text_iter_get_buffer(line_start)));
}

static void tag_bytes(GtkTextBuffer *buffer, const char *tag, int line, int from, int to)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_line_index(buffer, &start, line, from);
    gtk_text_buffer_get_iter_at_line_index(buffer, &end, line, to);
    gtk_text_buffer_apply_tag_by_name(buffer, tag, &start, &end);
}

static void mark_paragraph(GtkTextBuffer *buffer, int line, const char *text, int length, const GRegex *emphasis)
{
    g_autoptr(GMatchInfo) match = NULL;
    tag_bytes(buffer, "prose", line, 0, length);
    for (g_regex_match_full(emphasis, text, length, 0, 0, &match, NULL); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int from = 0, to = 0;
        g_match_info_fetch_pos(match, 0, &from, &to);
        tag_bytes(buffer, text[from] == '`' ? "quote" : "lead", line, from, to);
    }
}

static void follow_program(PrismSession *session, GtkTextView *view)
{
    const PrismProgram *program = prism_session_get_program(session);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    prism_remove_tag(buffer, "prose");
    prism_remove_tag(buffer, "quote");
    prism_remove_tag(buffer, "lead");
    if (!prism_session_get_example_title(session))
        return;
    /* `Code` in backticks, and a first word such as "TRY:". */
    g_autoptr(GRegex) emphasis = g_regex_new("`[^`]+`|^. [\\p{Lu} ]+:", 0, 0, NULL);
    for (unsigned line = 0; line < program->line_count; line++) {
        size_t length = 0;
        const char *text = prism_program_line_text(program, line, &length);
        if (length > 0 && strchr(";#|", text[0]))
            mark_paragraph(buffer, line, text, length, emphasis);
    }
}

/* In the colour of text, not of comments. */
static void follow_scheme(GtkSourceBuffer *buffer)
{
    GtkSourceStyleScheme *scheme = gtk_source_buffer_get_style_scheme(buffer);
    gtk_source_style_apply(scheme ? gtk_source_style_scheme_get_style(scheme, "prose") : NULL,
                           prose_tag(GTK_TEXT_BUFFER(buffer)));
}

void prism_prose_attach(GtkTextView *view, PrismSession *session)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    g_autofree char *font_name = NULL;
    g_object_get(gtk_widget_get_settings(GTK_WIDGET(view)), "gtk-font-name", &font_name, NULL);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(font_name);
    gtk_text_buffer_create_tag(buffer, "prose", "family", pango_font_description_get_family(font), "left-margin", 12,
                               "indent", -8, "pixels-above-lines", 0, "pixels-below-lines", 0, "pixels-inside-wrap", 2,
                               NULL);
    gtk_text_buffer_create_tag(buffer, "quote", "family", "monospace", "scale", 0.95, NULL);
    gtk_text_buffer_create_tag(buffer, "lead", "weight", PANGO_WEIGHT_BOLD, NULL);

    g_signal_connect(buffer, "notify::style-scheme", G_CALLBACK(follow_scheme), NULL);
    g_signal_connect_object(session, "program-changed", G_CALLBACK(follow_program), view, 0);
    follow_scheme(GTK_SOURCE_BUFFER(buffer));
    follow_program(session, view);
}
