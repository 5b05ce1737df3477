/* What all windows share: settings, style, zoom and keys. */
#pragma once

#include <adwaita.h>

#define PRISM_TYPE_APPLICATION (prism_application_get_type())
G_DECLARE_FINAL_TYPE(PrismApplication, prism_application, PRISM, APPLICATION, AdwApplication)

/* `data_folder` holds our compiled settings schema and the editor's styles. NULL, with an error, if it does not. */
GtkApplication *prism_application_new(const char *data_folder, GError **error);
GSettings *prism_application_get_settings(PrismApplication *self);
