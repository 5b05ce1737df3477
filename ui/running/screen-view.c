#include "running/screen-view.h"

#include <math.h>

#define ASPECT (640.0 / 400)
#define MEASURING_SIZE 100
#define CURSOR_HEIGHT 0.125

struct _PrismScreenView {
    GtkDrawingArea parent;
    PrismScreen screen;
};

G_DEFINE_FINAL_TYPE(PrismScreenView, prism_screen_view, GTK_TYPE_DRAWING_AREA)

static void set_colour(cairo_t *cr, uint32_t colour, double opacity)
{
    cairo_set_source_rgba(cr, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0, (colour & 255) / 255.0, opacity);
}

/* Without soft edges, so that neighbours join. */
static void fill(cairo_t *cr, graphene_rect_t part)
{
    cairo_rectangle(cr, part.origin.x, part.origin.y, part.size.width, part.size.height);
    cairo_fill(cr);
}

static void draw_pixels(cairo_t *cr, const PrismScreen *screen)
{
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, PRISM_PC_WIDTH, PRISM_PC_HEIGHT);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(picture);
    for (unsigned i = 0; i < PRISM_PC_WIDTH * PRISM_PC_HEIGHT; i++)
        pixels[i] = prism_screen_pixel(screen, i % PRISM_PC_WIDTH, i / PRISM_PC_WIDTH);
    cairo_surface_mark_dirty(picture);
    cairo_scale(cr, 1.0 / PRISM_PC_WIDTH, 1.0 / PRISM_PC_HEIGHT);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_GOOD);
    cairo_paint(cr);
    cairo_surface_destroy(picture);
}

/* Blocks and shades must fill their cell exactly, which no font promises. */
static bool draw_block(cairo_t *cr, PrismGlyph glyph)
{
    static const struct {
        gunichar character;
        graphene_rect_t part;
        double opacity;
    } blocks[] = {{u'█', {{0, 0}, {1, 1}}, 1},    {u'▓', {{0, 0}, {1, 1}}, 0.75},   {u'▒', {{0, 0}, {1, 1}}, 0.5},
                  {u'░', {{0, 0}, {1, 1}}, 0.25}, {u'▀', {{0, 0}, {1, 0.5F}}, 1},   {u'▄', {{0, 0.5F}, {1, 0.5F}}, 1},
                  {u'▌', {{0, 0}, {0.5F, 1}}, 1}, {u'▐', {{0.5F, 0}, {0.5F, 1}}, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        if (glyph.character == blocks[i].character) {
            set_colour(cr, glyph.ink, blocks[i].opacity);
            fill(cr, blocks[i].part);
            return true;
        }
    }
    return false;
}

/* Stretched to the cell, so that lines join whichever font has the letter. */
static void draw_letter(cairo_t *cr, PangoLayout *layout, PrismGlyph glyph)
{
    char text[6];
    int width = 0;
    int height = 0;
    pango_layout_set_text(layout, text, g_unichar_to_utf8(glyph.character, text));
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_scale(cr, 1.0 / MAX(width, 1), 1.0 / MAX(height, 1));
    set_colour(cr, glyph.ink, 1);
    pango_cairo_show_layout(cr, layout);
}

static PangoLayout *create_layout(GtkWidget *widget)
{
    PangoContext *context = gtk_widget_create_pango_context(widget);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("DejaVu Sans Mono, monospace");
    pango_font_description_set_absolute_size(font, MEASURING_SIZE * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    return layout;
}

static void draw_cells(cairo_t *cr, const PrismScreen *screen, PangoLayout *layout)
{
    cairo_scale(cr, 1.0 / screen->columns, 1.0 / PRISM_PC_ROWS);
    for (unsigned i = 0; i < screen->columns * PRISM_PC_ROWS; i++) {
        unsigned row = i / screen->columns;
        unsigned column = i % screen->columns;
        PrismGlyph glyph = prism_screen_glyph(screen, row, column);
        cairo_save(cr);
        cairo_translate(cr, column, row);
        set_colour(cr, glyph.paper, 1);
        fill(cr, GRAPHENE_RECT_INIT(0, 0, 1, 1));
        if (screen->has_cursor && row == screen->cursor_row && column == screen->cursor_column) {
            set_colour(cr, glyph.ink, 1);
            fill(cr, GRAPHENE_RECT_INIT(0, 1 - 1.5 * CURSOR_HEIGHT, 1, CURSOR_HEIGHT));
        }
        if (glyph.character != ' ' && !draw_block(cr, glyph))
            draw_letter(cr, layout, glyph);
        cairo_restore(cr);
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int room_width, int room_height, gpointer data)
{
    const PrismScreen *screen = &PRISM_SCREEN_VIEW(area)->screen;
    double height = floor(MIN(room_height, room_width / ASPECT));
    if (!screen->columns || height < 1)
        return;
    cairo_translate(cr, floor((room_width - height * ASPECT) / 2), 0);
    cairo_scale(cr, floor(height * ASPECT), height);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    if (screen->is_graphics) {
        draw_pixels(cr, screen);
        return;
    }
    g_autoptr(PangoLayout) layout = create_layout(GTK_WIDGET(area));
    draw_cells(cr, screen, layout);
}

void prism_screen_view_show(PrismScreenView *self, const PrismScreen *screen)
{
    self->screen = *screen;
    g_auto(GStrv) rows = screen->is_graphics ? NULL : prism_screen_rows(screen);
    g_autofree char *text = rows ? g_strjoinv("\n", rows) : g_strdup("");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

const PrismScreen *prism_screen_view_get_screen(PrismScreenView *self)
{
    return &self->screen;
}

static void prism_screen_view_class_init(PrismScreenViewClass *class)
{
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void prism_screen_view_init(PrismScreenView *self)
{
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}
