#include "editor/row-drawing.h"
#include "editor/colouring.h"
#include "program/outline.h"

#include <glib/gi18n-lib.h>

/* Few enough for the widest editor. */
#define MOST_CHARACTERS 300

static const GdkRGBA shade = {0.5F, 0.5F, 0.5F, 0.09F}, guide = {0.5F, 0.5F, 0.5F, 0.35F};

char *prism_row_describe(PrismRow row)
{
    g_autofree char *text = prism_outline_caption(row.program, row.line);
    if (prism_row_is_header(row))
        return g_strdup_printf(_("%s (generated)"), text);
    g_autofree char *place = prism_lines_describe(row.program->source, row.line, 0);
    GString *words = g_string_new(NULL);
    /* Translators: a statement, and a place such as "line 3 of io.inc". */
    g_string_printf(words, _("%s, from %s"), text, place);
    const PrismProblem *problem = prism_program_line_problem(row.program, row.line);
    if (problem)
        g_string_append_printf(words, "\n%s", problem->diagnostic.message);
    return g_string_free(words, FALSE);
}

static GdkRGBA rgba_of(PrismColor color)
{
    return (GdkRGBA){(color >> 16 & 0xff) / 255.0F, (color >> 8 & 0xff) / 255.0F, (color & 0xff) / 255.0F, 1};
}

static void append_layout(GtkSnapshot *snapshot, PangoLayout *layout, int x, int height, PrismColor color)
{
    int own_height;
    GdkRGBA rgba = rgba_of(color);
    pango_layout_get_pixel_size(layout, NULL, &own_height);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(x, (int)((height - own_height) / 2)));
    gtk_snapshot_append_layout(snapshot, layout, &rgba);
    gtk_snapshot_restore(snapshot);
}

static char *dup_note(PrismRow row)
{
    PrismOrigin origin = prism_lines_origin(row.program->source, row.line);
    if (prism_row_is_header(row))
        return g_strdup(_("generated"));
    if (origin.kind == PRISM_ORIGIN_DIRECTIVE || origin.kind == PRISM_ORIGIN_REWRITE)
        return g_strdup("");
    if (origin.file == 0)
        return prism_lines_describe(row.program->source, row.line, 0);
    g_autofree char *name = g_filename_display_basename(prism_lines_file(row.program->source, origin.file)->path);
    return g_strdup_printf("%s:%u", name, origin.number + 1);
}

/* The note on where it is written gives way to the text. */
static void snapshot_text(const PrismGutter *gutter, const PrismPlacedRow *placed, GtkSnapshot *snapshot)
{
    GtkWidget *view = GTK_WIDGET(gutter->view);
    const PrismPalette *palette = prism_palette(prism_gutter_look().style);
    int right = gtk_widget_get_width(view) - (int)gutter->size, text_width, note_width;
    g_autofree char *whole = prism_outline_caption(placed->row.program, placed->row.line);
    g_autofree char *text = g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), MOST_CHARACTERS));
    g_autoptr(PangoLayout) code = gtk_widget_create_pango_layout(view, text);
    g_autoptr(PangoAttrList) colours = prism_colouring_of_text(gutter->session, text);
    pango_layout_set_attributes(code, colours);
    pango_layout_set_ellipsize(code, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(code, MAX(right - placed->text_x, 1) * PANGO_SCALE);
    pango_layout_get_pixel_size(code, &text_width, NULL);
    append_layout(snapshot, code, placed->text_x, placed->height, palette->ink);

    g_autofree char *words = dup_note(placed->row);
    g_autoptr(PangoLayout) note = gtk_widget_create_pango_layout(view, words);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("sans");
    pango_font_description_set_absolute_size(font, gutter->size * 0.92 * PANGO_SCALE);
    pango_layout_set_font_description(note, font);
    pango_layout_get_pixel_size(note, &note_width, NULL);
    if (right - note_width > placed->text_x + text_width + gutter->size)
        append_layout(snapshot, note, right - note_width, placed->height, palette->dim);
}

/* Opaque, since the view's own highlights reach into this room. */
static void snapshot_ground(const PrismGutter *gutter, const PrismPlacedRow *placed, GtkSnapshot *snapshot)
{
    PrismSession *session = gutter->session;
    PrismRow row = placed->row;
    graphene_rect_t all = GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(GTK_WIDGET(gutter->view)), placed->height);
    GdkRGBA paper = prism_colouring_background(session, "text"),
            current = prism_colouring_background(session, "current-line");
    bool is_current = !prism_row_is_header(row) && prism_session_get_current_line(session) == (int)row.line;
    gtk_snapshot_append_color(snapshot, &paper, &all);
    gtk_snapshot_append_color(snapshot, is_current ? &current : &shade, &all);
    if (prism_row_is_header(row) ? prism_session_get_executing_header_line(session) == (int)row.line
                                 : prism_gutter_is_executing(gutter, (int)row.line))
        gtk_snapshot_append_color(snapshot, &PRISM_COLOR_EXECUTING_ROW, &all);

    /* A line hangs from each arrow above. */
    int step = prism_gutter_arrow_width(gutter);
    for (unsigned level = 1; level <= row.depth; level++) {
        int x = level == row.depth ? gutter->width + step / 2 : placed->text_x - (int)level * step - step / 2;
        if (x >= gutter->width + step / 2)
            gtk_snapshot_append_color(snapshot, &guide, &GRAPHENE_RECT_INIT(x, 0, 1, placed->height));
    }
}

static void snapshot_row(const PrismGutter *gutter, const PrismPlacedRow *placed, GtkSnapshot *snapshot)
{
    snapshot_ground(gutter, placed, snapshot);
    snapshot_text(gutter, placed, snapshot);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, placed->text_x, placed->height));
    PrismGutterRow place = {placed->height / 2.0, placed->height};
    if (prism_row_is_header(placed->row))
        prism_gutter_draw_chips(gutter, cr, placed->row.program, placed->row.line, place);
    else
        prism_gutter_draw_line(gutter, cr, (int)placed->row.line, place, placed->text_x);
    cairo_destroy(cr);
}

void prism_rows_snapshot(const PrismRows *rows, const PrismGutter *gutter, GtkSnapshot *snapshot)
{
    GdkRectangle visible;
    gtk_text_view_get_visible_rect(gutter->view, &visible);
    g_autoptr(GArray) placed = prism_rows_between(rows, visible.y, visible.y + visible.height);
    for (unsigned i = 0; i < placed->len; i++) {
        gtk_snapshot_save(snapshot);
        gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(0, g_array_index(placed, PrismPlacedRow, i).top));
        snapshot_row(gutter, &g_array_index(placed, PrismPlacedRow, i), snapshot);
        gtk_snapshot_restore(snapshot);
    }
}
