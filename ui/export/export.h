/* Figures and worksheets from the window. `parent` is any widget in it. */
#pragma once

#include "learn/lesson/lesson.h"
#include "model/file.h"

/* Puts the current line's figure on the clipboard, as PNG and SVG, and says so. */
void prism_export_copy_image(GtkWidget *parent, PrismSession *session);

void prism_export_dialog_show(GtkWidget *parent, PrismFile *file);

/* It starts from the lesson, or from those exercises. Either may be NULL. */
void prism_worksheet_dialog_show(GtkWidget *parent, PrismSession *session, const PrismLesson *lesson,
                                 const PrismPracticeOptions *options);
