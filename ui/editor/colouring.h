/* Gives the lines in view their tints (editor/tints.h), in the desktop's style. GtkSourceView's own colouring and
 * search work through the whole text, and make each key cost more the longer it is. */
#pragma once

#include "model/session.h"

/* Once, before any session is made. The folder holds the styles. */
void prism_colouring_init(const char *data_folder);

void prism_colouring_attach(GtkTextView *view);

/* For the lines that are about to be drawn. Others keep what they had. */
void prism_colouring_update(PrismSession *session, PrismLineRange lines, const char *sought);

/* The colours that a line would have in the session's text. */
PangoAttrList *prism_colouring_of_text(PrismSession *session, const char *text);
GdkRGBA prism_colouring_background(PrismSession *session, const char *style);

/* Stretch by stretch: GTK's way of removing a tag from the whole text would lay all of it out again. */
void prism_clear_tag(GtkTextBuffer *buffer, GtkTextTag *tag);
void prism_remove_tag(GtkTextBuffer *buffer, const char *name);

/* The marks' colours, which read on light and dark alike. */
#define PRISM_COLOR_ERROR ((GdkRGBA){0.88f, 0.11f, 0.14f, 1})
#define PRISM_COLOR_WARNING ((GdkRGBA){0.80f, 0.53f, 0.04f, 1})
#define PRISM_COLOR_EXECUTING ((GdkRGBA){0.15f, 0.64f, 0.41f, 1})
#define PRISM_COLOR_EXECUTING_ROW ((GdkRGBA){0.18f, 0.76f, 0.49f, 0.22f})
