#include "editor/colouring.h"

#include "editor/long-lines.h"
#include "editor/tints.h"
#include "figure/scene/colors.h"

#include <adwaita.h>

#define TINT_KEY "prism-tint"

/* Of their tags, and of their styles if they have one. */
static const char *const tint_names[PRISM_TINT_COUNT] = {
    [PRISM_TINT_COMMENT] = "comment",   [PRISM_TINT_LABEL] = "label",        [PRISM_TINT_DIRECTIVE] = "directive",
    [PRISM_TINT_REGISTER] = "register", [PRISM_TINT_NUMBER] = "number",      [PRISM_TINT_STRING] = "string",
    [PRISM_TINT_MACRO] = "macro",       [PRISM_TINT_SKIPPED] = "skipped",    [PRISM_TINT_WARNING] = "warning",
    [PRISM_TINT_ERROR] = "error",       [PRISM_TINT_MATCH] = "search-match",
};

void prism_colouring_init(const char *data_folder)
{
    /* GtkSourceView 5.6 reads styles only from files. */
    prism_long_lines_init();
    gtk_source_init();
    gtk_source_style_scheme_manager_set_search_path(gtk_source_style_scheme_manager_get_default(),
                                                    (const char *[]){data_folder, NULL});
}

static GtkSourceStyleScheme *find_scheme(const char *id)
{
    return gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(), id);
}

/* By PrismTint. */
static GtkTextTag **tags_of(gpointer buffer)
{
    return g_object_get_data(buffer, TINT_KEY);
}

static GtkSourceStyle *style_named(GtkSourceBuffer *buffer, const char *name)
{
    GtkSourceStyleScheme *scheme = gtk_source_buffer_get_style_scheme(buffer);
    return scheme ? gtk_source_style_scheme_get_style(scheme, name) : NULL;
}

GdkRGBA prism_colouring_background(PrismSession *session, const char *style)
{
    GtkSourceStyle *found = style_named(prism_session_get_buffer(session), style);
    g_autofree char *name = NULL;
    GdkRGBA color = {0};
    if (found)
        g_object_get(found, "background", &name, NULL);
    return name && gdk_rgba_parse(&color, name) ? color : (GdkRGBA){0};
}

static void follow_style(GtkTextView *view)
{
    AdwStyleManager *style = adw_style_manager_get_default();
    GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(gtk_text_view_get_buffer(view));
    gtk_source_buffer_set_style_scheme(
        buffer, find_scheme(adw_style_manager_get_dark(style) ? "asmprism-dark" : "asmprism-light"));
    for (PrismTint tint = 0; tint <= PRISM_TINT_SKIPPED; tint++) {
        bool is_plain = tint != PRISM_TINT_SKIPPED && adw_style_manager_get_high_contrast(style);
        gtk_source_style_apply(is_plain ? NULL : style_named(buffer, tint_names[tint]), tags_of(buffer)[tint]);
    }
    gtk_source_style_apply(style_named(buffer, tint_names[PRISM_TINT_MATCH]), tags_of(buffer)[PRISM_TINT_MATCH]);
}

void prism_remove_tag(GtkTextBuffer *buffer, const char *name)
{
    prism_clear_tag(buffer, gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), name));
}

void prism_clear_tag(GtkTextBuffer *buffer, GtkTextTag *tag)
{
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(buffer, &start);
    while (gtk_text_iter_has_tag(&start, tag) || gtk_text_iter_forward_to_tag_toggle(&start, tag)) {
        GtkTextIter end = start;
        gtk_text_iter_forward_to_tag_toggle(&end, tag);
        gtk_text_buffer_remove_tag(buffer, tag, &start, &end);
        start = end;
    }
}

static PrismTints tints_at(const GtkTextIter *place)
{
    PrismTints tints = 0;
    g_autoptr(GSList) tags = gtk_text_iter_get_tags(place);
    for (GSList *link = tags; link; link = link->next)
        tints |= GPOINTER_TO_UINT(g_object_get_data(link->data, TINT_KEY));
    return tints;
}

