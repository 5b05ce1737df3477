#include "window/head-start.h"

#include "figure/scene/type.h"

#include <gtk/gtk.h>

#define THEME_VARIABLE "GTK_THEME"
#define NO_THEME "Empty"
#define COMMON_LETTERS "abcdefghiklmnoprstuvwxy ABCDEFILMOPRS 0123456789,.+-*[]"

/* GTK would read its own style sheet, only for libadwaita to replace it. */
void prism_head_start_prepare(void)
{
    g_setenv(THEME_VARIABLE, NO_THEME, FALSE);
}

static void load_font(PangoContext *context, const char *changes)
{
    g_autoptr(PangoLayout) layout = pango_layout_new(context);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(changes);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, COMMON_LETTERS, -1);
    pango_layout_get_size(layout, NULL, NULL);
}

/* The font map keeps what it has loaded. */
static gpointer load_fonts(gpointer data)
{
    PangoContext *context = data;
    pango_cairo_font_map_set_default(PANGO_CAIRO_FONT_MAP(pango_context_get_font_map(context)));
    load_font(context, "Normal");
    load_font(context, "Bold");
    for (PrismFace face = 0; face <= PRISM_FACE_MONO_BOLD; face++)
        prism_text_unref(prism_text_new(COMMON_LETTERS, face, NULL));
    g_object_unref(context);
    return NULL;
}

GThread *prism_head_start_begin(void)
{
    gtk_init();
    g_autoptr(GtkWidget) label = g_object_ref_sink(gtk_label_new(NULL));
    PangoContext *context = gtk_widget_create_pango_context(label);
    if (g_strcmp0(g_getenv(THEME_VARIABLE), NO_THEME) == 0)
        g_unsetenv(THEME_VARIABLE);
    return g_thread_new("fonts", load_fonts, context);
}

void prism_head_start_end(GThread *fonts)
{
    g_thread_join(fonts);
}
