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
    const char *family = pango_font_description_get_family(pango_context_get_font_description(context));
    for (PrismFace face = 0; face <= PRISM_FACE_MONO_BOLD; face++)
        prism_text_unref(prism_text_new(COMMON_LETTERS, face, face < PRISM_FACE_MONO ? family : NULL));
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

/* Each folder that libadwaita or GtkSourceView adds makes the theme read all its folders again, at the next look-up.
 * That may come from any thread. The first picture also loads the library that draws them. */
static void load_icons(GTask *task, gpointer theme, gpointer data, GCancellable *cancellable)
{
    g_object_unref(gtk_icon_theme_lookup_icon(theme, "open-menu-symbolic", NULL, 16, 1, GTK_TEXT_DIR_LTR,
                                              GTK_ICON_LOOKUP_PRELOAD));
    g_task_return_boolean(task, TRUE);
}

void prism_head_start_end(GThread *fonts)
{
    g_autoptr(GTask) icons = g_task_new(gtk_icon_theme_get_for_display(gdk_display_get_default()), NULL, NULL, NULL);
    g_task_run_in_thread(icons, load_icons);
    g_thread_join(fonts);
}
