/* The study's lesson as text, with its mistakes, figures and tasks. */
#pragma once

#include "learning/study/study.h"

#include <adwaita.h>

#define PRISM_TYPE_LESSON_VIEW (prism_lesson_view_get_type())
G_DECLARE_FINAL_TYPE(PrismLessonView, prism_lesson_view, PRISM, LESSON_VIEW, AdwBin)