/* Only where the tags differ, since a line whose tags change is laid out and drawn again. */
static void colour_line(GtkTextBuffer *buffer, int line, const PrismTints *wanted)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_line(buffer, &end, line);
    for (prism_long_lines_pass_hidden(&end); !gtk_text_iter_ends_line(&end); prism_long_lines_pass_hidden(&end)) {
        start = end;
        PrismTints tints = wanted[gtk_text_iter_get_line_index(&start)], changes = tints ^ tints_at(&start);
        do
            gtk_text_iter_forward_char(&end);
        while (!gtk_text_iter_ends_line(&end) && wanted[gtk_text_iter_get_line_index(&end)] == tints &&
               !gtk_text_iter_toggles_tag(&end, NULL));
        for (PrismTint tint = 0; changes >> tint; tint++) {
            if (changes >> tint & 1)
                (tints >> tint & 1 ? gtk_text_buffer_apply_tag
                                   : gtk_text_buffer_remove_tag)(buffer, tags_of(buffer)[tint], &start, &end);
        }
    }
}

void prism_colouring_update(PrismSession *session, PrismLineRange lines, const char *sought)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(prism_session_get_buffer(session));
    if (sought[0])
        gtk_text_tag_set_priority(tags_of(buffer)[PRISM_TINT_MATCH],
                                  gtk_text_tag_table_get_size(gtk_text_buffer_get_tag_table(buffer)) - 1);
    for (unsigned line = lines.first; line < lines.first + lines.count; line++) {
        g_autofree char *text = prism_session_dup_line(session, (int)line);
        g_autofree PrismTints *tints = prism_tints_of_line(prism_session_get_program(session), line, text, sought);
        colour_line(buffer, (int)line, tints);
    }
}

static void add_colour(PangoAttrList *colours, GtkTextTag *tag, unsigned start, unsigned end)
{
    gboolean is_set = FALSE;
    GdkRGBA *color = NULL;
    g_object_get(tag, "foreground-set", &is_set, "foreground-rgba", &color, NULL);
    if (is_set && color) {
        PangoAttribute *attribute =
            pango_attr_foreground_new(color->red * G_MAXUINT16, color->green * G_MAXUINT16, color->blue * G_MAXUINT16);
        attribute->start_index = start;
        attribute->end_index = end;
        pango_attr_list_change(colours, attribute);
    }
    g_clear_pointer(&color, gdk_rgba_free);
}

PangoAttrList *prism_colouring_of_text(PrismSession *session, const char *text)
{
    PangoAttrList *colours = pango_attr_list_new();
    g_autofree PrismTints *tints = prism_tints_of_text(prism_session_get_program(session), text);
    for (unsigned start = 0, end = 0; text[start]; start = end) {
        while (text[end] && tints[end] == tints[start])
            end++;
        if (tints[start])
            add_colour(colours, tags_of(prism_session_get_buffer(session))[g_bit_nth_msf(tints[start], -1)], start,
                       end);
    }
    return colours;
}

static void create_tags(GtkTextBuffer *buffer)
{
    GtkTextTag **tags = g_new(GtkTextTag *, PRISM_TINT_COUNT);
    g_object_set_data_full(G_OBJECT(buffer), TINT_KEY, tags, g_free);
    for (PrismTint tint = 0; tint < PRISM_TINT_COUNT; tint++) {
        tags[tint] = gtk_text_buffer_create_tag(buffer, tint_names[tint], NULL);
        g_object_set_data(G_OBJECT(tags[tint]), TINT_KEY, GUINT_TO_POINTER(1U << tint));
    }
    g_autofree char *ink = g_strdup_printf("#%06x", PRISM_COLOR_ON_FIELD);
    for (PrismTint tint = PRISM_TINT_FIELD; tint <= PRISM_TINT_DATA; tint++) {
        g_autofree char *fill = g_strdup_printf("#%06x", prism_field_color(tint - PRISM_TINT_FIELD));
        g_object_set(tags[tint], "background", fill, "foreground", ink, NULL);
    }
    g_object_set(tags[PRISM_TINT_ERROR], "underline", PANGO_UNDERLINE_ERROR, "underline-rgba", &PRISM_COLOR_ERROR,
                 NULL);
    g_object_set(tags[PRISM_TINT_WARNING], "underline", PANGO_UNDERLINE_ERROR, "underline-rgba", &PRISM_COLOR_WARNING,
                 NULL);
}

void prism_colouring_attach(GtkTextView *view)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    /* Matching brackets would lay the whole text out again after each move of the cursor. */
    gtk_source_buffer_set_highlight_matching_brackets(GTK_SOURCE_BUFFER(buffer), FALSE);
    create_tags(buffer);
    AdwStyleManager *style = adw_style_manager_get_default();
    g_signal_connect_object(style, "notify::dark", G_CALLBACK(follow_style), view, G_CONNECT_SWAPPED);
    g_signal_connect_object(style, "notify::high-contrast", G_CALLBACK(follow_style), view, G_CONNECT_SWAPPED);
    follow_style(view);
}
