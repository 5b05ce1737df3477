/* What the views of all tasks share. */
#pragma once

#include "learn/marking/mark.h"

#include <gtk/gtk.h>

/* A NULL message hides the label. */
void prism_feedback_show(GtkLabel *label, PrismMarkKind verdict, const char *message);

/* Gets the mark, and keeps it. */
typedef void (*PrismMarkedFunc)(gpointer view, PrismTaskMark *mark, const char *answer);

/* Marks on a thread. `*marking` is set until then, and the view drops it if it goes first. */
void prism_marking_start(GCancellable **marking, const PrismLesson *lesson, const PrismTask *task, const char *answer,
                         PrismMarkedFunc marked, gpointer view);
void prism_marking_drop(GCancellable **marking);
