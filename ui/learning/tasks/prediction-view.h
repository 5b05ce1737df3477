/* Asks what the lesson's program will do, and then shows the step that does it. */
#pragma once

#include "learning/study/study.h"

#define PRISM_TYPE_PREDICTION_VIEW (prism_prediction_view_get_type())
G_DECLARE_FINAL_TYPE(PrismPredictionView, prism_prediction_view, PRISM, PREDICTION_VIEW, GtkBox)

/* The task is of the study's lesson, which the caller holds. */
GtkWidget *prism_prediction_view_new(PrismSession *session, const PrismLesson *lesson, const PrismTask *task);
