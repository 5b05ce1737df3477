#pragma once

#include <gtk/gtk.h>

/* Plain text that wraps, with a CSS class. */
static inline GtkWidget *prism_wrapped_label_new(const char *text, const char *style)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                        "css-classes", (const char *[]){style, NULL}, NULL);
}
