/* The tests that the program in the editor is to pass. Activating one opens its run. */
#pragma once

#include "learning/study/study.h"

#define PRISM_TYPE_TESTS_VIEW (prism_tests_view_get_type())
G_DECLARE_FINAL_TYPE(PrismTestsView, prism_tests_view, PRISM, TESTS_VIEW, GtkBox)

/* The task is of the study's lesson, which the caller holds. */
GtkWidget *prism_tests_view_new(PrismSession *session, const PrismLesson *lesson, const PrismTask *task);
